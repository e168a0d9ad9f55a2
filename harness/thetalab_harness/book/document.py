"""What the page, the handout and the answer sheet share: maths, styles and a frame."""

import io
import re
from base64 import b64encode
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..bridge.languages import Language, read_source
from ..bridge.syntax import Lexer
from ..coin.edition import edition
from ..coin.folders import project_part

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HERE = Path(__file__).with_name("templates")

# The primes and the spacing that TeX gives, and latex2mathml does not.
SPACING = {
    r"<msup>(<mi>\w</mi>)<m[io]>(&#x0203[23];)</m[io]></msup>": (
        r'<mrow>\1<mo lspace="0" rspace="0">\2</mo></mrow>'
    ),
    r"(<mi>log</mi>)(?!<mo)": r'\1<mspace width="0.17em"/>',
    r"((?:>&#x00028;|>&#x0003D;)</mo><mo)(>&#x02212;)": r'\1 form="prefix"\2',
    r"<mo>(&#x0221E;)</mo>": r'<mi mathvariant="normal">\1</mi>',
}


def _mathml(latex: str, options: dict[str, Any]) -> str:
    mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    for pattern, spaced in SPACING.items():
        mathml = re.sub(pattern, spaced, mathml)
    return mathml


def data_url(content: bytes | str, kind: str) -> str:
    content = content.encode() if isinstance(content, str) else content
    return f"data:{kind};base64,{b64encode(content).decode()}"


def embedded(figure: Figure) -> str:
    figure.savefig(png := io.BytesIO(), format="png", dpi=110)
    return data_url(png.getvalue(), "image/png")


def _typeset(markdown: str) -> Markup:
    """No line breaks between a formula and its full stop, or within 1e-05."""
    formula = r'<span class="math inline">(?:(?!</span>).)*</span>[.,:;?)]+'
    whole, html = rf"{formula}|(?<=<td>)[\d.]+e-\d+", MARKDOWN.render(markdown)
    return Markup(re.sub(whole, r'<span class="whole">\g<0></span>', html))


def highlighted(code: str, language: Language) -> list[tuple[int, Markup]]:
    """For each line of code, its indentation and its HTML."""
    lexer = Lexer if language == "octave" else PythonLexer
    html = highlight(code, lexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [
        (len(line) - len(line.lstrip()), Markup(marked))
        for line, marked in zip(code.split("\n"), html.split("\n"), strict=False)
    ]


def derivation(name: str) -> str:
    return read_source(project_part("docs/derivations") / f"{name}.md")


def title_and_body(markdown: str) -> tuple[str, str]:
    title, _, body = markdown.partition("\n")
    return title.lstrip("# "), body


def sheet(markdown: str) -> str:
    """A text as a page of its own."""
    title, _ = title_and_body(markdown)
    return TEMPLATES.get_template("sheet.html").render(title=title, text=markdown)


MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=_mathml)

TEMPLATES = Environment(
    loader=FileSystemLoader(HERE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(
    markdown=_typeset,
    inline=lambda text: Markup(MARKDOWN.renderInline(text)),
    data_url=data_url,
)
TEMPLATES.globals.update(edition=edition, file=lambda name: (HERE / name).read_bytes())
