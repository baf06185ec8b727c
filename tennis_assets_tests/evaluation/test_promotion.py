import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from tennis_assets.evaluation.promotion import RECENT_MATCHES, recent_score, refusal


def recent(seed=0, size=RECENT_MATCHES, forecast=expit):
    """Weighted Elo sees part of each match's true logit, and `forecast` is given all of it."""
    rng = np.random.default_rng(seed)
    seen = rng.normal(0, 0.85, size)
    logits = seen + rng.normal(0, 0.55, size)
    return pd.DataFrame(
        {"p_a": forecast(logits), "p_welo": expit(0.94 * seen), "a_won": rng.random(size) < expit(logits)}
    )


@pytest.mark.parametrize("size", [250, RECENT_MATCHES])
def test_sampling_noise_seldom_refuses_a_good_model(size):
    refused = [refusal(recent(seed, size), recent_score(recent(1000 + seed, size))) for seed in range(100)]
    assert sum(map(bool, refused)) <= 6


def test_an_overconfident_model_is_refused():
    assert "calibrated" in refusal(recent(forecast=lambda logits: expit(2.5 * logits)))


def test_a_calibrated_model_that_knows_nothing_is_refused():
    assert "worse than Weighted Elo" in refusal(recent(forecast=lambda logits: 0.5))


def test_a_fall_from_the_serving_versions_score_is_refused():
    candidate = recent().assign(p_a=lambda rows: rows["p_welo"])
    assert refusal(candidate) is None
    assert "serving version" in refusal(candidate, recent_score(recent()))


def test_a_small_sample_passes_unless_a_forecast_is_not_a_probability():
    few = recent(size=20, forecast=lambda logits: expit(-logits))
    assert refusal(few, -0.02) is refusal(few[:0]) is recent_score(few) is None
    assert (
        refusal(few.assign(p_a=few["p_a"].shift())) == "1 of its 20 recent forecasts are not probabilities."
    )
