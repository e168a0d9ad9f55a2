import pytest

from support import as_a_process
from thetalab_harness.bridge import locate


@pytest.fixture
def bare(tmp_path):
    return {"PATH": tmp_path, "XDG_CACHE_HOME": tmp_path, "OCTAVE_EXECUTABLE": ""}


def test_verify_names_the_fix_in_one_line(bare):
    done = as_a_process("verify", **bare)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert "thetalab install-octave" in line


@pytest.mark.parametrize("program", ["/no/octave", "/bin/true", "/bin/false"])
def test_what_is_not_octave_never_passes(program):
    done = as_a_process("verify", "--only", "theta_ml", OCTAVE_EXECUTABLE=program)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert program in line


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("--help", "install-octave"),
        ("lab --language python", "theta_MAP    = 0.445042"),
        ("risk", "8.2% lower"),
        ("ascent", "0.272921"),
        ("show lab", "N1 = nnz(tosses);"),
        ("estimate bernoulli 1", "MAP"),
    ],
)
def test_the_rest_works(bare, words, shown):
    done = as_a_process(*words.split(), **bare)
    assert (done.returncode, done.stderr) == (0, "")
    assert shown in done.stdout


def test_an_interrupted_install_does_not_count(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    program = locate.private_prefix() / "bin/octave-cli"
    program.parent.mkdir(parents=True)
    program.touch()
    assert locate.private_program("octave-cli") is None
    (locate.private_prefix() / locate.COMPLETE).touch()
    assert locate.private_program("octave-cli") == program
