"""What each column is for: a measurement, the rows' names, their groups, or nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bunya.data.tables.cells import Cell, is_number, plain, text_of, value_of
from bunya.data.tables.choices import Role
from bunya.data.tables.codes import ENOUGH, are_years, pattern_of, whole_numbers
from bunya.locales import _

SAMPLE = 40  # cells that show whether a column holds numbers
MOST_GROUPS = 20

# A name is matched in small letters, with its words apart: StudentID and student_id are "student id".
_IDENTIFIER = re.compile(
    r"(.* )?(id|identifier|uuid|zip|(zip|post)code|isbn)( (no|number|code))?|id .*"
    r"|(student|user|patient|customer|subject|sample|case)id"
    r"|row ?(names?|id|num|index)|unnamed( \d+)*|level 0|(ال)?(رقم|معرف|معرّف|رمز)( .*)?"
)
_SERIAL = re.compile(
    r"(.* )?(no|nr|num|number|code|key)|index|idx|serial|s ?n|seq|roll|[مت]|(ال)?(تسلسل|مسلسل)"
)
_PHRASE = re.compile(r"(?!id ).* (on|of|per|in|by|for|with) .*")  # "Lines of code" are lines, not a code
# Names that excuse numbers from looking like codes: what is counted off in steps, and what is large.
_STEP = re.compile(
    r"[a-z]|(.* )?(time|second|minute|hour|day|week|month|year|age|step|dose"
    r"|(ال)?(زمن|وقت|ساعة|يوم|[أا]سبوع|شهر|سنة|عام|عمر))s?( .*)?"
)
_AMOUNT = re.compile(
    r"\b(pop|gdp|area|income|salar|price|revenue|sales|total|(19|20)\d\d)|سكان|دخل|راتب|سعر|مساحة|عدد"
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
    may_be: Role | None = None  # a measurement's other role, if the reader has to be asked

    @property
    def name(self) -> str:
        return self.heading or _("Column {number}", number=self.index + 1)


class Guess(NamedTuple):
    role: Role
    reason: str
    claim: int = 0  # the strongest wins a role that only one column can have
    may_be: Role | None = None


def _written(cells: Sequence[Cell]) -> list[str]:
    """A sample, without what is missing."""
    return list(filter(None, plain([text_of(cell) for cell in cells[:: len(cells) // SAMPLE + 1]])))


def _is_mostly_empty(cells: Sequence[Cell]) -> bool:
    """A sample settles it for most columns."""
    parts = (cells[:: len(cells) // SAMPLE + 1], cells)
    return all(2 * plain(list(map(str, part))).count("") > len(part) for part in parts)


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
    if _PHRASE.fullmatch(words):
        return None
    digits = len(distinct) < len(cells) and all(_DIGIT.fullmatch(text_of(cell)) for cell in distinct)
    if (
        _CLASS.fullmatch(words)
        and len(distinct) <= MOST_GROUPS
        and (digits or 2 * len(distinct) <= len(cells))
    ):
        return Guess("group", _("its numbers are codes for groups"), 2)
    serial = _SERIAL.fullmatch(words) and len(distinct) == len(cells) > 1
    vague = serial or _ROW.fullmatch(words) or (first and heading in _NAMELESS)
    padded = re.fullmatch(r"\+?\d{7,}" if "phone" in words else r"0\d{3,}", text_of(cells[0]))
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
    whole = not any(map(_FRACTION.search, written))
    if whole and (code := _code(heading or "", filled, first and heading is not None, eager)):
        return code
    return Guess(
        "measurement", _("it counts 1, 2, 3…") if first and counts_rows(cells) else _("it holds numbers")
    )


def _second_look(headings: list[str | None], cells: list[Sequence[Cell]], guesses: list[Guess]) -> None:
    """At the measurements, each beside the others. One always remains."""
    measured = [place for place, guess in enumerate(guesses) if guess.role == "measurement"]
    sparse = [place for place in measured if _is_mostly_empty(cells[place])]
    for place in sparse if len(sparse) < len(measured) else ():
        guesses[place] = Guess("unused", _("it is mostly empty, and would cost most of the rows"))
        measured.remove(place)
    whole = {
        p: whole_numbers(cells[p]) for p in measured if not any(map(_FRACTION.search, _written(cells[p])))
    }
    decimals, named = (
        len(whole) < len(measured),
        any(guess.claim and guess.role == "name" for guess in guesses),
    )
    yearly = any(are_years(numbers) and len(set(numbers)) == len(numbers) for numbers in whole.values())
    for place, numbers in whole.items():
        heading, words, leads = headings[place], _words(headings[place] or ""), place == measured[0]
        if len(measured) < 2 or _STEP.fullmatch(words) or _AMOUNT.search(words):
            continue
        pattern = pattern_of(numbers, len(cells[place]), any_width=heading is None and place == 0)
        grouping = decimals and place in (0, len(guesses) - 1)
        guess = guesses[place]
        if pattern == "serial":
            guess = Guess("name", _("it identifies the rows"), 1)
        elif pattern == "long" and (leads or not yearly):
            guess = guess._replace(may_be="name")
        elif pattern == "count" and leads and heading is not None:
            if ("." in heading and len(words) < 4) or (
                named and len(numbers) >= ENOUGH
            ):  # an abbreviation, as Sl. is
                guess = Guess("unused", _("it only numbers the rows"))
            elif len(numbers) >= ENOUGH:
                guess = guess._replace(may_be="unused")
        elif pattern == "runs" and grouping and heading is None:
            guess = Guess("group", _("its numbers are codes for groups"), 1)
        elif grouping and (pattern == "runs" or (pattern == "few" and heading is None)):
            guess = guess._replace(may_be="group")
        guesses[place] = guess
        if guess.role != "measurement":
            measured.remove(place)
    if (
        headings[0] is None
        and measured[1:]
        and not measured[0]
        and len(cells[0]) > 2
        and counts_rows(cells[0])
    ):
        guesses[0] = guesses[0]._replace(may_be="unused")


def guess_roles(columns: list[Column], cells: list[Sequence[Cell]]) -> None:
    headings = [column.heading for column in columns]
    if headings[:1] == ["X"] and "Y" not in headings and counts_rows(cells[columns[0].index]):
        headings[0] = ""  # as R reads a nameless column
    for eager in (True, False):  # "sample" is the measurement if nothing else is
        guesses = [_guess(headings[p], cells[c.index], p == 0, eager) for p, c in enumerate(columns)]
        if any(guess.role == "measurement" for guess in guesses):
            break
    if columns:
        _second_look(headings, [cells[column.index] for column in columns], guesses)
    taken = set()
    for column, guess in sorted(zip(columns, guesses, strict=True), key=lambda pair: -pair[1].claim):
        if guess.claim and guess.role in taken:
            guess = Guess("unused", _("it holds text or codes"))
        column.role, column.reason, column.may_be = guess.role, guess.reason, guess.may_be
        taken.add(guess.role)
