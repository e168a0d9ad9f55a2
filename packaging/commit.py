"""A hook for Hatch that records in a wheel or an sdist the commit it was built from."""

import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PLACES = {"sdist": "COMMIT", "wheel": "thetalab_harness/shipped/COMMIT"}


class CommitHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        record = Path(self.root, "COMMIT")  # in an sdist
        if Path(self.root, ".git").exists():
            self.scratch = TemporaryDirectory()
            record = Path(self.scratch.name, "COMMIT")
            with suppress(OSError, subprocess.CalledProcessError):
                git = ["git", "describe", "--always", "--exclude=*"]
                found = subprocess.check_output(
                    [*git, "--dirty= with edits"], cwd=self.root
                )
                record.write_bytes(found.strip())
        if record.exists() and version != "editable":
            build_data["force_include"][str(record)] = PLACES[self.target_name]
