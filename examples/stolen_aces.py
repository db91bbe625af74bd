"""How often do the aces change hands? No call counts that, so the script does, from `replay_many`.

python examples/stolen_aces.py 1000000 --plot stolen_aces.png
"""

import argparse

import matplotlib.pyplot as plt
import numpy as np
import pyanitsa as pn

parser = argparse.ArgumentParser(description="Aces that change hands, in the 36-card game.")
parser.add_argument("games", type=int, nargs="?", default=20_000)
parser.add_argument("--plot", metavar="FILE", help="save a picture")
args = parser.parse_args()

ACE = 14
stolen, in_disputes = np.zeros(args.games, int), 0
for battles in pn.replay_many(pn.sample_deals(36, args.games, seed=1)):
    aces = np.flatnonzero(battles.laid.card == ACE)
    rows = battles.laid.battle[aces]
    taker = battles.taker[rows]
    lost = rows[(taker >= 0) & (taker != battles.laid.seat[aces])]
    np.add.at(stolen, battles.game[lost], 1)
    in_disputes += int(np.count_nonzero(battles.disputes[lost]))

print(f"An ace changes hands {stolen.mean():.2f} times in a game, on average.")
print(f"In half of the games it happens at most {np.median(stolen):.0f} times.")
print(f"The most in one game is {stolen.max()}.")
print(f"{in_disputes / stolen.sum():.1%} of those aces are lost in disputes, the rest to a six.")

if args.plot:
    figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
    ax.plot(np.bincount(stolen) / args.games, ".", markersize=3)
    ax.set(xlabel="Aces that change hands in a game", ylabel="Share of games", yscale="log")
    figure.savefig(args.plot, dpi=300)
