"""The page for marking, served by the real command and used in real browsers."""

import json
import signal
import subprocess
import urllib.error
import urllib.request
from contextlib import contextmanager

import psutil
import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from browsers import PHONE, PROGRAMS, Browser
from support import THETALAB, environment, skip_without_confinement, thetalab
from terms import COURSE, RIGHT, WRONG, Term, moodle

ALERT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
AREA = "r = 2\narea = 3 * r * r\n"
WITH_A_SCRIPT = COURSE | {
    "course/course.toml": COURSE["course/course.toml"]
    + '[[exercise]]\nname = "area"\nsolution = "area.py"\n'
    + '[[exercise.part]]\nname = "disc"\ngiven = ["r 1..3"]\nresult = ["area"]\npoints = 2\n',
    "course/area.py": AREA,
}
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, r])\n"
CLASS = {moodle("Al", 1): WRONG, moodle("Bo", 2): RIGHT, moodle("Cy", 3): WRONG}


def notebook(*cells):
    html = {"output_type": "display_data", "metadata": {}, "data": {"text/html": ALERT}}
    code = [{"cell_type": "code", "metadata": {}, "source": each, "outputs": [html], "execution_count": 1} for each in cells]  # fmt: skip
    text = {"cell_type": "markdown", "metadata": {}, "source": ALERT}
    return json.dumps(
        {"cells": [text, *code], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    )


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request, tmp_path_factory):
    browser = Browser(request.param, tmp_path_factory.mktemp("saved"))
    yield browser
    browser.driver.quit()


