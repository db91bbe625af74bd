"""The examples of the manual, and how they are run."""

import os
import re
import subprocess
import sys
from pathlib import Path

INTERPRETERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-ec"]}


def script_of(page, language):
    """A page's fenced blocks of `python` or `sh`. Those of `py`, `bash` and `text` are not run."""
    text = page.read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL))


def run_script(script, language, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}
    command = [*INTERPRETERS[language], script]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
