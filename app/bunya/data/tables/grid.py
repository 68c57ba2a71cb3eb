"""A file's bytes as rows of cells, with no meaning given to them yet."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bunya.data.table import MOST_COLUMNS, MOST_ROWS, too_many_columns, too_many_rows
from bunya.data.tables.cells import Cell, is_number, text_of
from bunya.data.tables.workbook_limits import require_small, require_within_limits
from bunya.locales import _
from bunya.refusal import Refusal

SPARE_ROWS = 100  # for titles, the header and notes
WIDEST = 4 * MOST_COLUMNS  # with the columns of text
ENCODINGS = ["utf_8", "utf_16", "cp1256", "cp1252"]
DELIMITERS = [",", ";", "\t"]

_HALF_ARABIC = re.compile("[a-z][\u0621-\u0652]|[\u0621-\u0652][a-z]")  # größe, read as Windows-1256
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=\r|\n)')


class Line(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: Sequence[Cell]  # without the empty ones at its end
    written: int  # how many there were with those

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if text_of(cell)]

    @property
    def is_comment(self) -> bool:
        return str(self.cells[0]).startswith("# ") and not any(map(is_number, self.cells[1:]))


class Grid(NamedTuple):
    lines: list[Line]  # without the empty ones
    delimiter: str = ""
    sheets: Sequence[str] = ()
    sheet: int = 0


def _unreadable() -> Refusal:
    return Refusal(
        _("This is not a CSV, TSV or xlsx file that can be read. Save it again as one of those."), status=415
    )


def _lines(rows: Iterable[tuple[int, list[Cell]]]) -> list[Line]:
    lines: list[Line] = []
    for number, cells in rows:
        written = len(cells)
        while cells and isinstance(cells[-1], str) and not cells[-1].strip():
            cells.pop()
        if len(cells) > WIDEST:
            raise too_many_columns()
        if cells:
            lines.append(Line(number, cells, written))
        if len(lines) > MOST_ROWS + SPARE_ROWS:
            raise too_many_rows()
    return lines


def _split(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return _lines(enumerate(reader, 1))  # type: ignore[arg-type]
    except csv.Error:
        message = _(
            "A quotation mark is left open or misplaced, at or before line {line}.", line=reader.line_num
        )
        raise Refusal(message) from None


def split_line(line: Line, separator: str) -> Line:
    """A line of one cell, split after all. A comment stays whole."""
    parts = [] if line.is_comment else _split(str(line.cells[0]).strip(), separator)
    return parts[0]._replace(number=line.number) if parts else line


def _text(content: bytes) -> Grid:
    import charset_normalizer  # these load slowly, and few readers bring a table
    import clevercsv

    readings = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=100)
    # The library's own ranking misreads short headers, so its readings are taken in the order of ENCODINGS.
    fitting = [
        found for found in readings if found.encoding != "cp1256" or not _HALF_ARABIC.search(str(found))
    ]
    decoded = min(fitting or readings, key=lambda found: ENCODINGS.index(found.encoding), default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise _unreadable()
    if declared := _SEPARATOR_LINE.match(text):
        delimiter, text = declared[1] if declared[1] in DELIMITERS else "|", text[declared.end() :]
    else:
        opening = "\n".join(line[:400] for line in text[:100_000].strip().splitlines()[:16])
        dialect = clevercsv.Detector().detect(opening, delimiters=DELIMITERS)
        delimiter = (dialect and dialect.delimiter) or "\t"
    return Grid(_split(text, delimiter), delimiter)


def _cell(value: object) -> Cell:
    """Dates and truth values are text."""
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else str(value)


def _workbook(content: bytes, chosen: int | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        require_small(archive)
        archive.getinfo("xl/workbook.xml")  # other kinds of workbook would escape the limits
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for index, name in enumerate(names):
            if chosen not in (None, index):
                continue
            require_within_limits(archive, name)
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            lines = _lines((number, list(map(_cell, row))) for number, row in enumerate(rows, 1))
            if chosen == index or any(is_number(cell) for line in lines[:SPARE_ROWS] for cell in line.cells):
                return Grid(lines, sheets=names, sheet=index)
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError, EOFError, KeyError, SyntaxError):
        raise _unreadable() from None
    return Grid([])


def read_grid(content: bytes, sheet: int | None = None) -> Grid:
    """Of a workbook, the sheet chosen or else the first that holds a number."""
    return _workbook(content, sheet) if content.startswith(b"PK\x03\x04") else _text(content)
