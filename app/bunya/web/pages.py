"""The HTML pages."""

from typing import Any
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bunya.figures import FIGURES, LESSONS
from bunya.kit import html
from bunya.kit.state import query
from bunya.locales import language
from bunya.refusal import Refusal
from bunya.web import challenges, lessons
from bunya.web.asking import caching_for, find_figure, not_found, query_of
from bunya.web.assets import FILES, modules
from bunya.web.lanes import SLOW, lane_for, run_in
from bunya.web.mounting import mount, neighbours
from bunya.web.options import Options
from bunya.web.release import RELEASE
from bunya.web.replies import HTML, PRIVATE, REVALIDATE, Content, answer, respond
from bunya.web.sharing import LONGEST_LINK, base_of


def _page(template: str, root: str, options: Options, **variables: Any) -> Content:
    """`root` leads from the page to the top of the site: every address is relative, for sub-paths."""
    page = html.render(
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
        figures=FIGURES.values(),
        longest_link=LONGEST_LINK,
        **variables,
    )
    return Content(page.encode(), HTML)


async def home(request: Request) -> Response:
    async def make() -> Content:
        return _page("home.html", "./", Options.read(query_of(request)))

    return await answer(request, make, REVALIDATE)


async def lesson_page(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in LESSONS:
        raise not_found()

    def render() -> Content:
        essay = lessons.essay(name, language.get())
        return _page("lesson.html", "../", Options.read(query_of(request)), name=name, essay=essay)

    return await answer(request, lambda: SLOW.run(render), REVALIDATE)


async def _figure(request: Request, setting: str) -> Response:
    figure, fields = find_figure(request.path_params["id"]), query_of(request)

    async def make() -> Content:
        options = Options.read(fields, figure)
        state = figure.state.from_page(fields)
        if options.challenge:
            start = figure.state.of(challenges.find(figure, options.challenge).start)
            state = state if state.model_fields_set else start
        address = f"{base_of(request)}/figures/{figure.id}{query(state.link() | options.given())}"

        def render() -> Content:
            return _page(
                f"{setting}.html",
                "../",
                options,
                figure=figure,
                link=state.link(),
                mounted=mount(figure, state, options, setting, "../"),
                neighbours=neighbours(figure),
                oembed=f"{base_of(request)}/oembed?format=json&url={quote(address, safe='')}",
            )

        return await run_in(lane_for(figure, state), render)

    return await answer(request, make, caching_for(fields, REVALIDATE))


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
