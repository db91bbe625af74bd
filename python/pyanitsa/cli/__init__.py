"""The command line.

Each command is a module of its name, imported only when it is chosen. Its docstring opens its
`--help` and its `EXAMPLES` close it. `configure(parser)` adds its options, and `run(args)` does the
work. For bad input it raises `PyanitsaError`.
"""

import argparse
import importlib
import re
import sys
import textwrap
import warnings
from collections.abc import Sequence
from typing import NoReturn

from .._core import __version__
from ..checks import choice
from ..errors import PyanitsaError
from . import console

COMMANDS = {
    "play": "play one deal, or each deal of a file",
    "census": "count every deal of a deck, exactly",
    "simulate": "play a random sample of deals",
    "compare": "set several rule sets side by side",
    "breakdown": "count deals in groups: by hand, winner or the game's course",
    "difference": "say what a change of rules does to the same deals",
    "sweep": "make one table over several decks and rules",
    "tournament": "play strategies against each other",
    "perfect-play": "solve a small deck for seats that choose their pickups",
    "deals": "list every deal of a deck",
    "merge": "join the shards of a census, a sample or a breakdown",
    "values": "say what each rank is worth",
    "odds": "solve a game that has chance in its rules",
    "tactical": "order a hand for the tactical game",
    "hunt": "look for the longest game, or an endless one",
    "rules": "describe the presets, or your own rules, in plain words",
}

_EXAMPLES = """
pyanitsa play "6 K 9 / A K 7" --trace
pyanitsa census --deck 16 --rules classic
pyanitsa census --help
"""
_CARDS_LIKE_AN_OPTION = re.compile(r"-([^=]*[/|].*|-*[JQKA][-JQKA]*|--+)", re.DOTALL)

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None, examples: str) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog="examples:\n" + textwrap.indent(examples.strip("\n"), "  "),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise PyanitsaError(f"{message}; see {self.prog} --help")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    console.prepare()
    try:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: console.say("warning", message)
                _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            console.flush()
    except KeyboardInterrupt as interrupt:
        console.say("stopped", " ".join(getattr(interrupt, "__notes__", ["interrupted"])))
        return INTERRUPTED
    except OSError as error:
        if console.is_closed_pipe(error):
            return CLOSED_PIPE
        where = f"{error.filename}: " if error.filename else ""
        console.say("error", f"{where}{error.strerror or error}")
        return BAD_INPUT
    except (PyanitsaError, ImportError) as error:
        console.say("error", error)
        return BAD_INPUT
    return 0


def _run(words: list[str]) -> None:
    if not words or words[0].startswith("-"):
        parser = _overview()
        parser.parse_args(words[:1])
        parser.error("a command is needed: " + ", ".join(COMMANDS))
    if words[0] == "forecast":
        raise PyanitsaError("there is no command forecast; add --dry-run to census or simulate")
    name = choice("the command", words[0], COMMANDS)
    command = importlib.import_module(f".{name.replace('-', '_')}", __name__)
    parser = _Parser(f"pyanitsa {name}", command.__doc__, command.EXAMPLES)
    command.configure(parser)
    parser.usage = parser.usage or _short_usage(parser)
    # A space in front keeps argparse from reading a deal such as ---K/--J as an option.
    args, unknown = parser.parse_known_args(
        [f" {word}" if _CARDS_LIKE_AN_OPTION.fullmatch(word) else word for word in words[1:]]
    )
    if unknown:
        parser.error(_not_understood(unknown[0], parser))
    command.run(args)


def _overview() -> _Parser:
    listed = "\n".join(f"  {name:<14}{summary}" for name, summary in COMMANDS.items())
    about = "Exact counts and fast simulations of the card game Pyanitsa (War, la bataille)."
    parser = _Parser("pyanitsa", f"{about}\n\ncommands:\n{listed}", _EXAMPLES)
    parser.usage = "pyanitsa COMMAND [options]"
    parser.add_argument("--version", action="version", version=f"pyanitsa {__version__}")
    return parser


def _short_usage(parser: _Parser) -> str:
    """Only what must be given. The full list of options would fill a screen."""
    formatter = argparse.HelpFormatter(parser.prog)
    needed = [action for action in parser._actions if action.required or not action.option_strings]
    formatter.add_usage(None, needed, [], prefix="")
    return f"{formatter.format_help().strip()} [options]"


def _not_understood(word: str, parser: _Parser) -> str:
    import difflib

    if not word.startswith("-"):
        return f"{word!r} belongs to no option (put a value that has spaces in quotes)"
    if parser.prog.endswith(" census") and word.partition("=")[0] in ("--games", "--seed"):
        return f"a census plays every deal, so it has no {word}; for a sample, use simulate"
    known = [option for action in parser._actions for option in action.option_strings]
    nearest = difflib.get_close_matches(word.partition("=")[0][:100], known, n=1)
    return f"there is no option {word!r}" + (f" (did you mean {nearest[0]}?)" if nearest else "")