@contextmanager
def served(term, *more):
    """The process, with the `address` that it printed."""
    words = [
        "review",
        "grades.csv",
        "export.zip",
        *more,
        "--course",
        "course/course.toml",
        "--no-browser",
    ]
    with subprocess.Popen([*THETALAB, *words], cwd=term.folder, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:  # fmt: skip
        try:
            process.address = process.stdout.readline().split()[1]
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate()[1]
    assert (process.returncode, errors) == (0, "")


def until(browser, condition):
    wait = WebDriverWait(browser.driver, 120, 0.05, [WebDriverException])
    return wait.until(lambda _: condition())


def texts(browser, selector):
    return [
        each.get_attribute("textContent").strip()
        for each in browser.driver.find_elements("css selector", selector)
    ]


def arrive(browser, title):
    until(
        browser,
        lambda: (
            browser.driver.title.startswith(title)
            and browser.run("return document.readyState == 'complete'")
        ),
    )


def visit(browser, address, name):
    browser.driver.get(address)
    browser.driver.get(
        browser.driver.find_element("partial link text", name).get_attribute("href")
    )


def type_into(browser, row, column, text, answer):
    field = f"#row-{row} [name={column}]"
    browser.find(field).send_keys(Keys.CONTROL, "a")
    browser.find(field).send_keys(text)
    status = f"#row-{row} .field:has([name={column}]) .status"
    until(browser, lambda: answer in browser.find(status).text)
    return status


def press(browser, modifier, key, title):
    ActionChains(browser.driver).key_down(modifier).send_keys(key).key_up(
        modifier
    ).perform()
    arrive(browser, title)


def fetched(address, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(address, headers=headers))
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers["Content-Type"], response.read()


def test_marking_a_class(browser, tmp_path):
    term = Term(tmp_path)
    term.grade(CLASS)
    with served(term) as server:
        browser.driver.get(server.address)
        assert "3 of 3 students still need a mark" in browser.find("#waiting").text
        assert "33%" in texts(browser, "#parts tbody tr")[0]
        browser.click("#mistakes a")
        arrive(browser, "Mistake")
        assert texts(browser, "#students a") == ["Al (1)", "Cy (3)"]
        browser.click("#students a")
        arrive(browser, "Al")
        assert texts(browser, ".failing") == ["return 3 * a"]
        browser.click(".solution summary")
        assert "return 2 * a" in browser.find(".solution").text

        type_into(browser, 1, "comment", "=Nice,\n\u201cbut\u201d short.", "Saved.")
        browser.find("#row-1 [name=final]").send_keys("2,5")
        press(browser, Keys.ALT, Keys.DOWN, "Cy")  # before the pause has passed
        browser.click("#row-1 option:last-child")
        status = type_into(browser, 1, "final", "3", "Saved.")
        browser.find("#row-1 [name=final]").send_keys("0")
        until(
            browser, lambda: "30 is more than the 4 points" in browser.find(status).text
        )
        assert term.column("final", "proof") == {"Al": "2.5", "Bo": "", "Cy": ""}
        browser.click(f"{status} button")
        until(browser, lambda: browser.find("#total").text == "30")

        press(browser, Keys.CONTROL, Keys.ENTER, "Bo")
        until(
            browser,
            lambda: browser.run("return document.activeElement.closest('#row-1')"),
        )
        type_into(browser, 1, "final", "four", "A mark is a number")
        type_into(browser, 1, "final", "4", "Saved.")
        press(browser, Keys.CONTROL, Keys.ENTER, "All students")
        assert "Every student has a mark" in browser.find("#waiting").text
        browser.click(".bars a[href]")
        arrive(browser, "A total of")
        assert texts(browser, "#students a") == ["Al (1)"]
    assert term.column("final", "proof") == {"Al": "2.5", "Bo": "4", "Cy": "30"}
    comment = "'=Nice,\n\u201cbut\u201d short."
    assert term.column("comment", "proof") == {"Al": comment, "Bo": "", "Cy": comment}


def test_nothing_is_overwritten_or_lost_silently(browser, tmp_path):
    term = Term(tmp_path)
    term.grade(CLASS)
    with served(term) as server:
        visit(browser, server.address, "Al")
        term.enter("proof", Al="1", Bo="2")
        status = type_into(
            browser, 1, "final", "3", "changed elsewhere, to \u201c1\u201d"
        )
        assert term.column("final", "proof")["Al"] == "1"
        open_in_a_spreadsheet = term.rows
        browser.click(f"{status} button:last-child")
        until(browser, lambda: "Saved." in browser.find(status).text)
        assert term.column("final", "proof") == {"Al": "3", "Bo": "2", "Cy": ""}

        term.save(open_in_a_spreadsheet)
        browser.driver.refresh()
        assert (
            "It was \u201c3\u201d, and is now \u201c1\u201d"
            in browser.find(".overwritten").text
        )

        term.path.rename(tmp_path / "away.csv")
        status = type_into(browser, 0, "final", "5", "Not saved.")
        (tmp_path / "away.csv").rename(term.path)
        browser.click(f"{status} button")
        until(browser, lambda: term.column("final")["Al"] == "5")

        term.grade({moodle("Al", 1): RIGHT}, "late.zip")
        type_into(browser, 0, "final", "4", "Other work of theirs has been graded")
    type_into(browser, 0, "final", "3", "The command has stopped")
    type_into(browser, 0, "final", "5", "Saved.")

    with served(term, "late.zip") as server:
        visit(browser, server.address, "Al")
        assert "return 2 * a" in texts(browser, ".work > .file")[0]
        browser.click(".outdated input")
        until(browser, lambda: term.column("outdated_final")["Al"] == "")
    assert term.column("final")["Al"] == "5"


def test_output_and_files_are_shown_and_never_run(browser, tmp_path):
    skip_without_confinement()
    term = Term(tmp_path, WITH_A_SCRIPT)
    files = {
        "area.py": f"{AREA}print({ALERT!r})\n{PLOT}plt.savefig('a.png')\nplt.show()\n1 / 0\n",
        "page.html": ALERT,
        "drawing.svg": f"<svg xmlns='http://www.w3.org/2000/svg'>{ALERT}</svg>",
        "not a picture.png": ALERT,
        "answers.pdf": "%PDF-1.4\n",
    }
    term.grade(
        {
            moodle("Al <img src=x onerror=ran=1>", 1, name): text
            for name, text in files.items()
        }
        | {
            moodle("Bo", 2, "area.ipynb"): notebook(
                AREA.replace("3 *", "4 *"), PLOT, "plt.plot([r, 1]);"
            )
        }
        | {moodle("Cy", 3, "area.m"): "r = 2;\narea = 3 * r^2\nplot(r);\n"}
    )
    with served(term) as server:
        for name, printed, figures, failing in [
            ("Bo", [], 2, ["area = 4 * r * r"]),
            ("Cy", ["area = 12"], 0, []),
            ("Al", [ALERT], 1, ["1 / 0"]),
        ]:
            visit(browser, server.address, name)
            until(browser, lambda: "It is running" not in browser.find(".run").text)
            assert (texts(browser, ".printed"), texts(browser, ".failing")) == (
                printed,
                failing,
            )
            until(
                browser,
                lambda: browser.run(
                    "return all('.run img').every((e) => e.naturalWidth)"
                ),
            )
            assert browser.run("return [all('img').length, window.ran ?? 0]") == [
                figures,
                0,
            ]
        assert "ZeroDivisionError" in browser.find(".run .failed").text
        assert texts(browser, ".attachment .text").count(ALERT) == 2
        links = browser.run("return all('.attachment a').map((e) => e.href)")
        assert [fetched(link)[1] for link in links] == [
            "application/pdf",
            *["application/octet-stream"] * 3,
        ]
        # The address of a file, which a PDF can read, opens nothing else.
        assert (
            fetched(server.address.split("?")[0] + "?" + links[0].split("?")[1])[0]
            == 403
        )
        browser.resize(PHONE)
        assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
        browser.resize((1400, 900))


def test_a_class_of_300(browser, tmp_path):
    term = Term(tmp_path)
    term.grade({moodle(f"S{k:03}", k, "double.rar"): "x" for k in range(300)})
    term.enter("double", all="6")
    term.enter("proof", all="4", S007="", S299="")
    with served(term) as server:
        browser.driver.get(server.address)
        assert browser.run("return all('#students a').length") == 300
        browser.click("#undecided")
        arrive(browser, "S007")
        browser.find("#row-1 [name=final]").send_keys("1")
        press(browser, Keys.CONTROL, Keys.ENTER, "S299")
        type_into(browser, 1, "final", "2", "Saved.")
    marks = term.column("final", "proof")
    assert (len(marks), [mark for mark in marks.values() if mark != "4"]) == (
        300,
        ["1", "2"],
    )


def test_only_the_printed_address_opens_it(tmp_path):
    term = Term(tmp_path)
    term.grade(CLASS)
    with served(term) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == [
            "127.0.0.1"
        ]
        bare = server.address.split("?")[0]
        assert fetched(server.address)[0] == 200
        for address in (
            bare,
            f"{bare}?token=%C3%A9",
            f"{bare}student.js",
            f"{bare}student/0/save",
        ):
            assert fetched(address)[0] == 403
        assert fetched(server.address, Host="elsewhere.invalid")[0] == 403
        port = bare.split(":")[-1].strip("/")
        again = thetalab(
            "review",
            "grades.csv",
            "export.zip",
            "--course",
            "course/course.toml",
            "--port",
            port,
            cwd=tmp_path,
        )
        assert f"Port {port} cannot be used" in again.stderr


def test_files_that_do_not_go_together_are_refused(tmp_path):
    term = Term(tmp_path)
    term.grade(CLASS)
    assert (
        "Give the --course"
        in thetalab("review", "grades.csv", "export.zip", cwd=tmp_path).stderr
    )
    other = Term(tmp_path / "other")
    other.grade({moodle("Di", 1): RIGHT})
    done = thetalab(
        "review",
        "grades.csv",
        "other/export.zip",
        "--course",
        "course/course.toml",
        cwd=tmp_path,
    )
    assert "No student of the export has a row" in done.stderr
