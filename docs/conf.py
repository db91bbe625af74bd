"""Sphinx settings. The pages are plain Markdown, and what only the site needs is added here."""

import gzip
import inspect
import json
import re
from pathlib import Path
from types import ModuleType

import pyanitsa
from sphinx.application import Sphinx

project = "pyanitsa"
release = pyanitsa.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_title = f"pyanitsa {release}"
html_show_copyright = html_show_sourcelink = html_copy_source = False
myst_enable_extensions = ["html_image"]
myst_heading_anchors = 3
default_role = "literal"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
napoleon_use_ivar = True

WATCH = """```{raw} html
<iframe src="endless.html" title="An endless deal" width="100%" height="640"></iframe>
<p><a href="endless.html">Open this game on a page of its own.</a></p>
```"""


def contents(front_page: str) -> str:
    """The sidebar has the pages that the front page's tables link to, under its headings."""
    trees = []
    for heading, text in re.findall(r"(?ms)^## ([^\n]*)(.*?)(?=^## |\Z)", front_page):
        if pages := re.findall(r"(?m)^\| \[(.*?)\]\(([\w-]+)\.md\)", text):
            entries = "\n".join(f"{title} <{page}>" for title, page in pages)
            trees.append(f"```{{toctree}}\n:hidden:\n:caption: {heading}\n{entries}\n```\n")
    return "\n".join(trees)


def reference(module: ModuleType) -> str:
    """A section for each public function and class, from its docstring."""
    lines = []
    for name in sorted(module.__all__, key=str.casefold):
        item, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.ismodule(item):
            lines.append(reference(item))
        elif inspect.isfunction(item):
            lines.append(f".. autofunction:: {path}\n")
        elif inspect.isclass(item):
            bases = "BaseException, Mapping, float, int, str, tuple"
            lines.append(f".. autoclass:: {path}\n   :members:\n   :inherited-members: {bases}\n")
    return "\n".join(lines)


def complete(_: Sphinx, page: str, source: list[str]) -> None:
    if page == "index":
        source[0] += "\n" + contents(source[0])
    elif page == "games":
        source[0] = source[0].replace("<!-- endless.html -->", WATCH)
    elif page == "api":
        source[0] += f"\n## Reference\n\n```{{eval-rst}}\n{reference(pyanitsa)}\n```\n"


def signature(_: Sphinx, kind: str, name: str, *details: object) -> tuple[str, None] | None:
    """Only these classes are built by hand. The others are results."""
    is_built = name.rpartition(".")[2] in ("Deal", "Deck", "Lookahead", "PenaltyRules", "Rules")
    _item, _options, written, _returns = details
    return ("", None) if kind == "class" and written and not is_built else None


def add_endless_game(app: Sphinx, _: Exception | None) -> None:
    """The page of the atlas's endless deal of 36 cards."""
    saved = Path(app.srcdir).parent / "atlas/results/endless-classic-36.json.gz"
    deal = json.loads(gzip.decompress(saved.read_bytes()))["deal"]
    pyanitsa.play(deal).to_html(Path(app.outdir) / "endless.html")


def setup(app: Sphinx) -> None:
    app.connect("source-read", complete)
    app.connect("build-finished", add_endless_game)
    app.connect("autodoc-process-signature", signature)
