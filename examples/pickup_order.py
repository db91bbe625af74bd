"""Does the order of picking up decide how many deals never end?

python examples/pickup_order.py 16 --plot pickup_order.png
"""

import argparse

import matplotlib.pyplot as plt
import pyanitsa as pn

parser = argparse.ArgumentParser(description="The endless share under each way to pick up.")
parser.add_argument("deck", type=int, nargs="?", default=12, help="a standard deck's size")
parser.add_argument("--plot", metavar="FILE", help="save a picture")
args = parser.parse_args()

pickups = ["taker_first", "taker_last", "by_seat", "high_first", "low_first"]
gathers = ["layers", "layers_reversed", "players", "players_reversed"]
table = pn.sweep([args.deck], vary={"pickup": pickups, "gather": gathers})
percent = 100 * table.pivot_table("endless_share", "pickup", "gather")
print(f"Endless deals, in % of all {pn.count_deals(args.deck):,} deals of {args.deck} cards")
print(percent.to_string(float_format="{:.4f}".format))

if args.plot:
    figure, ax = plt.subplots(figsize=(3.4, 2.6), layout="constrained")
    percent.plot.barh(ax=ax, xlabel="Endless deals, %", ylabel="")
    ax.legend(title="gather", fontsize="x-small", title_fontsize="x-small")
    figure.savefig(args.plot, dpi=300)
