import numpy as np
import pandas as pd
import pytest
from sklearn import calibration, metrics

from tennis_assets.evaluation import scores
from tennis_assets.evaluation.scoreboard import comparable_scores, pool, season_scores


def forecasts(size, seed=0):
    random = np.random.default_rng(seed)
    p = random.beta(3, 3, size)
    return p, random.random(size) < p


def test_scores_equal_scikit_learns():
    p, won = forecasts(500)
    assert scores.accuracy(p, won) == pytest.approx(metrics.accuracy_score(won, p > 0.5))
    assert scores.brier(p, won) == pytest.approx(metrics.brier_score_loss(won, p))
    assert scores.log_loss(p, won) == pytest.approx(metrics.log_loss(won, p))


@pytest.mark.parametrize("score", [scores.accuracy, scores.brier, scores.log_loss])
def test_swapping_the_sides_changes_no_score(score):
    p, won = np.array([0.5, 0.5, 0.8, 0.3, 1.0]), np.array([True, True, False, False, False])
    assert np.isfinite(score(p, won))
    assert score(p, won) == pytest.approx(score(1 - p, ~won))
    assert np.isnan(score([], []))


def test_calibration_curve_equals_scikit_learns_on_even_bins():
    p, won = forecasts(2000)
    observed, forecast = calibration.calibration_curve(won, p, n_bins=10)
    curve = scores.calibration_curve(p, won, np.linspace(0, 1, 11))
    np.testing.assert_allclose(curve[["observed", "forecast"]].T, [observed, forecast])


def test_the_papers_end_bins_are_sixteenths():
    curve = scores.calibration_curve([0, 0.06, 0.07, 0.2, 0.9, 1], [0, 1, 0, 0, 1, 1])
    assert curve["low"].tolist() == [0, 1 / 16, 1 / 8, 7 / 8, 15 / 16]
    assert curve["matches"].tolist() == [2, 1, 1, 1, 1]


def test_murphy_by_hand():
    # Two bins of four, which won 1/4 and 4/4. Their noise is (3/16 / 3 + 0) / 2; the base rate's, 15/64 / 7.
    p, won = [0.2] * 4 + [0.8] * 4, [1, 0, 0, 0, 1, 1, 1, 1]
    terms = scores.murphy(p, won, bins=2)
    assert terms.reliability == pytest.approx((0.05**2 + 0.2**2) / 2 - 1 / 32)
    assert terms.resolution == pytest.approx((3 / 8) ** 2 - 1 / 32 + 15 / 448)
    assert terms.uncertainty == pytest.approx(15 / 64 + 15 / 448)
    assert terms.reliability - terms.resolution + terms.uncertainty == pytest.approx(scores.brier(p, won))


def test_the_correction_leaves_a_calibrated_forecaster_no_reliability_term():
    # Uncorrected, ten bins of 20 would average about 0.01.
    terms = [scores.murphy(*forecasts(200, seed)).reliability for seed in range(200)]
    assert abs(np.mean(terms)) < 0.001


def test_pooled_scores_equal_scores_of_the_pooled_matches():
    p, won = forecasts(90)
    rows = pd.DataFrame({"p_a": p, "a_won": won, "model": "elo", "surface": ["clay"] * 10 + [None] * 80})
    pooled = pool(scores.score_by(rows, ["model", "surface"]), ["model"])
    pd.testing.assert_frame_equal(pooled, scores.score_by(rows, ["model"]))


def test_a_season_is_compared_on_its_priced_matches_unless_they_are_few():
    matches = pd.DataFrame({"match_id": list("abcdef"), "season": [2020] * 3 + [2021] * 3}).assign(
        tour="wta", surface="clay", level="team", a_won=True
    )
    rows = pd.DataFrame(
        {
            "match_id": list("abcdef" + "abd"),
            "model": ["elo"] * 6 + ["market"] * 3,
            "p_a": [0.5, 0.5, 1, 0.5, 1, 1] + [0.6] * 3,
        }
    )
    found = pool(comparable_scores(season_scores(matches, rows)), ["season", "model"])
    assert found[["season", "model", "matches"]].to_numpy().tolist() == [
        [2020, "elo", 2],
        [2020, "market", 2],
        [2021, "elo", 3],
    ]
    assert found["brier"].tolist() == pytest.approx([0.25, 0.16, 0.25 / 3])
