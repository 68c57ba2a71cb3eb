"""Each column's role, each row's place, the questions, and the reader's last word on all three."""

import numpy as np
import pytest

from bunya.data.table import Table
from tests.tables.support import answered, left_out, preview, read, refusal

GEYSER = [[3.6, 79], [1.8, 54], [3.333, 74], [2.283, 62], [4.533, 85]]


def beside_x(heading, cells):
    return f"{heading},x\n" + "".join(f"{cell},{row}.5\n" for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    "corner", ["rownames,", '"",', ",", "", "X,", "Unnamed: 0,", "...1,", "#,", "No.,", "م,"]
)
def test_row_numbers_are_not_a_measurement(corner):
    reply = read(
        f"{corner}eruptions,waiting\n" + "".join(f'"{n}",{a},{b}\n' for n, (a, b) in enumerate(GEYSER, 1))
    )
    assert (reply["columns"], reply["rows"], reply["names"]) == (["eruptions", "waiting"], GEYSER, None)


@pytest.mark.parametrize(
    "heading",
    [
        "Student ID",
        "id",
        "PassengerId",
        "patient_id",
        "studentid",
        "Student No.",
        "index",
        "",
        "subject",
        "رقم الطالب",
    ],
)
def test_an_identifier_names_the_rows(heading):
    reply = read(beside_x(heading, [8423, 8510, 91376, 91544]))
    assert (reply["columns"], reply["names"]) == (["x"], ["8423", "8510", "91376", "91544"])


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("day", [1, 2, 3, 4]),
        ("t", [0, 1, 2, 3]),
        ("humid", [40, 52, 61, 77]),
        ("Heat index", [30, 35, 41, 28]),
        ("index", [0.5, 1.25, 3, 2]),
        ("number", [3, 5, 3, 4]),
        ("number of rooms", [3, 5, 2, 4]),
        ("class size", [30, 30, 25, 25]),
        ("cases", [120, 80, 95, 31]),
        ("target", [151, 75, 141, 206]),
        ("Control group", [12, 15, 12, 18]),
        ("children", [0, 1, 1, 0]),
        ("%", [10, 35, 20, 80]),
        ("2020", [10, 35, 20, 80]),
    ],
)
def test_a_measurement_that_looks_a_little_like_a_code_stays_one(heading, cells):
    assert read(beside_x(heading, cells), header="true")["columns"] == [heading, "x"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("class", "1313"),
        ("Species code", "0012"),
        ("الفئة", "1122"),
        ("site", "aabb"),
        ("label", ["1.0", "-1.0", "2.0", "1.0"]),
    ],
)
def test_a_class_is_a_group(heading, cells):
    reply = read(beside_x(heading, cells))
    assert (reply["columns"], reply["groups"], reply["names"]) == (["x"], list(cells), None)


@pytest.mark.parametrize(
    ("heading", "cells"), [("", [0, 1, 0, 1]), ("No.", [1, "", 2, ""]), ("row", ["-", 1, 2])]
)
def test_row_numbers_may_start_again_or_have_gaps(heading, cells):
    assert read(beside_x(heading, cells))["columns"] == ["x"]


def test_leading_zeros_make_a_code():
    assert read(beside_x("account", ["00012", "00345"]))["names"] == ["00012", "00345"]


def test_a_vague_name_is_the_measurement_if_nothing_else_is():
    assert read("name,sample\na,12\nb,15\n")["rows"] == [[12], [15]]
    assert "No column of numbers" in refusal("name,Student ID\na,12\nb,15\n").message


def test_an_identifier_is_found_under_a_heading_over_the_header():
    assert read("Details,Values\nStudent ID,x\n8423,1\n8510,3\n")["columns"] == ["x"]


def test_a_header_can_be_made_a_row():
    assert read("Title\n2020;2021\n1;2\n", header="false")["rows"] == [[2020, 2021], [1, 2]]


def test_every_role_can_be_changed_and_a_later_choice_wins():
    text = "id,name,x,class\n7,a,1.5,1\n9,b,2.5,1\n4,c,3.5,2\n"
    assert [column["role"] for column in read(text)["roles"]] == ["unused", "name", "measurement", "group"]
    reply = read(text, roles="3:unused,0:name,3:measurement,1:group")
    assert (reply["columns"], reply["names"], reply["groups"]) == (
        ["x", "class"],
        ["7", "9", "4"],
        ["a", "b", "c"],
    )
    assert read(text, use="0,2", label="")["rows"][0] == [7, 1.5]
    assert read(text, label="")["names"] is None
    assert "“a” is not a number" in refusal(text, roles="1:measurement").message


@pytest.mark.parametrize(
    ("text", "out"),
    [
        ("state,a,b\nND,1,2\nNE,3,4\nMN,5,1\nSD,9,7.5\n", []),
        ("state,a\nND,1\nSD,9\nMN,5\nTotal,15\n", [5]),
        ("name,a\nAli,1\nSara,7\nMax,5\n", []),
        ("firm,a\nShell,380\nBP,240\nTotal,260\n", []),
        (
            "region,a\nn1,1.5\nn2,3\nSubtotal,4.5\ns1,5\ns2,2.25\nSubtotal,7.25\nGrand total,11.75\n",
            [4, 7, 8],
        ),
        ("region,a\nNorth total,4.5\nn1,1.5\nn2,3\nSouth total,5\ns1,5\n", [2, 5]),
        ("region,a\nTotal,9.5\nn1,1\nn2,3.5\ns1,5\n", [2]),
        ("id,a\n1,1\n2,3.5\n3,5\nTotal,9.5\n", [5]),
        ("a,b\n1,2\n3,5\nTotal,7\n", [4]),
        ("الاسم,a\nعلي,1\nهدى,2\nعمر,4\nالمجموع,7\nالمتوسط,2.33\n", [5, 6]),
        ("place,a,b\nWorld,9,12\nx,1,2\ny,3,4\nz,5,6\n", [2]),
        ("a,b\n1,2\n3,4\n5,6\n9,12\n", [5]),
        ("g,a,b\nn1,1,2\nn2,3,4\n,4,6\ns1,5,1\ns2,2,2\n,7,3\n", [4, 7]),
        ("g,a\nNorth,4.5\nn1,1.5\nn2,3\nSouth,7.25\ns1,5\ns2,2.25\n", [2, 5]),
        ("g,a\nx,1\ny,2\nz,4\n,7\n", [5]),
        ("a\n1\n1\n2\n1\n1\n2\n", []),
        ("a\n1\n2\n3\n6\n", []),
        ("a,b\n1,1\n-1,-1\n2,3\n-2,-3\n0,0\n", []),
    ],
)
def test_a_total_is_known_by_its_arithmetic(text, out):
    assert left_out(read(text)) == out


