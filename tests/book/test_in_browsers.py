"""The page in use, in Chromium and in Firefox."""

import time

import numpy as np
import pytest
from pytest import approx
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

import thetalab as twin
from browsers import DESKTOP, PHONE
from support import ROOT
from thetalab_harness.explore.outcomes import Ascent, Outcome, Posterior


def ascent_of(page):
    """The twin's run for what the fields hold."""
    v = page.run(
        "return Object.fromEntries(all('#explore-ascent [inputmode]').map((f) => [f.name, f.value]))"
    )
    model = Posterior(int(v["N0"]), int(v["N1"]), float(v["s"]), 0)
    return Ascent.run(model, float(v["x0"]), float(v["gamma"]), int(v["n"]))


def models(count, most):
    rng = np.random.default_rng(14)
    for _ in range(count):
        N0, N1 = (int(10 ** rng.uniform(-0.3, rng.choice([1.5, most]))) for _ in "01")
        s = rng.choice(
            [10 ** rng.uniform(-3, 1), 10 ** rng.uniform(-6, 6), np.inf],
            p=[0.6, 0.3, 0.1],
        )
        yield Posterior(
            N0, N1, float(s), float(rng.choice([0, 1, round(rng.random(), 2)]))
        )


def in_scripts(page, cases, expression):
    """Numbers travel as text, since JSON has no Infinity."""
    found = page.run(
        f"""const [coin, {{bayesRisk}}, {{Hill}}, advice] = await Promise.all(['coin', 'risk', 'outcomes', 'advice'].map((m) => window.eval(`import('${{m}}')`)));
        return arguments[0].map((texts) => {{
            const [N0, N1, s, mu, ...more] = texts.map(Number), model = {{N0, N1, s, mu}};
            return {expression}.map(String)
        }})""",
        [[str(x).replace("inf", "Infinity") for x in case] for case in cases],
    )
    assert len(found) == len(cases)
    return zip(cases, found, strict=True)


def test_the_scripts_estimates_are_the_twins(page):
    cases = [
        *models(300, 6),
        *(Posterior(k, 20 - k, 0.1, 0) for k in range(21)),
        Posterior(0, 0, np.inf, 0),
    ]
    names = "[coin.thetaMl, coin.thetaMap, coin.thetaLms, coin.maxStableStep].map((f) => f(model))"
    for model, found in in_scripts(page, cases, names):
        right = [
            twin.theta_ml(*model[:2]),
            twin.theta_map(*model),
            twin.theta_lms(*model),
            twin.max_stable_step(*model),
        ]
        assert list(map(float, found)) == approx(
            right, rel=1e-7, abs=1e-18, nan_ok=True
        ), model


def test_the_scripts_risk_is_the_twins(page):
    truths = [None, (0.01, 0.5), (np.inf, 0)]
    cases = [
        (min(N + 1, 1000), 0, s, mu, *(truths[k % 3] or (s, mu)))
        for k, (N, _, s, mu) in enumerate(models(60, 3.2))
    ]
    risk = "Object.values(bayesRisk(N0, model, {s: more[0], mu: more[1]}))"
    for (N, _, *priors), found in in_scripts(page, cases, risk):
        assert list(map(float, found)) == approx(
            twin.bayes_risk(N, *priors), rel=1e-6, abs=1e-12
        ), (N, priors)


def test_the_scripts_outcomes_are_the_commands_and_their_advice_works(page):
    rng = np.random.default_rng(4)
    cases = [
        (
            *m,
            rng.integers(101) / 100,
            float(
                f"{10 ** rng.uniform(-2.5, 1.5) * (np.nan_to_num(m.step_limit) or 0.01):.2g}"
            ),
            rng.choice([0, 1, 5, 20, 200]),
        )
        for m in models(250, 3)
    ]
    script = """[0].flatMap(() => {
        const [hill, run] = [new Hill(model), {x0: more[0], gamma: more[1], n: more[2]}];
        return [hill.outcome(run), ...Object.values({...run, ...advice.remedy(hill, run)})] })"""
    seen = set()
    for case, (outcome, *advised) in in_scripts(page, cases, script):
        model = Posterior(*case[:4])
        assert outcome == Ascent.run(model, *case[4:]).outcome.name.lower(), case
        seen.add(outcome)
        if model.step_limit > 0:
            x0, gamma, n = map(float, advised)
            assert model.reached(
                twin.mygradientascent(
                    None, lambda x, m=model: slope(x, *m), x0, gamma, n
                )
            ), case
    assert len(seen) == len(Outcome)


