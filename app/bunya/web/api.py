"""The public JSON API."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.figures import FIGURES
from bunya.kit import wire
from bunya.kit.state import State
from bunya.locales import LANGUAGES, _
from bunya.web.asking import Asked, json_object
from bunya.web.lanes import lane_for, run_in
from bunya.web.options import one_of
from bunya.web.replies import PRIVATE, REVALIDATE, Content, answer, as_json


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

    async def make() -> Content:
        state = await asked.state(parse)
        return await run_in(lane_for(figure, state), lambda: as_json(wire.reply(state, figure.show(state))))

    return await answer(request, make, asked.caching(REVALIDATE), asked.body)


async def figure_list(request: Request) -> Response:
    def entry(name: str) -> dict[str, Any]:
        figure = FIGURES[name]
        return {
            "id": name,
            "title": _(figure.title),
            "lesson": figure.lesson,
            "summary": _(figure.summary),
            "parameters": list(figure.state.model_fields),
            "most_rows": figure.most_rows if figure.takes_points else None,
            "challenges": [challenge.id for challenge in figure.challenges()],
        }

    async def make() -> Content:
        return as_json([entry(name) for name in FIGURES])

    return await answer(request, make, REVALIDATE)


async def health(request: Request) -> Response:
    return Response(b'{"status":"ok"}', media_type="application/json", headers={"cache-control": PRIVATE})


routes = [
    Route("/api/figures/{id}", figure_view, methods=["GET", "POST"]),
    Route("/api/figures", figure_list),
    Route("/healthz", health),
]
