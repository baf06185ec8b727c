import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import bootstrap

from tennis_assets.errors import UserError
from tennis_assets.evaluation.betting import (
    BANK,
    Settlement,
    Strategy,
    backtest,
    bootstrap_interval,
    choose_stakes,
    default_book,
    summarise,
)
from tennis_assets.models.rows import side_by_side
from tennis_assets_tests.evaluation.league import league, league_forecasts, league_odds


def card(**changes):
    """Backs A at 2.5 and wins, passes, backs B at 3 and loses, backs A at 2 and loses."""
    rows = pd.DataFrame(
        {
            "match_id": list("wxyz"),
            "date": pd.date_range("2024-01-01", periods=4),
            "event_id": list("eeff"),
            "model": [0.5, 0.5, 0.6, 0.52],
            "odds_a": [2.5, 1.9, 1.4, 2.0],
            "odds_b": [1.5, 1.9, 3.0, 1.8],
            "a_won": [True, True, True, False],
        }
    )
    return rows.assign(
        **{"status": "completed", "sets_a": 1, "sets_b": 1, "rank_a": 1, "rank_b": 2} | changes
    )


def run(rows, book="bet365", **options):
    tables = backtest(
        rows.drop(columns=["odds_a", "odds_b"]), rows.assign(book=book), ["model"], book, **options
    )
    return tables["betting"].set_index("model"), tables["betting_curves"]


def test_every_figure_by_hand():
    results, curves = run(card())
    expected = {
        "bets": 3,
        "no_bet_share": 0.25,
        "net": -0.5,
        "per_match": -0.5 / 4,
        "per_bet": -0.5 / 3,
        "without_best": -2 / 4,
        "drawdown": 2,
        "sharpe": -0.125 / np.std([1.5, 0, -1, -1], ddof=1),
    }
    assert results.loc["model", list(expected)].to_dict() == pytest.approx(expected)
    assert curves.loc[curves["model"] == "model", "total"].tolist() == [1.5, 1.5, 0.5, -0.5]
    assert results["net"].iloc[1:].to_dict() == pytest.approx(
        {"every favourite": 0.2, "every outsider": -0.5, "every higher rank": 1.8}
    )


def test_a_threshold_drops_thin_edges():
    results, _ = run(card(), strategies=(Strategy(edge=0.05),))
    assert results.loc["model", ["bets", "net"]].tolist() == [2, 0.5]


def test_only_the_better_side_is_backed_when_both_have_an_edge():
    assert choose_stakes(np.array([0.5]), np.array([[1.1, 1.2]]), Strategy()).tolist() == [[0, 1]]


def test_the_kelly_stake_maximises_log_growth():
    best = minimize_scalar(lambda f: -(0.45 * np.log(1 + 1.5 * f) + 0.55 * np.log(1 - f)), bounds=(0, 0.9)).x
    stakes = choose_stakes(np.array([0.45]), np.array([[1.5, 0.5]]), Strategy(kelly=0.25))
    assert stakes[0] == pytest.approx([0.25 * BANK * best, 0], abs=1e-3)


@pytest.mark.parametrize(
    ("rule", "sets", "net"), [("void", 1, 0), ("one_set", 1, -0.5), ("one_set", 0, 0), ("stand", 0, -0.5)]
)
def test_retirements_settle_as_stated(rule, sets, net):
    results, _ = run(card(status="retired", sets_a=sets, sets_b=0), settlement=Settlement(rule))
    assert results.loc["model", "net"] == net


def test_the_exchange_takes_commission_from_winnings_and_so_from_the_edge():
    results, _ = run(card(model=[0.5, 0.5, 0.6, 0.505]), book="betfair")
    assert results.loc["model", ["bets", "net"]].tolist() == pytest.approx([2, 1.5 * 0.95 - 1])
    assert "5% commission" in results.loc["model", "settlement"]


def test_the_interval_agrees_with_scipys_bootstrap_of_whole_events():
    returns = np.random.default_rng(0).normal(size=200)
    expected = bootstrap((returns,), np.mean, method="percentile", rng=0).confidence_interval
    found = bootstrap_interval(returns.repeat(5), pd.Series(np.arange(200).repeat(5)))
    assert found == pytest.approx(tuple(expected), abs=0.01)


@pytest.mark.parametrize(
    ("boost", "size", "verdict"),
    [(1.3, 2000, "profit"), (1.3, 60, "too few bets"), (1.005, 2000, "within chance")],
)
def test_a_positive_return_is_a_profit_only_if_its_interval_excludes_zero(boost, size, verdict):
    matches = league(size, seed=2)
    odds = league_odds(matches).query("book == 'best'")
    odds[["odds_a", "odds_b"]] *= boost
    result = backtest(side_by_side(matches, league_forecasts(matches)), odds, ["market"], "best")[
        "betting"
    ].iloc[0]
    assert result["net"] > 0
    assert result["verdict"] == verdict


def test_an_interval_that_prints_as_reaching_zero_is_no_profit():
    rows, stakes = league(2000), np.ones((2000, 2))
    verdicts = [summarise(rows, stakes, np.full(2000, gain))["verdict"] for gain in (0.0004, 0.0006, -0.0006)]
    assert verdicts == ["within chance", "profit", "loss"]


def test_the_default_book_is_one_that_takes_bets():
    odds = pd.DataFrame({"book": ["best", "average", "pinnacle_opening"] * 3 + ["bet365"] * 2 + ["pinnacle"]})
    assert default_book(odds) == "bet365"
    assert default_book(odds.head(9)) is None


@pytest.mark.parametrize("options", [{"edge": 5}, {"edge": float("nan")}, {"kelly": 0}, {"kelly": 25}])
def test_impossible_strategies_are_refused(options):
    with pytest.raises(UserError):
        Strategy(**options)