def slope(x, N0, N1, s, mu):
    return (N1 and N1 / x) - (N0 and N0 / (1 - x)) - (x - mu) / s


def test_any_counts_can_be_typed(page):
    curve = (
        "return all('#explore-posterior [data-chart] .posterior')[0].getAttribute('d')"
    )
    before = page.run(curve)
    page.enter("posterior", N0=13, N1=7, s=0.037, mu=0.5)
    model = (13, 7, 0.037, 0.5)
    assert page.readouts("posterior") == {
        "theta_ml": "0.3500",
        "theta_map": f"{twin.theta_map(*model):.4f}",
        "theta_lms": f"{twin.theta_lms(*model):.4f}",
    }
    assert page.run(curve) != before
    points = np.array(
        [point.split(",") for point in page.run(curve)[1:].split()], float
    )
    assert points[points[:, 1] == points[:, 1].min(), 0].mean() / points[
        -1, 0
    ] == approx(twin.theta_map(*model), abs=0.005)
    page.enter("posterior", N0=2.5)
    assert (
        page.find("#explore-posterior .complaint").text
        == "N0 must be a whole number from 0 to 1000000."
    )


@pytest.mark.parametrize(
    ("typed", "s"),
    [
        ("0,5", 0.5),
        ("1/10", 0.1),
        ("inf", np.inf),
        ("2e-3", 0.002),
        ("1,000", None),
        ("abc", None),
        ("0", None),
    ],
)
def test_a_number_is_read_as_it_is_meant_or_refused(page, typed, s):
    page.enter("posterior", s=typed)
    complaint = page.find("#explore-posterior .complaint").text
    assert complaint == (
        "" if s else "s must be a number from 1e-06 to 1000000, or Inf."
    )
    assert (
        not s
        or page.readouts("posterior")["theta_map"] == f"{twin.theta_map(14, 6, s):.4f}"
    )


def test_an_example_only_borrows_other_counts(page):
    page.enter("ascent", N0=1000, N1=3000)
    page.click("[value=oscillating]")
    assert page.readouts("ascent")["story"].startswith(
        "We found no such run for 1000 and 3000."
    )
    page.click("[value=converged]")
    assert ascent_of(page).model[:2] == (1000, 3000)
    page.find("#ascent-N0").send_keys(Keys.ARROW_DOWN)
    assert ascent_of(page).model[:2] == (500, 3000)


def test_the_keyboard_moves_a_slider_and_its_field(page):
    page.find("#explore-posterior [type=range]").send_keys(Keys.ARROW_LEFT)
    page.find("#explore-posterior [aria-label^='s,']").send_keys(Keys.END)
    assert page.find("#posterior-N0").get_property("value") == "13"
    assert page.readouts("posterior")["theta_map"] == f"{6 / 19:.4f}"


def test_the_risk_shows_the_gain(page):
    assert page.readouts("risk")["gain"] == "8.2%"
    above = "return box(all('#explore-risk [data-chart] .ml')[0]).y - box(all('#explore-risk .here')[0]).bottom"
    assert page.run(above) > 20
    page.enter("risk", N=5, s=0.01)
    page.find("#risk-truth").send_keys("near")
    risk = twin.bayes_risk(5, 0.01, 0, 0.01, 0.5)
    assert float(page.readouts("risk")["mse_map"]) == float(f"{risk.mse_map:.3g}")
    assert (
        page.readouts("risk")["gain"]
        == f"\N{MINUS SIGN}{risk.mse_map / risk.mse_ml - 1:.1%}"
    )
    assert page.run(above) < -20


