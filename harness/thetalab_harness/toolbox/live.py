"""A toolbox whose Octave side is run, on the inputs that its examples give."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..bridge.languages import near
from ..compare.arguments import Request, check_request
from ..compare.fitting import ExampleCall
from ..compare.locate import octave_target, python_target
from ..compare.run import compare_targets
from ..compare.targets import PythonTarget, Target
from ..errors import CannotRun
from ..inputs.grammar import parse_input
from ..recording.recorder import Recorder
from .base import Checked, Toolbox
from .capture import Capture
from .discovery import (
    PythonFunction,
    octave_functions_in,
    source_files,
)
from .pairs import Unpaired, partner_text
from .settings import Settings

EXAMPLE_SUFFIXES = (".m", ".tst", ".py")
HIDDEN_FOLDERS = re.compile(r"[.@+].*|private|__pycache__")


class LiveToolbox(Toolbox):
    """A toolbox whose Octave side is run."""

    def __init__(self, settings: Settings, recorder: Recorder | None = None) -> None:
        if not settings.octave.is_dir():
            raise CannotRun(f"There is no folder {settings.octave}.")
        self.recorder, self.examples = recorder, _example_files(settings.examples)
        # A folder of examples may be the toolbox's own, whose functions remain its own.
        apart = [
            file
            for file in self.examples
            if file in settings.examples
            or file.resolve().parent
            not in (settings.octave.resolve(), settings.python.resolve())
        ]
        self.files = octave_functions_in(
            settings.octave, {file.resolve() for file in apart}
        )
        super().__init__(settings, list(self.files), apart)
        for name, files in self.files.items():
            if len(files) > 1:
                places = " and ".join(str(near(file)) for file in files)
                self.pairs[name] = Unpaired(
                    f"It is defined twice, in {places}. Compare one folder at a time."
                )
        own = {file.resolve() for files in self.files.values() for file in files}
        own |= {function.file.resolve() for function in self.functions}
        self.examples = [file for file in self.examples if file.resolve() not in own]
        for name in settings.functions:  # a mistake should show before the long work
            if isinstance(partner := self.pairs[name], PythonFunction):
                with self.naming(name):
                    if request := self._own_request(name):
                        check_request(self._targets(name, partner), request)

    @cached_property
    def octave_folders(self) -> list[Path]:
        """The toolbox's folder, its subfolders with functions, and the path."""
        folders = [
            self.settings.octave,
            *(files[0].parent for files in self.files.values()),
        ]
        return list(
            dict.fromkeys(
                _outside_packages(f.resolve())
                for f in (*folders, *self.settings.options.path)
            )
        )

    def prepare(self) -> None:
        self._spool = TemporaryDirectory(prefix="harness-calls-")
        self._capture = Capture(
            Path(self._spool.name),
            {name: files[0] for name, files in self.files.items()},
            {
                name: p
                for name, p in self.pairs.items()
                if isinstance(p, PythonFunction)
            },
            self.octave_folders,
            self.python_folders,
            self.modules,
            self.settings.options.timeout,
        )
        self.notes += self._capture.run(self.examples)

    def _targets(
        self, name: str, partner: PythonFunction
    ) -> tuple[Target, PythonTarget]:
        file = self.files[name][0]
        own = _outside_packages(file.resolve().parent)
        reference = octave_target(
            file, tuple(f for f in self.octave_folders if f != own)
        )
        return reference, python_target(
            partner.target, self.folders_for(partner), reference, True
        )

    def _own_request(self, name: str) -> Request | None:
        own = self.settings.functions.get(name, {})
        if "inputs" not in own and "like" not in own:
            return None
        return Request(
            list(map(parse_input, own.get("inputs", []))),
            own.get("like"),
            are_given=True,
        )

    def check(self, name: str) -> Checked | Unpaired:
        if isinstance(partner := self.pairs[name], Unpaired):
            return partner
        reference, port = self._targets(name, partner)
        request, notes = self._own_request(name), list[str]()
        if not request:
            calls, has_others = self._capture.calls_to(name)
            if not calls and reference.parameters:
                reason = "No example calls it, so it has no inputs."
                if self._capture.has_own_examples(name):
                    reason = (
                        "Its examples failed before it ran, so it has no inputs. Run "
                        "them in Octave to see why."
                    )
                if has_others:
                    reason = (
                        "Its example calls have a function or an object as an "
                        "argument, which only one language can take."
                    )
                return Unpaired(
                    reason,
                    {"inputs": reference.argument_names(len(reference.parameters))},
                )
            request = Request(
                examples=_fitted(calls, reference, port, notes), are_given=True
            )
        with self.naming(name):
            options = self.settings.options_for(name)
            notes += _note_on_order(reference, port)
            return compare_targets(
                (reference, port), request, options, recorder=self.recorder
            ), notes

    def recorded_functions(self, reasons: dict[str, str]) -> list[dict[str, Any]]:
        """What a recording lists. `reasons` say why some are unchecked."""
        listed = []
        for name, partner in self.pairs.items():
            entry: dict[str, Any] = {
                "name": name,
                "is_skipped": name in self.settings.skip,
            }
            if isinstance(
                partner, PythonFunction
            ) and "partner" in self.settings.functions.get(name, {}):
                entry["partner"] = partner_text(partner, self.settings)
            listed.append(
                entry | ({"reason": reasons[name]} if name in reasons else {})
            )
        return listed


