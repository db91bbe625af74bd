"""What `pyanitsa play` prints beyond a game's report: its trace, and lists of games."""

from collections.abc import Iterator

from ..cards import piles_text
from ..game import Game
from ..game.battle import battle_text, pile_lines
from ..game.one_game import deck_names, facts, verdict
from ..public.values import plain_fields
from ..report.blocks import Facts, labelled


def line(number: int, game: Game) -> str:
    """One game in a list of many."""
    seed = f" Seed {game.seed}." if game.rules.has_chance else ""
    return labelled(f"{number:<7,} ", verdict(game) + seed)


def row(game: Game) -> dict[str, object]:
    """One game in a table."""
    names = "outcome winner drunkard battles disputes cards_played deepest_dispute lead_changes"
    fields = plain_fields(game, *names.split(), "cycle_start", "cycle_length", "seed")
    return {"deal": piles_text(game.deal.piles, game.deck.cards), **fields}


def shared_facts(game: Game, *, own_decks: bool) -> str:
    """What holds for every game in a list: the deck and the rules."""
    rows = {label: text for label, text in facts(game) if label in ("Deck", "Rules")}
    if own_decks and "Deck" in rows:
        rows["Deck"] = (
            'each deal is its own; its lowest rank is the "six" and its highest the "ace"'
        )
    return Facts(list(rows.items())).text()


def trace(game: Game) -> Iterator[str]:
    """The deal, and then a paragraph for each battle, with the cycle pointed out."""
    begins = "\n  The cycle begins here: this position will come back."
    names, piles = deck_names(game), game.deal.piles
    deal = "\n".join(["Deal", *pile_lines(piles, map(len, piles), names)])
    yield deal + (begins if game.cycle_start == 0 else "")
    for battle in game.replay():
        text = battle_text(battle, names)
        if battle.number == game.cycle_start:
            text += begins
        elif battle.number == game.battles and game.cycle_start is not None:
            first = f"after battle {game.cycle_start:,}" if game.cycle_start else "of the deal"
            text += f"\n  This is the position {first} again, so the game never ends."
        yield text
