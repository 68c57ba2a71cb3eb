"""Numbers as people write them."""

import math
import re
from typing import Literal

Cell = str | float
Mark = Literal["point", "comma"]
# A cell's value under each mark: None where that makes no number of it, and NaN if it is missing.
Readings = tuple[float | None, float | None]

MISSING = frozenset(
    {"", "-", "--", "—", ".", "..", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "none", "missing"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "غ/م", "لا يوجد", "غير متوفر", "غير متاح"}
)

_INVISIBLE = "\u200b\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_PLAIN = str.maketrans(
    "٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹０１２３４５６７８９．−–‐‑،٪\u00a0\u202f\u2009٬'’",
    "0123456789" * 3 + ".----,%" + " " * 6,
    _INVISIBLE,
)
_CURRENCY = re.compile(r"^([-+(]?) ?[$€£¥₹﷼] ?| ?[$€£¥₹﷼](?=\)?$)")
_NEGATIVE = re.compile(r"\((.+)\)|(.*\d)-")
_SLIP = re.compile(
    r"[-+]?[\d.,]*\d[\d.,]*[^\W\d]?[\d.,]*|[-+]?[OolI][\d.,]*\d|[-+]?inf(inity)?", re.IGNORECASE
)


def _spelling(decimal: str, group: str) -> re.Pattern[str]:
    """The Arabic decimal mark and spaces between thousands go with either mark."""
    grouped = rf"[1-9]\d{{0,2}}(?:[ {group}]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    return re.compile(
        rf"[-+]?(?:(?:\d+|{grouped})(?:[{decimal}٫]\d*)?|[{decimal}٫]\d+)(?:[eE][-+]?\d+)?", re.ASCII
    )


_WITH_POINT, _WITH_COMMA = _spelling(".", ","), _spelling(",", ".")
_FROM_POINT, _FROM_COMMA = str.maketrans("٫", ".", " ,"), str.maketrans("٫,", "..", " .")
_CLEARLY_POINT = re.compile(r"-?[0-9]+\.(?:[0-9]{4,}|[0-9][0-9]?)")


def text_of(cell: Cell) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(cell.strip(_INVISIBLE).split())


def _undecorated(text: str) -> str:
    """Without a currency sign, with an accountant's minus in front, and with a percentage as a power of ten."""
    text = _CURRENCY.sub(lambda found: found[1] or "", text)
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    return text[:-1].strip() + "e-2" if text.endswith("%") else text


def read(cell: Cell) -> Readings:
    if isinstance(cell, float):
        return cell, cell
    if _CLEARLY_POINT.fullmatch(cell):  # most cells of most files, so worth a short cut
        return float(cell), None
    text = cell.translate(_PLAIN).strip()
    if text.lower() in MISSING and text != "Na":  # sodium
        return math.nan, math.nan
    if text.strip("0123456789.,") not in ("", "-") or text[-1] == "-":
        text = _undecorated(text)
    return (
        float(text.translate(_FROM_POINT)) if _WITH_POINT.fullmatch(text) else None,
        float(text.translate(_FROM_COMMA)) if _WITH_COMMA.fullmatch(text) else None,
    )


def is_missing(cell: Cell) -> bool:
    value = read(cell)[0]
    return value is not None and math.isnan(value)


def is_number(cell: Cell) -> bool:
    return any(value is not None and not math.isnan(value) for value in read(cell))


def is_word(cell: Cell) -> bool:
    """Text that is neither a number, nor a missing one, nor a slip of the finger in one."""
    return read(cell) == (None, None) and not _SLIP.fullmatch(text_of(cell).translate(_PLAIN))
