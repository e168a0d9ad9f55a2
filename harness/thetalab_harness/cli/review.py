"""The command that serves the page for marking."""

from pathlib import Path

import click

from .outputs import write_whole
from .shared import EXPORT, FILE, course_option, sandbox_option
from .students import timeout_option


@click.command()
@click.argument("grades", type=FILE)
@click.argument("exports", metavar="EXPORT...", type=EXPORT, nargs=-1, required=True)
@course_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="0 is any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@timeout_option
@sandbox_option
def review(
    grades: Path,
    exports: tuple[Path, ...],
    course: Path | None,
    port: int,
    no_browser: bool,
    timeout: float,
    no_sandbox: bool,
) -> None:
    """Read the class's work in a browser, and enter marks and comments.

    Give each export that was graded into GRADES, the late ones too. What you type is
    saved into GRADES at once. The page is served to this machine alone, until Ctrl-C.
    """
    import asyncio
    import threading
    import webbrowser
    from contextlib import suppress

    from ..course.digests import of_course
    from ..course.roster import read_class
    from ..review.marks import Marks
    from ..review.server import serve
    from ..review.session import Session
    from ..submissions.models import Models
    from ..submissions.running.runner import Runner
    from .courses import open_course, scratch

    def ready(address: str) -> None:
        click.echo(
            f"Open {address}\nWhat you type there is saved into {grades}. Stop with "
            "Ctrl-C."
        )
        if not no_browser:  # a browser in the terminal would not return
            threading.Thread(
                target=webbrowser.open, args=[address], daemon=True
            ).start()

    marks = Marks(grades, write_whole)
    marks.read()  # a wrong file is refused before the exports are unpacked
    with open_course(course) as opened, scratch() as folder:
        students = []
        for number, export in enumerate(exports):
            (room := folder / str(number)).mkdir()
            students += read_class(export, room, opened.course, [grades.resolve()])[0]
        digest = of_course(opened.course, opened.path)
        with Runner(
            timeout, opened.secrets(*exports), sandboxed=not no_sandbox
        ) as runner:
            session = Session(marks, students, opened.course, digest, Models(runner))
            with suppress(KeyboardInterrupt):
                asyncio.run(serve(session, port, ready))
