"""Start the programs of students in the sandbox, and those of the course outside it."""

import re
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from ...bridge.languages import Language
from ...bridge.process import Limits, failure_of
from ...bridge.stand_ins import write_drivers
from ...bridge.system import home_variables, scratch_folder
from ...bridge.values import literal
from ...errors import CannotRun
from .interpreters import Octave, Python
from .limits import MEGABYTES_PRINTED, kernel_limits, limits
from .sandbox import WAY_OUT, Sandbox
from .staging import Staged
from .worker import Answer, Worker

UNDEFINED = re.compile(r"'(\w+)' undefined")


class Secrets(NamedTuple):
    """What a student's code must not reach, as it holds solutions."""

    folders: Sequence[Path] = ()
    modules: Sequence[str] = ()  # of Python, with their installed copies


class Connection:
    """A worker that is started again after a problem. Threads may share it."""

    def __init__(self, start: Callable[[], Worker], prove: Callable[[], None]) -> None:
        """`prove` raises an error if it is the machine that cannot run anything."""
        self._start, self._prove = start, prove
        self._worker: Worker | None = start()
        self._lock, self._folder = threading.Lock(), "."
        self._looked_for = set[str]()

    def ask(self, request: str, folder: str, language: Language) -> Answer:
        """Run a request for the program in a folder."""
        with self._lock:
            while True:
                answer = self._ask(request, folder, language)
                if answer.problem or not self._load_package(answer, folder, language):
                    return answer

    def _ask(self, request: str, folder: str, language: Language) -> Answer:
        if not self._worker:
            self._worker, self._folder = self._start(), "."
            self._looked_for.clear()
        if folder != self._folder:
            # Octave would go on running the functions that it knows by these names.
            forget = "builtin('clear', '-functions'); " if language == "octave" else ""
            request = f"cd({literal(folder, language)}); {forget}{request}"
            self._folder = folder
        answer = self._worker.ask(request)
        if answer.problem:
            self._worker = None
            if answer.problem.kind == "crash" and not answer.messages:
                self._prove()
        return answer

    def _load_package(self, answer: Answer, folder: str, language: Language) -> bool:
        """Load an Octave package that has a function which was missed. True if so."""
        errors = {str(m.value) for m in answer.messages if m.kind == "error"}
        names = {name for text in errors for name in UNDEFINED.findall(text)}
        for name in sorted(names - self._looked_for) if language == "octave" else ():
            self._looked_for.add(name)
            if self._ask(f"grader_load_package('{name}')", folder, language).messages:
                return True
        return False

    def close(self) -> None:
        """End the worker."""
        if self._worker:
            self._worker.close()


class Program(NamedTuple):
    """Staged code, and the process that runs it."""

    staged: Staged
    connection: Connection
    folder: str = "."  # as the process sees it

    def ask(self, request: str) -> Answer:
        """Run one request."""
        return self.connection.ask(request, self.folder, self.staged.language)


class Runner:
    """Threads may share one. Leaving the `with` block ends what is running."""

    def __init__(
        self,
        timeout: float,
        secrets: Secrets,
        sandboxed: bool = True,
        insist: bool = True,
    ) -> None:
        """If the sandbox cannot work and we do not `insist`, `unconfined` says why."""
        self.timeout, self._secrets = timeout, secrets
        self._sandboxed, self._insist = sandboxed, insist
        self.cancelled, self.unconfined = threading.Event(), ""
        self._interpreter = cache(self._find_interpreter)
        self._sandboxes: dict[Language, Sandbox | None] = {}
        self._trusted: dict[Language, Connection] = {}
        self._lock, self._numbers = threading.RLock(), count()

    def __enter__(self) -> Self:
        self._scratch = scratch_folder()
        self._drivers = self._scratch / "drivers"
        try:
            write_drivers(self._drivers)
            own = Path(__file__).with_name("drivers")
            shutil.copytree(own, self._drivers, dirs_exist_ok=True)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.cancelled.set()
        for connection in self._trusted.values():
            connection.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _find_interpreter(self, language: Language) -> Octave | Python:
        return Octave() if language == "octave" else Python(self._secrets.modules)

    def sandbox(self, language: Language) -> Sandbox | None:
        """The sandbox for a language, which is tried out when it is first asked for."""
        with self._lock:
            if self._sandboxed and language not in self._sandboxes:
                needs = self._interpreter(language).needs
                try:
                    self._sandboxes[language] = Sandbox(needs, *self._secrets)
                except CannotRun as refusal:
                    if self._insist:
                        raise CannotRun(f"{refusal} {WAY_OUT}") from None
                    self._sandboxes[language], self.unconfined = None, str(refusal)
            return self._sandboxes.get(language)

    @contextmanager
    def student_program(self, staged: Staged) -> Iterator[Program]:
        """The code in a process of its own, within the limits."""
        folder = self._new_folder(staged)
        connection = self._connect(staged.language, folder, is_trusted=False)
        try:
            yield Program(staged, connection)
        finally:
            connection.close()
            shutil.rmtree(folder, ignore_errors=True)

    def trusted_program(self, staged: Staged) -> Program:
        """Code of the course. All such code in one language shares a process."""
        connection = self.trusted_process(staged.language)
        return Program(staged, connection, str(self._new_folder(staged) / "student"))

    def trusted_process(self, language: Language) -> Connection:
        """The process for the course's code. Asking for it starts it."""
        with self._lock:
            if language not in self._trusted:
                folder = self._new_folder(Staged(language))
                self._trusted[language] = self._connect(language, folder, True)
            return self._trusted[language]

    def _new_folder(self, staged: Staged) -> Path:
        folder = self._scratch / f"program{next(self._numbers)}"
        staged.write_to(folder / "student")
        return folder

    def _connect(
        self, language: Language, folder: Path, is_trusted: bool
    ) -> Connection:
        interpreter = self._interpreter(language)
        sandbox = None if is_trusted else self.sandbox(language)
        entry = sandbox.command(folder / "student", self._drivers) if sandbox else []
        home, drivers = ("/tmp", "/drivers") if sandbox else (folder, self._drivers)
        environment = interpreter.environment | home_variables(str(home))
        if is_trusted:  # it serves the whole class, so only each request is limited
            allowed, kernel = Limits(max(4 * self.timeout, 60), MEGABYTES_PRINTED), []
        else:
            allowed, kernel = limits(self.timeout), kernel_limits(self.timeout)
        command = [*entry, *kernel, *interpreter.command(str(drivers))]

        def prove() -> None:
            if reason := failure_of([*entry, *interpreter.trial], environment):
                where = " under bubblewrap" if sandbox else ""
                raise CannotRun(
                    f"{interpreter.trial[0]} does not run as {language.title()}{where} "
                    f"({reason})."
                )

        return Connection(
            lambda: Worker(command, folder, environment, allowed, self.cancelled), prove
        )
