"""All that a student's run needs of ours. None of it knows an answer."""

import shutil
from pathlib import Path

from ..bridge.stand_ins import write_stand_ins


def write_drivers(folder: Path) -> None:
    source = Path(__file__).with_name("drivers")
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("__pycache__"))
    write_stand_ins(folder, "pkg")
