"""The public JSON API."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.data.table import MOST_BYTES
from bunya.engine import tables
from bunya.engine.files import File, as_json, json_object
from bunya.engine.frames import api_reply
from bunya.engine.options import one_of
from bunya.figures import FIGURES, LESSON_OF
from bunya.kit.state import State
from bunya.locales import LANGUAGES, _
from bunya.web.lanes import OWN, lane_for, lane_for_body, run_in
from bunya.web.replies import PRIVATE, REVALIDATE, answer
from bunya.web.requests import Asked, query_of, read_body


async def figure_view(request: Request) -> Response:
    asked = await Asked.read(request)
    figure = asked.figure

    def parse() -> State:
        link = dict(asked.query)
        one_of("lang", link.pop("lang", ""), LANGUAGES)
        state: State = figure.state.from_link(link)
        if not asked.body:
            return state
        return state.of({name: getattr(state, name) for name in link} | json_object(asked.body))

    async def make() -> File:
        state = await asked.state(parse)
        return await run_in(lane_for(figure, state), lambda: as_json(api_reply(figure, state)))

    return await answer(request, make, asked.caching(REVALIDATE), asked.body)


async def figure_list(request: Request) -> Response:
    def entry(name: str) -> dict[str, Any]:
        figure = FIGURES[name]
        return {
            "id": name,
            "title": _(figure.title),
            "lesson": LESSON_OF[name],
            "summary": _(figure.summary),
            "parameters": list(figure.state.model_fields),
            "most_rows": figure.most_rows if figure.takes_points else None,
            "challenges": [challenge.id for challenge in figure.challenges],
        }

    async def make() -> File:
        return as_json([entry(name) for name in FIGURES])

    return await answer(request, make, REVALIDATE)


async def table(request: Request) -> Response:
    body = await read_body(request, MOST_BYTES)
    lane = lane_for_body(body) or OWN
    return await answer(
        request, lambda: lane.run(lambda: tables.read(body, query_of(request))), PRIVATE, body
    )


async def health(request: Request) -> Response:
    return Response(b'{"status":"ok"}', media_type="application/json", headers={"cache-control": PRIVATE})


routes = [
    Route("/api/figures/{id}", figure_view, methods=["GET", "POST"]),
    Route("/api/figures", figure_list),
    Route("/api/tables", table, methods=["POST"]),
    Route("/healthz", health),
]
