import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.lib.recfunctions import repack_fields
from scipy.special import logit

from tennis_assets.errors import UserError
from tennis_assets.models.baselines import walk_baselines
from tennis_assets.models.ensemble.stack import GROUPS
from tennis_assets.models.forecaster import GROUP_TITLES, Forecaster
from tennis_assets.models.rows import forecast_rows
from tennis_assets.store.checkpoints import pack_arrays, unpack_arrays
from tennis_assets_tests.invented import matches_of
from tennis_assets_tests.models.circuit import SEASONS, build, circuit, swapped

FOUR = ["player_a", "player_b", "surface", "best_of"]


def with_baselines(matches):
    _, forecasts, files = zip(*walk_baselines(matches, SEASONS), strict=True)
    targets = matches[matches["tour_level"]]
    prices = forecast_rows(
        targets, {"market": (targets["rank_b"] / (targets["rank_a"] + targets["rank_b"])).to_numpy()}
    )
    _, backtest, own = build(matches, pd.concat([*forecasts, prices]))
    backtest = backtest.join(prices.set_index("match_id")["p_a"].rename("market"))
    return backtest, own | {f"baseline.{name}": content for name, content in files[-1].items()}


@pytest.fixture(scope="module")
def backtest():
    return with_baselines(circuit())[0]


@pytest.fixture(scope="module", params=["2021-03-08", "2021-03-10"])
def eve(request):
    """A model built on the eve of an event's first day or its quarter-finals, and that day's matches."""
    matches = circuit().set_index("match_id", drop=False).rename_axis(None)
    files = with_baselines(matches[matches["date"] < request.param])[1]
    today = matches[
        (matches["date"] == request.param) & matches["tour_level"] & (matches["status"] != "walkover")
    ]
    return Forecaster.from_files(files), today, files


def test_it_gives_the_backtests_probability_for_the_next_day(eve, backtest):
    forecaster, today, _ = eve
    results = today.filter(regex="won|games|sets|status|serve_points|first_in|aces|faults|known_by").columns
    found = forecaster.forecast(today.drop(columns=results).assign(p_market=backtest["market"]))
    for column, model in (
        ("p_a", "ensemble"),
        ("p_skill", "skill"),
        ("p_ensemble_market", "ensemble_market"),
    ):
        assert found[column].to_numpy() == pytest.approx(backtest.loc[today.index, model], abs=1e-12)


def test_four_columns_come_close_and_are_antisymmetric(eve, backtest):
    forecaster, today, _ = eve
    p_a = forecaster.forecast(today[FOUR])["p_a"]
    limit = 0.005 if today["round"].iloc[0] == "QF" else 0.04
    assert (p_a - backtest.loc[today.index, "ensemble"]).abs().mean() < limit
    assert (p_a + forecaster.forecast(swapped(today)[FOUR])["p_a"]).to_numpy() == pytest.approx(1, abs=1e-12)


def test_four_columns_place_players_at_the_only_event_that_is_opening():
    matches = circuit()
    first_round = matches[matches["date"] == "2021-03-08"].query("tour_level and status != 'walkover'")
    past = matches[matches["date"] <= "2021-03-08"].drop(first_round.index[8:])
    today = first_round[8:].assign(date=pd.Timestamp("2021-03-09"), earliest=pd.Timestamp("2021-03-09"))
    stated = today[[*FOUR, "event_id", "venue", "level", "rank_a", "rank_b"]]

    def home_advantages(past, fixtures):
        return Forecaster.from_files(build(past)[2]).state.features(fixtures)["home"]

    expected = home_advantages(past, stated)
    assert expected.any() and home_advantages(past, today[FOUR]).equals(expected)
    assert not home_advantages(past, today[FOUR].assign(tournament="Elsewhere")).any()
    second_event = past["event_id"].mask(past.index == first_round.index[0], "another")
    assert not home_advantages(past.assign(event_id=second_event), today[FOUR]).any()


def test_a_forecast_does_not_depend_on_the_other_fixtures(eve):
    forecaster, today, _ = eve
    fixtures = today[FOUR].assign(player_a=today["player_a"].iloc[0])[1:]
    together = forecaster.forecast(fixtures)
    pd.testing.assert_frame_equal(
        together, pd.concat(forecaster.forecast(fixtures[i : i + 1]) for i in range(len(fixtures)))
    )
    assert forecaster.forecast(fixtures[:0]).empty


def test_the_explanation_sums_to_the_logit(eve):
    forecaster, today, _ = eve
    found = forecaster.forecast(today, explain=True)
    assert list(GROUP_TITLES) == list(GROUPS)
    assert found[[f"logit_{group}" for group in GROUP_TITLES]].sum(axis=1).to_numpy() == pytest.approx(
        logit(found["p_a"])
    )


def test_newcomers_are_alike_and_weaker_than_the_best(eve):
    fixtures = pd.DataFrame(
        {"player_a": ["p0", "p0", None], "player_b": [None, "nobody", None], "surface": "clay", "best_of": 3}
    )
    unnamed, unknown, both = eve[0].forecast(fixtures)["p_a"]
    assert 0.7 < unnamed == unknown < 1 and both == 0.5


def test_what_it_knows_of_the_players(eve):
    forecaster, today, _ = eve
    past = circuit().query("status != 'walkover'")
    past = past[past["date"] < today["date"].iloc[0]]
    assert forecaster.as_of == (past["date"].max() + pd.Timedelta(days=1)).date()
    assert forecaster.players["matches"].sum() == 2 * len(past)
    both = (
        pd.concat([past, swapped(past)])
        .query("tour_level and player_a == 'p1' and player_b == 'p2'")
        .sort_values("date")
    )
    assert forecaster.head_to_head("p1", "p2")["a_won"].tolist() == both["a_won"].tolist() != []
    assert forecaster.head_to_head("p1", "nobody").empty


def test_a_player_dropped_from_the_checkpoint_is_forecast_as_in_the_backtest():
    matches = matches_of(
        {
            "date": ["2015-03-02", "2015-03-03", "2019-03-04", "2019-03-05"],
            "player_a": ["amateur", "veteran", "x", "amateur"],
            "player_b": ["y", "x", "z", "veteran"],
            "level": ["itf", *["tour_250"] * 3],
            "tour_level": [False, True, True, True],
        }
    )
    forecaster = Forecaster.from_files(build(matches[:3], seasons=[2015, 2019])[2])
    assert forecaster.players["player_id"].tolist() == ["veteran", "x", "z"]
    expected = build(matches, seasons=[2015, 2019])[1]["ensemble"].iloc[-1]
    assert forecaster.forecast(matches[3:])["p_a"].item() == expected != 0.5


def test_files_without_ratings_are_refused():
    with pytest.raises(UserError, match="no skill ratings"):
        Forecaster.from_files({})


def test_ratings_in_another_releases_layout_are_refused(eve):
    arrays = unpack_arrays(eve[2]["skill.state.npz"])
    older = pack_arrays(arrays | {"ratings": repack_fields(arrays["ratings"][["mean", "covariance"]])})
    with pytest.raises(UserError, match="Another release"):
        Forecaster.from_files(eve[2] | {"skill.state.npz": older})


def test_it_imports_no_training_library():
    code = "import sys, tennis_assets.models.forecaster; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not np.isin(["torch", "sklearn", "statsmodels", "mlflow"], loaded).any()
