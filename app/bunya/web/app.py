"""The application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from bunya.engine.files import as_json
from bunya.engine.pages import refusal_page
from bunya.locales import _
from bunya.refusal import Refusal, not_found
from bunya.web import api, live, pages, process
from bunya.web.middleware import FOR_PROGRAMS, SiteMiddleware
from bunya.web.replies import NO_STORE, respond
from bunya.web.site import Settings, Site, query_of


async def _refuse(request: Request, refusal: Refusal) -> Response:
    refusal.__traceback__ = refusal.__context__ = None  # or their cycles keep the refused body in memory
    if request.scope["path"].startswith(FOR_PROGRAMS):
        content = as_json({"detail": refusal.message, "parameter": refusal.parameter, **refusal.extra})
    else:
        content = refusal_page(refusal, request.scope["path"], query_of(request))
    response = respond(content, NO_STORE, status=refusal.status)
    if refusal.status == 503:
        response.headers["retry-after"] = "2"
    return response


async def _wrong_method(request: Request, error: HTTPException) -> Response:
    refusal = Refusal(_("This address does not take that kind of request."), status=405)
    response = await _refuse(request, refusal)
    response.headers.update(error.headers or {})
    return response


async def _no_route(request: Request, error: Exception) -> Response:
    """A page's own addresses are relative, so one slash more or less is mended by a redirect, relative too."""
    path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
    if path and not path.endswith("/"):
        return await _refuse(request, not_found())
    bare = path.rstrip("/")
    target = "../" * (len(path) - len(bare)) + quote(bare.rpartition("/")[2]) or f"{request.scope['base']}/"
    return RedirectResponse(f"{target}?{query}" if query else target, 308, {"cache-control": NO_STORE})


async def _nobody_left(request: Request, error: Exception) -> Response:
    return Response(status_code=499)


async def _free_memory(site: Site) -> None:
    while True:
        await asyncio.sleep(2)
        site.engine.memory.forget_old()
        process.give_back_memory()


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    freeing = asyncio.create_task(_free_memory(app.state.site))
    yield
    freeing.cancel()


def create(settings: Settings | None = None) -> FastAPI:
    app = FastAPI(
        routes=[*api.router.routes, *live.routes, *pages.router.routes],
        exception_handlers={
            Refusal: _refuse,
            404: _no_route,
            405: _wrong_method,
            ClientDisconnect: _nobody_left,
        },
        lifespan=_lifespan,
        redirect_slashes=False,  # its redirect would lose a prefix that the proxy strips
        telemetry={"tracing": False, "metrics": False, "logs": False},  # a trace would hold query strings
        openapi_url=None,  # `api` serves it, and FastAPI's docs pages would load from a CDN
    )
    app.state.site = Site(settings or Settings())
    app.add_middleware(SiteMiddleware, site=app.state.site)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],  # a sandboxed frame has an origin of its own
        allow_methods=["GET", "POST"],
        expose_headers=["Retry-After"],
        max_age=86400,
    )
    return app
