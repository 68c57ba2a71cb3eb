"""Reading a table: for programs, and with a preview for the page."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.data.cells import Mark
from bunya.data.columns import MARKS
from bunya.data.reading import Choices, Reading, read_table
from bunya.data.table import MOST_BYTES
from bunya.kit import html
from bunya.kit.accepts import not_between
from bunya.kit.own_data import Points
from bunya.kit.state import spell
from bunya.locales import LANGUAGES
from bunya.web.asking import query_of, read_body, require_release
from bunya.web.lanes import OWN, lane_for_body
from bunya.web.options import one_of
from bunya.web.replies import PRIVATE, answer, as_json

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
        "preview": str(
            html.render("partials/table_preview.html", reading=reading, sample=sample, by_reason=by_reason)
        ),
        "state": {name: spell(value) for name, value in state.items() if value is not None},
    }


async def _read(request: Request, present: Callable[[Reading], dict[str, Any]]) -> Response:
    body = await read_body(request, MOST_BYTES)
    choices = _choices(query_of(request))
    lane = lane_for_body(body) or OWN
    return await answer(
        request, lambda: lane.run(lambda: as_json(present(read_table(body, choices)))), PRIVATE, body
    )


async def table(request: Request) -> Response:
    return await _read(request, _for_programs)


async def preview(request: Request) -> Response:
    require_release(request)
    return await _read(request, _for_the_page)


routes = [
    Route("/api/tables", table, methods=["POST"]),
    Route("/live/{release}/table", preview, methods=["POST"]),
]
