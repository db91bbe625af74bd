"""Does the game get shorter when the six beats the ace? Both rules play the same deals.

python examples/six_beats_ace.py 1000000 --plot six_beats_ace.png
"""

import argparse

import matplotlib.pyplot as plt
import pyanitsa as pn

parser = argparse.ArgumentParser(description="What the six-beats-ace rule does to the length.")
parser.add_argument("games", type=int, nargs="?", default=10_000, help="games for each deck")
parser.add_argument("--plot", metavar="FILE", help="save a picture")
args = parser.parse_args()

without = pn.Rules(lowest_beats="nothing")
changes = {
    cards: pn.difference(cards, without, "classic", games=args.games, seed=1)
    for cards in (24, 32, 36, 52)
}
print("cards  battles added by the rule  winner changes")
for cards, change in changes.items():
    print(f"{cards:>5}  {change.mean_length!s:>25}  {change.winner_changes:>14.1%}")

if args.plot:
    figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
    ax.bar(list(map(str, changes)), [change.mean_length for change in changes.values()])
    ax.set(xlabel="Cards", ylabel="Mean battles added")
    figure.savefig(args.plot, dpi=300)
