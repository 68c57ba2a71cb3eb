"""Codes, statistics and layouts that are known by the data, and ordinary tables that raise no question."""

import numpy as np
import pytest

from tests.tables.support import answered, left_out, read, refusal

MARKS = [[7, 21], [9, 28], [4, 17], [8, 25], [6, 12], [5, 22]]
NAMES = ["Ali", "Sara", "Omar", "Huda", "Noor", "Zaid"]
STUDENTS = [f"{name},{quiz},{exam}" for name, (quiz, exam) in zip(NAMES, MARKS, strict=True)]
AVERAGE = "Class average,6.5,20.83"
SCATTERED = [1093847561, 1128374655, 1002938471, 2384756102, 1057463829, 1110293847]


def text(*rows, separator=","):
    return "".join((row if isinstance(row, str) else separator.join(map(str, row))) + "\n" for row in rows)


def before_marks(heading, cells):
    return text(f"{heading},quiz,exam", *([cell, *row] for cell, row in zip(cells, MARKS, strict=True)))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Matric", [20231045, 20231002, 20231311, 20231187, 20231096, 20231253]),
        ("SEQN", [83732, 83733, 83735, 83736, 83737, 83741]),
        ("Username", range(441001, 441007)),
        ("caseid", [3, 17, 21, 40, 44, 58]),
        ("Phone", SCATTERED),
        *[(heading, range(1, 7)) for heading in ("ر.م", "Sl.", "Unnamed: 0.1", "level_0")],
    ],
)
def test_an_identifier_is_not_measured(heading, cells):
    assert read(before_marks(heading, cells))["rows"] == MARKS


def test_a_count_beside_names_only_numbers_them():
    assert read(text("Pos,name,quiz,exam", *enumerate(STUDENTS, 1)))["rows"] == MARKS


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Mobile", SCATTERED), ("السجل المدني", SCATTERED), ("الجوال", SCATTERED), ("Lfd", range(1, 7))],
)
def test_what_may_be_an_identifier_is_asked_about(heading, cells):
    without, measured = answered(before_marks(heading, cells))
    assert (without["rows"], measured["columns"]) == (MARKS, [heading, "quiz", "exam"])


