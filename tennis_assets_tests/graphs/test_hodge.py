import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import beta

from tennis_assets.graphs.dominance import DominanceHistory, Graph, GraphSettings
from tennis_assets.graphs.hodge import intransitivity, match_measures, pair_measure
from tennis_assets.graphs.shrinkage import game_shares, shrink
from tennis_assets_tests.evaluation.league import league


def test_the_transitive_part_is_the_least_squares_fit_of_ratings():
    upper = np.triu(np.random.default_rng(0).normal(size=(6, 6)), 1)
    advantage = upper - upper.T
    differences = (np.eye(6)[:, None] - np.eye(6)).reshape(36, 6)
    fitted = differences @ np.linalg.lstsq(differences, advantage.ravel())[0]
    expected = (1 + np.linalg.norm(advantage.ravel() - fitted)) / (1 + np.linalg.norm(fitted))
    assert intransitivity(advantage) == pytest.approx(expected)


def test_a_pure_cycle_by_hand():
    # Players 0, 1 and 2 form a cycle of logit 1, so all six entries are cyclic. Player 3 has met only 0.
    graph = Graph(
        np.array([0, 1, 2, 0]), np.array([1, 2, 0, 3]), np.full(4, expit(1)), np.array([4.0, 1, 1, 1])
    )
    assert pair_measure(graph, 1, 0) == pytest.approx([(1 + 6**0.5) * 2])
    assert pair_measure(graph, 0, 3) == pytest.approx([1 / (1 + 2**0.5)])
    assert pair_measure(graph, 1, 3).tolist() == [0]
    assert pair_measure(graph, 0, 1, alphas=[1e9]) == pytest.approx([2])


def test_a_measure_ignores_results_from_its_own_day_on():
    matches = league(400, players=10, days=80)
    day = matches["date"].iloc[300]
    today = matches[matches["date"] == day]
    full, cut = (
        match_measures(DominanceHistory(rows, GraphSettings()), today)
        for rows in (matches, matches[matches["date"] < day])
    )
    assert full.any()
    np.testing.assert_allclose(full, cut)


def test_shrinking_is_the_beta_posterior_mean():
    assert shrink(np.array([13 / 21]), np.array([21]), 3) == pytest.approx([beta(3 + 13, 3 + 8).mean()])


def test_game_shares_pool_a_pairs_meetings_in_either_order():
    matches = pd.DataFrame(
        [("A", "B", 12, 6), ("B", "A", 12, 10), ("A", "C", 9, 9)],
        columns=["player_a", "player_b", "games_a", "games_b"],
    )
    shares, games = game_shares(matches)
    assert (shares.tolist(), games.tolist()) == ([22 / 40, 0.5], [40, 18])
