"""`Hunt`: what a hunt found, or what it searched in vain."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .. import _core
from ..deal import Deal
from ..deck import Deck, deck_in_words
from ..game import Game
from ..public import public
from ..public.values import opens_older_pickles, plain_fields, provenance
from ..question import UNITS
from ..report.blocks import Paragraphs, Report, Reported, deal_line
from ..report.words import counted
from ..rules import AnyRules
from ..rules.presets import rules_in_words

if TYPE_CHECKING:
    from .._core import HuntFields

_METHODS = {
    "start": "That is the deal that the hunt started from.",
    "shuffles": "It was found by shuffling.",
    "climbing": "It was found by swapping cards in a long game.",
    "backwards": "It was found by playing a long game backwards.",
    "words": "It was built from a word of results.",
    "stacking": "It was built by stacking smaller loops.",
    "pieces": "It was built by joining pieces.",
}


@public
@opens_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Hunt(Reported):
    """The result of `hunt`. Print it for a report.

    The `kernel`, `seconds`, `version`, `method` and `searched` are left out of `==`.

    Attributes:
        game: The game found, as the general engine played it; or `None`.
        target: `"longest"` or `"endless"`.
        start: The deal that the hunt was given to improve on, if any.
        steps: How many shuffles were tried.
        method: What found the deal: `"start"`, `"shuffles"`, `"climbing"` or `"backwards"`; or what
            built it: `"words"`, `"stacking"` or `"pieces"`. `None` if there is no deal.
        searched: If no endless deal was found, what was searched besides the shuffles, in words.
    """

    game: Game | None
    deck: Deck
    rules: AnyRules
    sizes: tuple[int, ...]
    target: str
    unit: str
    max_battles: int
    start: Deal | None
    seed: int
    steps: int
    kernel: str = field(compare=False)
    seconds: float = field(compare=False)
    version: str = field(compare=False, default=_core.__version__)
    method: str | None = field(compare=False, default=None)
    searched: tuple[str, ...] = field(compare=False, default=())

    @property
    def deal(self) -> Deal | None:
        """The deal that was found, if any."""
        return self.game.deal if self.game else None

    @property
    def length(self) -> int | None:
        """The length in `unit` of the longest game found. An endless game has none."""
        if self.game is None or self.target == "endless":
            return None
        counters = self.game.battles, self.game.cards_played, self.game.disputes
        return counters[UNITS.index(self.unit)]

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        fields = plain_fields(self, "length", "deal") | plain_fields(self)
        return fields | provenance(self.deck, self.rules, self.seed)

    def __repr__(self) -> str:
        if self.length is not None:
            found = counted(self.length, self.unit)
        else:
            found = "an endless deal" if self.game else "nothing found"
        return f"<Hunt: {len(self.deck.cards)} cards, {found}, {counted(self.steps, 'steps')}>"

    def _report(self) -> Report:
        wanted = "the longest game" if self.target == "longest" else "an endless deal"
        tried = f"{counted(self.steps, 'shuffles')} tried, seed {self.seed}."
        origin = f"Kernel {self.kernel}, {self.seconds:,.2f} s, pyanitsa {self.version}."
        return [
            Paragraphs(f"Hunt for {wanted} of {deck_in_words(self.deck)}", tried),
            *self._findings(),
            Paragraphs(rules_in_words(self.rules), origin),
        ]

    def _findings(self) -> Report:
        game = self.game
        if game is None and self.target == "endless":
            none = "No endless deal was found. That does not prove that there is none."
            searched = f"Searched: {'; '.join(self.searched)}." if self.searched else None
            return [Paragraphs(none, searched, indent="  ")]
        if game is None:
            limit = counted(self.max_battles, "battles")
            return [Paragraphs(f"No game that was tried ended within {limit}.", indent="  ")]
        if game.cycle is not None:
            cycle = counted(game.cycle.length, "battles")
            lead_in = counted(game.battles - game.cycle.length, "battles")
            lines = [f"Found an endless deal: after {lead_in} it repeats every {cycle}."]
        else:
            result = "It is a draw." if game.winner is None else f"Seat {game.winner} wins."
            lines = [
                f"Longest found: {counted(game.battles, 'battles')}, "
                f"{counted(game.disputes, 'disputes')}, "
                f"{counted(game.cards_played, 'cards')} played. {result}",
                f"Games were ranked by {self.unit}. A longer one may exist.",
            ]
        how = _METHODS.get(self.method or "")
        return [Paragraphs(*lines, how, deal_line("Deal: ", str(game.deal)), indent="  ")]


def searched_in_words(found: "HuntFields") -> tuple[str, ...]:
    """What a hunt that built no deal has covered, and what it had to give up."""
    phrases = list(_words_covered(found))
    for method, length, *_ in found["extents"]:
        if method == "stacking" and length:
            phrases.append(f"some stacks of aligned loops of up to {length} layers")
        elif method == "pieces" and length:
            phrases.append(f"some joins of all the good pieces of cost up to {length}")
    if words := found["undecided"]:
        phrases.append(f"but for {counted(words, 'words')} the choice of ranks was left undecided")
    if loops := found["unreached"]:
        phrases.append(
            f"{counted(loops, 'loops')} built, with no way back to a deal found "
            "that repeats within max_battles"
        )
    return tuple(phrases)


def _words_covered(found: "HuntFields") -> Iterator[str]:
    """Each builder takes in more kinds of word than the one before, and lists only what is new."""
    reach: dict[int, tuple[int, bool]] = {}
    for method, layers, disputes, without_upsets in found["extents"]:
        if method == "words":
            reach[min([layers, *reach])] = disputes, without_upsets
    for layers, (disputes, without_upsets) in sorted(reach.items()):
        if layers:
            limits = [f"at most {counted(disputes, 'disputes')} in a battle"] * bool(disputes)
            limits += ["no upset"] * without_upsets
            with_limits = f", with {' and '.join(limits)}" if limits else ""
            yield f"all words of up to {layers} layers{with_limits}"
