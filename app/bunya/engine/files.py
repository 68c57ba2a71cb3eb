"""What a job gives back, and the JSON that it is given."""

from typing import Any, NamedTuple

import orjson

from bunya.kit.accepts import excerpt
from bunya.locales import _
from bunya.refusal import Refusal

HTML = "text/html; charset=utf-8"
MOST_VALUES = 1_100_000  # twice the largest table; each takes up to 100 bytes once it is parsed


class File(NamedTuple):
    body: bytes
    media_type: str


def as_json(value: Any) -> File:
    return File(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY), "application/json")


def json_object(body: bytes) -> dict[str, Any]:
    if len(body) > MOST_VALUES and sum(map(body.count, b",;:[{")) > MOST_VALUES:
        raise Refusal(_("That holds more values than any figure can take."), status=413)
    try:
        found = orjson.loads(body or b"{}")
    except orjson.JSONDecodeError as error:
        near = excerpt(" ".join(error.doc[max(error.pos - 20, 0) : error.pos + 20].split()))
        message = _(
            "This is not valid JSON near “{text}”. Numbers must be finite: no NaN or Infinity.", text=near
        )
        raise Refusal(message, status=400) from None
    if not isinstance(found, dict):
        raise Refusal(_("Send the state as a JSON object."))
    return found
