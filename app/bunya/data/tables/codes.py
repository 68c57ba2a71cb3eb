"""Whole numbers that may be identifiers or class codes, judged by the numbers themselves."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Literal

from bunya.data.tables.cells import Cell, plain, text_of

Pattern = Literal["count", "serial", "long", "runs", "few"]

ENOUGH = 5  # rows, for a pattern to be no accident
SAMPLE = 200
_WHOLE = re.compile(r"\+?(\d{1,20})(?:\.0+)?", re.ASCII)


def whole_numbers(cells: Sequence[Cell]) -> list[int]:
    """Of a sample of the cells, if nearly all are bare digits. Amounts often have signs or separators."""
    written = list(filter(None, plain([text_of(cell) for cell in cells[:: len(cells) // SAMPLE + 1]])))
    found = [int(match[1]) for text in written if (match := _WHOLE.fullmatch(text))]
    return found if len(found) >= 0.8 * len(written) else []


def are_years(numbers: list[int]) -> bool:
    return len(numbers) > 1 and min(numbers) >= 1300 and max(numbers) <= 2100


def pattern_of(numbers: list[int], length: int, any_width: bool) -> Pattern | None:
    """Serial numbers are crowded for their size. Long ones could be amounts, but are neither round nor ranked.

    `numbers` is a sample of a column of this length.
    """
    distinct, rows = set(numbers), len(numbers)
    if rows < 3:
        return None
    low, span = min(numbers), max(numbers) - min(numbers)
    if span + 1 == len(distinct) and low < 2 and 1 < len(distinct) <= min(10, rows / ENOUGH):
        return "runs" if len(list(groupby(numbers))) == len(distinct) else "few"
    rounded = span > 3 * length and 2 * sum(number % 10 == 0 for number in numbers) > rows
    if len(distinct) < 0.9 * rows or rounded:
        return None
    if low >= 10_000 and (span < 3 * length or (low >= 10**6 and span < low / 1000)):
        return "serial"
    rising = all(a < b for a, b in pairwise(numbers))
    if rising and span < length and not are_years(numbers) and (low < 2 or low > 100):
        return "count"
    widths = sorted(len(str(number)) for number in numbers)
    if all(a > b for a, b in pairwise(numbers)) or (rows < ENOUGH and widths[0] < 8):
        return None
    if any_width:
        return "long" if widths[rows // 2] >= 6 else None
    crowded = widths[0] >= 5 and rising and span < low / 5
    return "long" if widths[0] == widths[-1] and (widths[0] >= 7 or crowded) else None
