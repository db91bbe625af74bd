"""How often does a player who is down to two cards still win? Folk accounts say that it happens.

python examples/comebacks.py 1000000 --plot comebacks.png
"""

import argparse

import matplotlib.pyplot as plt
import pyanitsa as pn

parser = argparse.ArgumentParser(description="Wins from a few cards, in the 36-card game.")
parser.add_argument("games", type=int, nargs="?", default=20_000)
parser.add_argument("--plot", metavar="FILE", help="save a picture")
args = parser.parse_args()

comebacks = pn.breakdown(36, by="comeback", games=args.games, seed=1)
won = sum(group.deals for fewest, group in comebacks.items() if fewest is not None)

# The breakdown knows how low the winners fell. How many players fell so low takes each game's row.
games = pn.play_many(pn.sample_deals(36, min(args.games, 10**6), seed=1))
print("down to  share of wins  chance of winning from there")
for cards in range(1, 6):
    from_there = sum(comebacks[n].deals for n in range(1, cards + 1) if n in comebacks)
    was_low = games.fewest_held[:, 0] <= cards
    chance = (games.winner[was_low] == 0).mean()
    print(f"{cards:>7}  {from_there / won:>13.2%}  {chance:>28.2%}")

if args.plot:
    figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
    comebacks.plot(ax, title=False)
    figure.savefig(args.plot, dpi=300)
