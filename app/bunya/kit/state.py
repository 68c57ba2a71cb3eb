"""The state of a figure, and its spelling in a link."""

import csv
import inspect
import io
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Self
from urllib.parse import quote

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bunya.data.table import LARGEST_NUMBER
from bunya.kit.accepts import expected, not_between
from bunya.kit.controls import Control
from bunya.locales import N_, _, listed
from bunya.refusal import Refusal

Link = dict[str, str]  # the fields that differ from their defaults, as they are spelt in a query string
Patch = Mapping[str, Any]  # new values for some fields; None is a field's default

_AS_TYPED = str.maketrans(
    "٠١٢٣٤٥٦٧٨٩٫،؛−", "0123456789.,;-"
)  # on an Arabic keyboard, or copied from a readout

Real = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Probability = Annotated[float, Field(ge=0, le=1)]
Step = Annotated[int, Field(ge=-1, le=1_000_000)]
Scale = Annotated[float, Field(ge=1e-60, le=LARGEST_NUMBER)]  # such as a σ

PRIVATE = object()  # in a field's annotation: it holds a reader's data, which no cache or log may keep

SEEDS = 2**32
Seed = Annotated[int, Field(ge=0, le=SEEDS - 1), Control(N_("Seed of the random numbers"))]


def next_seed(seed: int) -> int:
    return (seed + 1) % SEEDS


class State(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    @cache
    def controls(cls) -> dict[str, Control]:
        """Each field's outermost control, in the order in which the fields were last declared."""
        declared = [name for base in reversed(cls.__mro__) for name in inspect.get_annotations(base)]
        places = {name: place for place, name in enumerate(declared)}
        return {
            name: [item for item in cls.model_fields[name].metadata if isinstance(item, Control)][-1]
            for name in sorted(cls.model_fields, key=places.__getitem__)
        }

    @classmethod
    @cache
    def private_fields(cls) -> tuple[str, ...]:
        return tuple(name for name, field in cls.model_fields.items() if PRIVATE in field.metadata)

    @classmethod
    @cache
    def defaults(cls) -> Link:
        return {name: spell(f.default) for name, f in cls.model_fields.items() if f.default is not None}

    @classmethod
    @cache
    def schemas(cls) -> dict[str, dict[str, Any]]:
        """Each field's JSON schema, without the alternative of null."""
        fields = cls.model_json_schema()["properties"]
        return {name: {**schema, **schema.get("anyOf", [{}])[0]} for name, schema in fields.items()}

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        """The state with these fields, or a refusal that names the bad one and what it accepts."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise cls._refusal(error) from None

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> Self:
        schemas = cls.schemas()
        return cls.of({name: _read(text, schemas.get(name, {})) for name, text in link.items()})

    @classmethod
    def from_page(cls, parameters: Mapping[str, str]) -> Self:
        """From a page's address, which also has the page's options and whatever mail and course systems add."""
        return cls.from_link({name: text for name, text in parameters.items() if name in cls.model_fields})

    def patched(self, patch: Patch) -> Self:
        fields = {name: getattr(self, name) for name in self.model_fields_set} | dict(patch)
        return self.of({name: value for name, value in fields.items() if value is not None})

    def link(self) -> Link:
        unchanged = self.defaults()
        spelt = {name: spell(value) for name, value in self if value is not None}
        return {name: text for name, text in spelt.items() if text != unchanged.get(name)}

    def require_below(self, count: int, field: str) -> None:
        """Refuse the number of a row or a column that the data does not have."""
        if (getattr(self, field) or 0) >= count:
            raise not_between(field, 0, count - 1, _(self.controls()[field].label))

    @classmethod
    def _refusal(cls, error: ValidationError) -> Refusal:
        first = error.errors(include_url=False, include_context=False)[0]
        name, *place = first["loc"] or ("state",)
        schemas = cls.schemas()
        if name not in schemas:
            unknown, known = str(name)[:40].encode(errors="replace").decode(), listed(list(schemas))
            message = _(
                "This figure has no parameter “{name}”. It takes: {names}.", name=unknown, names=known
            )
            return Refusal(message, unknown)
        message = expected(_(cls.controls()[str(name)].label), schemas[str(name)])
        if isinstance(first["input"], str | float | int):
            found = str(first["input"])[:40].encode(errors="replace").decode()
            indices = [index + 1 for index in place if isinstance(index, int)]
            message += " " + (
                _(
                    "Row {row}, column {column} holds “{found}”.",
                    row=indices[0],
                    column=indices[1],
                    found=found,
                )
                if len(indices) == 2
                else _("Found “{found}”.", found=found)
            )
        return Refusal(message, str(name))


def spell(value: Any) -> str:
    """A field's value in a link: 0.5, true, 1,2 or 1,2;3,4."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (float, int)):
        return str(value).removesuffix(".0").replace("e+", "e")
    if isinstance(value, np.ndarray | np.generic):
        return spell(value.tolist())
    if not isinstance(value, list | tuple):
        return str(value)
    if value and isinstance(value[0], str):
        line = io.StringIO()
        csv.writer(line).writerow(value)
        return line.getvalue().removesuffix("\r\n")
    separator = ";" if value and not np.isscalar(value[0]) else ","
    return separator.join(map(spell, value))


def spell_patch(patch: Patch) -> dict[str, str | None]:
    return {name: None if value is None else spell(value) for name, value in patch.items()}


def query(link: Mapping[str, str]) -> str:
    """The link as a readable query string, with its question mark; empty for the opening state."""
    pairs = "&".join(f"{name}={quote(text, safe=',;')}" for name, text in link.items())
    return f"?{pairs}" if pairs else ""


def _read(text: str, schema: Mapping[str, Any]) -> Any:
    """Split a list as `spell` joined it. Pydantic reads the numbers."""
    if "enum" in schema:
        return next((option for option in schema["enum"] if spell(option) == text), text)
    if not text.isascii() and "string" not in (schema.get("type"), schema.get("items", {}).get("type")):
        text = text.translate(_AS_TYPED)
    if schema.get("type") != "array":
        return text
    match schema["items"].get("type"):
        case "array":
            return [row.split(",") for row in text.split(";")]
        case "string":
            try:
                return next(csv.reader(io.StringIO(text, newline="")), [])
            except csv.Error:
                return text
    return text.split(",") if text else []
