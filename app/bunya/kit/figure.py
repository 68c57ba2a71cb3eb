"""A figure: a pure function from a state to a view, and what the pages need to know about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bunya.data.table import MOST_ROWS
from bunya.kit.challenge import Challenge
from bunya.kit.own_data import DataState
from bunya.kit.state import Patch, State
from bunya.kit.view import View

S = TypeVar("S", bound=State)


class Layout(NamedTuple):
    """Where the panels go, as a grid: "aab/aac" gives panel a two thirds, with b over c beside it."""

    wide: str = "a"
    narrow: str = "a"
    narrow_below: int = 460  # pixels of plot width
    phone_height: int = 320  # pixels


class Stop(NamedTuple):
    """A key state, which a clicker walks through."""

    caption: str
    state: Patch  # from the opening state


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure(Generic[S]):
    id: str
    lesson: Literal["structure", "kmeans", "learning"]
    place: int  # in its lesson
    title: str
    summary: str  # one sentence, for the gallery
    prompt: str  # one line on what to try
    about: str  # a paragraph under the figure
    state: type[S]
    view: Callable[[S], View]
    tour: Callable[[], Sequence[Stop]]
    challenges: Callable[[], Sequence[Challenge]]
    main: str | None  # the control whose sweep is fetched as soon as the figure is drawn
    layout: Layout = field(default_factory=Layout)
    height: int = 600  # of an iframe 800 pixels wide
    drag: Callable[[S, str, float, float], Patch] | None = None  # from a handle's id and plot coordinates
    program: Callable[[S], Mapping[str, Any]] | None = None  # variables for templates/programs/ID.py.jinja
    records: Callable[[S], Sequence[Sequence[Any]]] | None = (
        None  # a header and rows, for data that is not points
    )
    costly: bool = False  # a view can take over 20 ms, so it is computed off the event loop
    heavy: Callable[[S], bool] | None = None  # states that can take over 300 ms wait in their own queue

    # For a figure whose state is a DataState:
    most_rows: int = MOST_ROWS
    per_row: tuple[str, ...] = ()  # values with an entry for each row, which join the exported data

    @property
    def takes_points(self) -> bool:
        return issubclass(self.state, DataState)

    def show(self, state: S) -> View:
        if not isinstance(state, DataState):
            return self.view(state)
        if state.points is not None:
            state.table().require_rows(1, self.most_rows)
        settings = state.data_settings()
        view = self.view(state)
        view.settings = {**settings, **view.settings}
        return view
