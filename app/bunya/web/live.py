"""What the page asks for while it runs. Not public: each address holds the release that it belongs to.

The state is spelt as in a link, in the query string or in a JSON body. A job's own arguments start with
an underscore.
"""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.kit import wire
from bunya.kit.figure import Figure
from bunya.kit.gestures import Gesture, respond
from bunya.kit.state import Real, State, spell_patch
from bunya.locales import _
from bunya.refusal import Refusal
from bunya.web import challenges, exports, saved, sharing, sweeping
from bunya.web.asking import Asked, json_object, not_found, require_release
from bunya.web.lanes import lane_for, run_in
from bunya.web.replies import FOREVER, Content, answer, as_json


class Arguments(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, alias_generator=lambda name: f"_{name}")

    handle: str = ""
    x: Real = 0
    y: Real = 0
    control: str = ""
    at: int = Field(0, ge=0)
    way: int = Field(0, ge=-1, le=1)
    challenge: str = ""
    choice: str = ""
    base: str = ""
    lang: str = ""
    theme: str = ""
    hide: str = ""


def _frame(figure: Figure[Any], state: State, arguments: Arguments) -> Content:
    patch = (
        respond(figure, state, Gesture(arguments.handle, arguments.x, arguments.y))
        if arguments.handle
        else {}
    )
    state = state.patched(patch) if patch else state
    return as_json({"frame": wire.frame(state, figure.show(state)), "patch": spell_patch(patch)})


def _share(figure: Figure[Any], state: State, arguments: Arguments) -> Content:
    options = {name: getattr(arguments, name) for name in ("lang", "theme", "hide", "challenge")}
    return as_json(sharing.offer(figure, state, arguments.base, options))


JOBS: dict[str, Callable[[Figure[Any], State, Arguments], Content]] = {
    "frame": _frame,
    "share": _share,
    "check": lambda figure, state, given: as_json(
        challenges.check(figure, state, given.challenge, given.choice)
    ),
    "numbers": lambda figure, state, given: as_json(exports.plot_tables(figure, state)),
    "data.csv": lambda figure, state, given: exports.data_csv(figure, state),
    "results.csv": lambda figure, state, given: exports.results_csv(figure, state),
    "program.py": lambda figure, state, given: exports.program_file(figure, state),
    "saved.json": lambda figure, state, given: saved.save(figure, state),
}


def _own(fields: Mapping[str, Any]) -> dict[str, str]:
    return {name: str(text) for name, text in fields.items() if name != "lang" and not name.startswith("_")}


async def job(request: Request) -> Response:
    require_release(request)
    name = request.path_params["job"]
    if name not in JOBS and name != "sweep":
        raise not_found()
    asked = await Asked.read(request)
    figure = asked.figure

    async def make() -> Content:
        try:
            given = Arguments.model_validate(asked.query)
        except ValidationError as error:
            raise Refusal(_("This value is out of range."), str(error.errors()[0]["loc"][0])) from None
        state = await asked.state(
            lambda: figure.state.from_link(_own(json_object(asked.body) or asked.query))
        )
        if name == "sweep":
            return await sweeping.sweep(figure, state, given.control, given.at, given.way)
        return await run_in(lane_for(figure, state), lambda: JOBS[name](figure, state, given))

    return await answer(request, make, asked.caching(FOREVER), asked.body)


routes = [Route("/live/{release}/{id}/{job}", job, methods=["GET", "POST"])]