def test_codes_in_a_table_without_a_header():
    rows = np.random.default_rng(0).uniform(1, 9, (18, 2)).round(2).tolist()
    in_runs = read(text(*([n // 6 + 1, *row] for n, row in enumerate(rows))))
    assert (in_runs["rows"], in_runs["groups"]) == (rows, list("111111222222333333"))
    assert answered(text(*([*row, n % 2] for n, row in enumerate(rows))))[0]["rows"] == rows
    identifiers = [842302, 842517, 84300903, 84348301, 8670, 843786]
    assert (
        answered(text(*([n, "M", *row] for n, row in zip(identifiers, rows, strict=False))))[0]["rows"]
        == rows[:6]
    )


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Hours on phone", [3, 5, 2, 4, 7, 1]),
        ("Lines of code", [120, 85, 310, 42, 77, 164]),
        ("Jahr", range(2015, 2021)),
        ("week", range(1, 7)),
        ("Population", [7009124, 3976415, 2042109, 1488782, 1252523, 4873311]),
        ("Einwohner", [7009124, 3976415, 2042109, 1488782, 1252523, 1073311]),
        ("earnings", [52341, 48712, 61933, 39458, 75127, 44689]),
        ("turnover", [1250000, 3400000, 2100000, 1875000, 9050000, 4300000]),
        ("pressure", [101325, 101298, 101411, 101187, 101352, 101266]),
        ("Q1", [1, 2, 2, 3, 4, 5]),
    ],
)
def test_an_ordinary_column_is_measured_with_no_question(heading, cells):
    reply = read(before_marks(heading, cells))
    assert (reply["columns"], reply["notes"]) == ([heading, "quiz", "exam"], [])


def test_long_numbers_year_by_year_are_amounts():
    assert (
        read(text("year,residents", *((2015 + n, 31_717_667 + 612_349 * n) for n in range(6))))["names"]
        is None
    )


@pytest.mark.parametrize(
    "rows",
    [
        [*STUDENTS, AVERAGE, "Highest,9,28", "Lowest,4,12"],
        [*STUDENTS, "المتوسط,6.5,20.83", "أعلى درجة,9,28", "أقل درجة,4,12"],
        [*STUDENTS, "Best,9,28", "Worst,4,12", AVERAGE],
        [*STUDENTS, "Best,9,28", AVERAGE, "Middle,6.5,21.5"],
        [AVERAGE, "Best,9,28", "Worst,4,12", *STUDENTS],
        ["Max marks,10,30", *STUDENTS, AVERAGE],
        ["Points Possible,10,(read only)", *STUDENTS],
    ],
)
def test_statistics_and_full_marks_are_not_students(rows):
    reply = read(text("name,quiz,exam", *rows))
    assert (reply["names"], reply["notes"]) == (NAMES, [])


def test_a_student_who_ties_with_the_best_stays():
    assert left_out(read(text("name,quiz,exam", *STUDENTS, "Lina,9,28", "Average,6.86,21.86"))) == [9]


def test_a_first_row_that_may_be_the_full_marks_is_asked_about():
    without, counted = answered(text("name,quiz,exam", "Barème,10,30", *STUDENTS))
    assert (without["rows"], counted["rows"]) == (MARKS, [[10, 30], *MARKS])


def test_one_answer_leaves_out_every_absence():
    marks = text("name,quiz,exam", *STUDENTS, "Lina,ABS,20", "Rami,5,ABS", "Dana,ABS,ABS")
    assert read(marks, rows=refusal(marks).extra["answers"][0]["value"])["rows"] == MARKS


def test_a_mostly_empty_column_costs_no_rows_unless_it_is_chosen():
    marks = text("name,quiz,exam,Bonus", STUDENTS[0] + ",2", *(row + "," for row in STUDENTS[1:]))
    assert read(marks)["rows"] == MARKS
    assert "5 of the 6 rows" in read(marks, roles="3:measurement")["notes"][0]


def test_doubled_tabs_have_a_button():
    seeds = "15.26\t14.84\t0.871\n14.88\t\t14.57\t0.8811\n14.29\t14.09\t0.905\n"
    assert "doubled tab" in refusal(seeds).message
    assert answered(seeds)[0]["rows"][1] == [14.88, 14.57, 0.8811]


def test_spaces_then_a_tab_and_a_quoted_name():
    reply = read('18.0   8   307.0\t"big red car"\n25.0   4   ?\t"van"\n15.5   6   350.0\t"old bus"\n')
    assert (reply["rows"], reply["names"]) == ([[18, 8, 307], [15.5, 6, 350]], ["big red car", "old bus"])


@pytest.mark.parametrize("prefix", ["", "## "])
def test_a_printout(prefix):
    lines = ["           Murder Assault", "Ohio          7.3     120", "New Mexico   11.4     285"]
    reply = read(text("> head(arrests)", *(prefix + line for line in lines), "> "))
    assert (reply["columns"], reply["names"]) == (["Murder", "Assault"], ["Ohio", "New Mexico"])
    assert reply["rows"] == [[7.3, 120], [11.4, 285]]


def test_a_printed_matrix():
    assert read("     [,1] [,2]\n[1,]  1.5    4\n[2,]  2.5    7\n")["rows"] == [[1.5, 4], [2.5, 7]]


@pytest.mark.parametrize(
    "printed",
    [
        "       a\nOne  1.5\nNo 2 2.5\n     b\nOne  4\nNo 2 7\n",
        "# A tibble: 2 × 3\n      a     b kind\n  <dbl> <dbl> <chr>\n1   1.5     4 big one\n2   2.5     7 small\n",
    ],
)
def test_a_printout_in_parts_and_a_tibble(printed):
    reply = read(printed)
    assert (reply["columns"], reply["rows"]) == (["a", "b"], [[1.5, 4], [2.5, 7]])
