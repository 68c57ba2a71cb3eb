"""A sandboxed embed in real WebKit, where a policy's 'self' matches nothing."""

import shutil
import subprocess
from contextlib import ExitStack

import httpx2
import pytest

from tools.server import Process, free_port

pytestmark = pytest.mark.other_browsers


@pytest.fixture
def webkit():
    """Sends one WebDriver command, and gives its value."""
    assert all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))), "install Debian's webkit2gtk-driver and xvfb"
    with ExitStack() as running:
        screen = running.enter_context(subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE))
        running.callback(screen.terminate)
        display, port = f"DISPLAY=:{int(screen.stdout.readline())}", free_port()
        driver = running.enter_context(Process(["env", display, "WebKitWebDriver", f"--port={port}"], port))
        started = httpx2.post(f"{driver.url}/session", json={"capabilities": {}}, timeout=60)
        session = f"{driver.url}/session/{started.json()['value']['sessionId']}"
        running.callback(httpx2.delete, session, timeout=60)

        def command(name, **arguments):
            reply = httpx2.post(f"{session}/{name}", json=arguments, timeout=60)
            assert reply.is_success, reply.text
            return reply.json()["value"]

        command("timeouts", implicit=30_000)
        yield command


def test_a_sandboxed_embed_is_styled_drawn_and_live(webkit, site, tmp_path):
    page = tmp_path / "course.html"
    page.write_text(
        f'<iframe sandbox="allow-scripts" src="{site}/embed/wrappers" width="800" height="600"></iframe>'
    )
    webkit("url", url=page.as_uri())
    webkit("frame", id=0)
    webkit("element", using="css selector", value="[data-drawn] .scatterlayer path")
    assert webkit("execute/sync", script="return getComputedStyle(document.body).margin", args=[]) == "0px"
    snap = webkit("element", using="xpath", value="//button[contains(., 'Snap')]")
    webkit("execute/sync", script="arguments[0].click()", args=[snap])
    webkit("element", using="xpath", value="//*[@data-value='log_likelihood'][. = '−30.468975']")
