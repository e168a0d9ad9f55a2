from functools import partial

import click

from ..errors import CannotRun


@click.command("install-octave")
@click.option(
    "--if-missing", is_flag=True, help="Do nothing if a usable Octave is found."
)
@click.option(
    "--mirror",
    metavar="URL",
    envvar="THETALAB_MIRROR",
    show_envvar=True,
    help="Your site's copy of the conda-forge channel, or a folder that holds one.",
)
def install_octave(if_missing: bool, mirror: str | None) -> None:
    """Put conda-forge's Octave in your cache folder. It needs no root.

    It is used when there is no Octave on the PATH, or when OCTAVE_EXECUTABLE names
    it. On Linux it brings bubblewrap, which `grade` needs. The last line of the
    output is the path of the program.
    """
    import os

    from ..bridge.locate import find_octave, private_program

    say = partial(click.echo, err=True)
    if if_missing:
        try:
            find_octave()
        except CannotRun:
            if os.environ.get("OCTAVE_EXECUTABLE"):
                raise
            say("There is no Octave that thetalab can use, so it will fetch its own.")
        else:
            return
    if not private_program("octave-cli"):
        from ..bridge.install import install_octave

        install_octave(say, mirror)
    say("Octave is ready. To prefer it to the machine's, set OCTAVE_EXECUTABLE to:")
    click.echo(private_program("octave-cli"))
