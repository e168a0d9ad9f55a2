"""Octave functions that stand in for those that need a screen or a keyboard."""

import shutil
from pathlib import Path

# These would hang or end a run, so ours raise an error.
STOPS = {
    **dict.fromkeys(("input", "keyboard", "kbhit"), ("stop", "waits for the keyboard")),
    **dict.fromkeys(("exit", "quit"), ("exit", "ends Octave")),
}
# `fclose all` must spare the two files that harness_run holds.
FCLOSE = """fid = varargin{1};
  if ischar(fid), fid = fopen('all')(3:end); end
  varargout = {min([0, arrayfun(@(k) builtin('fclose', k), fid(:)')])};"""
# A script is run many times, and addpath reads all the path's folders anew.
ADDPATH = """varargout = cell(1, nargout);
  first = @(folder) isequal(strfind(path(), ['.', pathsep(), folder, pathsep()]), 1);
  if nargout > 0 || nargin ~= 1 || ~first(varargin{1})
    [varargout{:}] = builtin('addpath', varargin{:});
  end"""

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
        ("plot", "loglog", "semilogx", "semilogy"), "harness_lines(varargin)"
    ),
}


def write_drivers(folder: Path) -> None:
    """All that a run needs of the bridge. None of it knows an answer."""
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(__file__).with_name("drivers"), folder, ignore=skipped)
    bodies = {"addpath": ADDPATH, "fclose": FCLOSE}
    bodies["stream/rng"] = "varargout = cell(1, nargout);"
    for name in IGNORED.split():
        bodies[name] = f"varargout = repmat({{{RESULTS.get(name, 1)}}}, 1, nargout);"
    for name, (kind, reason) in STOPS.items():
        bodies[name] = f"error('harness:{kind}', '{name} was called, which {reason}');"
    for name, body in bodies.items():
        (folder / f"{name}.m").write_text(
            f"function varargout = {Path(name).name}(varargin)\n  {body}\nend\n"
        )
