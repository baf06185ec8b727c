import datetime as dt

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import block_diag
from scipy.special import expit
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression

from tennis_assets.errors import UserError
from tennis_assets.evaluation.scores import log_loss
from tennis_assets.models.features.ratings import ratings_by_week
from tennis_assets.models.features.state import SkillState
from tennis_assets.models.features.walk import walk_features
from tennis_assets.models.forecaster import Forecaster
from tennis_assets.models.skill.fitting import fit_skill, minimise
from tennis_assets.models.skill.parameters import SkillParameters, shipped_parameters
from tennis_assets_tests.invented import matches_of
from tennis_assets_tests.models.circuit import PLAYERS, SKILL, build, circuit


def plain_parameters(**chosen):
    """Every effect switched off, which leaves a textbook linear Gaussian model."""
    off = {name: 1e-12 if field.metadata else 0 for name, field in SkillParameters.model_fields.items()}
    lasting = {name: 1e9 for name in off if name.endswith("_years")}
    return SkillParameters(**off | lasting | chosen)


def test_the_filter_is_the_textbook_kalman_filter():
    rng = np.random.default_rng(0)
    days = pd.Timestamp("2020-01-06") + pd.to_timedelta(np.cumsum(rng.integers(1, 15, 12)), "D")
    on_clay, lost_games = rng.random(12) < 0.5, rng.integers(0, 11, 12)
    matches = matches_of(
        {
            "date": days,
            "player_a": "regular",
            "player_b": [f"newcomer {number}" for number in range(12)],
            "surface": np.where(on_clay, "clay", "hard"),
            "games_b": lost_games,
        }
    )
    parameters = plain_parameters(
        debut_variance=0.8,
        drift=0.3,
        form_variance=0.2,
        form_years=0.1,
        clay_variance=0.25,
        games_weight=3,
        noise=1.5,
        caution=0.4,
    )
    ((_, features, _, _),) = walk_features(matches, [2020], parameters)

    prior = np.diag([0.8, 0.2, 0.25])
    mean, covariance, expected = np.zeros(3), prior, []
    for years, clay, lost in zip(
        np.diff(days, prepend=days[:1]) / pd.Timedelta(days=365.25), on_clay, lost_games, strict=True
    ):
        step = np.diag([1, np.exp(-years / 0.1), 1])
        mean = np.append(step @ mean, np.zeros(3))
        covariance = block_diag(
            step @ covariance @ step + np.diag([0.3 * years, 0.2 * (1 - step[1, 1] ** 2), 0]), prior
        )
        h = np.array([1, 1, clay, -1, -1, -1 * clay])
        expected.append(h @ mean / np.sqrt(1 + 0.4 * h @ covariance @ h))
        gain = covariance @ h / (h @ covariance @ h + 1.5)
        mean = (mean + gain * (3 * (12 - lost) / (12 + lost) - h @ mean))[:3]
        covariance = (covariance - np.outer(gain, h @ covariance))[:3, :3]
    assert features["skill"].to_numpy() == pytest.approx(expected, abs=1e-4)
    assert expected[-1] > 0.5


def test_ratings_recover_the_planted_order_without_ranks():
    _, _, files = build(circuit().assign(rank_a=np.nan, rank_b=np.nan))
    ratings = Forecaster.from_files(files).ratings().set_index("player_id")
    assert (
        spearmanr(ratings.loc[[f"p{number}" for number in range(PLAYERS)], "rating"], SKILL).statistic > 0.9
    )
    assert ((ratings["serve"] + ratings["return"]) / 2).to_numpy() == pytest.approx(
        ratings["rating"], abs=0.11
    )


