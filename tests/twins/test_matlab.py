"""The lab and the starters keep to what MATLAB has too."""

import sys

import pytest

from support import ROOT, run
from thetalab_harness.bridge.syntax import assignments, names_in, octave_functions

STARTERS = ROOT / "harness/thetalab_harness/course/templates"
FILES = [
    f"{folder}/{name}.m{end}"
    for folder, end in ((ROOT / "octave", ""), (STARTERS, ".txt"))
    for name in ("lab", "mygradientascent")
]
IN_MATLAB = """
abs addpath ceil disp double erf erfinv error fileparts find floor fprintf full isa ischar isempty isreal isscalar
log max mfilename min narginchk nnz ones rand real repmat roots size sort sprintf sqrt str2double true Inf NaN
catch else elseif end for function if try
"""
OURS = "mygradientascent u x g e6 e8 e30 e experiment step"  # with the tails of numbers


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.rpartition("/")[2])
def test_its_functions_and_its_syntax(file, tmp_path):
    text = (
        (ROOT / file)
        .read_text()
        .replace("{{ ", "")
        .replace(" }}", "")
        .replace("trials;", "20;")
    )
    defined = {each.name for each in assignments(text, "octave")}
    defined |= {name for f in octave_functions(text) for name in (f.name, *f.inputs)}
    assert set(names_in(text, "octave")) - defined - set(OURS.split()) <= set(
        IN_MATLAB.split()
    )

    (copy := tmp_path / (ROOT / file).name.removesuffix(".txt")).write_text(text)
    done = run(
        [sys.executable, "-m", "miss_hit.mh_lint", "--matlab", "2020b", copy.name],
        tmp_path,
    )
    assert "everything seems fine" in done.stdout, done.stdout
