"""The `dataset` of a figure with one example: a request may name it, and there is nothing to choose."""

from pydantic import GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from bunya.kit.controls import Control
from bunya.locales import N_


class OneOption(Control):
    """For a Literal of one string, whose schema would otherwise be a `const`, unlike every other choice's."""

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"type": "string", "enum": [handler(core)["const"]]}


ONLY_EXAMPLE = OneOption(N_("Name of the built-in data"))
