import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from scipy.stats import chi2_contingency
from sklearn.linear_model import LogisticRegression

from tennis_assets.errors import UserError
from tennis_assets.evaluation.complementarity import (
    combined_forecasts,
    compare_pair,
    complementarity_study,
    efficiency,
    with_structure,
)
from tennis_assets.evaluation.conflicts import coefficient_test, conflict_figures
from tennis_assets.evaluation.samples import Sample, split_by_date
from tennis_assets_tests.evaluation.league import league, league_forecasts


@pytest.fixture(scope="module")
def sample():
    return Sample("invented matches", split_by_date(league(6000, players=150)))


@pytest.fixture(scope="module")
def forecasts(sample):
    return league_forecasts(sample.matches)


def test_equation_6_equals_scikit_learns_fit_and_never_sees_a_test_result(sample, forecasts):
    rows = with_structure(sample, forecasts)
    validation, test = (rows[rows["split"] == split] for split in ("validation", "test"))
    fit = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10)
    fit.fit(logit(validation[["welo", "magnet"]]), validation["a_won"])
    reversed_test = rows.assign(a_won=rows["a_won"] ^ (rows["split"] == "test"))
    combined = combined_forecasts(reversed_test, "magnet", "welo")["combined"]
    np.testing.assert_allclose(combined, fit.predict_proba(logit(test[["welo", "magnet"]]))[:, 1], atol=1e-6)


def test_new_information_is_found_and_noise_is_not(sample, forecasts):
    results = complementarity_study(sample, forecasts)["encompassing"].set_index(
        ["model", "reference", "subset"]
    )
    assert results.loc[("magnet", "welo", "all"), "p_value"] < 0.001
    assert 0.2 < results.loc[("magnet", "welo", "all"), "eta"] < 0.9
    assert results.loc[("bradley_terry", "welo", "all"), "p_value"] > 0.05
    assert results.loc[("magnet", "pinnacle", "all"), "p_value"] > 0.05
    assert np.isnan(results.loc[("magnet", "pinnacle", "all"), "eta"])


def test_table_6_puts_each_match_in_one_cell():
    sample = Sample("sparse", split_by_date(league(1500, players=150)))
    rows = with_structure(sample, league_forecasts(sample.matches))
    table_6 = rows[["in_no_common_opponents", "in_no_triad", "in_transitive_h1", "in_intransitive_h1"]]
    assert (table_6.sum(axis=1) == 1).all()
    assert table_6.any().all()


def test_eta_by_hand():
    test = pd.DataFrame({"a_won": True, "recalibrated": [0.5, 0.1], "combined": 0.6, "market": [0.8, np.nan]})
    assert efficiency(test, "market") == pytest.approx((0.25 - 0.16) / (0.25 - 0.04))
    assert np.isnan(efficiency(test.assign(market=0.05), "market"))


def test_conflict_figures_by_hand():
    # Two conflicts, two agreements, and a level record that does not count.
    rows = pd.DataFrame(
        {
            "lead": [1, -1, 1, -1, 0],
            "welo": [0.3, 0.6, 0.7, 0.2, 0.4],
            "magnet": [0.6, 0.6, 0.6, 0.6, 0.6],
            "a_won": [True, False, True, True, True],
            "in_intransitive_h1": [True, True, True, False, False],
            "in_transitive_h1": [False, False, False, True, True],
        }
    ).assign(split="test", tour="wta", common_opponents=3, meetings=2)
    expected = {
        "conflicts": 2,
        "share_intransitive": 1,
        "rate_intransitive": 2 / 3,
        "rate_transitive": 0,
        "leader_won": 1,
        "model_with_leader": 0.5,
    }
    figures = conflict_figures(rows, "magnet", "welo")
    assert {name: figures[name] for name in expected} == pytest.approx(expected)


def test_the_coefficient_test_is_the_g_test_when_there_are_no_controls():
    cells = [40, 60, 55, 45]
    outcome, tested = (pd.Series(np.repeat(values, cells)) for values in ([True, False] * 2, [1, 1, 0, 0]))
    expected = chi2_contingency(np.reshape(cells, (2, 2)), correction=False, lambda_="log-likelihood").pvalue
    assert coefficient_test(outcome, tested, pd.DataFrame({"constant": np.ones(200)})) == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (("glicko", "welo"), "The models are: bradley_terry"),
        (("welo", "welo"), "different"),
        (("market", "pinnacle"), "same forecast"),
    ],
)
def test_pairs_that_cannot_be_compared_are_refused(sample, forecasts, pair, message):
    with pytest.raises(UserError, match=message):
        compare_pair(sample, forecasts, *pair)
