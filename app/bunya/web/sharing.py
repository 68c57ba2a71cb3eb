"""Links, QR codes, embed snippets and oEmbed."""

import ipaddress
import os
from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.kit.accepts import not_between
from bunya.kit.figure import Figure
from bunya.kit.state import State, query
from bunya.locales import _, language, speaking
from bunya.refusal import Refusal
from bunya.web.asking import find_figure, not_found, query_of
from bunya.web.options import Options
from bunya.web.replies import PRIVATE, as_json, respond

LONGEST_LINK = 2000  # what mail, course systems and QR codes all carry
WIDTH = 800
PART_HEIGHTS = {"title": 24, "prompt": 20, "narration": 44}  # what hiding each is sure to save
FOLDS_HEIGHT = 110  # with no tools to unfold it, the worked arithmetic shows its headings
CHALLENGE_HEIGHT = 190
STACKS_BELOW = 640  # the width under which a figure's controls go beneath its plot


def public_url() -> str:
    return os.environ.get("BUNYA_PUBLIC_URL", "").rstrip("/")


def base_of(request: Request) -> str:
    return public_url() or f"{request.scope['scheme']}://{request.headers.get('host', 'localhost')}"


def reach_warning(base: str) -> str:
    """Why students might not be able to open this address; empty if there is no reason."""
    parts = urlsplit(base)
    host = parts.hostname or ""
    try:
        address = ipaddress.ip_address(host)
        own, local = address.is_loopback or address.is_unspecified, not address.is_global
    except ValueError:
        own = host == "localhost" or host.endswith(".localhost")
        local = "." not in host or host.endswith((".local", ".lan", ".internal", ".home.arpa"))
    if own:
        return _(
            "Students cannot reach this address: it works only on this computer. For a room, run this "
            "and open the address that it prints:\nbunya serve --host 0.0.0.0"
        )
    if local:
        return _("This address works only on this network. Students elsewhere cannot reach it.")
    return _("This address is not https, so most course systems will not embed it.") * (
        parts.scheme != "https"
    )


def fitting_height(figure: Figure[Any], options: Options, width: int = WIDTH) -> int:
    hidden = set(options.hide.split(","))
    height = figure.height - sum(PART_HEIGHTS.get(part, 0) for part in hidden)
    height += FOLDS_HEIGHT * ("tools" in hidden and "work" not in hidden) + CHALLENGE_HEIGHT * bool(
        options.challenge
    )
    return height + (figure.layout.phone_height + 400 if width < STACKS_BELOW else 60 * (width < WIDTH))


def _iframe(address: str, title: str, width: int, height: int, extra: str = "") -> str:
    return (
        f'<iframe src="{escape(address)}" title="{escape(title)}" width="{width}" height="{height}"'
        f' style="border:0;max-width:100%" allow="fullscreen"{extra}></iframe>'
    )


def offer(figure: Figure[Any], state: State, base: str, chosen: Mapping[str, str]) -> dict[str, Any]:
    """All that the Share dialog shows. `base` is the site's address as the browser sees it."""
    import segno  # only sharing needs it, and start-up is timed

    options = Options.read(chosen, figure)
    base = public_url() or base.rstrip("/")
    try:
        warning = reach_warning(base)
    except ValueError:
        raise not_found() from None
    link = f"{base}/figures/{figure.id}{query(state.link() | options.given('lang', 'theme', 'challenge'))}"
    path = f"embed/{figure.id}{query(state.link() | options.given())}"
    address = f"{base}/{path}"
    if len(address.encode()) > LONGEST_LINK or len(link.encode()) > LONGEST_LINK:
        return {"link": None}
    with speaking(options.lang or language.get()):
        title = _(figure.title)
    height = fitting_height(figure, options)
    script = f'<script src="{escape(base)}/embed.js" async></script>'
    return {
        "link": link,
        "qr": segno.make(link, error="l", micro=False).svg_data_uri(scale=4, light="#fff"),
        "warning": warning,
        "preview": path,
        "width": WIDTH,
        "height": height,
        "snippets": {
            "html": _iframe(address, title, WIDTH, height, ' loading="lazy"') + f"\n{script}",
            "jupyter": f"from IPython.display import IFrame\n\nIFrame({address!r}, width={WIDTH}, height={height})",
            "slides": _iframe(address, title, WIDTH, height, ' data-external="1"'),
        },
    }


def _at_most(asked: Mapping[str, str], name: str, usual: int) -> int:
    text = asked.get(name, str(usual))
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise not_between(name, 1, 999_999_999)
    return min(int(text), usual)


async def oembed(request: Request) -> Response:
    asked, base = query_of(request), base_of(request)
    if asked.get("format", "json") != "json":
        raise Refusal(_("Expected {accepted}.", accepted="json"), "format", status=501)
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
        "html": _iframe(address, title, width, height),
        "width": width,
        "height": height,
    }
    return respond(as_json(found), "identity", PRIVATE)


routes = [Route("/oembed", oembed)]
