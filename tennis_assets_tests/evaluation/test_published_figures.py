"""The MagNet paper's section 6, on the real workbooks."""

import pytest

from tennis_assets.evaluation.calibration import calibration_study
from tennis_assets.evaluation.complementarity import complementarity_study
from tennis_assets.evaluation.intransitivity import intransitivity_study
from tennis_assets.evaluation.samples import study_forecasts
from tennis_assets.graphs.dominance import GraphSettings
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.history import PLAYERS


@pytest.fixture(scope="module")
def studied(workbooks_home):
    sample, forecasts = study_forecasts(workbooks_home)
    return (
        complementarity_study(sample, forecasts)
        | calibration_study(sample, forecasts)
        | intransitivity_study(sample, read(workbooks_home, PLAYERS), GraphSettings())
    )


@pytest.fixture(scope="module")
def encompassing(studied):
    return studied["encompassing"].set_index(["model", "reference", "subset"]).sort_index()


def test_tables_6_and_8_have_the_published_counts(encompassing):
    published = {
        "no_common_opponents": 745,
        "no_triad": 6275,
        "transitive_h1": 911,
        "intransitive_h1": 4121,
        "intransitive_h2": 1362,
        "intransitive_h3": 736,
        "intransitive_h4": 243,
    }
    counts = encompassing.loc[("magnet", "welo"), "matches"]
    assert counts[list(published)].to_dict() == pytest.approx(published, rel=0.03)


def test_magnet_alone_adds_to_weighted_elo_and_it_adds_nothing_to_the_market(encompassing):
    whole = encompassing.xs("all", level="subset")
    assert whole.loc[("magnet", "welo"), ["p_value", "p_clustered"]].max() < 0.001
    assert (whole["p_value"].drop(("magnet", "welo")) > 0.05).tolist() == [True] * 3


def test_women_have_more_cycles_than_men(studied):
    triads = studied["triads"].query("orientation == 'matches' and min_meetings == 1")
    totals = triads.groupby("tour")[["cyclic", "transitive"]].sum()
    rates = totals["cyclic"] / totals.sum(axis=1)
    assert rates["wta"] / rates["atp"] == pytest.approx(1.123, abs=0.02)


def test_most_test_matches_are_first_meetings(studied):
    counts = studied["meeting_counts"]["matches"]
    assert counts[0] / counts.sum() == pytest.approx(0.582, abs=0.005)


def test_conflicts_with_the_record_gather_on_intransitive_matches(studied):
    figures = studied["record_conflicts"].query("model == 'magnet' and reference == 'welo'")
    values = figures.set_index("measure")["value"][
        ["share_intransitive", "rate_intransitive", "rate_transitive"]
    ]
    assert values.tolist() == pytest.approx([0.98, 0.306, 0.075], abs=0.01)


def test_magnet_is_better_calibrated_than_weighted_elo(studied):
    reliability = studied["brier_decomposition"].set_index("model")["reliability"]
    assert reliability["magnet"] < 0.0001
    assert reliability["welo"] == pytest.approx(0.0012, abs=0.0003)
