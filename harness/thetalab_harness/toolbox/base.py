"""A toolbox, whose functions can be checked one at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..compare.verdict import Comparison
from ..errors import CannotRun
from .discovery import PythonFunction, python_functions_in, python_modules_in
from .pairs import Unpaired, find_partner, pair_by_name
from .settings import Settings

type Checked = tuple[Comparison, list[str]]  # with notes on it


class Toolbox:
    """The functions of a toolbox, each with its partner."""

    def __init__(
        self, settings: Settings, names: Sequence[str], examples: Sequence[Path] = ()
    ) -> None:
        if not settings.python.exists():
            raise CannotRun(f"There is no folder {settings.python}.")
        settings.check_names(names)
        self.settings, self.names = settings, names
        self.notes: list[str] = []
        self.modules = python_modules_in(
            settings.python, {file.resolve() for file in examples}
        )
        self.functions = python_functions_in(self.modules)
        if not self.functions:
            raise CannotRun(f"There is no Python function in {settings.python}.")
        self.pairs = pair_by_name(
            names, self.functions, self._chosen_partners(), settings
        )

    def _chosen_partners(self) -> dict[str, PythonFunction]:
        chosen = {}
        for name, own in self.settings.functions.items():
            if "partner" in own:
                with self.naming(name):
                    chosen[name] = find_partner(
                        own["partner"], self.functions, self.settings
                    )
        return chosen

    @contextmanager
    def naming(self, name: str) -> Iterator[None]:
        """Make an error in a function's entry say where that is."""
        try:
            yield
        except CannotRun as error:
            if name not in self.settings.functions:
                raise
            raise CannotRun(
                f"{self.settings.file}: functions.{name}: {error}"
            ) from None

    @property
    def python_folders(self) -> tuple[Path, ...]:
        """Where a partner's imports are, besides its own folder or package."""
        folders, python = list(self.settings.options.path), self.settings.python
        is_plain = python.is_dir() and not (python / "__init__.py").exists()
        if is_plain and len({module.parent for module in self.modules}) > 1:
            folders.append(python)
        return tuple(folder.resolve() for folder in folders)

    def folders_for(self, partner: PythonFunction) -> tuple[Path, ...]:
        """A partner outside the package is a wrapper, and must find it too."""
        if any(partner.file.samefile(module) for module in self.modules):
            return self.python_folders
        python = self.settings.python.resolve()
        is_importable = python.is_file() or (python / "__init__.py").exists()
        return (*self.python_folders, python.parent if is_importable else python)

    def without_originals(self) -> list[str]:
        """The public Python functions that are no partner, and have no namesake."""
        partners = {p for p in self.pairs.values() if isinstance(p, PythonFunction)}
        taken = {(each.file.resolve(), each.name) for each in partners}
        free = (f for f in self.functions if (f.file.resolve(), f.name) not in taken)
        return [
            f.name for f in free if f.is_public_definition and f.name not in self.names
        ]

    def prepare(self) -> None:
        """Do what must come before any function is checked."""

    def check(self, name: str) -> Checked | Unpaired:
        """Compare one function with its partner, or say why that cannot be done."""
        raise NotImplementedError
