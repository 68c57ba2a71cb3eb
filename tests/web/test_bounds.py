"""Any link, body or saved figure is answered or refused in bounded memory, and never with a server error."""

import gc
import socket
import tracemalloc
import weakref

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunya.engine import saved
from bunya.engine.assets import RELEASE
from bunya.engine.files import json_object
from bunya.figures import FIGURES
from bunya.refusal import Refusal
from tests.figures_support import every_figure
from tools.server import bunya

MB = 2**20


def many(item, count, separator=","):
    return separator.join([item] * count)


def carriers(figure, state):
    """The three addresses that take a state as JSON, each with its body."""
    file = f'{{"format": "bunya-figure", "version": 1, "figure": "{figure}", "state": {state}}}'
    return [
        (f"/api/figures/{figure}", state),
        (f"/live/{RELEASE}/{figure}/frame", state),
        (f"/live/{RELEASE}/open", file),
    ]


SWOLLEN = {
    "a million numeric names": ("kmeans", lambda: f'{{"names": [{many("1", 10**6)}]}}', "names"),
    "a million bad means": ("em", lambda: f'{{"means": [{many("null", 10**6)}]}}', "means"),
    "a paper of a million cells": ("naive-bayes", lambda: f'{{"papers": [[{many("7", 10**6)}]]}}', "papers"),
    "a million spelt rows": ("kmeans", lambda: f'{{"points": "{many("x", 10**6, ";")}"}}', "points"),
    "Arabic semicolons": ("kmeans", lambda: f'{{"points": "{"؛" * 4 * MB}"}}', "points"),
    "escaped commas": ("kmeans", lambda: '{"points": "' + "\\u002c" * 2 * MB + '"}', "points"),
    "one wide character": ("kmeans", lambda: f'{{"points": "😀{"1" * 15 * MB}"}}', "points"),
    "a list for a number": ("kmeans", lambda: f'{{"k": ["😀{"1" * 15 * MB}"]}}', "k"),
    "five million lists": ("kmeans", lambda: f'{{"points": [{many("[]", 5 * MB)}]}}', None),
    "unknown names": ("em", lambda: "{" + ",".join(f'"{n}": 1' for n in range(300_000)) + "}", "0"),
}


@pytest.mark.parametrize(("figure", "state", "parameter"), SWOLLEN.values(), ids=SWOLLEN)
def test_refusing_a_swollen_state_takes_little_memory(client, figure, state, parameter):
    for address, text in carriers(figure, state()):
        body = text.encode()
        tracemalloc.start()
        reply = client.post(address, content=body)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (reply.status_code in (413, 422), reply.json()["parameter"]) == (True, parameter)
        assert peak < 150 * MB


def test_a_refused_body_does_not_wait_for_the_garbage_collector(client, monkeypatch):
    class Parsed(dict):
        pass

    seen = []

    def watched(body):
        seen.append(weakref.ref(parsed := Parsed(json_object(body))))
        return parsed

    monkeypatch.setattr(saved, "json_object", watched)
    gc.disable()
    try:
        for text in ("{}", carriers("em", '{"k": 0}')[2][1]):
            assert client.post(f"/live/{RELEASE}/open", content=text).status_code == 422
        client.post(f"/live/{RELEASE}/open", content=b"the lane's thread lets go of the job before")
        assert [reference() for reference in seen] == [None, None]
    finally:
        gc.enable()


@pytest.mark.parametrize("depth", [150, 1020, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
@pytest.mark.parametrize("field", ["points", "k", "names"])
def test_deep_json_is_refused(client, depth, opening, closing, field):
    for address, text in carriers("kmeans", f'{{"{field}": {opening * depth}1{closing * depth}}}'):
        assert client.post(address, content=text).status_code in (400, 422)


def test_the_largest_table_is_not_too_large():
    link = {
        "points": many(many("-1.2345678901234567e-20", 50), 10_000, ";"),
        "names": many("ن" * 200, 10_000),
    }
    file = orjson.dumps({"format": "bunya-figure", "version": 1, "figure": "kmeans", "state": link})
    state = saved.load(file)[1]
    assert (state.points.rows.shape, len(state.names)) == ((10_000, 50), 10_000)


def test_a_list_that_is_too_long_is_not_blamed_on_one_of_its_items():
    with pytest.raises(Refusal, match=r"1 to 5 values[^“]*$"):
        FIGURES["em"].state.from_link({"means": "1,2,3,4,5,6,7,8"})


PIECES = [
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "1e50",
    "1e999",
    "1e-320",
    "nan",
    "٣",
    "true",
    ",",
    ";",
    "،",
    '"',
    "\n",
    "\0",
    "c",
    " ",
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
values = st.recursive(
    texts | st.none() | st.booleans() | st.integers(-2, 2**63 - 1) | st.floats(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=8,
)


@every_figure
@given(data=st.data())
def test_no_link_or_body_causes_a_server_error(client, figure, data):
    names = st.sampled_from([*figure.state.model_fields, "hide", "challenge"])
    link = data.draw(st.dictionaries(names, texts, min_size=1, max_size=2))
    assert client.get(f"/embed/{figure.id}", params=link).status_code in (200, 422)
    state = orjson.dumps(data.draw(st.dictionaries(names, values, min_size=1, max_size=2))).decode()
    address, text = data.draw(st.sampled_from(carriers(figure.id, state)))
    assert client.post(address, content=text).status_code in (200, 422)


@pytest.mark.parametrize("start", [b"GET /figures/em?means=", b"GET / HTTP/1.1\r\nHost: "])
def test_an_endless_address_or_header_is_cut_off(start):
    with bunya() as server, socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(start + b"1" * (2**17 + 1 - len(start)))
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
