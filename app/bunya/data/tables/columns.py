"""What each column is for: a measurement, the rows' names, their groups, or nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bunya.data.tables.cells import Cell, is_number, plain, text_of
from bunya.data.tables.choices import Role
from bunya.locales import _

SAMPLE = 40  # cells that show whether a column holds numbers
MOST_GROUPS = 20

# A name is matched in small letters, with its words apart: StudentID and student_id are "student id".
_IDENTIFIER = re.compile(
    r"(.* )?(id|identifier|uuid|zip|(zip|post)code|phone|isbn)( (no|number|code))?|id .*"
    r"|(student|user|patient|customer|subject|sample)id"
    r"|row ?(names?|id|num|index)|unnamed( \d+)?|(ال)?(رقم|معرف|معرّف|رمز)( .*)?"
)
_SERIAL = re.compile(
    r"(.* )?(no|nr|num|number|code|key)|index|idx|serial|s ?n|seq|roll|[مت]|(ال)?(تسلسل|مسلسل)"
)
_NAMELESS = ("", "#", "№", "...1")
_ROW = re.compile(
    r"name|sample|specimen|item|student|subject|patient|participant|respondent|person|country|city|row|case"
    r"|obs(ervation)?|record|(ال)?(اسم|عينة|طالب|دولة|مدينة)"
)
_CLASS = re.compile(
    r"(.* )?(p?class|group|cluster|label|species|category|type|kind|variety|cultivar|target|outcome|sex|gender"
    r"|treatment|(ال)?(فئة|مجموعة|صنف|نوع|جنس|شعبة|عنقود))( (code|no|number|id))?"
)


@dataclass
class Column:
    index: int
    heading: str | None  # None if there is no header
    role: Role = "unused"
    reason: str = ""

    @property
    def name(self) -> str:
        return self.heading or _("Column {number}", number=self.index + 1)


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))).lower()


def names_rows(heading: str) -> bool:
    """Whether it is a word that stands over the names of rows."""
    return bool(_ROW.fullmatch(_words(heading).removesuffix("s"))) or _words(heading) in ("id", "label")


def counts_rows(cells: Sequence[Cell]) -> bool:
    texts = plain([text_of(cell) for cell in cells[:1000]])
    return len(texts) > 1 and any(texts == [str(n + start) for n in range(len(texts))] for start in (0, 1))


def _guess(column: Column, cells: Sequence[Cell], first: bool, headings: set[str]) -> tuple[Role, str, int]:
    """A role, its reason, and how strong a claim that is where only one column can have the role."""
    distinct = list(dict.fromkeys(cells))
    texts = plain([text_of(cell) for cell in distinct[:: len(distinct) // SAMPLE + 1]])
    written = [text for text in texts if text]
    if not written:
        return "unused", _("it is empty"), 0
    if column.heading == "" and 2 * cells.count("") > len(cells):
        return "unused", _("it has no name and is mostly empty"), 0
    words = _words(column.heading or "")
    few = 1 < len(distinct) <= min(MOST_GROUPS, len(cells) - 1)
    if 2 * sum(map(is_number, written)) < len(written):
        if few and (_CLASS.fullmatch(words) or 2 * len(distinct) <= len(cells)):
            return "group", _("it sorts the rows into groups"), 1 + bool(_CLASS.fullmatch(words))
        return ("name", _("it names the rows"), 2) if len(distinct) > 1 else ("unused", _("it holds text"), 0)
    if column.heading is not None and not any(re.search(r"[.,٫]\d*[1-9]", text) for text in written):
        unique = len(distinct) == len(cells) > 1
        if few and _CLASS.fullmatch(words):
            return "group", _("its numbers are codes for groups"), 2
        serial = _SERIAL.fullmatch(words) or (first and column.heading in _NAMELESS)
        if _IDENTIFIER.fullmatch(words) or _ROW.fullmatch(words) or (unique and serial):
            if not counts_rows(cells):
                return "name", _("it identifies the rows"), 1
            return "unused", _("it only numbers the rows"), 0
        # R calls a nameless first column X.
        if first and column.heading == "X" and "Y" not in headings and counts_rows(cells):
            return "unused", _("it only numbers the rows"), 0
    return (
        "measurement",
        _("it counts 1, 2, 3…") if first and counts_rows(cells) else _("it holds numbers"),
        0,
    )


def guess_roles(columns: list[Column], cells: list[Sequence[Cell]]) -> None:
    headings = {column.heading or "" for column in columns}
    claims = {}
    for column in columns:
        guess = _guess(column, cells[column.index], column is columns[0], headings)
        column.role, column.reason, claims[column.index] = guess
    for role in ("name", "group"):
        rivals = sorted((c for c in columns if c.role == role), key=lambda column: -claims[column.index])
        for column in rivals[1:]:
            column.role = "unused"
            if column.reason in (_("it names the rows"), _("it sorts the rows into groups")):
                column.reason = _("it holds text")
