import contextlib
import io
import warnings

import pytest

from support import octave
from thetalab_harness.book.notes import NOTES


def test_the_octave_examples_print_what_the_notes_show():
    script = "\ndisp('~~'); clear -all\n".join(note["octave"][0] for note in NOTES)
    printed = [part.rstrip("\n") for part in octave(script).stdout.split("~~\n")]
    assert printed == [note["octave"][1] for note in NOTES]


@pytest.mark.parametrize("note", NOTES, ids=lambda note: note["title"])
def test_a_python_example_prints_what_its_note_shows(note):
    code, shown = note["python"]
    with (
        contextlib.redirect_stdout(io.StringIO()) as printed,
        warnings.catch_warnings(action="ignore"),
    ):
        exec(code, {"__name__": "__main__"})
    assert printed.getvalue() == shown + "\n"
