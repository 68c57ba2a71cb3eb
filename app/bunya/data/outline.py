"""Finding the table in a grid: its header, its body, its columns of numbers, and the lines around it."""

import re
from dataclasses import dataclass

from bunya.data.cells import Cell, is_missing, is_number, is_word, text_of
from bunya.data.grid import SPARE_ROWS, Grid, Line
from bunya.locales import _
from bunya.refusal import Refusal

SAMPLE = 30  # lines that decide what a column holds
_SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|mean|average|avg|median|(ال)?(مجموع|[إا]جمالي|متوسط))( الكلي)?:?",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(19|20)\d\d")


def cell(line: Line, column: int) -> Cell:
    return line.cells[column] if column < len(line.cells) else ""


def _filled(line: Line) -> list[Cell]:
    return [item for item in line.cells if text_of(item)]


def _is_comment(line: Line) -> bool:
    return str(line.cells[0]).startswith("# ") and not any(map(is_number, line.cells[1:]))


@dataclass(frozen=True)
class Outline:
    header: Line | None
    body: list[Line]
    numeric: list[int]
    width: int
    left_out: list[tuple[int, str]]  # row numbers, with the reason


def rejoined(grid: Grid) -> Grid:
    """A lone column of 1,5 and 2,25 that was split at its commas, as its header's width reveals."""
    lines = grid.lines
    if grid.delimiter != "," or all(len(line.cells) == 1 for line in lines):
        return grid
    body = [line for line in lines[:SPARE_ROWS] if is_number(line.cells[0])]
    above = [line for line in lines[:SPARE_ROWS] if body and line.number < body[0].number]
    narrow = len(above[-1].cells) == 1 if above else any(len(line.cells) == 1 for line in body)
    if not narrow:
        return grid
    joined = [Line(line.number, [",".join(map(str, line.cells))]) for line in lines]
    whole = [line for line in joined[len(above) : SPARE_ROWS] if not is_missing(line.cells[0])]
    return Grid(joined) if sum(is_number(line.cells[0]) for line in whole) > 0.7 * len(whole) else grid


def _numeric_columns(lines: list[Line]) -> list[int]:
    """Those in which at least half of what is written is numbers, in the lines that hold any."""
    spread = lines[:: len(lines) // SAMPLE + 1] if len(lines) > 2 * SAMPLE else lines
    sample = [line for line in spread if any(map(is_number, line.cells))]
    width = max((len(line.cells) for line in lines), default=0)
    numeric = []
    for column in range(width):
        written = [item for line in sample if not is_missing(item := cell(line, column))]
        if not written and sample is not lines:
            written = [
                item for item in {cell(line, column) for line in lines[SPARE_ROWS:]} if not is_missing(item)
            ]
        if 2 * sum(map(is_number, written)) >= max(len(written), 1):
            numeric.append(column)
    return numeric


def _header_place(lines: list[Line], numeric: list[int], wanted: bool | None) -> tuple[int | None, int]:
    """Where the header is, if there is one, and where the body starts."""
    named = numeric[1:] or numeric  # a column of row numbers often has no name

    def is_full(line: Line) -> bool:
        return 2 * sum(bool(text_of(cell(line, column))) for column in named) > len(named) or all(
            text_of(cell(line, column)) for column in numeric[:2]
        )

    def is_heading(line: Line) -> bool:
        """Names, among which a whole number such as a year may stand, but no measurement."""
        items = [cell(line, column) for column in numeric]
        measured = any(is_number(item) and not text_of(item).isdigit() for item in items)
        return is_full(line) and any(map(is_word, items)) and not measured

    def is_data(line: Line) -> bool:
        items = [cell(line, column) for column in numeric]
        if any(map(is_word, items)):
            return is_full(line) and not is_heading(line)
        return not all(map(is_missing, items))

    def is_wider_heading(place: int) -> bool:
        """Lines such as "Samples, 5" can stand above the header, and look like data."""
        names = _filled(lines[place])
        return all(map(is_word, names)) and all(len(_filled(line)) < len(names) for line in lines[:place])

    opening = lines[:SPARE_ROWS]
    first = next((place for place, line in enumerate(opening) if is_data(line)), 0)
    first = next((p + 1 for p in range(first + 1, len(opening) - 1) if is_wider_heading(p)), first)
    headings = [place for place in range(first) if is_heading(lines[place])]
    if wanted is False:
        return None, headings[-1] if headings else first
    if headings:
        widest = max(len(_filled(lines[place])) for place in headings)
        best = [place for place in headings if len(_filled(lines[place])) == widest]
        header = best[-1] if widest == 1 else best[0]
        with_numbers = (
            p for p in range(header + 1, first) if any(is_number(cell(lines[p], c)) for c in numeric)
        )
        return header, next(with_numbers, first)
    years = [
        all(_YEAR.fullmatch(text_of(cell(line, c))) for c in numeric) for line in lines[first : first + 3]
    ]
    return (
        (first, first + 1)
        if wanted or (years[0] and len(years) > 1 and not any(years[1:]))
        else (None, first)
    )


def outline(grid: Grid, header_wanted: bool | None) -> Outline:
    left_out = [(line.number, _("a comment")) for line in grid.lines if _is_comment(line)]
    lines = [line for line in grid.lines if not _is_comment(line)] if left_out else grid.lines
    numeric = _numeric_columns(lines)
    if not numeric:
        raise Refusal(
            _("No column of numbers was found. Columns must be separated by commas, semicolons or tabs.")
        )
    place, start = _header_place(lines, numeric, header_wanted)
    header = None if place is None else lines[place]
    left_out += [(line.number, _("a title or a note")) for line in lines[:start] if line is not header]

    body = [line for line in lines[start:] if not header or line.cells != header.cells]
    left_out += [
        (line.number, _("the header again"))
        for line in lines[start:]
        if header and line.cells == header.cells
    ]
    width = max(len(line.cells) for line in [*body[:SAMPLE], *filter(None, [header])])
    while len(body) > 1:
        last, *others = _filled(body[-1]) or [""]
        if _SUMMARY.fullmatch(text_of(last)):
            left_out.append((body.pop().number, _("a total or an average")))
        elif (
            not others
            and is_word(last)
            and body[-1].cells[0] == last
            and (width > 1 or len(str(last).split()) > 1)
        ):
            left_out.append((body.pop().number, _("a title or a note")))
        else:
            break
    _require_even(grid, header, body)
    return Outline(
        header, body, numeric, max(width, *(len(line.cells) for line in body[-1:] + body)), left_out
    )


def _require_even(grid: Grid, header: Line | None, body: list[Line]) -> None:
    """In a text file, a row with a cell too many has slipped: most often at an unquoted comma."""
    if not (grid.delimiter and body):
        return
    widths = sorted(len(line.cells) for line in body)
    usual = len(header.cells) if header else widths[len(widths) // 2]
    for line in body:
        if len(line.cells) > usual and (header or grid.delimiter == ","):
            message = _(
                "Row {row} has {found} cells where {usual} are expected: “{text}”. "
                "Give each column a name, and put quotation marks around a number that holds the separator.",
                row=line.number,
                found=len(line.cells),
                usual=usual,
                text=grid.delimiter.join(map(str, line.cells))[:60],
            )
            raise Refusal(message)
