"""Each version of Octave words them in its own way."""

from support import thetalab

CAUSE = "parse error: 'endif' command matched by 'endwhile'"


def test_check_gives_the_cause(tmp_path):
    (tmp_path / "lab.m").write_text("x = 1;\nif x, x = 2; endwhile\n")
    assert f"line 2: {CAUSE}." in thetalab("check", tmp_path / "lab.m").stdout


def test_verify_gives_the_cause(copy):
    copy.edit("octave", "theta_ml", "theta = N1 ./", "if 1, endwhile; theta = N1 ./")
    done = thetalab("verify", *copy.options, "--only", "theta_ml", "--cases", 1)
    assert CAUSE in done.stdout
