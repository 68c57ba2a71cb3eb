"""The application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from bunya.engine import Engine
from bunya.engine.files import as_json
from bunya.locales import _
from bunya.refusal import Refusal, not_found
from bunya.web import api, assets, housekeeping, live, oembed, pages, schema
from bunya.web.middleware import FOR_PROGRAMS, Envelope
from bunya.web.replies import PRIVATE, respond
from bunya.web.requests import public_url


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, Refusal) else not_found()
    if isinstance(error, HTTPException) and error.status_code != 404:
        refusal = Refusal(_("This address does not take that kind of request."), status=error.status_code)
    if request.scope["path"].startswith(FOR_PROGRAMS):
        body = {"detail": refusal.message, "parameter": refusal.parameter, **refusal.extra}
        response = respond(as_json(body), "identity", PRIVATE)
    else:
        response = pages.refusal_page(request, refusal)
    response.status_code = refusal.status
    if refusal.status == 503:
        response.headers["retry-after"] = "2"
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    housekeeping.prepare()
    tidying = asyncio.create_task(housekeeping.keep_tidy(app.state.engine.memory))
    yield
    tidying.cancel()


def create() -> FastAPI:
    app = FastAPI(
        routes=[
            *live.routes,
            *api.routes,
            *assets.routes,
            *pages.routes,
            *oembed.routes,
            *schema.routes,
        ],
        exception_handlers=dict.fromkeys((Refusal, HTTPException, ClientDisconnect), _refuse),
        lifespan=_lifespan,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # a trace would hold query strings
        openapi_url=None,  # `schema` writes it from the states; FastAPI's docs pages would load from a CDN
    )
    app.state.engine = Engine()
    app.add_middleware(Envelope, public_url=public_url(), engine=app.state.engine)
    return app
