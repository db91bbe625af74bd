"""How does the mean length of a game grow with the size of the deck?

python examples/length_by_size.py 100000 --plot length_by_size.png
"""

import argparse

import matplotlib.pyplot as plt
import numpy as np
import pyanitsa as pn

parser = argparse.ArgumentParser(description="Mean length against deck size.")
parser.add_argument("games", type=int, nargs="?", default=2_000, help="games for each deck")
parser.add_argument("--plot", metavar="FILE", help="save a picture")
args = parser.parse_args()

rules = {"classic": pn.Rules(), "random pickup": pn.Rules(pickup="random")}
table = pn.sweep(range(20, 53, 4), rules, games=args.games, seed=1)
print(table[["deck", "rules", "mean_length", "mean_length_error"]].to_string(index=False))

figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
for label, rows in table.groupby("rules"):
    power, scale = np.polyfit(np.log(rows.deck), np.log(rows.mean_length), 1)
    print(f"{label}: about {np.exp(scale):.3f} n^{power:.2f} battles for n cards")
    (line,) = ax.loglog(
        rows.deck, np.exp(scale) * rows.deck**power, label=f"{label}: $n^{{{power:.2f}}}$"
    )
    ax.errorbar(rows.deck, rows.mean_length, rows.mean_length_error, fmt=".", c=line.get_color())
ax.set(xlabel="Cards, $n$", ylabel="Mean battles")
ax.set_xticks([20, 28, 36, 52], ["20", "28", "36", "52"])
ax.set_yticks([30, 100, 300], ["30", "100", "300"])
ax.minorticks_off()
ax.legend(fontsize="small")
if args.plot:
    figure.savefig(args.plot, dpi=300)
plt.close(figure)
