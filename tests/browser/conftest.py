import pytest
from playwright.sync_api import expect, sync_playwright

from tools.chromium import launch
from tools.server import bunya

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def site():
    with bunya() as server:
        yield server.url


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test on a console error or a request to another host."""
    contexts, faults = [], []

    def open_page(url, allow=(), **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        contexts.append(context)
        page = context.new_page()

        def on_console(message):
            if message.type == "error" and not any(word in message.text for word in allow):
                faults.append(f"{message.text} {message.location.get('url')}")

        def on_request(request):
            if not request.url.startswith(("http://127.0.0.1:", "http://localhost:", "data:", "blob:")):
                faults.append(request.url)

        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(f"{error} {error.stack}"))
        page.on("request", on_request)
        page.goto(url)
        if "/figures/" in url or "/embed/" in url:
            page.wait_for_selector("[data-drawn], .page-refusal", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
