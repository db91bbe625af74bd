"""One game, its battles, and many games as NumPy arrays."""

from .battle import Battle, Laid
from .one_game import Cycle, Game, Outcome, play, replay

__all__ = ["Battle", "Cycle", "Game", "Laid", "Outcome", "play", "replay"]
