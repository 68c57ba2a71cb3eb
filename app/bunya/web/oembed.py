"""oEmbed, by which a course page finds a figure's frame from its link."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.engine.files import as_json
from bunya.engine.jobs import find_figure
from bunya.engine.options import Options
from bunya.engine.share import WIDTH, fitting_height, iframe
from bunya.kit.accepts import not_between, not_one_of
from bunya.kit.state import query
from bunya.locales import _, language, speaking
from bunya.refusal import Refusal, not_found
from bunya.web.replies import PRIVATE, respond
from bunya.web.requests import base_of, query_of


def _at_most(asked: Mapping[str, str], name: str, usual: int) -> int:
    text = asked.get(name, str(usual))
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise not_between(name, 1, 999_999_999)
    return min(int(text), usual)


async def oembed(request: Request) -> Response:
    asked, base = query_of(request), base_of(request)
    if asked.get("format", "json") != "json":
        raise Refusal(not_one_of("format", ["json"]).message, "format", status=501)
    place, _mark, parameters = asked.get("url", "").partition("#")[0].partition("?")
    folder, _slash, name = place.rpartition("/")
    if folder not in (f"{base}/figures", f"{base}/embed"):
        raise not_found()
    figure = find_figure(name)
    fields = dict(parse_qsl(parameters))
    options = Options.read({"lang": asked.get("lang", "")} | fields, figure)
    state = figure.state.from_page(fields)
    width = _at_most(asked, "maxwidth", WIDTH)
    height = _at_most(asked, "maxheight", fitting_height(figure, options, width))
    with speaking(options.lang or language.get()):
        title = _(figure.title)
    address = f"{base}/embed/{figure.id}{query(state.link() | options.given())}"
    found = {
        "version": "1.0",
        "type": "rich",
        "provider_name": "Bunya",
        "provider_url": f"{base}/",
        "title": title,
        "html": iframe(address, title, width, height),
        "width": width,
        "height": height,
    }
    return respond(as_json(found), "identity", PRIVATE)


routes = [Route("/oembed", oembed)]
