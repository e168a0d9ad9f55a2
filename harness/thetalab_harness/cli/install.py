from functools import partial

import click

from ..errors import CannotRun


@click.command("install-octave")
@click.option(
    "--if-missing", is_flag=True, help="Do nothing if any Octave can be found."
)
def install_octave(if_missing: bool) -> None:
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
            say("There is no Octave on this machine, so thetalab will fetch its own.")
        else:
            return
    if not private_program("octave-cli"):
        from ..bridge.install import install_octave

        install_octave(say)
    say("Octave is ready. To prefer it to the machine's, set OCTAVE_EXECUTABLE to:")
    click.echo(private_program("octave-cli"))
