from statistics import NormalDist

import numpy as np
import pytest
from scipy.stats import chi2
from statsmodels.regression.linear_model import OLS

from tennis_assets.evaluation.significance import brier_gains, clustered_mean, diebold_mariano, mcnemar


def test_a_gain_is_positive_when_the_model_is_closer():
    np.testing.assert_allclose(brier_gains([0.8, 0.8], [0.6, 0.6], [True, False]), [0.12, -0.28])


def test_diebold_mariano_by_hand():
    # The mean is 2 and the variance 1.
    assert diebold_mariano([1, 2, 3]) == pytest.approx(1 - NormalDist().cdf(2 * 3**0.5))
    assert diebold_mariano([-1, -2, -3]) > 0.999
    assert np.isnan(diebold_mariano([0, 0, 0]))


def test_clustered_interval_equals_statsmodels():
    random = np.random.default_rng(1)
    events = random.integers(12, size=300)
    values = 0.8 + random.normal(size=12)[events] + random.normal(size=300)
    fit = OLS(values, np.ones(300)).fit(cov_type="cluster", cov_kwds={"groups": events}, use_t=True)
    found = clustered_mean(values, events.astype(str))
    assert found.mean > 0
    np.testing.assert_allclose([found.low, found.high], fit.conf_int()[0])
    assert found.p_value == pytest.approx(fit.pvalues[0] / 2)


def test_repeating_a_tournaments_matches_does_not_narrow_the_interval():
    values, events = np.array([0.1, -0.2, 0.4, 0.3]), np.arange(4)
    assert clustered_mean(values.repeat(50), events.repeat(50)).low == pytest.approx(
        clustered_mean(values, events).low
    )
    assert np.isnan(clustered_mean(values, np.zeros(4)).low)


def test_mcnemar_gives_the_papers_statistic_from_its_cells():
    cells = [7036, 877, 899, 3240]
    model, reference = np.repeat([0.6, 0.6, 0.4, 0.4], cells), np.repeat([0.7, 0.3, 0.7, 0.3], cells)
    test = mcnemar(model, reference, np.ones(sum(cells)))
    assert [test.both_right, test.only_model_right, test.only_reference_right, test.both_wrong] == cells
    assert test.statistic == pytest.approx(21**2 / 1776)
    assert test.p_value == pytest.approx(chi2.sf(21**2 / 1776, 1))
    assert np.isnan(mcnemar(model, model, np.ones(sum(cells))).p_value)
