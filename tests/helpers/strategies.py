"""Strategies for tests, and a game's battles as the reference plays them."""

import random

import pyanitsa as pn
from pyanitsa.reference.playing import set_table
from pyanitsa.reference.strategies import advisers_of


def hoard(cards, held):
    return sorted(cards, reverse=held[0] < held[1])


def aim(cards, held, piles):
    cards.sort(reverse=True)
    meets = piles[1][held[0]] if held[0] < held[1] else None
    return cards[::-1] if meets is not None and meets >= cards[0] else cards


def random_function(rng, form=None):
    """A function of any form, whose answer depends on all that it is told."""
    salt = rng.getrandbits(32)

    def order(cards, *told):
        random.Random(f"{salt}{cards}{told}").shuffle(cards)
        return cards

    forms = [
        lambda cards, held: order(cards, held),
        lambda cards, held, seat: tuple(order(cards, held, seat)),
        lambda cards, held, piles: order(cards, held, piles),
        lambda cards, held, *, piles, seat: iter(order(cards, held, seat, piles)),
    ]
    return rng.choice(forms) if form is None else forms[form]


def random_strategies(rng, seats):
    shared = random_function(rng)
    chosen = rng.sample(range(seats), rng.randint(1, seats))
    return {seat: rng.choice([shared, random_function(rng)]) for seat in chosen}


def reference_battles(game, strategies):
    advisers = advisers_of(strategies)
    table = set_table(game.deal.piles, game.rules, game.deck.cards, game.seed, advisers)
    while table.battles < game.battles:
        leader, disputes = table.leader, table.disputes
        table.fight()
        yield pn.Battle(
            number=table.battles,
            leader=leader,
            laid=tuple(pn.Laid(laid.seat, laid.card, laid.face_up) for laid in table.laid),
            disputes=table.disputes - disputes,
            taker=table.taker,
            piles=tuple(map(tuple, table.piles)),
            held=tuple(map(table.owned, table.seats)),
        )
