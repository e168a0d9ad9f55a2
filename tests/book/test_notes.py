import sys

import pytest

from support import octave, run
from thetalab_harness.book.page import CONTENTS


@pytest.mark.parametrize("note", CONTENTS["notes"], ids=lambda note: note["title"])
def test_a_note_shows_what_its_code_prints(note):
    assert octave(note["octave"]["code"]).stdout.rstrip() == note["octave"]["output"]
    in_python = run([sys.executable, "-c", note["python"]["code"]])
    assert in_python.stdout.rstrip() == note["python"]["output"]
