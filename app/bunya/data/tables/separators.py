"""Second thoughts on a text file's separator, where commas and spaces could also be inside its numbers."""

from bunya.data.tables.cells import Mark, is_missing, is_number, text_of
from bunya.data.tables.grid import SPARE_ROWS, Grid, Line, split_line
from bunya.locales import _
from bunya.refusal import Refusal

RARER = ("؛", "،", " ")


def _opening(grid: Grid) -> list[Line]:
    return [line for line in grid.lines[:SPARE_ROWS] if not line.is_comment]


def _one_or_two(line: Line, text: str, mark: Mark | None, asks: bool) -> bool:
    """Whether `text` is one number, as the reader has said; if they have not, ask."""
    if mark and asks:
        return mark == "comma"
    message = _("Row {row}: “{text}” could be one number or two.", row=line.number, text=text[:40])
    if asks:
        raise Refusal(f"{message} {_('Say which mark is the decimal one.')}", "decimal")
    raise Refusal(f"{message} {_('Take out the space, or put a semicolon in its place.')}")


def _rejoined(grid: Grid, mark: Mark | None) -> Grid:
    """A lone column of 1,5 and 2,25 that was split at its commas, as its header's width reveals."""
    opening = _opening(grid)
    first = next((place for place, line in enumerate(opening) if is_number(line.cells[0])), len(opening))
    above, body = opening[:first], opening[first:]
    narrow = (
        above[-1].written == 1
        if above
        else any(line.written == 1 and is_number(line.cells[0]) for line in body)
    )
    if not narrow or any(line.written > len(line.cells) for line in body):
        return grid
    joined = [Line(line.number, [",".join(map(str, line.cells))], 1) for line in grid.lines]
    texts = [text for line in body if not is_missing(text := ",".join(map(str, line.cells)))]
    if sum(map(is_number, texts)) <= 0.7 * len(texts):
        return grid
    if any(line.written == 2 for line in above) and not _one_or_two(body[0], texts[0], mark, asks=True):
        return grid
    return Grid(joined)


def _split_again(grid: Grid, mark: Mark | None) -> Grid:
    """A lone column that is really several, with Arabic punctuation or spaces between them."""
    opening = _opening(grid)
    for separator in RARER:
        parts = [split_line(line, separator) for line in opening]
        rows = [
            (line, part) for line, part in zip(opening, parts, strict=True) if any(map(is_number, part.cells))
        ]
        if not rows or sum(len(part.cells) > 1 for _line, part in rows) <= 0.7 * len(rows):
            continue
        line, part = rows[0]
        if all(is_number(whole.cells[0]) for whole, _part in rows):  # 1 234, or 1،5
            above = [len(other.cells) for other in parts if other.number < line.number]
            if above and above[-1] != len(part.cells):
                continue
            settled = separator != " " and above
            if not settled and _one_or_two(line, text_of(line.cells[0]), mark, asks=separator != " "):
                continue
        return Grid([split_line(line, separator) for line in grid.lines], separator)
    return grid


def reconsidered(grid: Grid, mark: Mark | None) -> Grid:
    if not grid.delimiter:
        return grid
    if all(line.written == 1 for line in _opening(grid)):
        return _split_again(grid, mark)
    return _rejoined(grid, mark) if grid.delimiter == "," else grid
