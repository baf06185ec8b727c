"""The MagNet paper's Table 4, from the real workbooks."""

import pytest

from tennis_assets_tests.homes import view


@pytest.fixture(scope="module")
def briers(workbooks_home):
    test = view(workbooks_home, "matches").query("paper_split == 'test'")
    assert len(test) == pytest.approx(12_052, abs=30)
    rows = view(workbooks_home, "paper_forecasts").merge(test, on="match_id")
    errors = (rows["p_a"] - rows["a_won"]).pow(2).groupby(rows["model"])
    assert (errors.size() == len(test)).all()
    return errors.mean()


@pytest.mark.parametrize(
    ("model", "published"), [("elo", 0.217), ("welo", 0.2142), ("bradley_terry", 0.219), ("pinnacle", 0.198)]
)
def test_the_baselines_score_as_published(briers, model, published):
    assert briers[model] == pytest.approx(published, abs=0.001)


def test_magnet_scores_as_well_as_published(briers):
    # The lower bound catches a leak.
    assert 0.21 < briers["magnet"] <= 0.2145
    assert 0.208 < briers["welo_magnet"] <= 0.2120
