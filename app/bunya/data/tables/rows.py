"""Which line is the header, which are the table's body, and which are only around it."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bunya.data.tables.cells import is_missing, is_number, is_word, text_of, value_of
from bunya.data.tables.choices import Choices, question
from bunya.data.tables.columns import names_codes, names_rows
from bunya.data.tables.grid import GLANCE, SPARE_ROWS, Line
from bunya.locales import _
from bunya.refusal import Refusal

SAMPLE = 30  # lines that show where the numbers are
_YEAR = re.compile(r"(19|20)\d\d")
_DECIMAL = re.compile(r"\b\d++[.,٫]\d")  # as in "about 1.5", which is a slip and not a name
_UNITS = re.compile(r"\W*(units?|(ال)?وحد(ة|ات))?\W*", re.IGNORECASE)


class Layout(NamedTuple):
    header: Line | None
    body: list[Line]
    around: dict[int, str]  # the other lines' numbers, with what each is
    doubt: Refusal | None


def _numeric_columns(lines: list[Line]) -> list[int]:
    """The first few in which at least half of what is written is numbers, in the lines that hold any."""
    sample = [line for line in lines[:: -(len(lines) // SAMPLE + 1)] if any(map(is_number, line.cells))]
    numeric: list[int] = []
    for column in range(max((len(line.cells) for line in sample), default=0)):
        written = [cell for line in sample if not is_missing(cell := line.cell(column))]
        if 2 * sum(map(is_number, written)) >= max(len(written), 1) and len(numeric) < GLANCE:
            numeric.append(column)
    return numeric


def _has_number(line: Line, numeric: list[int]) -> bool:
    return any(is_number(line.cell(column)) for column in numeric)


def _first_with_numbers(lines: list[Line], numeric: list[int]) -> int:
    """Lines such as "Samples, 5" do not count, if a header follows them and then more lines than they are."""
    first = next((place for place, line in enumerate(lines) if _has_number(line, numeric)), 0)
    for place in range(first, len(lines) - 1):
        line = lines[place]
        if _has_number(line, numeric):
            if len(line.filled) > 2 or not is_word(line.filled[0]):
                break
        elif len(line.filled) > (1 if 0 in numeric else 2) and place - first < len(lines) - place - 1:
            return place + 1 + _first_with_numbers(lines[place + 1 :], numeric)
    return first


def _is_heading(line: Line, numeric: list[int]) -> bool:
    """It names most of the numeric columns. One name such as 3O would be a slip, but several are not."""
    names = [line.cell(column) for column in numeric if not is_missing(line.cell(column))]
    enough = 2 * len(names) > len(numeric) or (2 * len(names) == len(numeric) and len(line.cells) > 1)
    return enough and not _has_number(line, numeric) and (len(names) > 1 or is_word(names[0]))


def _look(name: str) -> tuple[bool, ...]:
    """What sets "gene" apart from A, B and C, or "well" from w1 and w2."""
    return len(name) == 1, name.islower(), name.isupper(), name[-1:].isdigit()


def _numbers_are_names(line: Line, below: list[Line], numeric: list[int]) -> bool | None:
    """Whether this line names its columns by years, wavelengths or the like. None if it only may."""
    cells, corner = [line.cell(column) for column in numeric], text_of(line.cells[0])
    columns = [column for column in numeric if is_number(line.cell(column))]
    years = [all(_YEAR.fullmatch(text_of(other.cell(c))) for c in columns) for other in (line, *below[:2])]
    if not below or not columns:
        return False
    if names_rows(corner) or (len(columns) > 1 and years[0] and not any(years[1:])):
        return True
    table = np.array([[value_of(other.cell(c)) for c in columns] for other in (line, *below)], dtype=float)
    table = table[(np.abs(table) < 1e100).all(axis=1) | (np.arange(len(table)) == 0)].clip(-1e100, 1e100)
    top, rest, steps = table[0], table[1:], np.diff(table)
    whole = not (top % 1).any()
    if any(map(is_word, cells)):
        return whole and (is_word(cells[0]) or None)
    if not len(rest) or not ((steps[0] > 0).all() or (steps[0] < 0).all()):
        return False
    even = (np.diff(steps) == 0).all(axis=1)
    if len(columns) > 1 and not corner and whole and even[0] and all(other.cells[0] != "" for other in below):
        return True  # as pandas writes it
    far = 3 if len(rest) > 4 else 30  # a few rows say little about the spread
    looks = {_look(text_of(other.cells[0])) for other in below} if is_word(corner) else set()
    unlike = (
        (len(columns) > 2 and even[0] and not even[1:].all())
        or (whole and (len(columns) > 1 or top[0] == 0) and (rest % 1 != 0).mean() > 0.7)
        or (len(rest) > 1 and (np.abs(top - rest.mean(axis=0)) > far * np.ptp(rest, axis=0)).all())
        or (years[0] and not any(years[1:]))
        or (whole and len(columns) > 1 and len(looks) == 1 and _look(corner) not in looks)
    )
    return None if unlike else False


def _is_note(line: Line, numeric: list[int], width: int, on_top: bool) -> bool:
    """Of a line without numbers: it is a title, units or a remark, and not a row with a gap or a slip."""
    written = [cell for column in numeric if (cell := line.cell(column)) != ""]
    first = text_of(line.cells[0])
    if len(numeric) == len(written) == 1 and len(first.split()) < 3 and _DECIMAL.search(str(written[0])):
        return False
    if on_top and (not written or any(map(is_word, written))):
        return len(written) > 1 or 0 in numeric or bool(_UNITS.fullmatch(first)) or len(line.filled) == 1
    prose = ":" in first or len(first.split()) > (1 if width == 1 else 3)
    lone = len(line.cells) == 1 < width and (0 in numeric or line.written < width)
    return (prose or lone) and is_word(first) and all(map(is_word, written[:2]))


def _commented_header(lines: list[Line], first: Line) -> Line | None:
    """A comment that is as wide as the numbers right under it, as numpy writes one."""
    above = next((line for line, following in pairwise(lines) if following is first), None)
    if above is None or not above.is_comment:
        return None
    mark, *others = above.cells
    names = [re.sub("^#(?! of )", "", str(mark)), *others]
    return above._replace(cells=names) if len(names) == len(first.cells) > 1 else None


def _aligned(header: Line, body: list[Line]) -> Line:
    """R writes no name over the column of row names."""
    short = header.written > 1 and all(line.written == header.written + 1 for line in body)
    names = [text_of(line.cells[0]) for line in body]
    apart = len(set(names)) == len(names) and (not is_number(names[0]) or names[:2] == ["1", "2"])
    if short and apart and 2 * sum(len(line.cells) > header.written for line in body) > len(body):
        return Line(header.number, ["", *header.cells], header.written + 1)
    return header


def _best_heading(headings: list[Line]) -> Line:
    """A title is above a lone name. Units are below several, and "Details" is above "Student ID"."""
    width = max(len(line.filled) for line in headings)
    widest = [line for line in headings if len(line.filled) == width]
    if width == 1:
        return next((line for line in widest[::-1] if not _DECIMAL.search(str(line.filled[0]))), widest[0])
    return next(
        (line for line in widest if any(names_codes(str(c)) for c in line.filled[:GLANCE])), widest[0]
    )


def _find_header(
    lines: list[Line], numeric: list[int], choices: Choices
) -> tuple[Line | None, Refusal | None]:
    opening = [line for line in lines[: 2 * SPARE_ROWS] if choices.row_is_in.get(line.number, True)]
    if not (said := [line for line in opening if not line.is_comment]):
        return None, None
    first = _first_with_numbers(said[:SPARE_ROWS], numeric)
    if headings := [line for line in said[:first] if _is_heading(line, numeric)]:
        return _best_heading(headings), None
    line = said[first]
    if commented := _commented_header(opening, line):
        return commented, None
    if choices.header:
        return line, None
    found = _numbers_are_names(line, said[first + 1 : first + SAMPLE], numeric)
    if found is not None:
        return line if found else None, None
    message = _("Row {row} is unlike the rows under it. Is it a header?", row=line.number)
    answers = {_("It is a header"): "header=true", _("It is a row of data"): "header=false"}
    return None, question(message, answers, row=line.number)


def layout(lines: list[Line], choices: Choices) -> Layout:
    around = {line.number: _("a comment") for line in lines if line.is_comment}
    numeric = _numeric_columns([line for line in lines if line.number not in around]) or [0]
    header, doubt = _find_header(lines, numeric, choices)
    start = header.number if header else 0
    header = None if choices.header == "false" else header
    lines = [line for line in lines if not header or line.number != start]
    around.pop(start, None)
    bare = {line.number for line in lines if not _has_number(line, numeric)}
    first = next((line for line in lines if line.number >= start and line.number not in bare), None)
    width = max(len(line.cells) for line in (header, first, *lines[:1]) if line)
    for line in lines:
        on_top = first is not None and line.number < first.number
        is_note = line.number in bare and _is_note(line, numeric, width, on_top)
        if line.number < start or (is_note and line.number != start):
            around.setdefault(line.number, _("a title, units or a note"))
        if header and line.cells == header.cells:
            around[line.number] = _("the header again")
    around = {n: what for n, what in around.items() if not choices.row_is_in.get(n)}
    body = [line for line in lines if line.number not in around]
    return Layout(_aligned(header, body) if header and body else header, body, around, doubt)
