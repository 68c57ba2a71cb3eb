"""The OpenAPI schema, written from the figures' states."""

from importlib.metadata import version
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.engine.files import File, as_json
from bunya.figures import FIGURES
from bunya.kit.accepts import accepts
from bunya.kit.figure import AnyFigure
from bunya.locales import LANGUAGES, _
from bunya.web.replies import REVALIDATE, answer

Json = dict[str, Any]


def _parameter(name: str, schema: Json, description: str = "", required: bool = False) -> Json:
    return {"name": name, "in": "query", "schema": schema, "description": description, "required": required}


def _content(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _object(*required: str) -> Json:
    return {"type": "object", "required": list(required)}


def _operation(summary: str, reply: Json, *parameters: Json, body: Json | None = None) -> Json:
    refusal = {"description": "A message that names the cause", "content": _content(_object("detail"))}
    return {
        "summary": summary,
        "parameters": [*parameters, _parameter("lang", {"type": "string", "enum": LANGUAGES})],
        "responses": {"200": {"description": summary, "content": _content(reply)}, "default": refusal},
        **({"requestBody": {"content": body}} if body else {}),
    }


def _figure_operations(figure: AnyFigure) -> Json:
    parameters = []
    for name, schema in figure.state.schemas().items():
        description = f"{_(figure.state.controls()[name].label)}: {accepts(schema)}"
        if schema.get("type") == "array":
            schema = {"type": "string"}
            description += ". Commas go between values, and semicolons between rows."
        spelt = {key: item for key, item in schema.items() if key != "anyOf" and item is not None}
        parameters.append(_parameter(name, spelt, description))
    view = _object("values", "plot", "narration", "readouts")
    return {
        "get": _operation(_(figure.title), view, *parameters),
        "post": _operation(_(figure.title), view, body=_content(figure.state.model_json_schema())),
    }


def document() -> Json:
    size = {"type": "integer", "minimum": 1}
    oembed = _operation(
        "oEmbed for a figure's address",
        _object("version", "type", "html", "width", "height"),
        _parameter("url", {"type": "string"}, required=True),
        _parameter("maxwidth", size),
        _parameter("maxheight", size),
    )
    indices = {"type": "string", "pattern": "^([0-9]{1,3}(,[0-9]{1,3})*)?$"}
    tables = _operation(
        "The numeric columns and complete rows of a CSV, TSV or xlsx file",
        _object("columns", "rows", "left_out"),
        _parameter("use", indices, "The columns to read, numbered from 0"),
        _parameter("label", indices, "The column that names the rows; empty for none"),
        _parameter("text", indices, "Columns to treat as text"),
        _parameter("sheet", indices, "The sheet of a workbook, numbered from 0"),
        _parameter("decimal", {"type": "string", "enum": ["point", "comma"]}),
        _parameter("header", {"type": "boolean"}),
        body={"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Bunya", "version": version("bunya")},
        "servers": [{"url": "."}],
        "paths": {
            "/api/figures": {
                "get": _operation("The figures", {"type": "array", "items": _object("id", "title")})
            },
            **{f"/api/figures/{name}": _figure_operations(figure) for name, figure in FIGURES.items()},
            "/api/tables": {"post": tables},
            "/oembed": {"get": oembed},
            "/healthz": {"get": _operation("Whether the server is up", _object("status"))},
        },
    }


async def openapi(request: Request) -> Response:
    async def make() -> File:
        return as_json(document())

    return await answer(request, make, REVALIDATE)


routes = [Route("/openapi.json", openapi)]
