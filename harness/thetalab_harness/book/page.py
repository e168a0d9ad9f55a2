"""Put the derivations, the sources and a run of `verify` on one page."""

import re
import sys
import tomllib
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
from pygments.lexers import get_lexer_by_name

from ..bridge.languages import LANGUAGES, Language, read_source
from ..bridge.values import literal
from ..coin.folders import Folders, project_part
from ..coin.report import Report, errors, example, lines, verdict
from ..coin.setting import Setting
from .charts import HEIGHT, WIDTH
from .listings import Listings

if TYPE_CHECKING:
    from .explorers import Explorer

HERE = Path(__file__).parent
CONTENTS = tomllib.loads((HERE / "contents.toml").read_text(encoding="utf-8"))


# Primes of full size, and the spacing that TeX gives and latex2mathml does not.
SPACING = {
    r"<msup>(<mi>\w</mi><m[io]>&#x0203[23];</m[io]>)</msup>": r"<mrow>\1</mrow>",
    r"(<mi>log</mi>)(?!<mo)": r'\1<mspace width="0.17em"/>',
    r"((?:>&#x00028;|>&#x0003D;)</mo><mo)(>&#x02212;)": r'\1 form="prefix"\2',
    r"<mo>(&#x0221E;)</mo>": r'<mi mathvariant="normal">\1</mi>',
}


def _mathml(latex: str, options: dict[str, Any]) -> str:
    mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    for pattern, spaced in SPACING.items():
        mathml = re.sub(pattern, spaced, mathml)
    return mathml


MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=_mathml)


def highlighted(code: str, language: Language) -> list[Markup]:
    """A line of HTML for each line of code."""
    lexer = get_lexer_by_name(language, stripnl=False)
    return Markup(highlight(code, lexer, HtmlFormatter(nowrap=True))).splitlines()


def _derivation(name: str) -> dict[str, str]:
    path = project_part("docs/derivations") / f"{name}.md"
    title, _, body = read_source(path).partition("\n")
    return {"title": title.lstrip("# "), "derivation": Markup(MARKDOWN.render(body))}


def math_font() -> str:
    return b64encode((HERE / "templates/stix-two-math.woff2").read_bytes()).decode()


def _explorers(folders: Folders, setting: Setting) -> "dict[str, Explorer]":
    """Their numbers must come from the very twin that passed."""
    sys.path.insert(0, str(folders.python.parent))
    from .explorers import EXPLORERS

    return {name: build(setting) for name, build in EXPLORERS.items()}


def render(report: Report, setting: Setting) -> str:
    environment = Environment(
        loader=FileSystemLoader(HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["highlighted"] = highlighted
    environment.filters["markdown"] = lambda text: Markup(MARKDOWN.renderInline(text))
    environment.filters["number"] = lambda value: literal(value, "octave")
    environment.globals.update(LANGUAGES=LANGUAGES, WIDTH=WIDTH, HEIGHT=HEIGHT)
    environment.globals.update(
        errors=errors, example=example, lines=lines, verdict=verdict
    )
    return environment.get_template("page.html").render(
        report=report,
        checks={check.name: check for check in report.checks},
        listings=Listings(report.folders),
        parts=[part | _derivation(part["name"]) for part in CONTENTS["parts"]],
        notes=CONTENTS["notes"],
        explorers=_explorers(report.folders, setting) if report.passed else {},
        math_font=math_font(),
        setting=setting,
    )
