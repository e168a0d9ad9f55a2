import pytest

from browsers import PROGRAMS, Browser
from support import as_a_process


@pytest.fixture(scope="session")
def book(made_once):
    def build(folder):
        assert as_a_process("book", "-o", folder / "lab.html").returncode == 0

    return made_once("book", build) / "lab.html"


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request, book, tmp_path_factory):
    """With the page open. Firefox has the dark theme."""
    browser = Browser(
        request.param, tmp_path_factory.mktemp("saved"), dark=request.param == "firefox"
    )
    browser.open(book)
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(browser):
    browser.reset()
    yield browser
    assert browser.run("return faults") == []
