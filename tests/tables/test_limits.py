"""The limits on a table, and small files that ask for much."""

import random
import tracemalloc

import pytest

from bunya.refusal import Refusal
from tests.tables.support import answered, ods, ods_row, preview, read, refusal, workbook, xls, xlsx

ONE = "<row><c><v>1</v></c></row>"
GREEDY = {
    "one long shared text": lambda: xlsx(
        ("<row>" + '<c t="s"><v>0</v></c>' * 10 + "</row>") * 6000, shared="a" * 32_000
    ),
    "a note in GR29999": lambda: xlsx(
        ONE + '<row r="29999"><c r="GR29999" t="s"><v>0</v></c></row>', shared="note"
    ),
    "the last cell": lambda: xlsx(ONE + '<row r="1048576"><c r="XFD1048576"><v>2</v></c></row>'),
    "ods, repeated cells": lambda: ods(ods_row([1], 'table:number-rows-repeated="1000000"', across=90)),
    "ods, repeated text": lambda: ods(
        ods_row(["a" * 30_000], 'table:number-rows-repeated="9000"', across=10)
    ),
    "xls, the last cell": lambda: xls({(0, 0): 1, (65535, 255): 2}),
    "xls, one long text": lambda: xls({(r, c): "a" * 8000 for r in range(5000) for c in range(10)}),
}


def test_rows():
    assert len(read("x\n" + "1\n" * 10_000)["rows"]) == 10_000
    assert "10,000" in refusal("x\n" + "1\n" * 10_001).message
    assert len(read(workbook([["name", "x"], *[["a", 1]] * 10_000], [[1]] * 10_001))["rows"]) == 10_000
    assert "10,000" in refusal(workbook([[1, "a"]] * 10_001)).message


def test_only_the_columns_in_use_count():
    assert len(read("name," + "x," * 50 + "\n" + "a," + "1," * 50)["columns"]) == 50
    assert "limit is 50" in refusal(workbook([[1] * 51])).message
    wide = ",".join(f"c{n}" for n in range(300)) + "\n" + "1.5," * 299 + "2\n"
    assert read(wide, use="1,299")["rows"] == [[1.5, 2]]
    assert answered(wide)[0]["columns"] == [f"c{n}" for n in range(50)]
    assert "1,000 columns" in refusal("1," * 1001).message


@pytest.mark.parametrize("kind", GREEDY)
def test_a_small_workbook_that_asks_for_gigabytes_is_refused(kind):
    resource = pytest.importorskip("resource")
    content = GREEDY[kind]()
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert "too large to open" in refusal(content).message
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before < 50_000  # kB


def test_a_thousand_sheets():
    reply = read(xlsx(*[ONE] * 1000))
    assert (len(reply["sheets"]), reply["rows"]) == (1000, [[1]])


def test_a_sheet_that_cannot_be_opened_leaves_the_others_on_offer():
    book = xlsx(ONE + '<row r="1048576"><c r="XFD1048576"><v>2</v></c></row>', ONE)
    assert 'name="sheet"' in preview(book)["preview"]
    assert read(book, sheet="1")["rows"] == [[1]]


@pytest.mark.parametrize(
    "line", ["1" * 2000 + " word", "1" * 10**6 + "ab", "1," * 90 + "ab", "0." + "1" * 300 + "x"], ids=len
)
def test_a_long_line_of_digits_is_not_a_number(line):
    assert "Row 4" in refusal(f"x;y\n1;2\n3;4\n5;{line}\n").message


def test_a_long_line_over_many_short_ones_is_not_padded_out():
    tracemalloc.start()
    message = refusal("1," * 999 + "1\n" + "1\n" * 10_000, separator="comma").message
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ("million cells" in message, peak < 30 * 2**20) == (True, True)


@pytest.mark.parametrize("seed", range(12))
def test_a_damaged_workbook_is_read_or_refused(seed):
    chance = random.Random(seed)
    content = bytearray([xls({(0, 0): "x", (1, 0): 1.5}), ods(ods_row([1.5])), xlsx(ONE)][seed % 3])
    for _ in range(4):
        content[chance.randrange(8, min(len(content), 1700))] = chance.choice([0, 127, 255])
    try:
        outcome = len(read(bytes(content))["rows"])
    except Refusal as refused:
        outcome = refused.status
    assert outcome in (1, 413, 415, 422)
