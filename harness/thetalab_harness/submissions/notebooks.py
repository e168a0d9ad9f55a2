"""A Jupyter notebook, its export, or a MATLAB live script, as plain code."""

import ast
import re
import textwrap
import warnings
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ..bridge.languages import Language

MOST_XML_BYTES = 5_000_000
WRITES_CODE = re.compile(r"\s*%%(?:write)?file\s+(\w+\.(?:py|m))[ \t]*\n")
# These magics only wrap code, which we need to see. IPython writes them as such calls.
WRAPPER = re.compile(
    r"(?m)^([ \t]*)(\w+ = )?get_ipython\(\)\.run_(?:line|cell)_magic"
    r"(\('(?:time|capture|prun)', .*\))$"
)


class NotANotebook(Exception):
    """The file cannot be read as a notebook."""


class Notebook(NamedTuple):
    """The code of a notebook."""

    language: Language
    cells: list[str]
    written: Mapping[str, str]  # the code files that its cells write, by name


def read_notebook(text: str) -> Notebook:
    """The code cells of a notebook, with IPython's syntax turned into Python."""
    import nbformat

    try:
        notebook = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        cells = [
            str(cell.source) for cell in notebook.cells if cell.cell_type == "code"
        ]
        about = [
            notebook.metadata.get(key, {}) for key in ("kernelspec", "language_info")
        ]
        kernel = " ".join(
            f"{each.get('language')} {each.get('name')}" for each in about
        )
    except Exception as error:  # nbformat's errors share no narrower base class
        raise NotANotebook(str(error)[:200]) from None

    written = {}
    for number, cell in enumerate(cells):
        if match := WRITES_CODE.match(cell):
            cells[number] = written[match[1]] = cell[match.end() :]
    if re.search("octave|matlab", kernel, re.IGNORECASE):
        return Notebook("octave", [re.sub(r"(?m)^!.*", "", cell) for cell in cells], {})
    return Notebook("python", list(map(_python_cell, cells)), written)


def live_script_code(path: Path) -> list[str]:
    """The code paragraphs of a .mlx file, which is a zip with XML as Word has it."""
    try:
        with (
            zipfile.ZipFile(path) as archive,
            archive.open("matlab/document.xml") as file,
        ):
            document = ElementTree.fromstring(file.read(MOST_XML_BYTES))
    except Exception as error:  # those of zips and of XML share no narrower base class
        raise NotANotebook(f"it is not a live script ({str(error)[:200]})") from None
    return [
        "".join(text.text or "" for text in paragraph.iterfind(".//{*}t"))
        for paragraph in document.iterfind(".//{*}p")
        if any(
            "code" in style.attrib.values()
            for style in paragraph.iterfind(".//{*}pStyle")
        )
    ]


def parse(code: str) -> ast.Module | None:
    """The syntax tree of Python code, or None if it has none."""
    with (
        suppress(SyntaxError, ValueError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        tree = ast.parse(code)
        compile(tree, "", "exec", dont_inherit=True)
        return tree
    return None


def as_python(code: str) -> str:
    """Code in which IPython has turned its magics and shell lines into calls."""
    if not parse(code):
        from IPython.core.inputtransformer2 import TransformerManager

        with suppress(Exception):  # then the error in the code itself is reported
            turned = TransformerManager().transform_cell(code)  # type: ignore[no-untyped-call]
            code = turned if parse(turned) else code
    return WRAPPER.sub(_unwrapped, code)


def _unwrapped(match: re.Match[str]) -> str:
    with suppress(ValueError, SyntaxError):
        inner = (match[2] or "") + ast.literal_eval(match[3])[-1]
        return textwrap.indent(as_python(inner).rstrip(), match[1])
    return match[0]


def _python_cell(cell: str) -> str:
    """As in Jupyter, a cell with a syntax error fails alone."""
    code = as_python(cell)
    code = re.sub(r"(?m)^from __future__ .*", "", code)
    return code if parse(code) else f"compile({code!r}, 'cell', 'exec')"
