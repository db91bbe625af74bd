"""How many deals of n distinct cards never end? This is the OEIS's sequence A400411.

python examples/oeis.py 15 --plot oeis.png
"""

import argparse

import matplotlib.pyplot as plt
import pyanitsa as pn

parser = argparse.ArgumentParser(description="Endless deals of distinct cards (OEIS A400411).")
parser.add_argument("most", type=int, nargs="?", default=10, help="the largest deck")
parser.add_argument("--plot", metavar="FILE", help="save a picture")
args = parser.parse_args()

tallies = {n: pn.census(pn.Deck.grid(n, 1), "bataille") for n in range(2, args.most + 1)}
print(f"{'cards':>5} {'endless deals':>18} {'longest game':>13}  cycle lengths")
for cards, tally in tallies.items():
    cycles = ", ".join(map(str, tally.cycle_lengths))
    print(f"{cards:>5} {tally.endless:>18,} {max(tally.lengths):>13}  {cycles}")

if args.plot:
    figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
    ax.bar(list(tallies), [100 * tally.chance("endless") for tally in tallies.values()])
    ax.set(xlabel="Distinct cards", ylabel="Endless deals, %", xticks=list(tallies)[1::2])
    figure.savefig(args.plot, dpi=300)