def test_a_total_that_does_not_add_up_is_pointed_out():
    assert "Row 4" in read("firm,a\nShell,380\nBP,240\nTotal,260\n")["notes"][0]
    assert [len(reply["rows"]) for reply in answered("firm,a\nShell,380\nBP,240\nTotal,900\n")] == [2, 3]


def test_every_row_can_be_put_in_or_left_out():
    text = "region,a\nn1,1\nn2,3.5\ngap,\nTotal,4.5\n"
    assert read(text, rows="5:in,2:out,3:out,3:in")["rows"] == [[3.5], [4.5]]
    assert read(text, rows="2:out")["rows"] == [[3.5]]  # the total is still one
    assert "Row 4 has no value in “a”" in refusal(text, rows="4:in").message
    assert read("Spring,term\nx,y\n1,2\n", rows="1:out")["columns"] == ["x", "y"]


@pytest.mark.parametrize(
    ("text", "word", "readings"),
    [
        ("0,1,2\n5.5,3.5,1.5\n", "header", [[[5.5, 3.5, 1.5]], [[0, 1, 2], [5.5, 3.5, 1.5]]]),
        ("400.5;450.5\n1;2\n2;1\n", "header", [[[1, 2], [2, 1]], [[400.5, 450.5], [1, 2], [2, 1]]]),
        ("gene,1,2\nA,3,4\nB,5,6\n", "header", [[[3, 4], [5, 6]], [[1, 2], [3, 4], [5, 6]]]),
        ("1950\n1800\n2300\n", "header", [[[1800], [2300]], [[1950], [1800], [2300]]]),
        ("1,5\n2,25\n", "decimal", [[[1.5], [2.25]], [[1, 5], [2, 25]]]),
        ("age height\n21 170\n", "one number or two", [[[21170]], [[21, 170]]]),
        ("0.0 5.5\n1.0 7\n2.0 4\n", "counts the rows", [[[5.5], [7], [4]], [[0, 5.5], [1, 7], [2, 4]]]),
        ("1,5.5\n2,7\n3,4\n", "counts the rows", [[[5.5], [7], [4]], [[1, 5.5], [2, 7], [3, 4]]]),
        ('pay,picks\n"23,500","1,3"\n', "decimal", [[[23500, 1.3]], [[23.5, 1.3]]]),
        ("pay\tpicks\n23,500\t1,3\n", "decimal", [[[23500, 1.3]], [[23.5, 1.3]]]),
    ],
)
def test_what_the_file_does_not_settle_is_asked_and_each_answer_settles_it(text, word, readings):
    assert word in refusal(text).message
    assert [reply["rows"] for reply in answered(text)] == readings


def test_a_name_in_the_corner_makes_numbers_a_header():
    assert read("specimen,400,450\na,0.11,0.25\nb,0.12,0.22\n")["columns"] == ["400", "450"]


@pytest.mark.parametrize(
    "choice", [{"use": "a"}, {"roles": "1:boss"}, {"header": "yes"}, {"sheet": "-1"}, {"colour": "red"}]
)
def test_a_bad_parameter_is_named(choice):
    refused = refusal("x\n1\n", **choice)
    assert refused.message.startswith(f"{refused.parameter}: expected")
    assert refused.parameter in choice


def test_the_preview_opens_at_the_problem_and_keeps_the_choices():
    shown = preview("x,y\n" + "1.5,2\n" * 500 + "<b>,2\n")
    assert shown["state"] is None
    for part in ('name="encoding"', 'value="502:out"', 'value="0:unused"', 'class="at-fault"><bdi>&lt;b&gt;'):
        assert part in shown["preview"]


@pytest.mark.parametrize(
    ("values", "constant"),
    [
        ([0.3, 0.1 + 0.2], True),
        ([0, 0], True),
        ([-1e12, -1e12 * (1 + 2e-16)], True),
        ([1e9 + 0.001, 1e9 + 0.002], False),
        ([1e-6, 1.001e-6], False),
        ([0, 1e-40], False),
    ],
)
def test_a_column_that_varies_only_by_rounding_is_constant(values, constant):
    assert Table(np.array([values]).T, ("x",)).constant_column() == ("x" if constant else None)


def test_rounding_is_constant_in_a_link_too(client):
    reply = client.get("/api/figures/kmeans?points=0.3,1;0.30000000000000004,2;0.3,5&standardize=true")
    assert "“x” is constant" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("query", "name", "code_page"), [("lang=en", "AÑO", "cp1252"), ("", "الطولcm", "cp1256")]
)
def test_the_address_gives_the_language_of_an_old_file(client, query, name, code_page):
    reply = client.post(f"/api/tables?{query}", content=f"{name}\n1\n".encode(code_page))
    assert reply.json()["columns"] == [name]
