"""What the pictures show. Each is also drawn, since mathtext fails only then."""

import sys
from fractions import Fraction
from types import SimpleNamespace

import pyanitsa as pn
import pytest
from pyanitsa.analysis.value_views import Measured, plot_values
from pyanitsa.tally import plots

matplotlib = pytest.importorskip("matplotlib")


@pytest.fixture
def ax():
    from matplotlib.figure import Figure

    figure = Figure(dpi=30)
    yield figure.subplots()
    figure.draw_without_rendering()


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_a_tally_shows_every_game_that_ended_on_a_log_scale(ax):
    tally = pn.census(12)
    assert tally.plot(ax) is ax
    shares = ax.patches[0].get_data().values
    assert shares.sum() == pytest.approx(1 - tally.endless / tally.deals)
    assert ax.get_yscale() == "log"
    assert "3.84% endless" in ax.get_title()


@pytest.mark.parametrize(
    "lengths", [range(1, 2), range(1, 40), range(8, 400, 2), range(3, 5_000), range(0, 10**6, 7)]
)
def test_bins_hold_equally_many_possible_lengths(lengths):
    width, edges, counts = plots.length_bins(dict.fromkeys(lengths, 1))
    assert sum(counts) == len(lengths)
    assert set(counts[:-1]) <= {width // lengths.step}
    assert len(counts) == len(edges) - 1 <= 90
    assert edges[0] < lengths[0] <= lengths[-1] < edges[-1]


def test_a_tally_in_which_no_game_ended_says_so(ax):
    pn.simulate("52x1", games=5, seed=1, max_battles=1).plot(ax)
    assert [text.get_text() for text in ax.texts] == ["No game ended"]


def test_a_partial_tally_says_so(ax):
    assert "Missing: 0,2" in pn.census(12, shard=(1, 3)).plot(ax).get_title()


def test_a_comparison_levels_off_at_the_endless_share(ax):
    comparison = pn.compare(12, ["classic", "bataille_sorted"])
    comparison.plot(ax)
    for line, tally in zip(ax.lines, comparison.values(), strict=True):
        assert line.get_ydata()[0] == 1
        assert line.get_ydata()[-1] == tally.endless / tally.deals
    assert legend_of(ax) == ["classic (3.84% endless)", "bataille_sorted"]


def test_labels_stay_text(ax):
    labels = [r"$\nonsense{$", "_hidden"]
    pn.compare("4x1", dict.fromkeys(labels, "bataille")).plot(ax)
    assert legend_of(ax) == labels


def test_a_game_shows_its_piles_and_its_cycle(ax):
    pn.play("3 5 / 2 4 6", "bataille").plot(ax)
    assert [list(line.get_ydata()[:2]) for line in ax.lines] == [[2, 3], [3, 2]]
    shaded = ax.patches[0].get_extents().transformed(ax.transData.inverted())
    assert list(shaded.intervalx) == pytest.approx([3, 9])


def test_values_stand_beside_their_measurement(ax):
    model = SimpleNamespace(values={13: Fraction(1, 2), 14: Fraction(3, 2)})
    measured = SimpleNamespace(values={13: -0.25, 14: 2.25}, errors={13: 0.1, 14: 0.1})
    plot_values(model.values, Measured(measured.values, measured.errors, 1, 1), ax)
    assert [bar.get_height() for bar in ax.patches] == [0.5, 1.5, -0.25, 2.25]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["K", "A"]
    ax.clear()
    assert legend_of(plot_values(model.values, None, ax)) == ["model", "one card"]


def test_without_axes_a_new_figure_is_made():
    matplotlib.use("agg")
    from matplotlib import pyplot

    figure = pn.play("1 / 2").plot().figure
    assert figure is pyplot.gcf()
    pyplot.close(figure)


def test_without_matplotlib_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    with pytest.raises(ImportError, match="'plot'"):
        pn.play("1 / 2").plot()
