"""Octave functions that stand in for those that need a screen, a key or a package."""

import shutil
from pathlib import Path

from ..bridge.forbidden import write_forbidden

IGNORED = """
    annotation area axes axis bar barh beep box cla clc clf close colorbar
    colormap contour contourf drawnow errorbar ezplot figure fill fplot gca gcf get
    graphics_toolkit grid histogram hold home imagesc legend line loglog mesh more
    newplot patch pause pkg plot plot3 print quiver rectangle saveas savefig scatter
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


def write_drivers(folder: Path) -> None:
    """All that a run needs of ours. None of it knows an answer."""
    source = Path(__file__).with_name("drivers")
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("__pycache__"))
    write_forbidden(folder)
    for name in IGNORED.split():
        (folder / f"{name}.m").write_text(
            f"function varargout = {name}(varargin)\n"
            f"  varargout = repmat({{{RESULTS.get(name, 1)}}}, 1, nargout);\nend\n"
        )
