"""The docs stay true, imports run one way, and the wheel works away from the checkout."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile

import httpx2
import pytest
from click.testing import CliRunner

from bunya import cli
from bunya.engine import saved
from tools import reference
from tools.server import ROOT, Process, free_port

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LAYERS = ["algorithms", "data", "kit", "figures", "engine", "web"]


def test_the_parameter_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run `make reference`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_example_addresses_in_the_docs_work(client, page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for address in re.findall(r"^/figures/.*|/(?:api/figures|embed)/[a-z-]+\?[^'\"\s]+", text, re.MULTILINE):
        assert client.get(address.replace("&amp;", "&")).status_code == 200, address
    for example in re.findall(r"```json\n(.*?)```", text, re.DOTALL):
        assert saved.load(example.encode())


def test_imports_run_one_way():
    for rank, layer in enumerate(LAYERS):
        for path in (ROOT / "app/bunya" / layer).rglob("*.py"):
            nodes = [
                node
                for node in ast.walk(ast.parse(path.read_text("utf-8")))
                if isinstance(node, ast.ImportFrom)
            ]
            imported = {node.module.split(".")[1] for node in nodes if node.module.startswith("bunya.")}
            assert not imported & set(LAYERS[rank + 1 :]), path


def test_serving_the_room_prints_its_address(monkeypatch):
    started = {}
    monkeypatch.setattr(os, "environ", dict(os.environ))  # the command sets variables for its workers
    monkeypatch.setattr(cli, "room_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(cli.uvicorn, "run", lambda app, **options: started.update(options))
    port = free_port()
    result = CliRunner().invoke(
        cli.main, ["serve", "--host", "0.0.0.0"], env={"BUNYA_PORT": str(port), "BUNYA_PUBLIC_URL": ""}
    )
    assert f"For the room: http://192.0.2.7:{port}/" in result.output
    assert (started["host"], started["port"], started["access_log"]) == ("0.0.0.0", port, False)
    assert "example.edu" in CliRunner().invoke(cli.main, ["serve", "--public-url", "bunya"]).output


def test_a_wheel_built_without_node_serves_everything(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules", "vendor", "__pycache__")
    )
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=source, env={**os.environ, "PATH": ""}, check=True, capture_output=True)
    zipfile.ZipFile(next((source / "dist").iterdir())).extractall(tmp_path / "installed/app")
    port = free_port()
    with Process(
        [sys.executable, "-m", "bunya", "serve", "--port", str(port)], port, tmp_path / "installed"
    ) as server:
        page = httpx2.get(f"{server.url}/figures/em?lang=ar").text
        plotly = httpx2.get(server.url + re.search(r"/static/\w+/vendor/plotly.js", page)[0], timeout=60)
    assert "لوغاريتم الإمكان" in page
    assert len(plotly.content) > 3_000_000  # the full bundle
