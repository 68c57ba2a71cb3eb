"""The engine's jobs, for the page. Not public: each address holds the release that it belongs to.

The state is spelt as in a link, in the query string or in a JSON body. A job's own arguments start with
an underscore.
"""

from collections.abc import Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.data.table import MOST_BYTES
from bunya.engine.files import File, json_object
from bunya.engine.jobs import FILE_JOBS, SweepJob, figure_job, find
from bunya.web import sweeping
from bunya.web.lanes import OWN, lane_for, lane_for_body, run_in
from bunya.web.replies import FOREVER, PRIVATE, answer
from bunya.web.requests import MOST_STATE_BYTES, Asked, public_url, query_of, read_body, require_release


def _link(fields: Mapping[str, Any]) -> dict[str, str]:
    return {name: str(text) for name, text in fields.items() if name != "lang" and not name.startswith("_")}


async def on_figure(request: Request) -> Response:
    require_release(request)
    asked = await Asked.read(request)
    figure = asked.figure

    async def make() -> File:
        arguments = {name[1:]: text for name, text in asked.query.items() if name.startswith("_")}
        if public_url():
            arguments["base"] = public_url()
        job = figure_job(request.path_params["job"], arguments)
        state = await asked.state(
            lambda: figure.state.from_link(_link(json_object(asked.body) or asked.query))
        )
        if isinstance(job, SweepJob):
            return await sweeping.sweep(figure, state, job)
        return await run_in(lane_for(figure, state), lambda: job.run(figure, state))

    return await answer(request, make, asked.caching(FOREVER), asked.body)


async def on_file(request: Request) -> Response:
    require_release(request)
    name = request.path_params["job"]
    job, body = (
        find(FILE_JOBS, name),
        await read_body(request, MOST_BYTES if name == "table" else MOST_STATE_BYTES),
    )
    lane = lane_for_body(body) or OWN
    return await answer(request, lambda: lane.run(lambda: job(body, query_of(request))), PRIVATE, body)


routes = [
    Route("/live/{release}/{id}/{job}", on_figure, methods=["GET", "POST"]),
    Route("/live/{release}/{job}", on_file, methods=["POST"]),
]
