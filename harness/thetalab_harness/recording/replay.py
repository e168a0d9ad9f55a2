"""Compare a port with a recording, with no Octave."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..compare.contest import Targets, conclude, is_broken, make_contest, running
from ..compare.fitting import refit_cases
from ..compare.locate import candidate_target
from ..compare.options import Options
from ..compare.verdict import Comparison
from ..engine.search import Replay
from ..errors import CannotRun
from ..inputs.base import Inputs
from ..inputs.constants import Constants
from ..inputs.declared import Declared, Fixed
from ..inputs.examples import Examples
from ..inputs.grammar import Input, parse_input
from .archive import Archive
from .recorded import Answers, RecordedSide, RecordedTarget, checked_name
from .recorder import digest_of


class NeedsInputs(CannotRun):
    """An argument is a function. That is code, so the user must give it again."""


class Recording:
    """A recording of one pair, or of a toolbox."""

    def __init__(self, file: Path) -> None:
        self.file, self.archive = file, Archive(file)
        index = self.archive.index
        with self.archive.reading():
            self.is_toolbox = index["kind"] == "toolbox"
            self.entries = {
                str(each["name"]): dict(each) for each in index["functions"]
            }
            for name in self.entries if self.is_toolbox else ():
                checked_name(name)
            self.notes = [
                f"The answers are from a recording of Octave {index['octave']}, "
                f"with sources of digest {index['digest'][:12]}."
            ]
            self.changed = [
                name
                for name, digest in index["sources"].items()
                if name.lower().endswith(".m")
                and Path(name).is_file()
                and digest_of(Path(name)) != digest
            ]
        if self.changed:
            self.notes.append(
                f"Since then, these have changed: {', '.join(self.changed)}. "
                "Record again."
            )

    def replay(
        self,
        name: str,
        candidate: str | Callable[..., Any],
        texts: Sequence[str],
        options: Options,
        adapt: Callable[..., Any] | None = None,
    ) -> Comparison:
        """Compare the candidate with the recorded answers of one function or script."""
        start = time.monotonic()
        with self.archive.reading():
            stem = self.entries[name]["stem"]
            document = self.archive.json(f"{stem}.json")
            reference = RecordedTarget(document)
            options = _with_recorded(options, document["options"], name)
            declared = _declared(texts, document["inputs"], name)
            functions = {
                e.constant.octave: e.constant
                for e in declared
                if e.constant and e.constant.python
            }
            answers = Answers(self.archive, stem, document, functions)
            outputs = min(int(document["asked_outputs"]), 1000)
            recorded = RecordedSide(answers, not reference.name, outputs)
            inputs = _inputs(declared, answers)
            indices, given_up = set(document["indices"]), set(document["given_up"])
            left_out, is_complete = dict(document["left_out"]), document["is_complete"]

        port = candidate_target(candidate, reference, options.path, has_inputs=True)
        targets: Targets = {"reference": reference, "candidate": port}
        with running("candidate", port, options, bool(adapt)) as side:
            side.use(port.measured_source)
            contest, scripts = make_contest(
                targets,
                {"reference": recorded, "candidate": side},
                inputs,
                options,
                adapt,
            )
            contest.indices, contest.given_up = indices, given_up
            if scripts:
                scripts.left_out |= left_out
                scripts.prepare(contest, *contest.run(answers.batches[0][:1]))
            search = Replay(contest, partial(is_broken, targets))
            cases = iter(refit_cases(contest, list(chain(*answers.batches))))
            search.run([list(islice(cases, len(each))) for each in answers.batches])
            comparison = conclude(targets, options, search, scripts)
        if not is_complete and comparison.result in ("agree", "inconclusive"):
            comparison.result = "inconclusive"
            comparison.message = (
                "An error cut the recording of this short. Record it again."
            )
        comparison.seconds = time.monotonic() - start
        return comparison


def _with_recorded(options: Options, recorded: Mapping[str, Any], name: str) -> Options:
    """The options of the recorded run hold, except where the user gives others."""
    usual, chosen = Options(), {}
    for key in ("like", "cases", "seed", "rtol", "atol", "all_lines"):
        own = getattr(options, key)
        if own == getattr(usual, key):
            chosen[key] = recorded[key]
        elif key in ("like", "cases", "seed") and own != recorded[key]:
            raise CannotRun(
                f"{name} was not recorded with {key} = {own}, and a recording has only "
                "its own cases. Leave that out, or record again."
            )
    for key in ("allow", "shared_allow"):
        chosen[key] = [*recorded[key], *getattr(options, key)]
    return replace(options, **chosen)


def _declared(texts: Sequence[str], recorded: Sequence[str], name: str) -> list[Input]:
    """The INPUTs. Those that are functions must come from the user."""
    given, stored = (list(map(parse_input, each)) for each in (texts, recorded))

    def meaning(each: Input) -> Any:
        octave = each.constant and each.constant.octave
        return each.name, each.sizes, each.words, each.ends, str(each.choices), octave

    if given and list(map(meaning, given)) != list(map(meaning, stored)):
        told = " ".join(f"'{text}'" for text in recorded) or "example calls"
        raise CannotRun(
            f"{name} was recorded with other inputs: {told}. Leave yours out, or "
            "record again."
        )
    if not given and any(each.constant and each.constant.python for each in stored):
        raise NeedsInputs(
            f"An argument of {name} is a function, and a recording runs no code "
            "of its own. "
            "Give the INPUTs again, or for a toolbox give its compare.toml as the port."
        )
    return given or stored


def _inputs(declared: Sequence[Input], answers: Answers) -> Inputs:
    """They draw nothing, but tell how each argument is passed and nudged."""
    if not declared:
        return Examples(Constants())
    first = answers.batches[0][0].arguments
    values = {
        name: each.value for name, each in first.items() if isinstance(each, Fixed)
    }
    return Declared(declared, values, Constants())
