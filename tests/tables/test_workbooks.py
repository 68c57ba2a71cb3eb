"""Workbooks of the three kinds, and their sheets."""

import datetime

import openpyxl
import pytest

from tests.tables.support import ods, ods_row, preview, read, refusal, saved, workbook, xls

ROWS = [["length", "weight"], [1.5, 20.25], [2.5, -3.5]]
CELLS = {(r, c): value for r, row in enumerate(ROWS) for c, value in enumerate(row)}
COVER = [["Course", "STAT 201"], ["Year", 2025], ["Students", 20], ["Room", "B 12"]]
ODS = "".join(map(ods_row, ROWS))


def hiding(dimensions, key):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    getattr(book.active, dimensions)[key].hidden = True
    return saved(book)


@pytest.mark.parametrize("content", [workbook(ROWS), ods(ODS), xls(CELLS)], ids=["xlsx", "ods", "xls"])
def test_each_kind_is_read(content):
    reply = read(content)
    assert ([reply["columns"], *reply["rows"]], reply["notes"]) == (ROWS, [])


@pytest.mark.parametrize(
    "content",
    [
        hiding("row_dimensions", 2),
        hiding("column_dimensions", "B"),
        ods("", ods_row(ROWS[0]) + ods_row(ROWS[1], 'table:visibility="filter"') + ods_row(ROWS[2])),
        xls(CELLS, hidden_row=1),
    ],
    ids=["xlsx row", "xlsx column", "ods", "xls"],
)
def test_hidden_cells_are_read_and_said_to_be(content):
    reply = read(content)
    assert reply["rows"] == ROWS[1:]
    assert "hidden rows or columns" in reply["notes"][0]


def test_only_the_sheet_that_is_read_counts_as_hiding_cells():
    book = ods(ODS * 4000, ODS + ods_row(ROWS[1], 'table:visibility="collapse"'), ODS)
    assert [bool(read(book, sheet=sheet)["notes"]) for sheet in "12"] == [True, False]


def test_a_cover_sheet_is_passed_over_and_can_still_be_chosen():
    book = workbook(COVER, ROWS, [[7, 8]] * 30)
    assert (read(book)["sheet"], read(book)["columns"]) == (1, ROWS[0])
    assert len(read(book, sheet="2")["rows"]) == 30
    assert "no table" in refusal(book, sheet="3").message


def test_a_slip_is_not_passed_over_and_the_sheets_stay_on_offer():
    book = workbook([*ROWS, [3.5, "3O"]], ROWS)
    assert ("3O" in refusal(book).message, len(refusal(book).extra["sheets"])) == (True, 2)
    assert 'name="sheet"' in preview(book)["preview"]


def test_dates_and_truth_values_are_text():
    reply = read(
        workbook(
            [["day", "ok", "x"], [datetime.date(2025, 3, 1), True, 4], [datetime.date(2025, 3, 2), False, 5]]
        )
    )
    assert (reply["columns"], reply["names"]) == (["x"], ["2025-03-01", "2025-03-02"])


def test_rows_and_columns_are_numbered_as_in_the_sheet():
    reply = read(workbook([[], [], [None, None, "x"], [None, None, 1], [None, None, "NA"]]))
    assert (reply["roles"][0]["column"], reply["left_out"]["rows"][0]["row"]) == (2, 5)
