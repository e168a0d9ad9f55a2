"""Octave functions that stand in for those that need a screen or a keyboard."""

import shutil
from pathlib import Path

# These would hang or end a run, so ours raise an error.
FORBIDDEN = {
    "input": "waits for the keyboard",
    "keyboard": "waits for the keyboard",
    "kbhit": "waits for the keyboard",
    "exit": "ends Octave",
    "quit": "ends Octave",
}

IGNORED = """
    annotation area axes axis bar barh beep box cla clc clf close colorbar
    colormap contour contourf drawnow errorbar ezplot figure fill fplot gca gcf get
    graphics_toolkit grid histogram hold home imagesc legend line loglog mesh more
    newplot patch pause plot plot3 print quiver rectangle saveas savefig scatter
    semilogx semilogy set sgtitle shg stairs stem subplot surf text title uiwait view
    waitbar waitfor waitforbuttonpress xlabel xlim xline xticklabels xticks ylabel ylim
    yline yticklabels yticks zlabel zlim caxis comet compass daspect ezcontour ezmesh
    ezsurf feather findall findobj gtext image imshow linkaxes meshc orient pareto
    pbaspect pcolor pie pie3 plotmatrix plotyy polar refresh rose scatter3 shading
    stem3 stemleaf surfc waterfall
"""
# What they give, where it is not one handle.
RESULTS = {
    "axis": "[0, 1, 0, 1]",
    "gca": "struct()",
    "plotyy": "[1, 1]",
    **dict.fromkeys(("get", "xlim", "ylim"), "[0, 1]"),
    **dict.fromkeys(
        ("plot", "loglog", "semilogx", "semilogy"), "thetalab_lines(varargin)"
    ),
}


def write_stand_ins(folder: Path, *also_ignored: str) -> None:
    bodies = {
        name: f"varargout = repmat({{{RESULTS.get(name, 1)}}}, 1, nargout);"
        for name in (*IGNORED.split(), *also_ignored)
    }
    for name, reason in FORBIDDEN.items():
        bodies[name] = f"error('harness:stop', '{name} was called, which {reason}');"
    for name, body in bodies.items():
        (folder / f"{name}.m").write_text(
            f"function varargout = {name}(varargin)\n  {body}\nend\n"
        )
    shutil.copy(Path(__file__).with_name("thetalab_lines.m"), folder)
