"""The parameters that pages take besides a figure's state."""

from collections.abc import Mapping
from typing import NamedTuple

from bunya.kit.accepts import not_one_of
from bunya.kit.figure import AnyFigure
from bunya.locales import LANGUAGES, N_

PARTS = {
    "title": N_("Title"),
    "prompt": N_("What to try"),
    "controls": N_("All controls"),
    "actions": N_("Buttons"),
    "readouts": N_("Numbers"),
    "narration": N_("Narration"),
    "work": N_("Worked arithmetic"),
    "tools": N_("Tools"),
}
THEMES = ("light", "dark")


def one_of(name: str, given: str, accepted: tuple[str, ...]) -> str:
    if given and given not in accepted:
        raise not_one_of(name, accepted)
    return given


def hideable(figure: AnyFigure) -> dict[str, str]:
    own = {name: control.label for name, control in figure.state.controls().items() if control.kind != "none"}
    return PARTS | own


class Options(NamedTuple):
    lang: str = ""
    theme: str = ""
    hide: str = ""
    challenge: str = ""
    project: str = ""

    @classmethod
    def read(cls, query: Mapping[str, str], figure: AnyFigure | None = None) -> "Options":
        options = cls(*(query.get(name, "") for name in cls._fields))
        one_of("lang", options.lang, LANGUAGES)
        one_of("theme", options.theme, THEMES)
        one_of("project", options.project, ("true", "false"))
        if figure is None:
            return cls(options.lang, options.theme)
        for name in options.hide.split(","):
            one_of("hide", name, (*PARTS, *figure.state.model_fields))
        return options

    def given(self, *names: str) -> dict[str, str]:
        """Those that are set, of the ones named or of all."""
        return {
            name: text for name, text in self._asdict().items() if text and name in (names or self._fields)
        }
