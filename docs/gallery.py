"""Run each script of examples/ as its docstring says, and write docs/gallery.md from that.

The picture of the front page is drawn again too.
"""

import ast
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent
INTRODUCTION = """\
# Gallery

Each of these short scripts answers one question, and is meant to be copied and changed. They need
the extras `plot` and `frame`. The [starter notebook](../examples/starter.ipynb) goes through the
first steps in Jupyter. `python docs/gallery.py` runs the scripts and writes this page."""


def section(script: Path) -> str:
    docstring = ast.get_docstring(ast.parse(script.read_bytes())) or ""
    opening, command = docstring.split("\n\n")
    question, _, remark = opening.partition("?")
    *arguments, picture = command.split()[2:]
    run = [sys.executable, str(script), *arguments, str(DOCS / "pictures" / picture)]
    answer = subprocess.check_output(run, text=True)
    return "\n\n".join(
        [
            f"## {question}?",
            f"{remark} The script is [`{script.name}`](../examples/{script.name}).".strip(),
            f"```bash\n{command}\n```",
            f'<img src="pictures/{picture}" alt="{question}?" width="420">',
            "\n".join(["```text", *map(str.rstrip, answer.splitlines()), "```"]),
        ]
    )


if __name__ == "__main__":
    sections = map(section, sorted(DOCS.parent.glob("examples/*.py")))
    text = "\n\n".join([INTRODUCTION, *sections]) + "\n"
    (DOCS / "gallery.md").write_text(text, encoding="utf-8", newline="\n")
    front = ["census", "--deck", "16", "--plot", str(DOCS / "pictures/lengths.png")]
    subprocess.run([sys.executable, "-m", "pyanitsa", *front], check=True, capture_output=True)
