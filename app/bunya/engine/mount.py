"""A figure's first HTML: its controls, numbers and narration, and what the runtime needs to take over."""

from typing import Literal

from markupsafe import Markup

from bunya.engine.frames import frame
from bunya.engine.options import Options, hideable
from bunya.engine.verdicts import start_of
from bunya.figures import neighbours
from bunya.kit.challenge import Prediction, patch_of
from bunya.kit.figure import AnyFigure
from bunya.kit.state import State
from bunya.kit.templates import render
from bunya.locales import _

PageKind = Literal["figure", "embed", "lesson"]


def mount(figure: AnyFigure, state: State, options: Options, page: PageKind) -> Markup:
    declared, hidden = figure.state.controls(), set(options.hide.split(","))
    main = None if hidden & {figure.main, "controls"} else figure.main
    if hidden & {"controls", "actions", *declared}:
        hidden.add("prompt")  # it would ask for what cannot be done
    unfolded = "0" if page == "figure" and not hidden & {"tools", "work"} else ""
    first = frame(figure, state, unfolded)
    config = {
        "id": figure.id,
        "state": state.link(),
        "defaults": figure.state.defaults(),
        "privateFields": figure.state.private_fields(),
        "controls": {
            name: {
                "resets": control.resets,
                "sweep": control.sweep and control.kind not in ("none", "number", "list"),
            }
            for name, control in declared.items()
        },
        "main": main,
        "layout": figure.layout._asdict(),
        "tour": [
            {"caption": stop.caption, "state": figure.state.of(stop.state).link()} for stop in figure.tour()
        ],
        "challenges": {
            challenge.id: {
                "start": start_of(figure, challenge.id).link(),
                "locks": list(patch_of(challenge.reveal)) if isinstance(challenge, Prediction) else [],
            }
            for challenge in figure.challenges
        },
        "neighbours": neighbours(figure.id),
        "takesPoints": figure.takes_points,
        "hasProgram": figure.program is not None,
        "hideable": {name: _(label) for name, label in hideable(figure).items()},
        "unfolded": unfolded,
        "frame": first | {"html": {}},  # the page has that already
    }
    return render(
        "partials/figure.html",
        figure=figure,
        frame=first,
        declared=declared,
        config=config,
        hidden=hidden,
        options=options,
        page=page,
    )
