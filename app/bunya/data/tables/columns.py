"""Columns of cells as columns of numbers: which decimal mark they use, and which cells cannot be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.data.table import LARGEST_NUMBER
from bunya.data.tables.cells import Cell, Mark, read, text_of
from bunya.locales import _
from bunya.refusal import Refusal

MARKS: tuple[Mark, Mark] = ("point", "comma")


@dataclass
class Column:
    index: int
    name: str
    cells: Sequence[Cell]
    rows: Sequence[int]  # each cell's row number in the file

    def _place(self, position: int) -> dict[str, object]:
        return {"row": self.rows[position], "column": self.name, "text": text_of(self.cells[position])[:40]}

    @cached_property
    def readings(self) -> dict[Mark, Floats]:
        """The column under each decimal mark that can read all of it."""
        found = list(map(read, self.cells))
        if (None, None) in found:
            place = self._place(found.index((None, None)))
            message = _(
                "Row {row}, column “{column}”: “{text}” is not a number. Correct it, or empty the cell.",
                **place,
            )
            raise Refusal(message, column=self.index)
        by_mark = dict(zip(MARKS, zip(*found, strict=True), strict=True))
        readable = {mark: np.array(values) for mark, values in by_mark.items() if None not in values}
        if not readable:
            usual = min(by_mark.values(), key=lambda values: values.count(None))
            raise self._other_mark(usual.index(None))
        return readable

    def _other_mark(self, position: int) -> Refusal:
        message = _(
            "Row {row}, column “{column}”: “{text}” has another decimal mark than the rest.",
            **self._place(position),
        )
        return Refusal(message, column=self.index)

    def under(self, mark: Mark | None) -> Floats:
        """The numbers. `mark` settles a column that could be read either way."""
        first, *others = self.readings.values()
        if others and mark:
            first = self.readings[mark]
        elif others and len(differ := np.flatnonzero(np.nan_to_num(first) != np.nan_to_num(others[0]))):
            position = int(differ[0])
            message = _(
                "Row {row}, column “{column}”: “{text}” could be {one} or {other}. Say which mark is the decimal one.",
                one=text_of(float(first[position])),
                other=text_of(float(others[0][position])),
                **self._place(position),
            )
            raise Refusal(message, "decimal")
        if len(large := np.flatnonzero(np.abs(first) > LARGEST_NUMBER)):
            message = _(
                "Row {row}, column “{column}”: “{text}” is beyond ±1e50.", **self._place(int(large[0]))
            )
            raise Refusal(message, column=self.index)
        return first


def numbers(columns: Sequence[Column], delimiter: str, given: Mark | None) -> list[Floats]:
    """A column that could be read two ways follows the mark given, or else the other columns, if they agree."""
    proven = {next(iter(column.readings)) for column in columns if len(column.readings) == 1}
    shared = given or (next(iter(proven)) if len(proven) == 1 else None)

    def mark_for(column: Column) -> Mark | None:
        if shared or proven or delimiter != ",":
            return shared
        # Between commas, 1.234 is a decimal; only a quoted 1,234 is in doubt.
        return None if any("," in str(cell) for cell in column.cells) else "point"

    return [column.under(mark_for(column)) for column in columns]
