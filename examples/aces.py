"""How much does each ace raise the chance of winning the 36-card game?

python examples/aces.py 1000000 --plot aces.png
"""

import argparse

import matplotlib.pyplot as plt
import pyanitsa as pn

parser = argparse.ArgumentParser(description="The chance of winning, by aces.")
parser.add_argument("games", type=int, nargs="?", default=20_000)
parser.add_argument("--plot", metavar="FILE", help="save a picture")
args = parser.parse_args()

by_aces = pn.breakdown(36, by={"A": 1}, games=args.games, seed=1)
print("aces  seat 0 wins  95% interval")
for aces, group in by_aces.items():
    chance = group.chance("win", seat=0)
    low, high = chance.interval()
    print(f"{aces:>4}  {chance:>11.2%}  {low:.2%} to {high:.2%}")

if args.plot:
    figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
    by_aces.plot(ax, title=False).set_xlabel("Aces dealt to seat 0")
    figure.savefig(args.plot, dpi=300)
