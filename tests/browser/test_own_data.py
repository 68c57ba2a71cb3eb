"""Editing points, and bringing a table."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.support import centre, downloaded, drag, link, points, readout, settle, swipe, tool
from tests.test_reading import workbook
from tools.server import bunya

HOSTILE = ["<b>x</b>", "=1+1", '"); print(1']


def bring(page, name, content):
    tool(page, "table").click()
    page.get_by_role("dialog").wait_for()
    page.locator('#table-dialog [type="file"]').set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    return page.locator("#table-dialog")


def test_points_move_by_mouse_and_keyboard_with_undo(visit, site):
    page = visit(f"{site}/figures/linkage")
    tool(page, "edit").click()
    settle(page)
    drag(page, page.locator(".subplot.xy .point").nth(4), 0, -120, release=False)
    expect(readout(page, "sizes")).not_to_have_text("7 + 3")  # while the button is still down
    page.mouse.up()
    moved = points(page)
    assert (moved[4][0], moved[4][1] > 2.5, moved[3]) == (pytest.approx(3, abs=0.03), True, [2, 1])

    x, y = centre(page.locator(".subplot.xy .point").nth(5))
    page.mouse.click(x, y + 70)
    assert len(points(page)) == 11
    roving = page.locator(".roving")
    roving.press("Delete")
    assert points(page) == moved
    roving.press("Space")
    roving.press("ArrowRight")
    assert points(page)[0][0] > moved[0][0]
    for _ in range(4):
        tool(page, "undo").click()
    assert points(page) is None
    page.keyboard.press("Control+Shift+Z")
    assert points(page) == moved


def test_points_move_by_touch(visit, site):
    page = visit(
        f"{site}/figures/em", viewport={"width": 360, "height": 1200}, has_touch=True, is_mobile=True
    )
    tool(page, "edit").tap()
    settle(page)
    x, y = centre(page.locator(".subplot.xy .point").last)
    swipe(page, x, y, 25, 5)
    assert points(page)[-1][0] > 10


def test_an_arabic_spreadsheet_is_clustered_shared_and_reopened(visit, site):
    rows = [
        ["أحمد", 1, 1],
        ["ليلى", 1.5, 1],
        ["عمر", 9, 8],
        ["هدى", None, 3],
        ["زيد", 9, 9],
        ["مريم", 8.5, 9],
    ]
    page = visit(f"{site}/figures/linkage?lang=ar")
    dialog = bring(page, "class.xlsx", workbook([["نتائج الصف"], ["الاسم", "الطول", "الوزن"], *rows]))
    expect(dialog).to_contain_text("لا قيمة في «الطول»")
    dialog.locator("[data-use]").click()
    expect(readout(page, "sizes")).to_have_text("2 + 3")
    tool(page, "share").click()
    expect(page.locator("#share-link")).to_have_value(re.compile("points="))
    reopened = visit(page.locator("#share-link").input_value())
    expect(readout(reopened, "sizes")).to_have_text("2 + 3")
    for name in ("الطول", "الوزن", "مريم"):
        expect(reopened.locator(".chart")).to_contain_text(name)

    page.keyboard.press("Escape")
    page.locator(".brand").click()
    page.locator('.gallery [href^="figures/em?"]').click()
    expect(page.locator(".chart")).to_contain_text("الطول")
    tool(page, "example").click()
    expect(readout(page, "log_likelihood")).to_have_text("−56.616239")


def test_a_paste_that_reads_two_ways_is_asked_about_and_columns_can_be_chosen(visit, site):
    page = visit(f"{site}/figures/linkage", allow=["422"])
    tool(page, "table").click()
    page.locator("#table-text").fill("a\tb\tc\n1,234\t1\t5\n2,000\t2\t6\n9,000\t4\t7")
    expect(page.locator("#table-dialog .problem")).to_contain_text(
        "Row 2, column “a”: “1,234” could be 1234 or 1.234"
    )
    page.get_by_role("button", name="The decimal mark is a comma").click()
    page.get_by_role("checkbox", name="b", exact=True).uncheck()
    expect(page.locator(".left-out")).to_contain_text("“b”: it was not chosen")
    page.locator("[data-use]").click()
    link(page, r"points=1.234,5;2,6;9,7&columns=a,c$")


def test_a_file_dropped_on_a_figure_is_previewed(visit, site):
    page = visit(f"{site}/figures/linkage")
    dragged = page.evaluate_handle("""() => { const transfer = new DataTransfer();
        transfer.items.add(new File(['x,y\\n0,0\\n1,0\\n9,9'], 'three.csv')); return transfer; }""")
    page.locator(".plot").dispatch_event("drop", {"dataTransfer": dragged})
    page.locator("[data-use]").click()
    expect(readout(page, "sizes")).to_have_text("2 + 1")


@pytest.mark.parametrize("top", [9.9e6, 4.9e6, 0.0099])
def test_an_axis_always_has_a_scale(visit, site, top):
    rows = ";".join(f"{top * x:g},{y}" for x, y in [(0.2, 1), (0.5, 3), (0.85, 2)]).replace("+", "")
    page = visit(f"{site}/embed/least-squares?points={rows}", viewport={"width": 360, "height": 740})
    assert page.locator(".subplot.xy .xtick").count() >= 2


def test_names_stay_text(visit, site):
    page = visit(f"{site}/figures/linkage")
    dialog = bring(
        page, "odd.xlsx", workbook([[f" {name}" for name in HOSTILE], [1, 2, 3], [2, 1, 5], [7, 7, 7]])
    )
    expect(dialog.locator("thead")).to_have_text("".join(HOSTILE))
    dialog.locator("[data-use]").click()
    expect(page.locator(".annotation-text", has_text="<b>x</b>")).to_have_count(1)
    expect(page.locator('[name="across"] option')).to_have_text(HOSTILE)
    tool(page, "download").click()
    assert (
        downloaded(page, page.locator('[data-file="data.csv"]'))
        .decode("utf-8-sig")
        .startswith("<b>x</b>,'=1+1,")
    )
    exec(downloaded(page, page.locator('[data-file="program.py"]')), scope := {})
    assert scope["columns"] == HOSTILE


def test_long_data_survives_a_reload_and_a_saved_file_and_reaches_no_log(visit, tmp_path):
    rows = np.random.default_rng(2).normal(size=(600, 2)) + np.repeat([[0, 0], [30, 30]], [400, 200], axis=0)
    table = "secret,y\n" + "\n".join(f"{x:.4f},{y:.4f}" for x, y in rows)
    with (tmp_path / "log").open("wb") as log, bunya(output=log) as server:
        page = visit(f"{server.url}/figures/linkage")
        bring(page, "long.csv", table.encode()).locator("[data-use]").click()
        expect(readout(page, "sizes")).to_have_text("400 + 200")
        page.get_by_role("radio", name="Ward").click()
        page.reload()
        expect(readout(page, "sizes")).to_have_text("400 + 200")
        expect(page.get_by_role("radio", name="Ward")).to_be_checked()
        assert "points" not in page.url
        tool(page, "share").click()
        expect(page.get_by_role("dialog")).to_contain_text("too long for a link")
        saved = downloaded(page, page.get_by_role("button", name="Save the figure"))

        other = visit(f"{server.url}/figures/em?points=1;2;5&columns=secret")
        bring(other, "figure.json", saved)
        expect(readout(other, "sizes")).to_have_text("400 + 200")
        expect(other.get_by_role("radio", name="Ward")).to_be_checked()
    assert b"secret" not in (tmp_path / "log").read_bytes()
