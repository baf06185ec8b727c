from itertools import product

import numpy as np
import pandas as pd
import pytest

from tennis_assets.graphs import triads
from tennis_assets.graphs.triads import count_triads, cycles_around, triad_kinds
from tennis_assets_tests.evaluation.league import league

DAY = pd.Timestamp("2020-06-01")


def results(*pairs):
    """Each pair of letters is a winner and a loser, 6-3 6-3, on the day before `DAY`."""
    rows = pd.DataFrame([tuple(pair) for pair in pairs], columns=["player_a", "player_b"])
    return rows.assign(
        a_won=True, sets_a=2, sets_b=0, games_a=12, games_b=6, known_by=DAY - pd.Timedelta(days=1)
    )


def pair(a, b, day=DAY):
    return pd.DataFrame({"player_a": [a], "player_b": [b], "earliest": [day]})


def test_a_triad_is_transitive_exactly_when_some_order_with_ties_gives_it():
    ordered = {tuple(np.sign([a - b, b - c, c - a])) for a, b, c in product(range(3), repeat=3)}
    for leads in product((-1, 0, 1), repeat=3):
        cyclic, transitive = triad_kinds(np.array(leads))
        assert cyclic == (leads in ((1, 1, 1), (-1, -1, -1)))
        assert transitive == (leads in ordered)


def test_counts_by_hand():
    # C closes a cycle, D is beaten by both, and E has met A alone.
    facts, counts = count_triads(results("AB", "BC", "CA", "AD", "BD", "AE"), pair("B", "A"))
    assert facts.iloc[0].to_dict() == {"meetings": 1, "lead": -1, "common_opponents": 2}
    assert counts["cyclic", "matches"].iloc[0].tolist() == [1, 0, 0, 0]
    assert counts["transitive", "matches"].iloc[0].tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize(
    "query", [pair("A", "B", DAY - pd.Timedelta(days=1)), pair("A", "Z"), pair("Z", "A")]
)
def test_results_of_the_same_day_and_unknown_players_count_for_nothing(query):
    facts, counts = count_triads(results("AB", "BC", "CA"), query)
    assert not facts.to_numpy().any()
    assert not counts.to_numpy().any()


def test_counts_equal_a_plain_search(monkeypatch):
    monkeypatch.setattr(triads, "BATCH", 7)
    matches = league(260, players=9, start="1969-12-01", days=60)
    pairs = matches.iloc[::9]
    facts, counts = count_triads(matches, pairs)
    for index, match in pairs.iterrows():
        margins = {}
        for row in matches[matches["known_by"] < match["earliest"]].itertuples():
            margin = np.array([2 * row.a_won - 1, row.sets_a - row.sets_b, row.games_a - row.games_b])
            margins.setdefault((row.player_a, row.player_b), []).append(margin)
            margins.setdefault((row.player_b, row.player_a), []).append(-margin)
        a, b = match["player_a"], match["player_b"]
        common = [c for first, c in margins if first == a and (b, c) in margins]
        assert facts.loc[index, "common_opponents"] == len(common)
        for (column, orientation), h in product(enumerate(("matches", "sets", "games")), (1, 2, 3, 4)):
            sides = [[margins.get(edge, []) for edge in ((a, b), (b, c), (c, a))] for c in common]
            leads = [
                {np.sign(sum(side)[column]) for side in triad} for triad in sides if min(map(len, triad)) >= h
            ]
            assert counts.loc[index, ("cyclic", orientation, h)] == sum(lead in ({1}, {-1}) for lead in leads)
    assert counts["cyclic", "games", 4].sum() > 0


def test_cycles_start_from_the_leader_and_list_the_best_evidenced_first():
    matches = results("AB", "AB", "BA", "BC", "CA", "BD", "BD", "DA", "DA", "AE", "BE")
    edges = cycles_around(matches, "B", "A", DAY)
    assert ["".join(map(str, row)) for row in edges.to_numpy()] == ["AB21", "BD20", "DA20", "BC10", "CA10"]
    assert len(cycles_around(matches, "A", "B", DAY, min_meetings=2)) == 3
    assert cycles_around(matches, "A", "B", DAY, "games").loc[0, ["won", "lost"]].tolist() == [30, 24]
    assert cycles_around(matches, "C", "D", DAY).empty
