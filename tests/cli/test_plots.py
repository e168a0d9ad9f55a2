"""Each plot is of its kind, has ink on it, and shows the numbers that it should."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.text import Text
from pytest import approx

import thetalab as twin
from support import thetalab
from thetalab_harness.explore.figures import ESTIMATORS, OUTCOME_COLOURS
from thetalab_harness.explore.outcomes import Outcome

STARTS = {".png": b"\x89PNG", ".PDF": b"%PDF", ".svg": b"<?xml"}


@pytest.fixture
def plot(tmp_path, monkeypatch):
    """The figure that a command saved."""
    saved, save = [], Figure.savefig
    monkeypatch.setattr(
        Figure, "savefig", lambda *a, **k: (saved.append(a[0]), save(*a, **k))
    )

    def drawn(words, ending=".png"):
        path = tmp_path / f"plot{ending}"
        done = thetalab(*words.split(), "--plot", path)
        assert (done.returncode, done.stderr) == (0, f"Drew {path}\n")
        assert path.read_bytes().startswith(STARTS[ending])
        if ending == ".png":
            colour = to_rgb(ESTIMATORS["MAP"]["color"])
            assert (abs(imread(path)[..., :3] - colour).max(-1) < 0.01).sum() > 50
        return saved[-1]

    return drawn


def lines(axes):
    return {line.get_label(): line.get_xydata() for line in axes.lines}


@pytest.mark.parametrize(
    ("words", "ending", "text"),
    [
        ("ascent --gamma 1e308", ".png", "This run: left, diverged"),
        (
            "ascent --N0 0 --N1 0 --x0 -1 --gamma 0 --n 0",
            ".svg",
            "Every run, after 0 steps",
        ),
        ("ascent --N1 0 --s inf --x0 1", ".png", "no step is stable"),
        ("ascent --n 1", ".svg", "after 1 step\n"),
        ("ascent --n 1 --N1 0", ".svg", "after 1 step:"),
        ("risk --s inf --trials 1", ".png", "s = inf"),
        ("estimate gamma_exponential 0 --shape 0.5", ".png", "MAP = 0.5"),
        ("estimate uniform_uniform 1", ".png", "LMS = 1\n"),
        ("estimate beta_binomial 3e8 1e9", ".png", "ML = 0.3\n"),
        ("estimate bernoulli 0 1", ".svg", "1 zero and 1 one,"),
        ("estimate bernoulli 1 1", ".svg", "0 zeros and 2 ones,"),
    ],
)
def test_corner_cases(plot, words, ending, text):
    assert text in "".join(
        f"{each.get_text()}\n" for each in plot(words, ending).findobj(Text)
    )


def test_the_posterior_peaks_at_the_map(plot):
    drawn = lines(plot("estimate bernoulli --N0 14 --N1 6").axes[0])
    peaks = {
        name: drawn[name][drawn[name][:, 1].argmax(), 0]
        for name in ("prior", "likelihood", "posterior")
    }
    assert peaks == approx(
        {"prior": 0, "likelihood": 0.3, "posterior": 0.272921}, abs=0.002
    )
    assert drawn["MAP = 0.2729"][0, 0] == approx(0.272921, abs=1e-6)


def test_the_risk_is_drawn_as_a_ratio(plot):
    by_s, by_N = plot("risk", ".PDF").axes
    assert np.interp(0.1, *lines(by_s)["MAP"].T) == approx(0.918, abs=0.001)
    for N, ratio in lines(by_N)["LMS"][::6]:
        risk = twin.bayes_risk(int(N), 0.1)
        assert ratio == approx(risk.mse_lms / risk.mse_ml)
    assert 0.082 / np.ptp(by_s.get_ylim()) > 0.05  # the gain is plain to see


def test_the_ascent_is_drawn_on_f_and_on_the_map(plot):
    on_f, on_map = plot("ascent --x0 0.05 --gamma 0.01").axes
    assert lines(on_f)["iterates"].tolist() == [
        [0.05, twin.log_posterior(0.05, 14, 6, 0.1)]
    ]
    assert "step 1, to 1.1" in lines(on_f)
    [mesh], [(x0, gamma)] = on_map.collections, lines(on_map)["this run"]
    corners = mesh.get_coordinates()
    cell = (
        np.searchsorted(corners[:, 0, 1], gamma) - 1,
        np.searchsorted(corners[0, :, 0], x0) - 1,
    )
    assert mesh.to_rgba(mesh.get_array()[cell])[:3] == to_rgb(
        OUTCOME_COLOURS[Outcome.OTHER_ROOT]
    )
