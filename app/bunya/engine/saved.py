"""A figure saved as a file. Every released version of the format must keep opening."""

from collections.abc import Mapping

import orjson

from bunya.engine.files import File, as_json, json_object
from bunya.figures import FIGURES
from bunya.kit.figure import AnyFigure
from bunya.kit.state import State
from bunya.locales import _
from bunya.refusal import Refusal

FORMAT = "bunya-figure"
VERSION = 1


def save(figure: AnyFigure, state: State) -> File:
    saved = {"format": FORMAT, "version": VERSION, "figure": figure.id, "state": state.link()}
    return File(orjson.dumps(saved, option=orjson.OPT_INDENT_2), "application/json")


def load(content: bytes) -> tuple[AnyFigure, State]:
    saved = json_object(content.removeprefix(b"\xef\xbb\xbf"))  # Notepad adds a byte order mark
    version, name, link = (saved.get(key) for key in ("version", "figure", "state"))
    if saved.get("format") == FORMAT and isinstance(version, int) and version > VERSION:
        raise Refusal(_("This figure was saved by a newer Bunya than this one, which cannot open it."))
    if (
        (saved.get("format"), version) != (FORMAT, VERSION)
        or str(name) not in FIGURES
        or not isinstance(link, dict)
    ):
        raise Refusal(_("This file is not a figure that Bunya saved."))
    figure = FIGURES[str(name)]
    return figure, figure.state.from_link({field: str(text) for field, text in link.items()})


def reopen(content: bytes, arguments: Mapping[str, str]) -> File:
    figure, state = load(content)
    return as_json({"figure": figure.id, "state": state.link()})
