"""The application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from bunya.locales import _
from bunya.refusal import Refusal
from bunya.web import api, assets, housekeeping, live, pages, saved, schema, sharing, tables
from bunya.web.asking import not_found
from bunya.web.envelope import FOR_PROGRAMS, Envelope
from bunya.web.replies import PRIVATE, as_json, respond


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
    tidying = asyncio.create_task(housekeeping.keep_tidy())
    yield
    tidying.cancel()


def create() -> FastAPI:
    app = FastAPI(
        routes=[
            *live.routes,
            *api.routes,
            *assets.routes,
            *pages.routes,
            *sharing.routes,
            *tables.routes,
            *saved.routes,
            *schema.routes,
        ],
        exception_handlers=dict.fromkeys((Refusal, HTTPException, ClientDisconnect), _refuse),
        lifespan=_lifespan,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # a trace would hold query strings
        openapi_url=None,  # `schema` writes it from the states; FastAPI's docs pages would load from a CDN
    )
    app.add_middleware(Envelope, public_url=sharing.public_url())
    return app
