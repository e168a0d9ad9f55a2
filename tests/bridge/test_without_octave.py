import pytest

from support import thetalab
from thetalab_harness.bridge import locate


@pytest.fixture
def bare(tmp_path):
    return {"PATH": tmp_path, "XDG_CACHE_HOME": tmp_path, "OCTAVE_EXECUTABLE": ""}


def test_verify_names_the_fix_in_one_line(bare):
    done = thetalab("verify", **bare)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert "thetalab install-octave" in line


@pytest.mark.parametrize("program", ["/no/octave", "/bin/true", "/bin/false"])
def test_what_is_not_octave_never_passes(program):
    done = thetalab("verify", OCTAVE_EXECUTABLE=program)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert program in line


@pytest.mark.parametrize(
    "words",
    [
        "--help",
        "lab --language python",
        "risk",
        "ascent",
        "show lab",
        "estimate bernoulli 1",
    ],
)
def test_the_rest_works(bare, words):
    assert thetalab(*words.split(), **bare).returncode == 0


def test_an_interrupted_install_does_not_count(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    program = locate.private_prefix() / "bin/octave-cli"
    program.parent.mkdir(parents=True)
    program.touch()
    assert locate.private_program("octave-cli") is None
    (locate.private_prefix() / locate.COMPLETE).touch()
    assert locate.private_program("octave-cli") == program
