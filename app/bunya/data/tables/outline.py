"""Finding the table in a grid: its columns of numbers, its body, and the lines around it."""

import re
from dataclasses import dataclass

from bunya.data.tables.cells import is_missing, is_number, is_word, text_of
from bunya.data.tables.grid import SPARE_ROWS, Grid, Line
from bunya.data.tables.header import find_header
from bunya.locales import _
from bunya.refusal import Refusal

SAMPLE = 30  # lines that decide what a column holds
_SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|mean|average|avg|median|sd|std\.?( ?dev\.?)?|stdev|standard deviation|variance"
    r"|min(imum)?|maximum|(ال)?(مجموع|[إا]جمالي)( الكلي)?|المتوسط( الحسابي)?|الوسيط|التباين|الانحراف المعياري)"
    r"( \(.*\))?:?",
    re.IGNORECASE,
)
_AMONG_SUMMARIES = re.compile(r"(max|count|n|range|العدد):?", re.IGNORECASE)  # alone, Max may be a person


@dataclass(frozen=True)
class Outline:
    header: Line | None
    body: list[Line]
    numeric: list[int]
    width: int
    left_out: list[tuple[int, str]]  # row numbers, with the reason


def _numeric_columns(lines: list[Line]) -> list[int]:
    """Those in which at least half of what is written is numbers, in the lines that hold any."""
    spread = lines[:: len(lines) // SAMPLE + 1] if len(lines) > 2 * SAMPLE else lines
    sample = [line for line in spread if any(map(is_number, line.cells))]
    numeric = []
    for column in range(max((len(line.cells) for line in lines), default=0)):
        written = [item for line in sample if not is_missing(item := line.cell(column))]
        if not written and spread is not lines:
            written = [item for item in {line.cell(column) for line in lines[1:]} if not is_missing(item)]
        if 2 * sum(map(is_number, written)) >= max(len(written), 1):
            numeric.append(column)
    return numeric


def _without_comments(lines: list[Line]) -> list[Line]:
    """A comment that opens the file and is as wide as the numbers right under it is their header."""
    kept = [line for line in lines if not line.is_comment]
    above = [line for line in lines[:SPARE_ROWS] if kept and line.number < kept[0].number]
    if above and any(map(is_number, kept[0].cells)):
        first, *others = above[-1].cells
        names = [re.sub("^#(?! of )", "", str(first)), *others] if str(first) != "#" else others
        if len(names) == len(kept[0].cells) > 1:
            return [above[-1]._replace(cells=names), *kept]
    return kept


def _is_note(line: Line, numeric: list[int], width: int) -> bool:
    first = text_of(line.cells[0])
    if not all(map(is_word, line.filled)):
        return False
    if ":" in first or len(first.split()) > (1 if width == 1 else 3):
        return True
    return len(line.cells) == 1 < width and (0 in numeric or line.written < width)


def _closing_lines(body: list[Line], numeric: list[int], width: int) -> list[tuple[int, str]]:
    """The totals and notes under a table, from the last line up."""
    found: list[tuple[int, str]] = []
    for line in body[:0:-1]:
        label = text_of(line.filled[0]) if line.filled else ""
        if _SUMMARY.fullmatch(label) or _AMONG_SUMMARIES.fullmatch(label):
            found.append((line.number, _("a total or an average")))
        elif _is_note(line, numeric, width):
            found.append((line.number, _("a title or a note")))
        else:
            break
    while found and (top := body[-len(found)].filled) and _AMONG_SUMMARIES.fullmatch(text_of(top[0])):
        found.pop()
    return found


def _aligned(header: Line, body: list[Line], numeric: list[int]) -> Line:
    """R writes no name over the column of row names."""
    short = header.written > 1 and all(line.written == header.written + 1 for line in body)
    counted = [text_of(line.cells[0]) for line in body[:3]] == ["1", "2", "3"]
    if body and short and (counted or 0 not in numeric):
        return Line(header.number, ["", *header.cells], header.written + 1)
    return header


def _require_even(delimiter: str, header: Line | None, body: list[Line]) -> None:
    """In a text file, a row with a cell too many has slipped: most often at an unquoted comma."""
    if not (delimiter and body and (header or delimiter in ", ")):
        return
    usual = header.written if header else sorted(line.written for line in body)[len(body) // 2]
    for line in body:
        if len(line.cells) > usual or (delimiter == " " and len(line.cells) < usual):
            message = _(
                "Row {row} has {found} cells where {usual} are expected: “{text}”. "
                "Give each column a name, and put quotation marks around a number that holds the separator.",
                row=line.number,
                found=len(line.cells),
                usual=usual,
                text=delimiter.join(map(str, line.cells))[:60],
            )
            raise Refusal(message)


def outline(grid: Grid, header_wanted: bool | None) -> Outline:
    lines = _without_comments(grid.lines)
    numeric = _numeric_columns(lines)
    if not numeric:
        raise Refusal(
            _("No column of numbers was found. Columns must be separated by commas, semicolons or tabs.")
        )
    place, start = find_header(lines, numeric, header_wanted)
    header = None if place is None else lines[place]
    repeats = {line.number for line in lines[start:] if header and line.cells == header.cells}
    body = [line for line in lines[start:] if line.number not in repeats]
    if not body:
        raise Refusal(_("There is no table in this file: it is empty, or holds no numbers."))
    closing = _closing_lines(body, numeric, max(len(line.cells) for line in [body[0], header or body[0]]))
    del body[len(body) - len(closing) :]
    header = header and _aligned(header, body, numeric)
    _require_even(grid.delimiter, header, body)

    kept = {line.number for line in lines}
    left_out = [(line.number, _("a comment")) for line in grid.lines if line.number not in kept]
    left_out += [(line.number, _("a title or a note")) for p, line in enumerate(lines[:start]) if p != place]
    left_out += [(number, _("the header again")) for number in repeats]
    width = max(len(line.cells) for line in [*body, header or body[0]])
    return Outline(header, body, numeric, width, left_out + closing)
