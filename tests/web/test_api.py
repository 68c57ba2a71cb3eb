import re
from urllib.parse import parse_qsl

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunya.engine.assets import RELEASE
from bunya.engine.tables import Choices
from bunya.figures import FIGURES
from bunya.kit.state import query
from tests.figures_support import every_figure

LINKAGE = FIGURES["linkage"].state


def test_the_list_names_every_figure_in_either_language(client):
    english, arabic = (client.get(f"/api/figures?lang={lang}").json() for lang in ("en", "ar"))
    assert [entry["id"] for entry in english] == list(FIGURES)
    assert all(
        a["title"] != e["title"] and a["lesson"] == e["lesson"] for a, e in zip(arabic, english, strict=True)
    )


def test_get_and_post_agree(client):
    got = client.get("/api/figures/linkage?points=0,0;1,0;5,1&linkage=complete").json()
    assert (
        got
        == client.post(
            "/api/figures/linkage", json={"points": [[0, 0], [1, 0], [5, 1]], "linkage": "complete"}
        ).json()
    )
    assert got["values"]["heights"] == pytest.approx([1, 26**0.5])


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("wrappers?theta1=1.5", ["theta1", "from 0 to 1", "1.5"]),
        ("wrappers?theta=nan", ["theta", "from 0 to 1"]),
        ("wrappers?utm_source=mail", ["utm_source", "theta2"]),
        ("wrappers?lang=fr", ["lang", "en, ar"]),
        ("linkage?linkage=nearest", ["linkage", "single, complete"]),
        ("linkage?k=11", ["k", "10"]),
        ("linkage?points=1,2;3", ["points", "Row 2"]),
        ("linkage?points=1,2;3,x", ["points", "Row 2, column 2", "“x”"]),
        ("linkage?points=1,2;3,inf", ["points", "Row 2, column 2"]),
        ("linkage?points=1,2;3,4&columns=a", ["columns"]),
        ("linkage?points=1,2;1,4&columns=a,b&standardize=true", ["“a”", "constant"]),
        ("em?means=1,2,3&sigmas=1,1", ["sigmas", "3"]),
        ("em?sigmas=0,1", ["sigmas"]),
        ("naive-bayes?has_proof=perhaps", ["has_proof", "true or false"]),
    ],
)
def test_a_bad_parameter_is_named_with_what_it_accepts(client, address, words):
    reply = client.get(f"/api/figures/{address}")
    assert reply.status_code == 422
    assert all(word in reply.text for word in words), reply.text
    assert not re.match(r"[a-z_\d]+: ", reply.json()["detail"])


@pytest.mark.parametrize(
    ("address", "parameter"),
    [
        ("/api/figures?lesson=kmeans", "lesson"),
        ("/api/figures?lang=fr", "lang"),
        ("/oembed", "url"),
        ("/oembed?url=http://testserver/figures/em&maxwidth=0", "maxwidth"),
        ("/oembed?url=http://testserver/figures/em&maxheight=tall", "maxheight"),
        ("/oembed?url=http://testserver/figures/em%3Fk=0", "k"),
    ],
)
def test_every_route_refuses_in_the_same_form(client, address, parameter):
    reply = client.get(address)
    assert (reply.status_code, reply.json().keys()) == (422, {"detail", "parameter"})
    assert reply.json()["parameter"] == parameter


@every_figure
@pytest.mark.parametrize("points", [None, "1;2;3;9;10;12", "1,2;2,1;3,5;9,9;10,7;12,8"])
def test_spelling_out_every_default_changes_nothing(client, figure, points):
    data = {"points": points} if points and figure.takes_points else {}
    address = f"/api/figures/{figure.id}"
    short, spelt = (
        client.get(address, params=data),
        client.get(address, params=figure.state.defaults() | data),
    )
    assert (spelt.status_code, spelt.json()) == (short.status_code, short.json())


def test_one_column_takes_the_default_column_up(client):
    assert client.get("/figures/kmeans?points=1;2;3;9&up=1").status_code == 200
    assert client.get("/api/figures/kmeans?points=1;2;3;9&up=2").json()["parameter"] == "up"


@every_figure
def test_the_openapi_document_has_each_figures_parameters(client, figure):
    document = client.get("/openapi.json").json()
    operations = document["paths"][f"/api/figures/{figure.id}"]
    spelt = {parameter["name"]: parameter["schema"] for parameter in operations["get"]["parameters"]}
    assert spelt.keys() == {*figure.state.model_fields, "lang"}
    for name, schema in figure.state.schemas().items():
        given = spelt[name] | spelt[name].get("anyOf", [{}])[0]
        assert given["type"] == schema["type"].replace("array", "string")
        assert [given.get(key) for key in ("minimum", "maximum")] == [
            schema.get(key) for key in ("minimum", "maximum")
        ]
    body = operations["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[
        2
    ]
    assert document["components"]["schemas"][body]["properties"].keys() == figure.state.model_fields.keys()


