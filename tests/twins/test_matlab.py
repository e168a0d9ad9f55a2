"""The lab and the starters keep to what MATLAB has too."""

import sys

import pytest

from support import ROOT, run
from thetalab_harness.bridge.syntax import assignments, names_in, octave_functions
from thetalab_harness.cli.courses import open_course

FILES = [
    f"{kind}/{name}"
    for kind in ("octave", "starter")
    for name in ("lab", "mygradientascent")
]
IN_MATLAB = """
abs addpath ceil disp double erf erfinv error fileparts find floor fprintf full isa ischar isempty isreal isscalar
log max mfilename min narginchk nnz ones rand real repmat roots size sort sprintf sqrt str2double true Inf NaN
catch else elseif end for function if try
"""
OURS = "mygradientascent u x g e6 e8 e30 e experiment step"  # with the tails of numbers


def text_of(file):
    kind, name = file.split("/")
    if kind == "octave":
        return (ROOT / f"{file}.m").read_text()
    with open_course(None) as opened:
        return next(
            e.starters["octave"] for e in opened.course.exercises if e.name == name
        )


@pytest.mark.parametrize("file", FILES)
def test_its_functions_and_its_syntax(file, tmp_path):
    text = text_of(file)
    defined = {each.name for each in assignments(text, "octave")}
    defined |= {name for f in octave_functions(text) for name in (f.name, *f.inputs)}
    assert set(names_in(text, "octave")) - defined - set(OURS.split()) <= set(
        IN_MATLAB.split()
    )

    (copy := tmp_path / f"{file.partition('/')[2]}.m").write_text(text)
    done = run(
        [sys.executable, "-m", "miss_hit.mh_lint", "--matlab", "2020b", copy.name],
        tmp_path,
    )
    assert "everything seems fine" in done.stdout, done.stdout
