"""Octave and bubblewrap as other machines have them."""

import json
import re
import shlex

import pytest

from submissions.samples import ASCENT_M
from support import ROOT, as_a_process, lay_out, skip_without_confinement, strict_json
from thetalab_harness.bridge import locate, system
from thetalab_harness.bridge.install import channel_of
from thetalab_harness.errors import CannotRun


def programs(folder, scripts):
    lay_out(folder, {name: f"#!/bin/sh\n{text}\n" for name, text in scripts.items()})
    for name in scripts:
        (folder / name).chmod(0o755)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """With nothing on its PATH, and a cache folder of its own."""
    (tmp_path / "bin").mkdir()
    real = locate.find_octave()
    for name, value in {
        "PATH": tmp_path / "bin",
        "XDG_CACHE_HOME": tmp_path,
        "OCTAVE_EXECUTABLE": "",
    }.items():
        monkeypatch.setenv(name, str(value))

    def install(name, program=real[0]):
        lay_out(locate.private_prefix(), {locate.COMPLETE: "", "bin/README": ""})
        (locate.private_prefix() / "bin" / name).symlink_to(program)
        return locate.private_prefix() / "bin" / name

    return install


@pytest.mark.parametrize("form", ["{} --quiet --no-gui", "nice -n 1 {}"])
def test_octave_executable_may_be_a_command_line(tmp_path, form):
    (link := tmp_path / "my snapshots/octave-cli").parent.mkdir()
    link.symlink_to(locate.find_octave()[0])
    named = form.format(shlex.quote(str(link)))
    lay_out(tmp_path, {"mygradientascent.m": ASCENT_M})
    assert (
        "0.445042"
        in as_a_process("lab", "--language", "octave", OCTAVE_EXECUTABLE=named).stdout
    )
    assert (
        ": pass"
        in as_a_process(
            "check", "mygradientascent.m", cwd=tmp_path, OCTAVE_EXECUTABLE=named
        ).stdout
    )


@pytest.mark.parametrize(
    ("named", "packaging"),
    [
        ("", "Snap"),
        ("snap run octave", "Snap"),
        ("flatpak run org.octave.Octave", "Flatpak"),
    ],
)
def test_snap_and_flatpak_are_refused_with_the_way_out(
    tmp_path, machine, monkeypatch, named, packaging
):
    programs(tmp_path / "bin", {"snap": "", "flatpak": ""})
    (tmp_path / "bin/octave").symlink_to("snap")
    monkeypatch.setenv("OCTAVE_EXECUTABLE", named)
    with pytest.raises(
        CannotRun, match=f"from {packaging}, .*/tmp.*thetalab install-octave"
    ):
        locate.find_octave()
    monkeypatch.setenv("OCTAVE_EXECUTABLE", "")
    private = machine("octave-cli")
    assert locate.find_octave() == [str(private)]


def test_the_windows_installers_octave_is_found(tmp_path, machine, monkeypatch):
    program = "GNU Octave/Octave-10.3.0/mingw64/bin/octave-cli.exe"
    monkeypatch.setenv(
        "PROGRAMFILES", str(lay_out(tmp_path / "Program Files", {program: ""}))
    )
    assert locate.find_octave() == [str(tmp_path / "Program Files" / program)]


# What bubblewrap 0.6.1 says, and what any version says on Ubuntu 24.04.
@pytest.mark.parametrize(
    ("said", "remedy"),
    [
        ("Unknown option --size", "0.7 or newer"),
        (
            "setting up uid map: Permission denied",
            "apparmor_restrict_unprivileged_userns=0",
        ),
    ],
)
def test_a_bubblewrap_that_works_is_chosen(tmp_path, request, said, remedy):
    skip_without_confinement()
    working, install = locate.programs("bwrap")[0], request.getfixturevalue("machine")
    programs(tmp_path / "bin", {"bwrap": f"echo 'bwrap: {said}' >&2; exit 1"})
    lay_out(
        tmp_path, {"class/ada/mygradientascent.py": "def mygradientascent(*_): pass"}
    )
    refused = as_a_process("grade", "class", cwd=tmp_path)
    assert refused.returncode == 2
    assert re.search(f"{said}.*{remedy}.*--no-sandbox", refused.stderr)
    install("bwrap", working)
    assert strict_json(
        as_a_process(
            "check", "class/ada/mygradientascent.py", "--json", cwd=tmp_path
        ).stdout
    )["confined"]


def test_install_octave_asks_the_mirror_and_keeps_its_address_quiet(tmp_path, machine):
    record = {
        "name": "octave",
        "version": "10.9",
        "build": "0",
        "build_number": 0,
        "depends": [],
        "subdir": "noarch",
    }
    listed = {
        "octave-10.9-0.conda": record,
        "bubblewrap-10.9-0.conda": record | {"name": "bubblewrap"},
    }
    lay_out(
        tmp_path, {"token/noarch/repodata.json": json.dumps({"packages.conda": listed})}
    )
    done = as_a_process("install-octave", THETALAB_MIRROR=(tmp_path / "token").as_uri())
    assert done.stderr.startswith(
        "Downloading Octave 10.9 from your mirror: 2 packages"
    )
    assert "Could not install Octave" in done.stderr  # the mirror lists what it lacks
    assert "token" not in done.stderr.splitlines()[0]


def test_a_mirror_is_never_taken_for_a_public_channel(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, {"ours/noarch/repodata.json": "{}"}))
    assert channel_of("ours") == (tmp_path / "ours").as_uri()
    with pytest.raises(CannotRun, match="neither a folder nor an address"):
        channel_of("theirs")


def test_a_wrapper_script_is_seen_through(tmp_path):
    real = locate.find_octave()
    start = shlex.join(
        ["env", *(f"{k}={v}" for k, v in locate.octave_variables(real).items()), *real]
    )
    programs(
        tmp_path,
        {
            "octave": f'exec {start} "$@"',
            "blind": f'cd /; exec {start} "$@"',
            "other": "",
        },
    )
    lay_out(tmp_path, {"mygradientascent.m": ASCENT_M, "selfcheck.m": "1;"})

    def using(name, *words):
        return as_a_process(*words, cwd=tmp_path, OCTAVE_EXECUTABLE=tmp_path / name)

    assert using(
        "octave", "check", "mygradientascent.m", "selfcheck.m"
    ).stdout.startswith("mygradientascent.m: pass")
    assert (
        "no octave-cli behind" in using("other", "check", "mygradientascent.m").stderr
    )
    assert "cannot see our files" in using("blind", "lab").stderr


def test_without_linux_a_process_that_does_no_work_is_idle(monkeypatch):
    monkeypatch.setattr(system, "LINUX", False)
    assert (
        system.is_idle([], has_worked=False),
        system.is_idle([], has_worked=True),
    ) == (True, False)
    assert "-v" not in system.within_limits(1, 1, 1)[2]


def test_only_one_module_depends_on_the_system():
    """The sandbox is for Linux alone, and says so elsewhere."""
    marks = r"/bin/|killpg|ulimit|start_new_session|sys\.platform|os\.name|sched_|import (select|fcntl|resource|pty)"
    found = {
        path.name
        for path in (ROOT / "harness").glob("**/*.py")
        if re.search(marks, path.read_text())
    }
    assert found == {"system.py", "sandbox.py"}
