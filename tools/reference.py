"""Write docs/parameters.md from the figures' states: `make reference`."""

from typing import Any

from bunya.figures import FIGURES
from bunya.kit.accepts import accepts
from bunya.kit.figure import AnyFigure
from bunya.kit.own_data import DATA_FIELDS
from bunya.kit.result import values_of
from tools.server import ROOT

PAGE = ROOT / "docs/parameters.md"
OPENING = """# Parameters

`make reference` writes this page from the code. A parameter with no default follows the data or the other
parameters. A figure that takes own data also has `points` (rows of numbers), `columns` and `names` (of the rows).
"""


def _code(names: Any) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _section(figure: AnyFigure) -> str:
    state = figure.state
    lines = [
        f"## `{figure.id}`: {figure.title}",
        "",
        "| parameter | meaning | accepts | default |",
        "| --- | --- | --- | --- |",
    ]
    for name, control in state.controls().items():
        if name not in DATA_FIELDS:
            default = state.defaults().get(name, "")
            shown = "the example" if len(default) > 40 else default and f"`{default}`"
            label = control.label.replace("|", "\\|")
            lines.append(f"| `{name}` | {label} | {accepts(state.schemas()[name])} | {shown} |")
    lines += ["", f"- Values: {_code(values_of(figure.result(state())))}."]
    lines += [f"- Challenges: {_code(challenge.id for challenge in figure.challenges)}."]
    lines += [f"- Own data: up to {figure.most_rows:,} rows."] * figure.takes_points
    return "\n".join(lines) + "\n"


def page() -> str:
    return "\n".join([OPENING, *map(_section, FIGURES.values())])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
