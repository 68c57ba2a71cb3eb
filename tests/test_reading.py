"""Tables as people save them."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunya.data.tables.reading import Choices, read_table
from bunya.refusal import Refusal

ROWS = [[1.5, 1220.25], [2.5, -3.5], [4.75, 18.0]]
PLAIN = "length,weight\n1.5,1220.25\n2.5,-3.5\n4.75,18\n"


def read(content, **choices):
    return read_table(content.encode() if isinstance(content, str) else content, Choices(**choices))


def refusal(content, **choices):
    with pytest.raises(Refusal) as raised:
        read(content, **choices)
    return raised.value


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SAME = {
    "plain": PLAIN,
    "bom and crlf": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": PLAIN.replace("\n", "\r"),
    "utf-16 tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'length,weight\n"1,5","1220,25"\n"2,5","-3,5"\n"4,75",18\n',
    "thousands": PLAIN.replace("1220.25", '"1,220.25"'),
    "thousands with points": "length;weight\n1,5;1.220,25\n2,5;-3,5\n4,75;18\n",
    "thousands with spaces": "length;weight\n1,5;1\u202f220,25\n2,5;-3,5\n4,75;18\n",
    "arabic digits": "length,weight\n١٫٥,١٬٢٢٠٫٢٥\n٢٫٥,\u061c-٣٫٥\n٤٫٧٥,١٨\n",
    "unicode minus": PLAIN.replace("-", "−"),
    "accounts": "length,weight\n150%,$1220.25\n250%,($3.50)\n475%,$18\n",
    "spaces": PLAIN.replace(",", " , "),
    "titles": "Lab results\nSpring term\n\n" + PLAIN,
    "padded titles and gaps": "Lab results,\n,\n" + PLAIN.replace("-3.5\n", "-3.5\n,\n\n"),
    "settings above": "Samples,3\n\nname,length,weight\na,1.5,1220.25\nb,2.5,-3.5\nc,4.75,18\n",
    "units row": PLAIN.replace("weight\n", "weight\ncm,g\n"),
    "comments and notes": "# from the lab\n" + PLAIN + "Source: our own scales\n",
    "total": "name,length,weight\na,1.5,1220.25\nb,2.5,-3.5\nc,4.75,18\nTotal,8.75,1234.75\n",
    "header again": PLAIN.replace("4.75", "length,weight\n4.75"),
    "row numbers": ",length,weight\n0,1.5,1220.25\n1,2.5,-3.5\n2,4.75,18\n",
    "missing": PLAIN + "NA,3\n4,\nnan,#N/A\n",
    "summaries": "name,length,weight\na,1.5,1220.25\nb,2.5,-3.5\nMax,4.75,18\nAverage,2,3\nStd Dev,1,1\nMin,1,1\nMax,4,4\n",
    "long note": PLAIN + "Source: survey, March, unpublished\nAll rights reserved\n",
    "setting as wide as the header": "Class,3\n" + PLAIN,
    "commented header": "# " + PLAIN,
    "spaces between columns": PLAIN.replace(",", "  "),
    "arabic semicolons": PLAIN.replace(",", "؛"),
    "arabic commas": PLAIN.replace(",", "،"),
    "no name over the row names": "length\tweight\na\t1.5\t1220.25\nb\t2.5\t-3.5\nc\t4.75\t18\n",
    "side calculation": workbook([["length", "weight"], [*ROWS[0], None, "mean", 3], *ROWS[1:]]),
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "workbook": workbook(
        [["Notes only"]], [["Lab"], [], [None, "length", "weight"], *([None, *r] for r in ROWS)]
    ),
    "workbook with text numbers": workbook([["length", "weight"], ["1.5", 1220.25], *ROWS[1:]]),
}


@pytest.mark.parametrize("kind", SAME)
def test_reads_the_same_as_a_clean_file(kind):
    table = read(SAME[kind]).table
    assert (table.columns, table.rows.tolist()) == (("length", "weight"), ROWS)


@pytest.mark.parametrize(
    ("names", "code_page"),
    [("الطول,الوزن", "cp1256"), ("س,ص", "cp1256"), ("größe,año", "cp1252"), ("année,°C", "cp1252")],
)
def test_names_in_each_encoding(names, code_page):
    for encoding in ("utf-8", "utf-16", code_page):
        assert read(PLAIN.replace("length,weight", names).encode(encoding)).table.columns == tuple(
            names.split(",")
        )


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1.5,2\n3,4\n", [[1.5, 2], [3, 4]]),
        ("1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("1,5\t2,5\n3,5\t4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("height\n1,5\n2,25\n4\n", [[1.5], [2.25], [4]]),
        ("Heights\nheight\n1,5\n2,25\n", [[1.5], [2.25]]),
        ("1,5\n2,25\n4\n", [[1.5], [2.25], [4]]),
        ("x\n-1.5\n2\n", [[-1.5], [2]]),
        ("7\n", [[7]]),
        ("170,65\n180,\n165,58\n", [[170, 65], [165, 58]]),
        ("height,children\ncm,\n170,2\n180,3\n", [[170, 2], [180, 3]]),
        ("# measured in March\n170,65\n180,80\n", [[170, 65], [180, 80]]),
        ("Class 3,\n170,65\n180,80\n", [[170, 65], [180, 80]]),
        ("price\n1 234\n5 678\n", [[1234], [5678]]),
        ("الطول،الوزن\n١،٢\n٣،٤\n", [[1, 2], [3, 4]]),
        ("1.0e+00 2.0e+00\n3.0e+00 4.0e+00\n", [[1, 2], [3, 4]]),
        ("name,1,2.5\nAli,7,8\nSara,6,5\n", [[7, 8], [6, 5]]),
        (",0,1\n0,7,8\n1,6,5\n", [[7, 8], [6, 5]]),
        ("0h,1h\n7,8\n", [[7, 8]]),
        ("sample,Na\na,7\nb,8\n", [[7], [8]]),
        ("level,x\nمنخفض,1\nمتوسط,2\n", [[1], [2]]),
        ("x,y\n1.234,5.678\n", [[1.234, 5.678]]),
        ("x;y\n1.234;5,5\n", [[1234, 5.5]]),
        ("country,2020,2021\nOman,1,2\nIraq,3,4\n", [[1, 2], [3, 4]]),
        ("x,y\n1e-3,+2E5\n.5,5.\n", [[0.001, 200000], [0.5, 5]]),
    ],
)
def test_small_cases(text, rows):
    assert read(text).table.rows.tolist() == rows


def test_nothing_is_dropped_silently():
    reading = read("Title\nname,x,colour,y\na,1,red,2\nb,,blue,3\nc,4,red,5\nTotal,5,,10\n")
    assert reading.table.names == ("a", "c")
    assert reading.rows_left_out == [
        (1, "a title or a note"),
        (4, "no value in “x”"),
        (6, "a total or an average"),
    ]
    assert reading.columns_left_out == [(0, "it names the rows"), (2, "it holds text")]


def test_a_last_row_with_a_gap_is_not_a_note():
    assert read("country,x\nA,2\nB,4\nC,\n").rows_left_out == [(4, "no value in “x”")]


def test_a_gap_in_a_column_that_is_not_chosen_costs_no_row():
    reading = read("x,y,z\n1,,3\n4,5,6\n", use=(0, 2), label=1)
    assert (reading.table.rows.tolist(), reading.table.names) == ([[1, 3], [4, 6]], ("", "5"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y\n1,20\n2,3O\n4,18\n", ["Row 3", "“y”", "3O"]),
        ("x,y\n1,3O\n2,20\n", ["Row 2", "“y”", "3O"]),
        ("x\n3O\n1\n2\n", ["Row 2", "“x”", "3O"]),
        ("x\n1\n2\n3O\n", ["Row 4", "3O"]),
        ("x\n1\n2\nabc\n", ["Row 4", "abc"]),
        ("about 1.5,20.25\n2.5,3\n4,5\n", ["Row 1", "about 1.5"]),
        ("x,y\n1,2\n3,inf\n5,6\n", ["Row 3", "inf"]),
        ("x,y\n1,2\n3,1e999\n", ["Row 3", "1e999"]),
        ("x;y\n1.5;1\n2,5;2\n3.5;3\n", ["Row 3", "“x”", "2,5"]),
        ("x,y\n1,2\n3,4,5\n", ["Row 3", "3,4,5"]),
        ('x,y\n1,"2\n3,4\n', ["quotation"]),
        ("name,score\nAli,absent\nSara,4\nOmar,6\n", ["Row 2", "absent"]),
        ("age height\n21 170\n35 182\n", ["Row 2", "21 170", "one number or two"]),
        ("height,weight\nGroup A\n170,65\n180,80\n", ["Row 3", "170,65", "one number or two"]),
        ("x,y\n1.5,2\n3,4\n\na,b,c\n7,8,9\n1,2,3\n", ["Row 5", "a,b,c"]),
        ("x,y\n1,\n,2\n", ["No row"]),
        ("x,y\n", ["No column of numbers"]),
        ("", ["empty"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0", ["CSV"]),
        (b"PK\x03\x04 broken", ["xlsx"]),
    ],
)
def test_bad_input_names_its_cause(text, words):
    message = refusal(text).message
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    "text", ["x\ty\n1,234\t7\n5,678\t8\n", 'x,y\n"1,234",7\n"5,678",8\n', "x\n1,234\n5,678\n"]
)
def test_a_number_that_reads_two_ways_is_asked_about(text):
    refused = refusal(text)
    assert refused.parameter == "decimal"
    assert all(word in refused.message for word in ("Row 2", "“x”", "1,234"))
    assert read(text, decimal="point").table.rows[0, 0] == 1234
    assert read(text, decimal="comma").table.rows[0, 0] == 1.234


def test_a_column_with_a_slip_can_be_set_aside():
    text = "id,x\n1,5\n2a,6\n3,7\n"
    assert read(text, text=(refusal(text).extra["column"],)).table.rows.tolist() == [[5], [6], [7]]


def test_limits():
    assert len(read("x\n" + "1\n" * 10_000).table) == 10_000
    assert "10,000" in refusal("x\n" + "1\n" * 10_001).message
    assert len(read("name," + "x," * 50 + "\n" + "a," + "1," * 50).table.columns) == 50
    assert len(read(workbook([["name", "x"], *[["a", 1]] * 10_000], [[1]] * 10_001)).table) == 10_000
    assert "10,000" in refusal(workbook([[1, "a"]] * 10_001)).message
    assert read(workbook([["a", *[1] * 50]] * 2)).table.rows.shape == (2, 50)
    assert "50" in refusal(workbook([[1] * 51])).message
    assert "50" in refusal("1," * 51).message


def test_a_workbook_that_would_fill_the_memory_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = 1, 2
    book.save(sparse := io.BytesIO())
    assert "far beyond" in refusal(sparse.getvalue()).message
    with zipfile.ZipFile(sparse, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/large.bin", bytes(41 * 2**20))
    assert "40 MB" in refusal(sparse.getvalue()).message


@given(
    cells=st.lists(st.lists(st.integers(-(10**8), 10**8), min_size=3, max_size=3), min_size=1, max_size=8),
    width=st.integers(1, 3),
    style=st.sampled_from(
        [(",", ".", ""), (";", ",", ""), (";", ",", "."), ("\t", ".", ","), ("\t", ",", " ")]
    ),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1256"]),
    newline=st.sampled_from(["\n", "\r\n"]),
)
def test_a_table_survives_being_saved(cells, width, style, encoding, newline):
    delimiter, decimal, group = style
    rows, names = np.array(cells)[:, :width] / 100, ("الطول", "الوزن", "العمر")[:width]
    marks = str.maketrans({".": decimal, ",": group})
    lines = [names, *([f"{value:,.2f}".translate(marks) for value in row] for row in rows)]
    table = read(newline.join(map(delimiter.join, lines)).encode(encoding)).table
    assert (table.columns, table.rows.tolist()) == (names, rows.tolist())


@settings(max_examples=600)
@given(st.text('0123456789.,;\t\n"-xe% #،\u200f', max_size=40) | st.binary(max_size=40))
def test_anything_is_read_or_refused(content):
    try:
        rows = read(content).table.rows
    except Refusal:
        return
    assert rows.size
    assert np.isfinite(rows).all()
