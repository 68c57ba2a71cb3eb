"""The parameters that pages take besides a figure's state."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field

from bunya.kit.accepts import not_one_of
from bunya.kit.controls import Control
from bunya.kit.figure import AnyFigure
from bunya.kit.state import Link, Parameters
from bunya.locales import N_, _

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
Language = Annotated[Literal["en", "ar"] | None, Control(N_("Language"))]


def hideable(figure: AnyFigure) -> dict[str, str]:
    own = {name: control.label for name, control in figure.state.controls().items() if control.kind != "none"}
    return PARTS | own


class Options(Parameters):
    lang: Language = None
    theme: Annotated[Literal["light", "dark"] | None, Control(N_("Theme"))] = None
    hide: Annotated[str, Field(max_length=1000), Control(N_("Parts to hide"))] = ""
    challenge: Annotated[str, Field(max_length=100), Control(N_("Challenge"))] = ""
    project: Annotated[Literal["true", "false"] | None, Control(N_("Projector mode"))] = None

    @classmethod
    def read(cls, query: Mapping[str, str], figure: AnyFigure | None = None) -> Self:
        """A page that is not one figure's takes only a language and a theme."""
        options = cls.from_page({name: text for name, text in query.items() if text})
        if figure is None:
            return cls.of(options.given("lang", "theme"))
        parts = [*PARTS, *figure.state.model_fields]
        if set(options.hide.split(",")) - {"", *parts}:
            raise not_one_of("hide", parts, _("Parts to hide"))
        return options

    def given(self, *names: str) -> Link:
        """Those that are set, of the ones named or of all."""
        return {name: text for name, text in self.link().items() if name in names or not names}
