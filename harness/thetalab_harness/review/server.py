"""Serve the pages on this machine alone, to whoever has the token."""

import asyncio
import hmac
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import ChoiceLoader, FileSystemLoader
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from ..book import document
from ..course.totals import Total
from ..errors import CannotRun
from ..submissions.output import Output
from .marks import CELLS, Entry, NotSaved, key_of, mark_of, needs_a_mark
from .overview import maximum_of, mistakes_of, sum_of
from .session import Session, View
from .work import MOST_PREVIEWS

HOST = "127.0.0.1"
HERE = Path(__file__).with_name("templates")
HEADERS = {
    # Even if a student's text were taken for HTML, it could run and send nothing.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; "
        "img-src 'self' data:; font-src data:; connect-src 'self'; frame-src 'self'; "
        "object-src 'self'; frame-ancestors 'self'; form-action 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
TEMPLATES = document.TEMPLATES.overlay(
    loader=ChoiceLoader([FileSystemLoader(HERE), FileSystemLoader(document.HERE)])
)
TEMPLATES.filters = TEMPLATES.filters | {
    "key": key_of,
    "points": sum_of,
    "maximum": maximum_of,
    "mistakes": mistakes_of,
    "mark": mark_of,
    "number": lambda value: "?" if value is None else f"{value:g}",
}
TEMPLATES.tests = TEMPLATES.tests | {"waiting": needs_a_mark}


class Handler(RequestHandler):
    """Checks the token, and answers an error with plain text."""

    @property
    def session(self) -> Session:
        """That of the application."""
        return self.settings["session"]

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def token_for(self, path: str) -> str:
        """A student's PDF can read its address, so each file has its own token."""
        token: str = self.settings["token"]
        if "/file/" not in path:
            return token
        return hmac.new(token.encode(), path.encode(), "sha256").hexdigest()

    def prepare(self) -> None:
        given, wanted = (
            self.get_query_argument("token", ""),
            self.token_for(self.request.path),
        )
        # Another site could reach us under its own name, by pointing that name here.
        is_here = self.request.host_name in (HOST, "localhost")
        if not (is_here and hmac.compare_digest(given.encode(), wanted.encode())):
            raise HTTPError(403, "Open the address that `thetalab review` printed.")

    def address(self, path: str, **query: object) -> str:
        """A link to one of our pages."""
        given = {name: value for name, value in query.items() if value != ""}
        return f"{path}?{urlencode({'token': self.token_for(path)} | given)}"

    def student(self, view: View, key: str) -> Total:
        """The student of an address."""
        if key not in view.totals:
            raise HTTPError(404, "The grades have no such student.")
        return view.totals[key]

    def show(self, template: str, **values: object) -> None:
        """Answer with a page."""
        page = TEMPLATES.get_template(template).render(
            values, session=self.session, address=self.address
        )
        self.finish(page.encode(errors="replace"))

    def log_exception(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if not isinstance(error, HTTPError | CannotRun | OSError):
            super().log_exception(kind, error, trace)

    def write_error(self, status_code: int, **options: Any) -> None:
        error = options.get("exc_info", [None, self._reason])[1]
        text = (
            error.log_message or self._reason if isinstance(error, HTTPError) else error
        )
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(str(text).encode(errors="replace"))


class NoPage(Handler):
    """Any address that is not ours."""

    def get(self) -> None:
        raise HTTPError(404, "There is no such page.")


class Script(Handler):
    """The JavaScript of a student's page."""

    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        self.finish((HERE / "student.js").read_bytes())


class ClassPage(Handler):
    """The class at a glance, or the list of one group."""

    def get(self) -> None:
        view, key = View(self.session), self.get_query_argument("list", "")
        self.show("class.html", view=view, group=view.overview.group(key))


class StudentPage(Handler):
    """One student's work, with the fields for their marks."""

    def get(self, key: str) -> None:
        view = View(self.session)
        total = self.student(view, key)
        group = view.overview.group(self.get_query_argument("list", ""))
        work = view.work_of(total)
        self.show(
            "student.html",
            view=view,
            group=group,
            total=total,
            work=work,
            previews=MOST_PREVIEWS,
        )


class Neighbour(Handler):
    """Leads to the next or previous student, or from the last one to their list."""

    def get(self, key: str, way: str) -> None:
        view, group = View(self.session), self.get_query_argument("list", "")
        other = view.neighbour(
            self.student(view, key), group, 1 if way == "next" else -1
        )
        self.redirect(
            self.address(f"/student/{key_of(other)}" if other else "/", list=group)
        )


class Undecided(Handler):
    """Leads to the next row that needs a mark, or to the class if there is none."""

    def get(self) -> None:
        view, row = View(self.session), self.get_query_argument("row", "")
        total = view.totals.get(self.get_query_argument("student", ""))
        if found := view.next_undecided(total, int(row[:9]) if row.isdecimal() else -1):
            self.redirect(self.address(f"/student/{key_of(found[0])}", row=found[1]))
        else:
            self.redirect(self.address("/"))


class ScriptOutput(Handler):
    """Runs a student's script, and gives the part of the page that shows its output."""

    is_wanted = True

    def on_connection_close(self) -> None:
        self.is_wanted = False  # the instructor has gone on to the next student

    async def get(self, key: str, number: str) -> None:
        rows = self.student(View(self.session), key).rows
        if int(number) >= len(rows):
            raise HTTPError(404, "The student has no such row.")
        work = rows[int(number)].record.get("work", "")

        def run() -> Output | None:
            return (
                self.session.output(key, int(number), work) if self.is_wanted else None
            )

        output = await asyncio.wrap_future(self.settings["runs"].submit(run))
        self.show("output.html", output=output)


class StudentFile(Handler):
    """A file as it was handed in. All but pictures and PDFs are only downloaded."""

    async def get(self, key: str, number: str) -> None:
        view = View(self.session)
        files = view.work_of(self.student(view, key)).files[int(number) :]
        if not (files and files[0].first_bytes()):
            raise HTTPError(404, "There is no such file, or it is empty or a link.")
        kind, name = files[0].media_type, PurePosixPath(files[0].name).name
        how = "inline" if kind else "attachment"
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header(
            "Content-Disposition",
            f"{how}; filename*=UTF-8''{quote(name, errors='replace')}",
        )
        with files[0].path.open("rb") as file:
            while chunk := file.read(2**20):
                self.write(chunk)
                await self.flush()


class Save(Handler):
    """Takes what was typed into one field."""

    def post(self, key: str) -> None:
        names = ("exercise", "column", "text", "before", "work")
        exercise, column, text, before, work = (
            self.get_body_argument(n, strip=False) for n in names
        )
        if column not in CELLS:
            raise HTTPError(400, "The page cannot change this column.")
        is_confirmed = self.get_body_argument("confirmed", "") == "true"
        try:
            self.session.marks.save(
                Entry(key, exercise, column, text, before, work, is_confirmed)
            )
        except NotSaved as refusal:
            self.set_status(409)
            self.finish(vars(refusal))
        else:
            total = self.student(View(self.session), key)
            self.finish({"total": TEMPLATES.filters["number"](sum_of(total))})


STUDENT = "/student/([0-9a-f]+)"
ROUTES: list[Any] = [
    ("/", ClassPage),
    ("/student.js", Script),
    ("/undecided", Undecided),
    (STUDENT, StudentPage),
    (f"{STUDENT}/(next|previous)", Neighbour),
    (f"{STUDENT}/output/([0-9]{{1,9}})", ScriptOutput),
    (f"{STUDENT}/file/([0-9]{{1,9}})", StudentFile),
    (f"{STUDENT}/save", Save),
]


async def serve(session: Session, port: int, ready: Callable[[str], None]) -> None:
    """Serve until interrupted. `ready` is given the address. Port 0 is any free one."""
    try:
        sockets = bind_sockets(port, HOST)
    except OSError as error:
        raise CannotRun(f"Port {port} cannot be used: {error.strerror}.") from None
    token, runs = secrets.token_urlsafe(24), ThreadPoolExecutor(2)
    application = Application(
        ROUTES,
        default_handler_class=NoPage,
        log_function=lambda _: None,
        session=session,
        token=token,
        runs=runs,
    )
    HTTPServer(application, max_body_size=2**20).add_sockets(sockets)
    ready(f"http://{HOST}:{sockets[0].getsockname()[1]}/?token={token}")
    try:
        await asyncio.Event().wait()
    finally:
        runs.shutdown(wait=False, cancel_futures=True)
