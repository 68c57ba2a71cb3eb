"""Finding a table's header among its titles, settings and units, and the line where its body starts."""

import re

from bunya.data.tables.cells import is_missing, is_number, is_word, text_of
from bunya.data.tables.grid import SPARE_ROWS, Line

_YEAR = re.compile(r"(19|20)\d\d")
_CORNER = re.compile(
    r"(name|id|label|sample|item|student|subject|country|city|row|case)s?|(ال)?(اسم|عينة|طالب|دولة|مدينة)",
    re.IGNORECASE,
)


def _has_number(line: Line) -> bool:
    return any(map(is_number, line.cells))


def _first_with_numbers(lines: list[Line], numeric: list[int]) -> int:
    """Lines such as "Samples, 5" do not count, if a header follows them and then more lines than they are."""
    first = next((place for place, line in enumerate(lines) if _has_number(line)), 0)
    for place in range(first, len(lines) - 1):
        line = lines[place]
        if _has_number(line):
            if len(line.filled) > 2 or not is_word(line.filled[0]):
                break
        elif len(line.filled) > (1 if 0 in numeric else 2) and place - first < len(lines) - place - 1:
            return place + 1 + _first_with_numbers(lines[place + 1 :], numeric)
    return first


def _is_heading(line: Line, numeric: list[int]) -> bool:
    """It names most of the numeric columns. One name such as 3O would be a slip, but several are not."""
    names = [line.cell(column) for column in numeric if not is_missing(line.cell(column))]
    enough = 2 * len(names) > len(numeric) or (2 * len(names) == len(numeric) and len(line.cells) > 1)
    return enough and (len(names) > 1 or is_word(names[0]))


def _is_heading_with_numbers(lines: list[Line], numeric: list[int]) -> bool:
    """Whether the first of these lines names its columns by years, wavelengths or the like."""
    line, items = lines[0], [lines[0].cell(column) for column in numeric]
    texts = list(map(text_of, items))
    years = [all(_YEAR.fullmatch(text_of(other.cell(column))) for column in numeric) for other in lines[:3]]
    return len(lines) > 1 and (
        (any(map(is_word, items)) and all(text.isdigit() for text in texts if is_number(text)))
        or (0 not in numeric and bool(_CORNER.fullmatch(text_of(line.cells[0]))))
        or (years[0] and not any(years[1:]))
        or (len(texts) > 2 and texts == ["", *map(str, range(len(texts) - 1))])
    )


def _is_row(line: Line, numeric: list[int]) -> bool:
    """Of a line without numbers: it is a row with a gap or a slip, and not units or a group's title."""
    items = [line.cell(column) for column in numeric if text_of(line.cell(column))]
    named = 0 not in numeric and bool(text_of(line.cells[0]))
    return bool(items) and (named or not any(map(is_word, items)))


def find_header(lines: list[Line], numeric: list[int], wanted: bool | None) -> tuple[int | None, int]:
    """The header's place among the lines, if there is one, and that of the body's first line."""
    first = _first_with_numbers(lines[:SPARE_ROWS], numeric)
    headings = [p for p in range(first) if not _has_number(lines[p]) and _is_heading(lines[p], numeric)]
    header = None
    if headings:
        widest = max(len(lines[place].filled) for place in headings)
        best = [place for place in headings if len(lines[place].filled) == widest]
        header = best[-1] if widest == 1 else best[0]  # a title is above a lone name; units are below several
    elif wanted or _is_heading_with_numbers(lines[first : first + 3], numeric):
        header = first
    if wanted is False and header is not None:
        return None, header
    after = 0 if header is None else header + 1
    rows = (p for p in range(after, first) if not _has_number(lines[p]) and _is_row(lines[p], numeric))
    return header, next(rows, max(first, after))
