import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright
from pytest import approx

import thetalab as twin
from support import ROOT, thetalab
from thetalab_harness.cli.outputs import PAGE
from thetalab_harness.coin.suite import CHECKS

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "lab.html"
    assert thetalab("book", "-o", path).returncode == 0
    return path


@pytest.fixture(scope="module")
def browser():
    names = (
        os.environ.get("CHROMIUM", "chromium"),
        "chromium-browser",
        "google-chrome",
    )
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("There is no Chromium on the PATH or in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser, book):
    page, complaints, requests = browser.new_page(), [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(book.as_uri())
    yield page
    page.close()
    assert complaints == []
    assert [url for url in requests if not url.startswith("data:")] == [book.as_uri()]


def slide(page, name, label):
    """By keyboard, from the left end until the label shows."""
    slider = page.locator(f"#{name}")
    slider.press("Home")
    for _ in range(20):
        if slider.get_attribute("aria-valuetext") == label:
            return
        slider.press("ArrowRight")
    pytest.fail(f"{name} has no {label}")


def slot(page, figure, name):
    return page.locator(f"#explore-{figure} [data-slot={name}]")


def test_the_page_is_whole(book):
    text = book.read_text()
    assert book.stat().st_size < 3_000_000
    assert all(f'<h3 id="{name}">' in text for name in CHECKS)
    assert text.count("<strong>Question.") == len(
        list((ROOT / "docs/derivations").glob("*.md"))
    )
    assert "0.2729213817184037" in text
    assert re.search(r"Seed 0\. Octave \d", text)
    assert not re.search(r"%!|<m[a-z]+[^>]*>\\", text)  # test blocks, unknown LaTeX
    assert str(ROOT) not in text
    assert PAGE.wrote(book)


@pytest.mark.parametrize("side", ["octave", "python"])
def test_a_failed_run_is_shown(copy, side):
    copy.edit(side, "theta_map", "in_blocks(", "<b> + in_blocks(")
    (copy.root / "harness").mkdir()
    shutil.copytree(ROOT / "docs", copy.root / "docs")
    assert thetalab("book", cwd=copy.root).returncode == 1
    text = (copy.root / "lab.html").read_text()
    assert "Verification failed" in text
    assert f"theta_map, in {side.title()}, fails" in text
    assert "<b> +" not in text


def test_posterior_sliders(page):
    model = {"N0": 14, "N1": 6, "s": 0.1}
    for name, value in (("N0", 3), ("N1", 10), ("s", 0.03)):
        before = slot(page, "posterior", "posterior").get_attribute("d")
        slide(page, f"posterior-{name}", str(value))
        model[name] = value
        assert slot(page, "posterior", "posterior").get_attribute("d") != before
        assert (
            slot(page, "posterior", "theta_lms").inner_text()
            == f"{twin.theta_lms(**model):.4f}"
        )
        drawn = slot(page, "posterior", "map").evaluate("line => line.getBBox().x")
        assert drawn / 1000 == approx(twin.theta_map(**model), abs=0.001)


def test_risk_sliders(page):
    for name, label, series, arguments in (
        ("N", "5", "chosen", (5, 0.1)),
        ("s", "0.01", "map", (5, 0.01)),
        ("truth", "near 1/2", "map", (5, 0.01, 0, 0.01, 0.5)),
    ):
        before = slot(page, "risk", series).get_attribute("d")
        slide(page, f"risk-{name}", label)
        assert slot(page, "risk", series).get_attribute("d") != before
        assert (
            slot(page, "risk", "mse_map").inner_text()
            == f"{twin.bayes_risk(*arguments).mse_map:.3g}"
        )


def test_ascent_sliders(page):
    for name, label, end in (
        ("gamma", "0.01", 0.272921),
        ("x0", "0.05", 1.890168),
        ("x0", "0.95", -1.16309),
    ):
        slide(page, f"ascent-{name}", label)
        assert f"{end:.6f}" in slot(page, "ascent", "story").inner_text()
        height = slot(page, "ascent", "iterates").evaluate(
            "p => p.getPointAtLength(p.getTotalLength()).y"
        )
        assert 2.5 - 4 * height / 620 == approx(end, abs=0.02)


def test_the_ascents_advice_can_be_followed(page):
    slide(page, "ascent-x0", "0.9")
    slide(page, "ascent-gamma", "0.05")
    assert "Take gamma = 0.006," in slot(page, "ascent", "story").inner_text()
    slide(page, "ascent-gamma", "0.006")
    assert slot(page, "ascent", "outcome").inner_text() == "converged"


def test_on_a_phone_without_javascript(browser, book):
    page = browser.new_page(
        java_script_enabled=False, viewport={"width": 360, "height": 700}
    )
    page.goto(book.as_uri())
    assert slot(page, "posterior", "theta_map").inner_text() == "0.2729"
    assert slot(page, "ascent", "converged").bounding_box()["width"] > 200
    assert page.evaluate("document.documentElement.scrollWidth") == 360
