"""Replies: compressed, cached within a byte limit, and computed once for identical requests."""

import asyncio
import gzip
import hashlib
from collections.abc import Awaitable, Callable

import brotli
from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response

from bunya.engine.files import HTML, File
from bunya.locales import language
from bunya.web.release import RELEASE

FOREVER = "public, max-age=31536000, immutable"
REVALIDATE = "no-cache"
PRIVATE = "private, no-store"
MOST_BYTES = 8 * 2**20
_ENTRY_BYTES = 600  # for the key and the cache's own records


def accepted_encoding(request: Request) -> str:
    offers = request.headers.get("accept-encoding", "").replace(" ", "").split(",")
    return next((encoding for encoding in ("br", "gzip") if encoding in offers), "identity")


def compress(body: bytes, encoding: str, effort: int) -> bytes:
    if encoding == "br":
        return bytes(brotli.compress(body, quality=effort))
    return gzip.compress(body, max(effort, 1), mtime=0) if encoding == "gzip" else body


def respond(content: File, encoding: str, caching: str, **headers: str) -> Response:
    """A response whose body is already in `encoding`."""
    headers |= {"cache-control": caching, "vary": "Accept-Encoding"}
    if content.media_type == HTML:
        headers["vary"] += ", Accept-Language"
    if encoding != "identity":
        headers["content-encoding"] = encoding
    return Response(content.body, headers=headers, media_type=content.media_type)


class Replies:
    def __init__(self) -> None:
        self._done = LRUCache[str, File](MOST_BYTES, getsizeof=lambda reply: len(reply.body) + _ENTRY_BYTES)
        self._running: dict[str, asyncio.Future[File]] = {}

    async def answer(
        self, request: Request, make: Callable[[], Awaitable[File]], caching: str, body: bytes = b""
    ) -> Response:
        """The reply to this request. A PRIVATE one is shared only with identical requests in flight."""
        encoding, scope = accepted_encoding(request), request.scope
        site = f"{RELEASE} {language.get()} {encoding} {scope['scheme']} {request.headers.get('host')}"
        asked = f"{site} {scope['path']} {len(scope['query_string'])} ".encode() + scope["query_string"]
        key = hashlib.sha256(asked + body).hexdigest()[:32]
        if caching == PRIVATE:
            return respond(await self._once(key, make, encoding), encoding, caching)
        etag = f'"{key}"'
        if request.method == "GET" and etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers={"etag": etag, "cache-control": caching})
        content = self._done.get(key)
        if content is None:
            content = await self._once(key, make, encoding)
            if len(content.body) < MOST_BYTES // 8:
                self._done[key] = content
        return respond(content, encoding, caching, etag=etag)

    async def _once(self, key: str, make: Callable[[], Awaitable[File]], encoding: str) -> File:
        if key in self._running:
            return await asyncio.shield(self._running[key])
        shared: asyncio.Future[File]
        shared = self._running[key] = asyncio.get_running_loop().create_future()
        try:
            body, media_type = await make()
            if len(body) > 300_000:
                body = await asyncio.to_thread(compress, body, encoding, 4 if len(body) < 2**21 else 1)
            else:
                body = compress(body, encoding, 5 if media_type == HTML or len(body) > 40_000 else 0)
            shared.set_result(File(body, media_type))
        except Exception as error:
            shared.set_exception(error)
        finally:
            del self._running[key]
            shared.cancel()  # does nothing unless this task was itself cancelled
        return shared.result()


answer = Replies().answer
