"""Reading a request: which figure, which state, and whether it holds a reader's data."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl

from starlette.requests import Request

from bunya.engine.jobs import find_figure
from bunya.kit.figure import AnyFigure
from bunya.kit.state import State
from bunya.locales import _
from bunya.refusal import Refusal
from bunya.web.lanes import lane_for_body, run_in
from bunya.web.release import RELEASE
from bunya.web.replies import PRIVATE

MOST_STATE_BYTES = 16 * 2**20  # the largest table, with every digit of every number


def public_url() -> str:
    return os.environ.get("BUNYA_PUBLIC_URL", "").rstrip("/")


def base_of(request: Request) -> str:
    return public_url() or f"{request.scope['scheme']}://{request.headers.get('host', 'localhost')}"


def require_release(request: Request) -> None:
    if request.path_params["release"] != RELEASE:
        raise Refusal(_("Bunya has been updated. Reload the page."), status=409)


def query_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl(request.scope["query_string"].decode(errors="replace"), keep_blank_values=True))


async def read_body(request: Request, most: int) -> bytes:
    declared = request.headers.get("content-length", "")
    body = bytearray()
    if not (declared.isdecimal() and int(declared) > most):
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                break
        else:
            return bytes(body)
    raise Refusal(_("That is larger than the limit of {size} MB.", size=most // 2**20), status=413)


def caching_for(figure: AnyFigure, fields: Mapping[str, object], otherwise: str) -> str:
    return PRIVATE if any(name in fields for name in figure.state.private_fields()) else otherwise


@dataclass(frozen=True)
class Asked:
    """A request about one figure: its state is in the query string or, for POST, in the body."""

    figure: AnyFigure
    query: dict[str, str]
    body: bytes

    @classmethod
    async def read(cls, request: Request) -> "Asked":
        figure = find_figure(request.path_params["id"])
        body = await read_body(request, MOST_STATE_BYTES) if request.method == "POST" else b""
        return cls(figure, query_of(request), body)

    def caching(self, otherwise: str) -> str:
        return PRIVATE if self.body else caching_for(self.figure, self.query, otherwise)

    async def state(self, parse: Callable[[], State]) -> State:
        return await run_in(lane_for_body(self.body), parse)