def test_a_trait_finds_who_struggles_against_left_handers():
    rng = np.random.default_rng(2)
    a, b = np.array([rng.choice(12, 2, replace=False) for _ in range(1500)]).T
    left = np.arange(12) >= 8
    edge = 1.0 * (left[a] & (b == 0)) - 1.0 * (left[b] & (a == 0))
    games_a = rng.binomial(21, expit(edge / 2))
    hands = np.where(left, "left", "right")
    matches = matches_of(
        {
            "date": pd.date_range("2017-01-01", periods=len(a)),
            "player_a": a.astype(str), "player_b": b.astype(str), "hand_a": hands[a], "hand_b": hands[b],
            "games_a": games_a, "games_b": 21 - games_a, "a_won": games_a > 10,
        }
    )  # fmt: skip

    def dislike(player, **trait):
        parameters = plain_parameters(debut_variance=0.1, games_weight=4, noise=1, **trait)
        ((_, _, _, files),) = walk_features(matches, [2021], parameters)
        fixtures = pd.DataFrame({"player_a": player, "player_b": ["5", "9"], "surface": "hard", "best_of": 3})
        against_right, against_left = SkillState.from_files(files).preview(fixtures).logits
        return against_right - against_left

    assert dislike("0", opponent_left_trait=0.02) == pytest.approx(4 * np.tanh(0.25), abs=0.3)
    assert abs(dislike("1", opponent_left_trait=0.02)) < 0.3 and abs(dislike("0")) < 0.3


def test_a_walkover_moves_no_rating():
    matches = matches_of(
        {
            "date": ["2020-01-06", "2020-01-07"],
            "player_a": "x",
            "player_b": "y",
            "status": ["completed", "walkover"],
        }
    )
    monday = [dt.date(2020, 1, 13)]
    ((_, with_it),), ((_, without),) = (
        ratings_by_week(part, monday, plain_parameters(debut_variance=1, noise=1, games_weight=3))
        for part in (matches, matches[:1])
    )
    pd.testing.assert_frame_equal(with_it, without)
    assert with_it["player_id"].tolist() == ["x", "y"]


def test_a_weeks_ratings_are_those_of_a_model_built_that_monday():
    matches, mondays = (
        circuit(),
        [dt.date(2018, 1, 1), dt.date(2020, 3, 2), dt.date(2020, 8, 3), dt.date(2020, 8, 10)],
    )
    weekly = dict(ratings_by_week(matches, mondays))
    assert list(weekly) == mondays[1:]
    for monday in mondays[1:]:
        _, _, files = build(matches[matches["date"] < pd.Timestamp(monday)])
        pd.testing.assert_frame_equal(weekly[monday], Forecaster.from_files(files).ratings(monday))


def test_the_optimiser_finds_scikit_learns_ridge_solution():
    rng = np.random.default_rng(1)
    x = rng.normal(size=(400, 3))
    won = rng.random(400) < expit(x @ [1, -0.5, 0])
    signed = np.where(won[:, None], x, -x)
    found = minimise(lambda vector: signed @ vector, np.full(400, 50.0), np.zeros(3), np.zeros(3), steps=10)
    assert found == pytest.approx(
        LogisticRegression(C=50, fit_intercept=False, tol=1e-9).fit(x, won).coef_[0], abs=2e-3
    )


def test_fitting_improves_later_forecasts_and_reads_nothing_past_its_limit():
    matches = circuit().query("tour_level")
    until = dt.date(2020, 12, 31)
    poor = SkillParameters(rank_slope=0.5, points_weight=0.5, measured_games_weight=0)
    fitted = fit_skill(matches, until, start=poor, steps=1)
    later = matches["season"] == 2021
    assert fit_skill(matches.assign(a_won=matches["a_won"] ^ later), until, start=poor, steps=1) == fitted

    def loss(parameters):
        ((_, features, forecasts, _),) = walk_features(matches, [2021], parameters)
        return log_loss(forecasts["p_a"], features["a_won"])

    assert loss(fitted) < loss(poor) - 0.02


def test_fitting_refuses_the_test_period_and_too_few_matches():
    with pytest.raises(UserError, match="test period"):
        fit_skill(circuit(), dt.date(2022, 2, 22))
    with pytest.raises(UserError, match="there are 40"):
        fit_skill(circuit()[:40])


@pytest.mark.parametrize("tour", ["atp", "wta"])
def test_every_shipped_parameter_is_stated(tour):
    assert shipped_parameters(tour).model_fields_set == set(SkillParameters.model_fields)
