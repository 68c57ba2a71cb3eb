"""What every request and reply gets: the language, the sub-path, and the security headers."""

import re
from urllib.parse import urlsplit

from babel import negotiate_locale
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bunya.engine import Engine
from bunya.locales import LANGUAGES
from bunya.web.lanes import Traffic

# There is no frame-ancestors: any page may embed a figure. Plotly writes style attributes.
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"access-control-allow-origin", b"*"),  # a sandboxed frame has an origin of its own
    (b"access-control-expose-headers", b"Retry-After"),
    (b"referrer-policy", b"strict-origin"),  # a page's address can hold a reader's data
    (b"x-content-type-options", b"nosniff"),
]
PREFLIGHT = {
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "Content-Type",
    "access-control-max-age": "86400",
}
FOR_PROGRAMS = ("/api/", "/live/", "/static/", "/oembed", "/healthz", "/openapi.json")

_ASKED = re.compile(rb"(?:^|&)lang=(en|ar)(?:&|$)")
_WISH = re.compile(r"([a-z]{2,3})[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?")


def _language(scope: Scope) -> str:
    if asked := _ASKED.search(scope["query_string"]):
        return asked[1].decode()
    if scope["path"].startswith(FOR_PROGRAMS):
        return LANGUAGES[0]
    wishes = _WISH.findall(Headers(scope=scope).get("accept-language", "").lower())
    ranked = [
        code for code, weight in sorted(wishes, key=lambda wish: -float(wish[1] or 1)) if float(weight or 1)
    ]
    return negotiate_locale(ranked, LANGUAGES) or LANGUAGES[0]


class Envelope:
    def __init__(self, app: ASGIApp, public_url: str, engine: Engine) -> None:
        self.app, self.engine = app, engine
        self.prefix = urlsplit(public_url).path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        Traffic.requests += 1
        app = self.app
        if scope["method"] == "OPTIONS":
            app = Response(status_code=204, headers=PREFLIGHT)
        elif self.prefix and scope["path"] == self.prefix:
            app = Response(status_code=308, headers={"location": f"{self.prefix}/"})
        elif self.prefix and scope["path"].startswith(f"{self.prefix}/"):  # the proxy kept the prefix
            scope["path"] = scope["path"].removeprefix(self.prefix)
        with self.engine.serving(_language(scope)):
            await app(scope, receive, send_with_headers)
