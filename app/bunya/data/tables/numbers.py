"""A column of cells as numbers: which decimal mark it uses, and which cell cannot be read."""

from collections.abc import Sequence
from itertools import compress, count

import numpy as np

from bunya.algorithms.arrays import Floats
from bunya.data.table import LARGEST_NUMBER
from bunya.data.tables.cells import SPELLINGS, Cell, is_number, plain, text_of, values_of
from bunya.data.tables.choices import Mark, question
from bunya.data.tables.columns import Column
from bunya.locales import N_, _
from bunya.refusal import Refusal

_AS_ONES = str.maketrans("23456789", "1" * 8)
MOST_AT_ONCE = 300  # rows in one answer, which travels in an address
NOT_A_NUMBER = N_("Row {row}, column “{column}”: “{text}” is not a number. Correct it, or empty the cell.")


def bad_cell(message: str, row: int, column: Column, cell: Cell, alike: Sequence[int] = ()) -> Refusal:
    """`alike` is all the rows that have this text."""
    every = _("Leave out every row with “{text}” ({count})", text=text_of(cell)[:20], count=len(alike))
    rows = ",".join(f"{number}:out" for number in alike or [row])
    answers = {
        every if len(alike) > 1 else _("Leave that row out"): f"rows={rows}",
        _("Leave that column out"): f"roles={column.index}:unused",
    }
    words = _(message, row=row, column=column.name, text=text_of(cell)[:40])
    return question(words, answers, row=row, column=column.index)


class Numbers:
    def __init__(
        self, column: Column, cells: Sequence[Cell], rows: Sequence[int], table: Sequence[Sequence[Cell]]
    ) -> None:
        """`rows` has each cell's row number in the file, and `table` the cells of all the measurements."""
        self.column, self.cells, self.rows, self.table = column, cells, rows, table
        self.values = np.full(len(cells), np.nan)
        texts = plain([cell if isinstance(cell, str) else "" for cell in cells])
        if "" in texts:
            self.values[:] = [cell if isinstance(cell, float) else np.nan for cell in cells]
        self.places, self.texts = list(compress(count(), texts)), list(filter(None, texts))
        # Whether a text is a number does not turn on its digits, save for a 0, so few need to be looked at.
        self.shapes = set(filter(None, "\0".join(self.texts).translate(_AS_ONES).split("\0")))
        self.marks = [mark for mark, spelt in SPELLINGS.items() if all(map(spelt.fullmatch, self.shapes))]
        if not self.marks:
            raise self._unreadable()

    def _bad(self, message: str, place: int) -> Refusal:
        return bad_cell(message, self.rows[place], self.column, self.cells[place])

    def _unreadable(self) -> Refusal:
        written = dict(zip(self.places, self.texts, strict=True))
        if words := [place for place, text in written.items() if not is_number(text)]:
            word = self.cells[words[0]]
            alike = [row for row, *cells in zip(self.rows, *self.table, strict=True) if word in cells]
            return bad_cell(NOT_A_NUMBER, self.rows[words[0]], self.column, word, alike[:MOST_AT_ONCE])
        misfits = (
            [p for p, text in written.items() if not spelt.fullmatch(text)] for spelt in SPELLINGS.values()
        )
        message = N_("Row {row}, column “{column}”: “{text}” has another decimal mark than the rest.")
        return self._bad(message, min(misfits, key=len)[0])

    def _ask(self, position: int) -> Refusal:
        place = self.places[position]
        one, other = (text_of(values_of([self.texts[position]], mark)[0]) for mark in SPELLINGS)
        message = _(
            "Row {row}, column “{column}”: “{text}” could be {one} or {other}. Say which mark is the decimal one.",
            row=self.rows[place],
            column=self.column.name,
            text=text_of(self.cells[place])[:40],
            one=one,
            other=other,
        )
        answers = {
            _("The decimal mark is a point: 1.5"): "decimal=point",
            _("The decimal mark is a comma: 1,5"): "decimal=comma",
        }
        return question(message, answers, row=self.rows[place], column=self.column.index)

    def under(self, mark: Mark | None) -> Floats:
        """With NaN for a gap. `mark` settles a column that could be read either way."""
        if len(self.marks) > 1 and not mark and any("." in shape or "," in shape for shape in self.shapes):
            raise self._ask(next(p for p, text in enumerate(self.texts) if "." in text or "," in text))
        values = self.values
        values[self.places] = values_of(self.texts, mark if mark and mark in self.marks else self.marks[0])
        if len(large := np.flatnonzero(np.abs(values) > LARGEST_NUMBER)):
            raise self._bad(N_("Row {row}, column “{column}”: “{text}” is beyond ±1e50."), int(large[0]))
        return values


def as_table(columns: Sequence[Numbers], separator: str, given: Mark | None) -> Floats:
    """A column that could be read two ways follows the mark given, or else the other columns, if they agree."""
    proven = {column.marks[0] for column in columns if len(column.marks) == 1}

    def mark_for(column: Numbers) -> Mark | None:
        if proven == {"comma"}:  # elsewhere, 1,3 may be a list beside 23,500
            return "comma" if separator == "semicolon" else None
        unquoted = separator == "comma" and not any("," in shape for shape in column.shapes)
        return "point" if proven == {"point"} or unquoted else None

    return np.column_stack([column.under(given or mark_for(column)) for column in columns])