@pytest.mark.parametrize(
    "body", [b"[1]", b"{", b'{"points": [[NaN]]}', b'{"points": []}', b'{"k": {}}', b"\xff"]
)
def test_a_bad_body_is_refused(client, body):
    assert client.post("/api/figures/linkage", content=body).status_code in (400, 422)


def test_input_past_the_limits_is_refused(client):
    for points, limit in (([[1]] * 10_001, "10,000"), ([[1] * 51], "50"), ([[1]] * 2001, "2,000")):
        assert limit in client.post("/api/figures/linkage", json={"points": points}).json()["detail"]
    assert client.post("/api/tables", content=bytes(5 * 2**20 + 1)).status_code == 413
    assert client.post("/api/tables", content=iter([bytes(2**20)] * 6)).status_code == 413


def test_a_table_says_what_was_left_out(client):
    reply = client.post("/api/tables", content=b"name,x\na,1\nb,\nc,3\n")
    assert "no-store" in reply.headers["cache-control"]
    assert reply.json()["rows"] == [[1], [3]]
    assert reply.json()["left_out"]["rows"] == [{"row": 3, "reason": "no value in “x”"}]


@pytest.mark.parametrize(
    "route", ["/api/figures/{}", "/figures/{}", "/embed/{}", f"/live/{RELEASE}/{{}}/frame"]
)
@pytest.mark.parametrize(
    ("name", "data"),
    [("linkage", "points=1,2;3,4"), ("hmm", "candies=ccl"), ("naive-bayes", "papers=0,1,1,0;1,0,0,1")],
)
def test_replies_are_cached_unless_they_hold_a_readers_data(client, route, name, data):
    address = route.format(name)
    first = client.get(address)
    assert client.get(address, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    private = client.get(f"{address}?{data}")
    assert (private.status_code, private.headers["cache-control"]) == (200, "private, no-store")
    assert "etag" not in private.headers


def test_a_page_from_another_release_gets_nothing(client):
    for address in ("/live/older/wrappers/frame", "/static/older/js/embed.js"):
        reply = client.get(address)
        assert (reply.status_code, reply.headers["cache-control"]) == (409, "private, no-store")


def test_static_files_are_compressed_and_immutable(client):
    for encoding in ("br", "gzip"):
        reply = client.get(f"/static/{RELEASE}/js/embed.js", headers={"Accept-Encoding": encoding})
        assert (reply.headers["content-encoding"], "import" in reply.text) == (encoding, True)
        assert "immutable" in reply.headers["cache-control"]


numbers = st.floats(-1e50, 1e50).filter(lambda x: x == 0 or abs(x) > 1e-30)


@given(
    points=st.lists(st.lists(numbers, min_size=2, max_size=2), min_size=2, max_size=2),
    columns=st.lists(st.text(max_size=12), min_size=2, max_size=2),
    standardize=st.booleans(),
)
def test_a_state_survives_its_link(points, columns, standardize):
    state = LINKAGE.of({"points": points, "columns": columns, "names": columns, "standardize": standardize})
    back = LINKAGE.from_link(dict(parse_qsl(query(state.link())[1:], keep_blank_values=True)))
    assert dict(back) == dict(state)


def test_links_are_readable_and_leave_out_defaults():
    state = LINKAGE.of({"points": [[1, 2], [3, 4.5]], "linkage": "single", "k": 1})
    assert query(state.link()) == "?points=1,2;3,4.5&k=1"


def test_csv_keeps_formulas_and_fractions_as_text(client):
    state = orjson.dumps({"points": "1,2;3,-4", "columns": "=1+1,@a", "names": "-x,+y"})
    text = client.post(f"/live/{RELEASE}/linkage/download?_file=data.csv", content=state).content.decode(
        "utf-8-sig"
    )
    assert text.split() == ["Name,'=1+1,'@a,Cluster", "'-x,1.0,2.0,1", "'+y,3.0,-4.0,2"]
    assert (
        "scores.applied,'1/64" in client.get(f"/live/{RELEASE}/naive-bayes/download?_file=results.csv").text
    )


def test_numbers_may_be_typed_on_an_arabic_keyboard(client):
    assert client.get("/api/figures/em?means=−١٫٥،٥").json()["values"]["means"] == [-1.5, 5]


def test_the_openapi_document_has_the_other_routes_and_their_parameters(client):
    paths = client.get("/openapi.json").json()["paths"]
    others = {
        path: {
            parameter["name"]
            for operation in methods.values()
            for parameter in operation.get("parameters", [])
        }
        for path, methods in paths.items()
        if not path.startswith("/api/figures/")
    }
    assert others == {
        "/api/figures": {"lang"},
        "/api/tables": set(Choices.model_fields),
        "/oembed": {"url", "format", "maxwidth", "maxheight", "lang"},
        "/healthz": set(),
    }
