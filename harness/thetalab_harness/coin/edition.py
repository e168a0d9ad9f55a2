"""Which thetalab this is, for the foot of a page."""

import subprocess
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from .folders import installed_root, project_root


def edition() -> str:
    """With the commit of the user's copy of the lab, or else of the installed one."""
    known = commit_of(project_root()) or commit_of(installed_root())
    return f"thetalab {version('thetalab')}" + f", commit {known}" * bool(known)


def commit_of(root: Path) -> str:
    """A built package has no repository, so packaging/commit.py leaves it a file."""
    with suppress(OSError):
        if not (root / ".git").exists():
            return (root / "COMMIT").read_text(encoding="utf-8")
        describe = ["git", "describe", "--always", "--exclude=*", "--dirty= with edits"]
        done = subprocess.run(describe, cwd=root, capture_output=True, text=True)
        return done.stdout.strip()
    return ""
