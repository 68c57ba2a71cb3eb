"""What each column is for: a measurement, the rows' names, their groups, or nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bunya.data.tables.cells import Cell, is_number, plain, text_of, value_of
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
_FRACTION = re.compile(r"(?:[.٫]|,(?!\d{3}\b))\d*[1-9]")
_DIGIT = re.compile(r"-?\d(\.0+)?|")
_NAMELESS = ("", "#", "№", "...1", "index")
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


class Guess(NamedTuple):
    role: Role
    reason: str
    claim: int = 0  # the strongest wins a role that only one column can have


def _written(cells: Sequence[Cell]) -> list[str]:
    """A sample, without what is missing."""
    return list(filter(None, plain([text_of(cell) for cell in cells[:: len(cells) // SAMPLE + 1]])))


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))).lower()


def names_rows(heading: str) -> bool:
    """Whether it is a word that stands over the names of rows."""
    return bool(_ROW.fullmatch(_words(heading).removesuffix("s"))) or _words(heading) in ("id", "label")


def names_codes(heading: str) -> bool:
    return any(pattern.fullmatch(_words(heading)) for pattern in (_IDENTIFIER, _ROW, _CLASS))


def counts_rows(cells: Sequence[Cell]) -> bool:
    values = (value for cell in cells[:1000] if (value := value_of(cell)) is not None)
    start = next(values, None)
    return len(cells) > 1 and start in (0, 1) and all(value == start + n for n, value in enumerate(values, 1))


def _code(heading: str, cells: Sequence[Cell], first: bool, eager: bool) -> Guess | None:
    """Of a column of whole numbers: the role that it has if they are codes. `eager` trusts vaguer names too."""
    words, distinct = _words(heading), set(cells)
    digits = len(distinct) < len(cells) and all(_DIGIT.fullmatch(text_of(cell)) for cell in distinct)
    if (
        _CLASS.fullmatch(words)
        and len(distinct) <= MOST_GROUPS
        and (digits or 2 * len(distinct) <= len(cells))
    ):
        return Guess("group", _("its numbers are codes for groups"), 2)
    serial = _SERIAL.fullmatch(words) and len(distinct) == len(cells) > 1
    vague = serial or _ROW.fullmatch(words) or (first and heading in _NAMELESS)
    padded = re.fullmatch(r"0\d{3,}", text_of(cells[0]))
    if not (_IDENTIFIER.fullmatch(words) or padded or (vague and eager)):
        return None
    if counts_rows(cells):
        return Guess("unused", _("it only numbers the rows"))
    return Guess("name", _("it identifies the rows"), 1)


def _guess(heading: str | None, cells: Sequence[Cell], first: bool, eager: bool) -> Guess:
    filled = [cell for cell in cells if cell != ""] if "" in cells else cells
    written = _written(filled) or _written(list(dict.fromkeys(filled)))
    if not written:
        return Guess("unused", _("it is empty"))
    if heading == "" and 2 * len(filled) < len(cells):
        return Guess("unused", _("it has no name and is mostly empty"))
    if 2 * sum(map(is_number, written)) < len(written):
        kinds, called_class = len(set(cells)), bool(_CLASS.fullmatch(_words(heading or "")))
        if 1 < kinds <= min(MOST_GROUPS, len(cells) - 1 if called_class else len(cells) / 2):
            return Guess("group", _("it sorts the rows into groups"), 1 + called_class)
        return (
            Guess("name", _("it names the rows"), 2)
            if kinds > 1
            else Guess("unused", _("it holds text or codes"))
        )
    whole = heading is not None and not any(map(_FRACTION.search, written))
    if whole and (code := _code(heading or "", filled, first, eager)):
        return code
    return Guess(
        "measurement", _("it counts 1, 2, 3…") if first and counts_rows(cells) else _("it holds numbers")
    )


def guess_roles(columns: list[Column], cells: list[Sequence[Cell]]) -> None:
    headings = [column.heading for column in columns]
    if headings[:1] == ["X"] and "Y" not in headings and counts_rows(cells[columns[0].index]):
        headings[0] = ""  # as R reads a nameless column
    for eager in (True, False):  # "sample" is the measurement if nothing else is
        guesses = [_guess(headings[p], cells[c.index], p == 0, eager) for p, c in enumerate(columns)]
        if any(guess.role == "measurement" for guess in guesses):
            break
    taken = set()
    for column, guess in sorted(zip(columns, guesses, strict=True), key=lambda pair: -pair[1].claim):
        if guess.claim and guess.role in taken:
            guess = Guess("unused", _("it holds text or codes"))
        column.role, column.reason = guess.role, guess.reason
        taken.add(guess.role)
