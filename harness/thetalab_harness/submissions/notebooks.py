"""A Jupyter notebook, or its export, as plain code."""

import re

from ..bridge.languages import Language


class NotANotebook(Exception):
    pass


def notebook_code(text: str) -> tuple[Language, str]:
    import nbformat

    try:
        notebook = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        kernel = notebook.metadata.get("kernelspec", {}).get("language", "python")
    except Exception as error:  # nbformat's errors share no narrower base class
        raise NotANotebook(str(error)[:200]) from None
    return "octave" if kernel in ("octave", "matlab") else "python", "\n".join(
        cells
    ) + "\n"


def without_magics(code: str) -> str:
    """The statement after %time stays. So does `%` that starts a continued line."""
    code = re.sub(r"(?m)^([ \t]*)%time(?:it)?[ \t]+", r"\1", code)
    magic = r"%%?[a-z_]+(?![\w(])(?!\s*[),\]])|![a-z]|get_ipython\(\)"
    return re.sub(rf"(?m)^([ \t]*)(?:{magic}).*", r"\1pass", code)
