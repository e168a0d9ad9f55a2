"""A toolbox whose Octave side is a recording."""

from dataclasses import replace

from ..recording.replay import NeedsInputs, Recording
from .base import Checked, Toolbox
from .discovery import PythonFunction
from .pairs import Unpaired, partner_text
from .settings import Settings


class RecordedToolbox(Toolbox):
    """The recorded functions, paired anew with those of the package."""

    def __init__(self, recording: Recording, settings: Settings) -> None:
        """The settings' Octave folder is not used."""
        self.recording, entries = recording, recording.entries
        if not settings.file:
            settings = replace(
                settings, skip=[n for n, e in entries.items() if e.get("is_skipped")]
            )
        super().__init__(settings, list(entries))
        self.notes += recording.notes

    def _chosen_partners(self) -> dict[str, PythonFunction]:
        """A recording can only choose among the functions of the package."""
        known = {partner_text(each, self.settings): each for each in self.functions}
        named = {
            n: str(e["partner"])
            for n, e in self.recording.entries.items()
            if "partner" in e
        }
        self._lost = {name: text for name, text in named.items() if text not in known}
        recorded = {name: known[text] for name, text in named.items() if text in known}
        return recorded | super()._chosen_partners()

    def check(self, name: str) -> Checked | Unpaired:
        entry, own = self.recording.entries[name], self.settings.functions.get(name, {})
        if name in self._lost and "partner" not in own:
            return Unpaired(
                f"Its partner {self._lost[name]} is not in the package. Give "
                "compare.toml as the port."
            )
        if "stem" not in entry:
            return Unpaired(
                "It was not recorded, so record again to check it. The reason at that "
                f"time: {entry.get('reason', 'It was in skip.')}"
            )
        if isinstance(partner := self.pairs[name], Unpaired):
            return partner
        options = replace(
            self.settings.options_for(name), path=self.folders_for(partner)
        )
        try:
            with self.naming(name):
                return self.recording.replay(
                    name, partner.target, own.get("inputs", ()), options
                ), []
        except NeedsInputs as error:
            return Unpaired(str(error))
