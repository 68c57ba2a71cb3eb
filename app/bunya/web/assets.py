"""Static files, compressed once and served under the release's name."""

import asyncio
import posixpath
import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.engine.files import File
from bunya.figures import FIGURES, folder_of
from bunya.refusal import not_found
from bunya.resources import FIGURE_FOLDERS, STATIC
from bunya.web.replies import FOREVER, accepted_encoding, compress, respond
from bunya.web.requests import require_release

TEXT = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".txt": "text/plain"}
BINARY = {".woff2": "font/woff2", ".webp": "image/webp"}


def _full_plotly() -> Path:
    package = find_spec("plotly")
    assert package is not None
    assert package.origin is not None
    return Path(package.origin).parent / "package_data" / "plotly.min.js"


FILES = {
    "vendor/plotly.js": [_full_plotly()],
    **{
        path.relative_to(STATIC).as_posix(): [path]
        for path in STATIC.rglob("*")
        if path.suffix in TEXT | BINARY
    },
    **{
        f"gallery/{name}-{theme}.webp": [FIGURE_FOLDERS / folder_of(name) / f"{theme}.webp"]
        for name in FIGURES
        for theme in ("light", "dark")
    },
    "css/marks.css": [STATIC / "css/marks.css", *sorted(FIGURE_FOLDERS.rglob("style.css"))],
}  # each address, with the files that are joined to make it


@cache
def modules(name: str) -> list[str]:
    """A module and all that it imports, so that a page can ask for them together."""
    direct = re.findall(
        r'^(?:import|\}) .*"(\..+)";$', FILES[f"js/{name}"][0].read_text("utf-8"), re.MULTILINE
    )
    return sorted({name}.union(*(modules(posixpath.normpath(f"{name}/../{path}")) for path in direct)))


def _encode(name: str, encoding: str) -> File:
    paths = FILES[name]
    built = paths[0].with_name(paths[0].name + ".br")
    body = (
        built.read_bytes()
        if encoding == "br" and built.exists()
        else compress(b"".join(path.read_bytes() for path in paths), encoding, 9)
    )
    return File(body, (TEXT | BINARY)[paths[0].suffix])


_encoded: dict[tuple[str, str], Future[File]] = {}
_compressors = ThreadPoolExecutor(2)


async def _serve(request: Request, name: str, caching: str) -> Response:
    if name not in FILES:
        raise not_found()
    key = name, accepted_encoding(request) if FILES[name][0].suffix in TEXT else "identity"
    if key not in _encoded:
        _encoded[key] = _compressors.submit(_encode, *key)
    job = _encoded[key]
    return respond(job.result() if job.done() else await asyncio.wrap_future(job), key[1], caching)


async def static_file(request: Request) -> Response:
    require_release(request)
    return await _serve(request, request.path_params["name"], FOREVER)


async def resizer(request: Request) -> Response:
    return await _serve(request, "js/resizer.js", "public, max-age=3600")


routes = [Route("/static/{release}/{name:path}", static_file), Route("/embed.js", resizer)]
