"""Tables as people save them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunya.refusal import Refusal
from tests.tables.support import answered, left_out, preview, read, refusal, workbook

ROWS = [[1.5, 1220.25], [2.5, -3.5], [4.75, 18.0]]
PLAIN = "length,weight\n1.5,1220.25\n2.5,-3.5\n4.75,18\n"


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
    "named units": "name,length,weight\nunit,cm,kg\na,1.5,1220.25\nb,2.5,-3.5\nc,4.75,18\n",
    "a comma after each row": "site,length,weight\na,1.5,1220.25,\nb,2.5,-3.5,\nc,4.75,18,\n",
    "a million empty rows": PLAIN + ",\n" * 10**6,
    "header again": PLAIN.replace("4.75", "length,weight\n4.75"),
    "row numbers": ",length,weight\n0,1.5,1220.25\n1,2.5,-3.5\n2,4.75,18\n",
    "missing": PLAIN + "NA,3\n4,\nnan,#N/A\n",
    "summaries": "name,length,weight\na,1.5,1220.25\nb,2.5,-3.5\nMax,4.75,18\nAverage,2.92,411.6\n"
    "Std Dev,1.66,700.4\nMin,1.5,-3.5\nMax,4.75,1220.25\n",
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
    reply = read(SAME[kind])
    assert (reply["columns"], reply["rows"]) == (["length", "weight"], ROWS)


@pytest.mark.parametrize(
    ("names", "lang", "code_page"),
    [
        *[(names, lang, "cp1256") for names in ("الطول,الوزن", "س,ص", "الطولcm,x") for lang in ("ar", "")],
        *[(names, "en", "cp1252") for names in ("größe,año", "année,°C", "AÑO,x", "µg,é")],
    ],
)
def test_names_in_each_encoding(names, lang, code_page):
    text = PLAIN.replace("length,weight", names)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", code_page):
        assert read(text.encode(encoding), lang=lang)["columns"] == names.split(",")
    other = "ar" if lang == "en" else "en"
    assert read(text.encode(), lang=other)["columns"] == names.split(",")
    assert read(text.encode(code_page), lang=other, encoding=code_page)["columns"] == names.split(",")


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
        ("# measured in March\n170,65.5\n180,80\n", [[170, 65.5], [180, 80]]),
        ("x,g\n－０．８,a\n2.5,b\n", [[-0.8], [2.5]]),
        ("x,y\n3-,€ 5\n(2),5 €\n", [[-3, 5], [-2, 5]]),
        ("a|b\n1.5|2\n", [[1.5, 2]]),
        ("a b\n1,5 2,5\n3,5 4\n", [[1.5, 2.5], [3.5, 4]]),
        ("Lab results\nStudent name,x\nStudent 1,5\nStudent 2,7\n", [[5], [7]]),
        ("x,\ty\n1.5,\t2.5\n", [[1.5, 2.5]]),
        ('x,tags\n1.5,"a;1;b"\n2,"c;2;d"\n', [[1.5], [2]]),
        ("x,y\n1,2\nSecond site\n3,4\n", [[1, 2], [3, 4]]),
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
    assert read(text)["rows"] == rows


def test_nothing_is_dropped_silently():
    reply = read("Title\nname,x,colour,y\na,1,red,2\nb,,blue,3\nc,4,pink,5\nTotal,5,,10\n")
    assert reply["names"] == ["a", "c"]
    assert reply["left_out"] == {
        "rows": [
            {"row": 1, "reason": "a title, units or a note"},
            {"row": 4, "reason": "no value in “x”"},
            {"row": 6, "reason": "a total or an average"},
        ],
        "columns": [
            {"column": 0, "name": "name", "reason": "it names the rows"},
            {"column": 2, "name": "colour", "reason": "it holds text or codes"},
        ],
    }


def test_a_last_row_with_a_gap_is_not_a_note():
    assert read("country,x\nA,2\nB,4\nC,\n")["left_out"]["rows"] == [{"row": 4, "reason": "no value in “x”"}]


def test_a_spreadsheets_error_is_a_gap():
    assert left_out(read("a,b\n1.5,2\n#NAME?,3\n2.5,7\n4.5,#SPILL!\n")) == [3, 5]


def test_a_gap_in_a_column_that_is_not_chosen_costs_no_row():
    reply = read("x,y,z\n1,,3\n4,5,6\n", use="0,2", label="1")
    assert (reply["rows"], reply["names"]) == ([[1, 3], [4, 6]], ["", "5"])


def test_long_quoted_cells_are_valid():
    essay = "A line, with a comma; and more\n" * 7000
    reply = read(f'essay,x\n"{essay}",1.5\n"b{essay}",2\n')
    assert (reply["rows"], len(reply["names"][0])) == ([[1.5], [2]], 200)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y\n1,20\n2,3O\n4,18\n", ["Row 3", "“y”", "3O"]),
        ("x,y\n1,3O\n2,20\n", ["Row 2", "“y”", "3O"]),
        ("x\n3O\n1\n2\n", ["Row 2", "“x”", "3O"]),
        ("x\n1\n2\n3O\n", ["Row 4", "3O"]),
        ("x\n1\n2\nabc\n", ["Row 4", "abc"]),
        ("height\nabout 1,5\n2,25\n3,75\n4\n", ["Row 2", "about 1,5"]),
        ("height\n1,5\n2,3O\n3,75\n4,5\n", ["Row 3", "2,3O"]),
        ("x\n" + "1\n0\n" * 9 + "a\nb\nc\n", ["Row 20", "“a”"]),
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
        ("1.5\t2.5\t7.5\n1.6\t\t2.4\t8.5\n3.5\t4.5\t2.5\n", ["Row 2", "4 cells"]),
        ('{"a": [1, 2, 3]}', ["JSON"]),
        ("site,temp\nn,9.8,\ns,12.1,3\n", ["Row 3", "3 cells"]),
        ("@relation toy\n@attribute len numeric\n@data\n5.5\n", ["ARFF"]),
        ("x,y\n1,\n,2\n", ["No row"]),
        ("x,y\n", ["No column of numbers"]),
        ("x,y\na,b\nc,d\n", ["No column of numbers"]),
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
    assert read(text, decimal="point")["rows"][0][0] == 1234
    assert read(text, decimal="comma")["rows"][0][0] == 1.234


def test_a_column_with_a_slip_can_be_set_aside():
    text = "w,x\n1,5\n2a,6\n3,7\n"
    assert read(text, text=str(refusal(text).extra["column"]))["rows"] == [[5], [6], [7]]
    assert [reply["rows"] for reply in answered(text)] == [[[1, 5], [3, 7]], [[5], [6], [7]]]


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
    reply = read(newline.join(map(delimiter.join, lines)).encode(encoding))
    assert (reply["columns"], reply["rows"]) == (list(names), rows.tolist())


@settings(max_examples=600)
@given(st.text('0123456789.,;\t\n"-xe% #،\u200f', max_size=40) | st.binary(max_size=40))
def test_anything_is_read_or_refused(content):
    shown = preview(content, encoding="utf_8")
    try:
        rows = np.array(read(content, encoding="utf_8")["rows"], dtype=float)
    except Refusal:
        assert shown["state"] is None
        return
    assert rows.size
    assert np.isfinite(rows).all()
