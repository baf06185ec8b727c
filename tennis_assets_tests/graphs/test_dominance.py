import numpy as np
import pandas as pd
import pytest

from tennis_assets.graphs.dominance import DominanceHistory, GraphSettings, dominance_signal, season_graphs
from tennis_assets_tests.invented import ladder, matches_of

HARD, CLAY = 0, 1


def day(text):
    return int(np.datetime64(text, "D").astype(int))


def edges(rows, on, surface=HARD, **settings):
    settings = GraphSettings(**{"min_dominance_percentile": 0} | settings)
    return DominanceHistory(matches_of(rows), settings).edge_table(day(on), surface)


def meeting(date, games_a, games_b, surface="hard", a="ann", b="bea"):
    return {
        "date": date,
        "player_a": a,
        "player_b": b,
        "games_a": games_a,
        "games_b": games_b,
        "surface": surface,
    }


TWO_MEETINGS = [meeting("2021-01-01", 12, 4), meeting("2022-01-01", 12, 6, "clay", a="bea", b="ann")]


def test_equation_3_by_hand():
    # A year halves the hard-court 0.75; the clay 1/3 counts 0.4 on hard, and the hard one 0.4 on clay.
    options = {"decay": np.log(2), "hard_clay": 0.4}
    hard = edges(TWO_MEETINGS, "2023-01-01", **options).iloc[0]
    assert (hard.dominant, hard.dominated) == ("ann", "bea")
    assert hard.dominance == pytest.approx((0.5 * 0.75 + 0.4 / 3) / 0.9)
    assert hard.evidence == pytest.approx(0.45)
    clay = edges(TWO_MEETINGS, "2023-01-01", CLAY, **options).iloc[0]
    assert clay.dominant == "bea"
    assert clay.dominance == pytest.approx(1 - (0.2 * 0.75 + 1 / 3) / 1.2)


def test_a_match_is_not_in_its_own_days_graph():
    assert edges(TWO_MEETINGS, "2021-01-01").empty
    assert edges(TWO_MEETINGS, "2022-01-01").dominance.tolist() == [0.75]


def test_an_edge_expires_and_returns_with_its_history():
    options = {"max_edge_age": 0.5, "decay": 0, "hard_clay": 1}
    assert edges(TWO_MEETINGS, "2021-12-01", **options).empty
    assert edges(TWO_MEETINGS, "2022-01-02", **options).dominance[0] == pytest.approx((0.75 + 1 / 3) / 2)


def test_an_even_record_or_no_transfer_makes_no_edge():
    assert edges([meeting("2021-01-01", 13, 13)], "2021-02-01").empty
    assert edges(TWO_MEETINGS[:1], "2021-02-01", CLAY, hard_clay=0).empty


def test_transfer_can_differ_by_direction():
    alpha = GraphSettings(hard_clay=0.1, clay_hard=0.3).transfer()
    assert (alpha[HARD, CLAY], alpha[CLAY, HARD], alpha[2, CLAY]) == (0.1, 0.3, 0.39955)


def test_the_closest_matches_are_left_out():
    rows = [meeting(f"2021-01-{n + 1:02}", 12, n, b=f"rival{n}") for n in range(11)]
    assert len(edges(rows, "2021-02-01")) == 11
    assert "rival10" not in set(edges(rows, "2021-02-01", min_dominance_percentile=0.2).dominated)


def test_points_fall_back_to_games():
    counts = {"serve_points_a": 50, "first_won_a": 30, "second_won_a": 10, "serve_points_b": 50}
    rows = matches_of([TWO_MEETINGS[0] | counts | {"first_won_b": 20, "second_won_b": 10}, TWO_MEETINGS[0]])
    assert dominance_signal(rows, "points").tolist() == [0.6, 0.75]


def test_row_order_does_not_matter_and_an_empty_season_has_no_graph():
    matches = ladder(days=60)
    shuffled = season_graphs(matches.sample(frac=1, random_state=0), 2020, GraphSettings())
    pd.testing.assert_frame_equal(season_graphs(matches, 2020, GraphSettings())["clay"], shuffled["clay"])
    assert season_graphs(matches, 2021, GraphSettings()) == {}
