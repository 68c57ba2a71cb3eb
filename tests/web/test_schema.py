"""Generated requests, from the published schema: none may cause a server error."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode

from bunya.web.api import document
from tools.server import bunya

EXAMPLES = int(os.environ.get("BUNYA_EXAMPLES", 12))
OPERATIONS = [(path, method) for path, methods in document()["paths"].items() for method in methods]


@pytest.fixture(scope="module")
def published():
    with bunya() as server:
        yield schemathesis.openapi.from_url(f"{server.url}/openapi.json"), server.url


@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_no_request_causes_a_server_error_or_hangs(published, path, method):
    schema, url = published
    valid, invalid = (schema[path][method].as_strategy(generation_mode=mode) for mode in GenerationMode)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(valid | invalid)
    def ask(case):
        reply = case.call(base_url=url, timeout=30)
        if reply.status_code == 501:  # oEmbed's own refusal of another format
            assert (path, reply.json()["parameter"]) == ("/oembed", "format")
        else:
            assert reply.status_code < 500

    ask()
