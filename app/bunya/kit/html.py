"""HTML for views: formulas and tables. Text that is not Markup is always escaped."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup
from math_core import LatexToMathML

from bunya.kit import theme
from bunya.locales import ARABIC

_converter = LatexToMathML()
_POWER = re.compile("([0-9.]+)×10([⁻⁰¹²³⁴-⁹]+)")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])")  # TeX would space its commas as a list's
_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@lru_cache(maxsize=256)
def css(color: str) -> str:
    """A theme colour for a style attribute, which follows the light or dark theme."""
    name = next((name for name, neutral in theme.NEUTRALS.items() if neutral == color), None)
    return f"var(--{name})" if name else f"color-mix(in srgb,{color},#fff var(--lighten))"


@lru_cache(maxsize=256)
def _themed(hexadecimal: str) -> str:
    return "color:" + css("rgb({},{},{})".format(*bytes.fromhex(hexadecimal)))


def tint(tex: str, color: str) -> str:
    """TeX in a theme colour."""
    return rf"{{\color[RGB]{{{color[4:-1]}}}{tex}}}"


def math(tex: str, block: bool = False) -> Markup:
    """MathML from TeX, which may hold numbers from `kit.numbers` but never a reader's text."""
    if "×10" in tex:
        tex = _POWER.sub(lambda power: rf"{{{power[1]}\times 10^{{{power[2].translate(_PLAIN)}}}}}", tex)
    tex = _GROUPED.sub(lambda number: rf"\text{{{number[0]}}}", tex) if "," in tex else tex
    mathml = _converter.convert_with_local_state(tex, displaystyle=block)
    first, *tinted = mathml.split("color:#")
    return Markup(first + "".join([_themed(part[:6]) + part[6:] for part in tinted]))


def formulas(*lines: str) -> Markup:
    """Lines of TeX, each on its own. Keep a line short enough for a phone; a long one scrolls."""
    return Markup(f'<div class="formulas" tabindex="0">{"".join(math(line, True) for line in lines)}</div>')


def abreast(blocks: Iterable[Markup]) -> Markup:
    """Blocks side by side, or one under another where there is no room."""
    return Markup(f'<div class="abreast top">{"".join(blocks)}</div>')


def paragraph(text: str) -> Markup:
    return Markup(f"<p>{_cell(text)}</p>")


def colored(text: str, color: str) -> Markup:
    return Markup(f'<span style="color:{css(color)}">{_cell(text)}</span>')


def _cell(content: object) -> str:
    return content if isinstance(content, Markup) else escape(str(content))


def _row_name(name: object) -> str:
    """Left to itself, a <bdi> follows its first letter, which in an Arabic name may be a Latin symbol."""
    text = _cell(name)
    return f'<bdi dir="rtl">{text}</bdi>' if ARABIC.search(text) else f"<bdi>{text}</bdi>"


def table(
    header: Sequence[object], rows: Iterable[Sequence[object]], current: int | None = None, caption: str = ""
) -> Markup:
    """A table whose first column names the rows. Row number `current` is highlighted."""
    head = "".join(f'<th scope="col">{_cell(cell)}</th>' if cell else "<td></td>" for cell in header)
    body = "".join(
        ('<tr aria-current="true">' if number == current else "<tr>")
        + f'<th scope="row">{_row_name(name)}</th>'
        + "".join(f"<td>{_cell(cell)}</td>" for cell in cells)
        + "</tr>"
        for number, (name, *cells) in enumerate(rows)
    )
    top = f"<caption>{_cell(caption)}</caption>" * bool(caption) + f"<thead><tr>{head}</tr></thead>"
    return Markup(f'<div class="sheet" tabindex="0"><table>{top}<tbody>{body}</tbody></table></div>')
