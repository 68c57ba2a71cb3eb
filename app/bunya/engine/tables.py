"""Reading a table: for programs, and with a preview for the page."""

from collections.abc import Mapping
from typing import Any, cast

from bunya.data.tables.cells import Mark
from bunya.data.tables.columns import MARKS
from bunya.data.tables.reading import Choices, Reading, read_table
from bunya.engine.files import File, as_json
from bunya.engine.options import one_of
from bunya.kit import html
from bunya.kit.accepts import not_between
from bunya.kit.own_data import Points
from bunya.kit.state import spell
from bunya.kit.templates import render
from bunya.locales import LANGUAGES

PREVIEW_ROWS = 6


def _indices(query: Mapping[str, str], name: str) -> tuple[int, ...] | None:
    if name not in query:
        return None
    parts = query[name].split(",") if query[name] else []
    if not all(part.isascii() and part.isdigit() and len(part) < 4 for part in parts):
        raise not_between(name, 0, 999)
    return tuple(map(int, parts))


def _choices(query: Mapping[str, str]) -> Choices:
    for name in query:
        one_of(name[:40], name, (*Choices._fields, "lang"))
    one_of("lang", query.get("lang", ""), LANGUAGES)
    label, sheet = _indices(query, "label"), _indices(query, "sheet")
    header = one_of("header", query.get("header", ""), ("true", "false"))
    return Choices(
        use=_indices(query, "use"),
        label=None if label is None else next(iter(label), -1),
        text=_indices(query, "text") or (),
        decimal=cast(Mark, one_of("decimal", query.get("decimal", ""), MARKS)) or None,
        header=header == "true" if header else None,
        sheet=sheet[0] if sheet else None,
    )


def _for_programs(reading: Reading) -> dict[str, Any]:
    columns = [
        {"column": i, "name": reading.names[i], "reason": reason} for i, reason in reading.columns_left_out
    ]
    rows = [{"row": row, "reason": reason} for row, reason in reading.rows_left_out]
    return {
        "columns": reading.table.columns,
        "rows": reading.table.rows,
        "names": reading.table.names,
        "left_out": {"rows": rows, "columns": columns},
        "sheets": reading.grid.sheets,
        "sheet": reading.grid.sheet,
    }


def _for_the_page(reading: Reading) -> dict[str, Any]:
    table = reading.table
    shown = enumerate(table.rows[:PREVIEW_ROWS].tolist())
    sample = html.table(
        ["", *table.columns], [(table.name(row), *map(spell, values)) for row, values in shown]
    )
    by_reason: dict[str, list[int]] = {}
    for row, reason in reading.rows_left_out:
        by_reason.setdefault(reason, []).append(row)
    state = {"points": Points(table.rows), "columns": table.columns, "names": table.names}
    return {
        "preview": str(render("tables/preview.html", reading=reading, sample=sample, by_reason=by_reason)),
        "state": {name: spell(value) for name, value in state.items() if value is not None},
    }


def read(content: bytes, arguments: Mapping[str, str]) -> File:
    return as_json(_for_programs(read_table(content, _choices(arguments))))


def preview(content: bytes, arguments: Mapping[str, str]) -> File:
    return as_json(_for_the_page(read_table(content, _choices(arguments))))