def _outside_packages(folder: Path) -> Path:
    while folder.name.startswith("+"):
        folder = folder.parent
    return folder


def _example_files(places: Sequence[Path]) -> list[Path]:
    files: list[Path] = []
    for place in places:
        if place.is_dir():
            found = [
                f
                for suffix in EXAMPLE_SUFFIXES
                for f in source_files(place, suffix, HIDDEN_FOLDERS)
            ]
            files += [
                file
                for file in found
                if file.stem not in ("__init__", "conftest", "setup")
            ]
        elif not place.is_file():
            raise CannotRun(f"There is no example {place}.")
        elif place.suffix.lower() not in EXAMPLE_SUFFIXES:
            raise CannotRun(
                f"The example {place} is not a .m, .tst or .py file, or a folder."
            )
        else:
            files.append(place)
    return list(dict.fromkeys(files))


def _fitted(
    calls: Sequence[ExampleCall],
    reference: Target,
    port: PythonTarget,
    notes: list[str],
) -> list[ExampleCall]:
    """The calls, without the last arguments that one side is not meant to take."""
    most = {"python": len(reference.parameters), "octave": len(port.parameters)}
    if "varargin" in reference.parameters:
        del most["python"]
    # A port that lacks an argument differs. One that takes it by keyword has its
    # own way.
    if (
        not (port.signature and port.signature.kwonlyargs)
        or "varargin" in port.parameters
    ):
        del most["octave"]
    fitted = []
    for call in calls:
        count = most.get(call.language, len(call.values) + len(call.defaults))
        if len(call.values) > count and call.language == "octave":
            notes[:] = [
                f"Arguments after the first {count} were left out, as the port "
                "takes more only by keyword."
            ]
        defaults = call.defaults[: max(count - len(call.values), 0)]
        fitted.append(replace(call, values=call.values[:count], defaults=defaults))
    return fitted


def _note_on_order(reference: Target, port: Target) -> list[str]:
    """A note if an argument's name has another place in the port."""
    own, theirs = (
        [name.lower() for name in each.parameters] for each in (reference, port)
    )
    if all(
        own.index(name) == theirs.index(name)
        for name in set(own) & set(theirs) - {"varargin"}
    ):
        return []
    return [
        "The arguments seem to have another order: "
        f"({', '.join(reference.parameters)}) against "
        f"({', '.join(port.parameters)}). If so, name a wrapper as its partner in "
        "compare.toml."
    ]
