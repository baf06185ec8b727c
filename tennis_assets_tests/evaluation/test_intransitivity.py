import numpy as np
import pandas as pd
import pytest

from tennis_assets.evaluation.intransitivity import intransitivity_study, meeting_counts, shrinkage_study
from tennis_assets.evaluation.samples import Sample, split_by_date
from tennis_assets.graphs.dominance import GraphSettings
from tennis_assets_tests.evaluation.league import league


def test_table_7_by_hand():
    matches = pd.DataFrame(map(tuple, ["AB", "BA", "AC", *["CD"] * 7]), columns=["player_a", "player_b"])
    table = meeting_counts(matches, pd.Series([0, 0, 1, 6]))
    assert table["pairs"].tolist() == [0, 1, 1, 0, 0, 1]
    assert table["matches"].tolist() == [2, 1, 0, 0, 0, 1]


def test_shrinkage_by_hand():
    # One thin edge of 3 games in 4 and two thick ones, of 28 and 24 in 40. Alpha = 1 gives 4/6, 29/42, 25/42.
    matches = league(4, days=1).assign(
        player_a=list("ABCA"),
        player_b=list("BCDB"),
        games_a=[3, 28, 24, 9],
        games_b=[1, 12, 16, 9],
        split=["history"] * 3 + ["test"],
    )
    matches.loc[3, ["date", "earliest", "known_by"]] += pd.Timedelta(days=1)
    table = shrinkage_study(Sample("", matches), GraphSettings())["shrinkage"]
    row = table.set_index(["quantity", "alpha"]).loc[("game_share", 1)]
    assert row["mean_shift"] == pytest.approx(np.mean([3 / 4 - 4 / 6, 0.7 - 29 / 42, 0.6 - 25 / 42]))
    # The top two change places: two pairs of edges keep their order and one does not.
    assert row[["cases", "kendall", "spearman"]].tolist() == pytest.approx([3, 1 / 3, 1 / 2])


def test_the_example_is_a_match_with_cycles_at_the_strictest_threshold():
    matches = split_by_date(league(900, players=14))
    names = pd.DataFrame({"player_id": [], "name": []})
    tables = intransitivity_study(Sample("", matches), names, GraphSettings())
    strictest = tables["triads"].query("orientation == 'matches' and min_meetings == 4")["cyclic"].max()
    meetings = tables["cycle_example"][["won", "lost"]].sum(axis=1).to_numpy()
    assert meetings[0] >= 4
    assert (meetings[1:].reshape(-1, 2).min(axis=1) >= 4).sum() == strictest > 0
