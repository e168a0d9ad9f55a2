"""Draw with the real plotting libraries, and send each figure as a PNG."""

import builtins
import io
import json
import os
import sys
from base64 import b64encode
from functools import partial, wraps
from importlib import import_module
from typing import Any

MOST_FIGURES = 12
SENT: list[bytes] = []


def draw_figures(is_needed: bool) -> None:
    """Importing Matplotlib takes seconds, so it is done only if it `is_needed`."""
    vars(builtins)["_grader_show"] = show if is_needed else lambda: None
    if not is_needed:
        return
    # The libraries that draw nothing now stand in only for those that are missing.
    sys.meta_path.append(sys.meta_path.pop(0))
    os.environ["MPLBACKEND"] = "agg"
    pyplot = import_module("matplotlib.pyplot")
    save = pyplot.Figure.savefig

    @wraps(save)
    def savefig(figure: Any, *arguments: Any, **options: Any) -> None:
        send_figure(partial(save, figure))
        if arguments or options:
            save(figure, *arguments, **options)

    pyplot.Figure.savefig = savefig
    vars(pyplot)["show"] = show


def show(*_: Any, **__: Any) -> None:
    """Send and close the open figures, as the end of a notebook's cell does."""
    pyplot = import_module("matplotlib.pyplot")
    for figure in map(pyplot.figure, pyplot.get_fignums()):
        if figure.axes:
            figure.savefig()
    pyplot.close("all")


def send_figure(save: Any) -> None:
    """A figure that is saved and then shown is sent once."""
    if len(SENT) < MOST_FIGURES:
        save(png := io.BytesIO(), format="png", dpi=80)
        if png.getvalue() not in SENT:
            SENT.append(png.getvalue())
            text = json.dumps({"text": b64encode(SENT[-1]).hex()})
            import_module("grader_messages").CHANNEL.write(f"\x1dfigure 0 0 {text}\n")
