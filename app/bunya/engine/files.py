"""What a job gives back, and the JSON that it is given."""

from typing import Any, NamedTuple

import orjson

from bunya.locales import _
from bunya.refusal import Refusal

HTML = "text/html; charset=utf-8"


class File(NamedTuple):
    body: bytes
    media_type: str


def as_json(value: Any) -> File:
    return File(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY), "application/json")


def json_object(body: bytes) -> dict[str, Any]:
    try:
        found = orjson.loads(body or b"{}")
    except orjson.JSONDecodeError as error:
        near = error.doc[max(error.pos - 20, 0) : error.pos + 20]
        message = _(
            "This is not valid JSON near “{text}”. Numbers must be finite: no NaN or Infinity.", text=near
        )
        raise Refusal(message, status=400) from None
    if not isinstance(found, dict):
        raise Refusal(_("Send the state as a JSON object."))
    return found
