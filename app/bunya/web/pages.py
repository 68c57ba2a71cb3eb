"""The HTML pages."""

from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.engine import lessons, verdicts
from bunya.engine.files import HTML, File
from bunya.engine.jobs import find_figure
from bunya.engine.mount import PageKind, mount
from bunya.engine.options import Options
from bunya.engine.share import LONGEST_LINK
from bunya.figures import FIGURES, LESSON_OF, LESSONS, neighbours
from bunya.kit.state import query
from bunya.kit.templates import render
from bunya.locales import language
from bunya.refusal import Refusal, not_found
from bunya.web.assets import FILES, modules
from bunya.web.lanes import SLOW, lane_for, run_in
from bunya.web.release import RELEASE
from bunya.web.replies import PRIVATE, REVALIDATE, answer, respond
from bunya.web.requests import base_of, caching_for, query_of


def _page(template: str, root: str, options: Options, **variables: Any) -> File:
    """`root` leads from the page to the top of the site: every address is relative, for sub-paths."""
    text = render(
        template,
        root=root,
        static=f"{root}static/{RELEASE}/",
        live=f"{root}live/{RELEASE}/",
        options=options,
        carried=query(options.given("lang", "theme")),
        query=query,
        files=FILES,
        modules=modules,
        lessons=LESSONS,
        figures=FIGURES,
        longest_link=LONGEST_LINK,
        **variables,
    )
    return File(text.encode(), HTML)


async def home(request: Request) -> Response:
    async def make() -> File:
        return _page("home.html", "./", Options.read(query_of(request)))

    return await answer(request, make, REVALIDATE)


async def lesson_page(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in LESSONS:
        raise not_found()

    def page() -> File:
        essay = lessons.essay(name)
        return _page("lesson.html", "../", Options.read(query_of(request)), name=name, essay=essay)

    return await answer(request, lambda: SLOW.run(page), REVALIDATE)


async def _figure(request: Request, kind: PageKind) -> Response:
    figure, fields = find_figure(request.path_params["id"]), query_of(request)

    async def make() -> File:
        options = Options.read(fields, figure)
        state = figure.state.from_page(fields)
        if options.challenge:
            start = verdicts.start_of(figure, options.challenge)
            state = state if state.model_fields_set else start
        address = f"{base_of(request)}/figures/{figure.id}{query(state.link() | options.given())}"

        def page() -> File:
            return _page(
                f"{kind}.html",
                "../",
                options,
                figure=figure,
                link=state.link(),
                mounted=mount(figure, state, options, kind),
                neighbours=neighbours(figure.id),
                lesson=LESSON_OF[figure.id],
                oembed=f"{base_of(request)}/oembed?format=json&url={quote(address, safe='')}",
            )

        return await run_in(lane_for(figure, state), page)

    return await answer(request, make, caching_for(figure, fields, REVALIDATE))


async def figure_page(request: Request) -> Response:
    return await _figure(request, "figure")


async def embed_page(request: Request) -> Response:
    return await _figure(request, "embed")


def refusal_page(request: Request, refusal: Refusal) -> Response:
    path = request.scope["path"]
    root = "../" * (path.count("/") - 1) or "./"
    figure = FIGURES.get(request.path_params.get("id", ""))
    options = Options(lang=language.get())
    content = _page("refusal.html", root, options, refusal=refusal, figure=figure, embedded="/embed/" in path)
    return respond(content, "identity", PRIVATE)


routes = [
    Route("/figures/{id}", figure_page),
    Route("/embed/{id}", embed_page),
    Route("/lessons/{name}", lesson_page),
    Route("/", home),
]
