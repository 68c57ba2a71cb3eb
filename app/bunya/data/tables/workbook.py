"""A workbook's sheet as lines of cells."""

import io
import marshal
import subprocess
import sys

from bunya.data.table import MOST_ROWS
from bunya.data.tables import sheets
from bunya.data.tables.choices import Choices
from bunya.data.tables.grid import SPARE_ROWS, Grid, lines_of, unreadable
from bunya.locales import _
from bunya.refusal import Refusal

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of xlsx and ods, and of xls
LONGEST_WAIT = 20  # seconds, where the system cannot limit the processor's time


def read_workbook(content: bytes, choices: Choices, grid: Grid) -> None:
    grid.sheet = int(choices.sheet or 0)
    command = [sys.executable, "-P", sheets.__file__, choices.sheet, str(MOST_ROWS + SPARE_ROWS + 1)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=LONGEST_WAIT, check=False)
    except subprocess.TimeoutExpired:
        done = subprocess.CompletedProcess(command, 1, b"")
    sent = io.BytesIO(done.stdout)
    grid.sheets = marshal.load(sent) if done.stdout else ()
    if done.returncode == sheets.UNREADABLE and not grid.sheets:
        raise unreadable()
    if done.returncode:
        message = _(
            "This workbook is damaged or too large to open: it may have a cell far beyond the table, very long "
            "texts, or more than {most} rows. Copy the table and paste it here.",
            most=f"{MOST_ROWS:,}",
        )
        raise Refusal(message, status=413)
    grid.sheet, rows, grid.hides_cells = marshal.loads(sent.read())
    grid.lines = lines_of(rows)
