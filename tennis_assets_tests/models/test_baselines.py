import choix
import numpy as np
import pandas as pd
import pytest

from tennis_assets.models.baselines import Baselines, walk_baselines
from tennis_assets.models.bradley_terry import fit_strengths
from tennis_assets.models.combination import fit_combination
from tennis_assets.models.elo import EloReplay
from tennis_assets.models.market import market_forecasts, shin
from tennis_assets.models.sets import match_probability
from tennis_assets_tests.invented import ladder, matches_of


def test_elo_between_debutants():
    row = {"date": "2020-01-01", "player_a": "ann", "player_b": "bea", "games_a": 13, "games_b": 8}
    replay = EloReplay(matches_of([row | {"surface": "clay"}]))
    assert (replay.advance(2020) == 0.5).all(axis=None)
    assert replay.ratings[0] == pytest.approx([1565.663, 1540.649, 1500, 1565.663, 1500], abs=1e-3)


def test_elo_ignores_walkovers_and_the_same_day():
    days = ["2020-01-01", "2020-01-02", "2020-01-02", "2020-01-03"]
    status = ["walkover", "completed", "completed", "completed"]
    rows = matches_of({"date": days, "player_a": "ann", "player_b": list("wxyz"), "status": status})
    assert (EloReplay(rows).advance(2020)["elo"] > 0.5).tolist() == [False, False, True]


@pytest.mark.parametrize(("players", "games"), [(2, 1), (12, 15), (60, 900)])
def test_bradley_terry_equals_choix(players, games):
    rng = np.random.default_rng(players)
    pairs = np.array([rng.choice(players, 2, replace=False) for _ in range(games)])
    present, pairs = np.unique(pairs, return_inverse=True)
    expected = choix.ilsr_pairwise(len(present), pairs.tolist(), alpha=0.01, max_iter=1000)
    found = np.log(fit_strengths(pairs[:, 0].copy(), pairs[:, 1].copy(), len(present) + 1))
    assert found[:-1] - found[:-1].mean() == pytest.approx(expected, abs=1e-4)
    assert np.isnan(found[-1])


def test_the_stored_state_gives_the_next_days_backtest():
    matches = ladder(days=90)
    last = matches["date"] == matches["date"].max()
    [(_, forecasts, _)] = walk_baselines(matches, [2020])
    [(_, _, files)] = walk_baselines(matches[~last], [2020])
    backtest = forecasts.pivot(index="match_id", columns="model", values="p_a").loc[matches.match_id[last]]
    for model, p_a in Baselines.from_files(files).predict(matches[last]).items():
        assert p_a == pytest.approx(backtest[model].to_numpy())


def test_shin_and_equation_4():
    assert shin(3.06, 1.43) == pytest.approx(0.313748, abs=1e-6)
    assert match_probability(np.array([0.6, 0.6]), np.array([3, 5])) == pytest.approx([0.648, 0.68256])


def test_market_falls_back_and_names_its_book():
    matches = matches_of({"date": ["2026-03-01"] * 3, "player_a": list("abc"), "player_b": list("xyz")})
    books = [(0, "average"), (0, "pinnacle"), (1, "best"), (1, "bet365"), (1, "average")]
    odds = pd.DataFrame(
        [(matches.match_id[n], book, 1.5, 2.6) for n, book in books],
        columns=["match_id", "book", "odds_a", "odds_b"],
    )
    found = market_forecasts(matches, odds)[["model", "book"]].to_numpy().tolist()
    assert found == [["pinnacle", "pinnacle"], ["market", "pinnacle"], ["market", "average"]]


def test_a_combination_recovers_planted_weights():
    rng = np.random.default_rng(0)
    logits = rng.normal(size=(20_000, 2))
    rows = pd.DataFrame(1 / (1 + np.exp(-logits)), columns=["x", "y"])
    rows["a_won"] = rng.logistic(size=len(rows)) < logits @ [0.8, 0.3]
    assert fit_combination(rows, ["x", "y"]) == pytest.approx([0.8, 0.3], abs=0.05)
    assert fit_combination(rows[:10], ["x", "y"]).tolist() == [0.5, 0.5]
