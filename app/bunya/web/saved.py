"""A figure saved as a file. Every released version of the format must keep opening."""

from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.figures import FIGURES
from bunya.kit.figure import Figure
from bunya.kit.state import State
from bunya.locales import _
from bunya.refusal import Refusal
from bunya.web.asking import MOST_STATE_BYTES, json_object, read_body, require_release
from bunya.web.lanes import lane_for_body, run_in
from bunya.web.replies import PRIVATE, Content, answer, as_json

FORMAT = "bunya-figure"
VERSION = 1


def save(figure: Figure[Any], state: State) -> Content:
    saved = {"format": FORMAT, "version": VERSION, "figure": figure.id, "state": state.link()}
    return Content(orjson.dumps(saved, option=orjson.OPT_INDENT_2), "application/json")


def load(content: bytes) -> tuple[Figure[Any], State]:
    saved = json_object(content.removeprefix(b"\xef\xbb\xbf"))  # Notepad adds a byte order mark
    version, name, link = (saved.get(key) for key in ("version", "figure", "state"))
    if saved.get("format") == FORMAT and isinstance(version, int) and version > VERSION:
        raise Refusal(_("This figure was saved by a newer Bunya than this one, which cannot open it."))
    if (
        (saved.get("format"), version) != (FORMAT, VERSION)
        or str(name) not in FIGURES
        or not isinstance(link, dict)
    ):
        raise Refusal(_("This file is not a figure that Bunya saved."))
    figure = FIGURES[str(name)]
    return figure, figure.state.from_link({field: str(text) for field, text in link.items()})


async def reopen(request: Request) -> Response:
    require_release(request)
    body = await read_body(request, MOST_STATE_BYTES)

    def make() -> Content:
        figure, state = load(body)
        return as_json({"figure": figure.id, "state": state.link()})

    return await answer(request, lambda: run_in(lane_for_body(body), make), PRIVATE, body)


routes = [Route("/live/{release}/open", reopen, methods=["POST"])]
