"""The known porting mistakes, by name. mistakes.toml says what each holds."""

import tomllib
from pathlib import Path

MISTAKES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
