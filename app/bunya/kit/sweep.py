"""Sweeps: the frames at each position of one control, as differences from one base frame."""

from collections.abc import Iterator
from typing import Any

from bunya.kit.controls import Slider
from bunya.kit.figure import Figure, S
from bunya.kit.state import spell
from bunya.kit.wire import AS_DECLARED, Json, frame
from bunya.locales import _
from bunya.refusal import Refusal

Change = tuple[tuple[str | int, ...], Any]  # a path into the frame, and what stands there now


def difference(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key, item in new.items():
            if old[key] != item:
                yield from difference(old[key], item, (*path, key))
    elif (
        isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(new[0], dict)
    ):
        for index, item in enumerate(new):
            yield from difference(old[index], item, (*path, index))
    else:
        yield path, new


class Sweep:
    def __init__(self, figure: Figure[S], state: S, name: str) -> None:
        control = figure.state.controls().get(name)
        if control is None or not control.sweep:
            raise Refusal(_("This figure has nothing of that name to move."), "control")
        self.figure: Figure[Any] = figure
        self.name = name
        self.rest = state.patched(dict.fromkeys((name, *control.resets)))
        view = figure.show(self.rest)
        self.base: Json = frame(self.rest, view)
        self.positions = control.positions(view.settings.get(name, AS_DECLARED))
        self.ordered = isinstance(control, Slider)

    def order(self, at: int, way: int) -> list[int]:
        """Indices of positions, most wanted first: from `at` one way, or with way 0 outward and the end."""
        last = len(self.positions) - 1
        at = min(at, last)
        if way and self.ordered:
            return list(range(at, last + 1 if way > 0 else -1, way))
        return sorted(range(last + 1), key=lambda index: 1 if index == last else abs(index - at))

    def changes(self, index: int) -> tuple[str, list[Change] | None]:
        """A position as it is spelt in a link, and how its frame differs; None if it is refused."""
        value = self.positions[index]
        try:
            state = self.rest.patched({self.name: value})
            return spell(value), list(difference(self.base, frame(state, self.figure.show(state))))
        except Refusal:
            return spell(value), None
