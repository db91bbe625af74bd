"""Pyanitsa in plain Python, to be read, and to check the compiled engines against.

`play`, `census` and `simulate` take the same game arguments as the fast ones and give equal
results. They share the values (`Rules`, `Deal`, `Tally` and so on), and no logic of the game.

Read `table.py` first, then `battle.py`. `penalty.py` is the other family of games, `playing.py`
fights battles until play stops, `counting.py` tallies many deals, and `chance.py` shuffles.
`strategies.py` asks a function of yours for the order of picking up.
"""

from .counting import census, simulate
from .playing import play

__all__ = ["census", "play", "simulate"]
