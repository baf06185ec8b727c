import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from tennis_assets.evaluation.scores import brier
from tennis_assets.models.ensemble.logistic import fit_logistic
from tennis_assets.models.ensemble.season import FEATURE_COLUMNS, walk_ensemble
from tennis_assets_tests.models.circuit import SEASONS, build, circuit, informed, swapped

MODELS = ["skill", "ensemble"]


def fit_season(features, forecasts, season):
    return next(walk_ensemble(features, forecasts, [season]))[1:]


@pytest.fixture(scope="module")
def built():
    return build(circuit(), informed(circuit(), "market"))


def test_the_fit_matches_scikit_learn():
    rng = np.random.default_rng(0)
    x, weights = rng.normal(size=(500, 4)), rng.random(500)
    won = rng.random(500) < expit(x @ [2, -1, 0, 0.3])
    found, losses = fit_logistic(x, won * 1.0, weights, np.zeros(4), np.full(4, 0.5))
    reference = LogisticRegression(C=0.25, fit_intercept=False, tol=1e-10).fit(x, won, weights)
    assert found == pytest.approx(reference.coef_[0], abs=1e-4)
    assert losses[0] == pytest.approx(np.log(2), abs=1e-6) and losses[-1] < 0.5


def test_the_first_season_is_the_skill_rating_and_later_ones_are_not(built):
    features, forecasts, files = built
    first = forecasts.index.isin(features.loc[features["season"] == 2019, "match_id"])
    assert forecasts.loc[first, "ensemble"].equals(forecasts.loc[first, "skill"])
    assert not np.allclose(forecasts.loc[~first, "ensemble"], forecasts.loc[~first, "skill"], atol=0.01)
    assert json.loads(files["ensemble.training.json"])["params"]["training_seasons"] == 2


def test_swapping_the_sides_gives_the_complement(built):
    assert (build(swapped(circuit()))[1][MODELS] + built[1][MODELS]).to_numpy() == pytest.approx(1, abs=1e-12)


def test_a_stacked_model_that_knows_more_is_used(built):
    features, forecasts, _ = built
    stacked, _ = fit_season(features, informed(circuit(), "magnet"), 2021)
    won = circuit().set_index("match_id").loc[stacked["match_id"], "a_won"]
    assert brier(stacked["p_a"], won) < brier(forecasts.loc[won.index, "ensemble"], won) - 0.02


def test_only_ensemble_market_sees_the_odds(built):
    _, other_odds, _ = build(circuit(), informed(circuit(), "market", seed=1)[::2])
    pd.testing.assert_frame_equal(other_odds[MODELS], built[1][MODELS], check_exact=True)
    assert 0.4 < other_odds["ensemble_market"].notna().mean() < 0.6
    won = circuit().set_index("match_id").loc[built[1].index, "a_won"]
    assert brier(built[1]["ensemble_market"], won) < brier(built[1]["ensemble"], won) - 0.02


def test_a_season_alone_equals_that_season_in_a_range(built):
    features, others = built[0][FEATURE_COLUMNS], informed(circuit(), "welo")
    for season, forecasts, files in walk_ensemble(features, others, (*SEASONS, 2022)):
        alone = fit_season(features[features["season"] <= season], others[others["season"] <= season], season)
        pd.testing.assert_frame_equal(alone[0], forecasts, check_exact=True)
        assert alone[1] == files and bool(files) == (season in SEASONS)


def test_no_features_give_no_forecasts(built):
    forecasts, files = fit_season(built[0][:0], informed(circuit(), "welo")[:0], 2021)
    assert (len(forecasts), files) == (0, {})