def test_one_click_gives_each_outcome_and_one_more_mends_it(page):
    page.resize(PHONE)
    for outcome in Outcome:
        page.click(f"[value={outcome.name.lower()}]")
        assert ascent_of(page).outcome == outcome
        assert page.find("#explore-ascent [aria-pressed=true]").text == outcome.label
        assert (
            page.run(
                "return box(all('.ascent-stage')[0]).height + box(all('nav')[0]).height"
            )
            <= PHONE[1]
        )
        if outcome != Outcome.CONVERGED:
            page.click("[name=advice]")
            assert ascent_of(page).outcome == Outcome.CONVERGED


def test_each_outcome_has_an_example_in_any_course(page):
    for outcome in Outcome:
        script = f"Object.values(advice.example('{outcome.name.lower()}', model))"
        for _, found in in_scripts(page, list(models(12, 3)), script):
            *model, x0, gamma, n = map(float, found)
            assert Ascent.run(Posterior(*model), x0, gamma, int(n)).outcome == outcome


@pytest.mark.parametrize(("x0", "gamma"), [(0.3, 0.1), (0.05, 0.01), (0.95, 0.01)])
def test_the_text_the_map_and_the_chart_agree(page, x0, gamma):
    page.enter("ascent", x0=x0, gamma=gamma)
    run = ascent_of(page)
    assert page.readouts("ascent")["story"].startswith(
        run.story.partition(", which")[0].rstrip(".")
    )
    under_the_ring = """const ring = all('[data-chart=plane] .here')[0], at = new DOMPoint(ring.cx.baseVal.value, ring.cy.baseVal.value);
        return [ring, ...all('.cells').filter((cells) => cells.isPointInFill(at))].map((e) => e.classList[1])"""
    assert page.run(under_the_ring) == [run.outcome.name.lower()] * 2
    assert (
        len(page.find(".iterates").get_attribute("d").split())
        == (~np.isnan(run.iterates)).sum()
    )


def test_a_phone_holds_each_figure_and_breaks_no_number(page):
    page.resize(PHONE)
    page.run("for (const details of all('main details')) details.open = true")
    assert page.run("return document.documentElement.scrollWidth") <= PHONE[0]
    assert (
        max(
            page.run(
                "return all('.stage').map((e) => box(e).height + box(all('nav')[0]).height)"
            )
        )
        <= PHONE[1]
    )
    assert min(page.run("return all('[type=range]').map((e) => box(e).width)")) >= 180
    broken = """const walker = document.createTreeWalker(all('main')[0], NodeFilter.SHOW_TEXT), range = new Range(), found = [];
        while (walker.nextNode()) for (const match of walker.currentNode.data.matchAll(/\\d[\\d.]*(e-)?\\d+/g)) {
            range.setStart(walker.currentNode, match.index); range.setEnd(walker.currentNode, match.index + match[0].length);
            if (new Set([...range.getClientRects()].filter((r) => r.width).map((r) => r.top)).size > 1) found.push(match[0]);
        } return found"""
    assert page.run(broken) == []


@pytest.mark.parametrize(("size", "apart"), [(DESKTOP, 0), (PHONE, 4)])
def test_matching_statements_are_together(page, size, apart):
    page.resize(size)
    between = """const cells = all('[data-name=lab] > .side > .code').filter((e) => e.textContent);
        return ['N1 = ', 'theta_ML = ', 'theta_MAP = ', 'for ', 'gamma_safe = '].map((start) => {
            const [top, bottom] = cells.filter((e) => e.textContent.startsWith(start)).map((e) => box(e).top);
            return cells.filter((e) => box(e).top >= top && box(e).top < bottom).length })"""
    assert all(bool(apart) <= statements <= apart for statements in page.run(between))


