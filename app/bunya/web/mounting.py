"""A figure's first HTML: its controls, numbers and narration, and what the runtime needs to take over."""

from typing import Any

from markupsafe import Markup

from bunya.figures import FIGURES
from bunya.kit import html, wire
from bunya.kit.challenge import Prediction
from bunya.kit.figure import Figure
from bunya.kit.state import State
from bunya.locales import _
from bunya.web.options import Options, hideable
from bunya.web.replies import as_json


def script_json(value: Any) -> Markup:
    """JSON that cannot end the script element that holds it."""
    return Markup(as_json(value).body.decode().replace("<", "\\u003c"))


html.environment.filters["script_json"] = script_json


def neighbours(figure: Figure[Any]) -> tuple[Figure[Any] | None, Figure[Any] | None]:
    """The figures before and after this one in its lesson."""
    lesson = [None, *(other for other in FIGURES.values() if other.lesson == figure.lesson), None]
    place = lesson.index(figure)
    return lesson[place - 1], lesson[place + 1]


def mount(figure: Figure[Any], state: State, options: Options, setting: str, root: str) -> Markup:
    """`setting` is the kind of page: figure, embed or lesson."""
    frame = wire.frame(state, figure.show(state))
    declared = figure.state.controls()
    hidden = set(options.hide.split(","))
    challenges = figure.challenges()
    config = {
        "id": figure.id,
        "state": state.link(),
        "defaults": figure.state.defaults(),
        "controls": {
            name: {
                "resets": control.resets,
                "sweep": control.sweep and control.kind not in ("none", "number", "list"),
            }
            for name, control in declared.items()
        },
        "main": None if hidden & {figure.main, "controls"} else figure.main,
        "layout": figure.layout._asdict(),
        "tour": [
            {"caption": stop.caption, "state": figure.state.of(stop.state).link()} for stop in figure.tour()
        ],
        "starts": {challenge.id: figure.state.of(challenge.start).link() for challenge in challenges},
        "neighbours": [other and other.id for other in neighbours(figure)],
        "takesPoints": figure.takes_points,
        "hasProgram": figure.program is not None,
        "hideable": {name: _(label) for name, label in hideable(figure).items()},
        "frame": frame | {"html": {}, "work": None},  # the page has those already
    }
    return html.render(
        "partials/figure.html",
        figure=figure,
        frame=frame,
        declared=declared,
        config=config,
        hidden=hidden,
        options=options,
        setting=setting,
        root=root,
        challenges=[(c, c.options if isinstance(c, Prediction) else None) for c in challenges],
    )
