"""Octave functions that would hang or end a run. Ours raise an error instead."""

from pathlib import Path

FORBIDDEN = {
    "input": "waits for the keyboard",
    "keyboard": "waits for the keyboard",
    "kbhit": "waits for the keyboard",
    "exit": "ends Octave",
    "quit": "ends Octave",
}


def write_forbidden(folder: Path) -> None:
    for name, reason in FORBIDDEN.items():
        (folder / f"{name}.m").write_text(
            f"function varargout = {name}(varargin)\n"
            f"  error('harness:stop', '{name} was called, which {reason}');\nend\n"
        )
