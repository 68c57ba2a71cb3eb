"""What a field accepts, in words, from its JSON schema: for refusals and for the reference."""

from collections.abc import Iterable, Mapping
from typing import Any

from bunya.locales import _, listed
from bunya.refusal import Refusal


def _limit(number: float) -> str:
    return f"{number:,.0f}" if 1e4 <= abs(number) < 1e12 else f"{number:g}".replace("e+", "e")


def _number(schema: Mapping[str, Any]) -> str:
    low = _limit(schema.get("minimum", schema.get("exclusiveMinimum", float("-inf"))))
    high = _limit(schema.get("maximum", schema.get("exclusiveMaximum", float("inf"))))
    if schema["type"] == "integer":
        return _("a whole number from {low} to {high}", low=low, high=high)
    if "exclusiveMaximum" in schema:
        return _("a number above {low} and below {high}", low=low, high=high)
    if "exclusiveMinimum" in schema:
        return _("a number above {low} and at most {high}", low=low, high=high)
    return _("a number from {low} to {high}", low=low, high=high)


def _count(schema: Mapping[str, Any]) -> str:
    fewest, most = _limit(schema.get("minItems", 0)), _limit(schema["maxItems"])
    return most if fewest == most else _("{fewest} to {most}", fewest=fewest, most=most)


def accepts(schema: Mapping[str, Any]) -> str:
    if "enum" in schema:
        return _("one of {options}", options=listed([str(option) for option in schema["enum"]]))
    match schema["type"]:
        case "boolean":
            return _("true or false")
        case "string":
            return _("text of at most {most} characters", most=schema["maxLength"])
        case "array" if schema["items"].get("type") == "array":
            row = schema["items"]
            return _(
                "{rows} rows of {cells} values, each {accepted}",
                rows=_count(schema),
                cells=_count(row),
                accepted=accepts(row["items"]),
            )
        case "array":
            return _(
                "{count} values, each {accepted}", count=_count(schema), accepted=accepts(schema["items"])
            )
    return _number(schema)


def expected(subject: str, schema: Mapping[str, Any]) -> str:
    return _("{subject}: expected {accepted}.", subject=subject, accepted=accepts(schema))


def excerpt(text: str) -> str:
    """The start of a reader's text, without characters that would hide or reorder the message around it."""
    return "".join(character if character.isprintable() else "�" for character in text[:40])


def not_one_of(parameter: str, options: Iterable[str], subject: str = "") -> Refusal:
    return Refusal(expected(subject or parameter, {"enum": list(options)}), parameter)