def test_a_selection_keeps_to_one_language(page):
    cells = "all('[data-name=theta_ml] .python > .code').filter((e) => e.textContent)"
    first, last = page.run(
        f"const cells = {cells}; cells[2].scrollIntoView({{block: 'center'}}); return [cells[0], cells.at(-1)]"
    )
    ActionChains(page.driver, duration=0).click_and_hold(first).move_to_element(
        last
    ).release().perform()
    selected = page.run("return String(getSelection())")
    assert "N0, N1 = check_counts(" in selected
    assert "narginchk" not in selected

    first, note = page.run(
        "const note = all('.notes')[2]; note.scrollIntoView({block: 'center'}); return [all('.octave > .code').find((e) => e.textContent.startsWith('seed')), note]"
    )
    ActionChains(page.driver, duration=0).click_and_hold(first).move_by_offset(
        0, 20
    ).move_to_element_with_offset(note, -200, 0).release().perform()
    selected = page.run("return String(getSelection())")
    assert "N = 20;" in selected
    assert len(selected) < 1000


def test_copy_and_download(page):
    page.click("[data-name=mygradientascent] .octave button")
    page.run("document.body.append(document.createElement('textarea'))")
    page.find("textarea").send_keys(Keys.CONTROL, "v")
    pasted = page.run(
        "const [area] = all('textarea'); area.remove(); return area.value"
    )
    assert (ROOT / "octave/mygradientascent.m").read_text().startswith(pasted + "\n%!")

    page.click("header [download='lab.py']")
    saved, right = (
        page.downloads / "lab.py",
        (ROOT / "python/thetalab/lab.py").read_bytes(),
    )
    for _ in range(200):
        if saved.exists() and saved.stat().st_size:
            break
        time.sleep(0.1)
    assert saved.read_bytes() == right


def test_the_contents_stay_within_reach(page):
    page.run("all('#theta_lms')[0].scrollIntoView()")
    page.settle()
    assert "least mean squares" in page.find("nav summary").text.lower()
    page.find("nav summary").send_keys(Keys.ENTER)
    assert (
        page.find("nav [aria-current]").get_attribute("hash") == "#6-least-mean-squares"
    )
    page.find("nav [href='#mistakes']").send_keys(Keys.ENTER)
    page.settle()
    assert page.find("nav").text == "Contents Mistakes in porting"
    assert page.run("return box(all('nav')[0]).top") == 0


def test_the_theme_follows_the_system(page):
    paper, dark = page.run(
        "return [getComputedStyle(document.body).backgroundColor, matchMedia('(prefers-color-scheme: dark)').matches]"
    )
    assert dark == (page.driver.name == "firefox")
    assert paper == ("rgb(23, 24, 28)" if dark else "rgb(255, 254, 251)")


def test_on_paper_code_is_8_pt_and_keeps_its_indentation(page):
    sizes, wrapped, overflow = page.run("""
        const rules = [...document.styleSheets[0].cssRules].filter((rule) => rule.media?.mediaText === 'print');
        for (const rule of rules) rule.media.mediaText = 'all';
        document.body.style.width = '186mm';
        const sizes = all('.line, code, pre, .number').map((e) => parseFloat(getComputedStyle(e).fontSize) * 0.75);
        const range = new Range(), wrapped = all('[data-name=lab] .line').filter((e) => box(e).height > 20).map((line) => {
            range.selectNodeContents(line);
            const rects = [...range.getClientRects()], next = rects.find((r) => r.top > rects[0].bottom - 2);
            return (next.left - box(line).left) / 6 - line.textContent.search(/\\S/) });
        const overflow = document.body.scrollWidth - document.body.clientWidth;
        for (const rule of rules) rule.media.mediaText = 'print';
        document.body.style.width = '';
        return [sizes, wrapped, overflow]""")
    assert min(sizes) == approx(8, abs=0.01)
    assert overflow == 0  # or the browser would shrink it all
    assert min(wrapped) > 1  # characters


def test_without_scripts_the_figures_are_pictures(page, book, tmp_path):
    (tmp_path / "still.html").write_text(
        book.read_text().replace('type="module"', 'type="text"')
    )
    page.open(tmp_path / "still.html", PHONE)
    shown = page.run(
        "return all('.still, .stage, .take button').filter((e) => box(e).width).map((e) => e.naturalWidth)"
    )
    page.open(book)
    assert len(shown) == 3
    assert min(shown) > 1000
