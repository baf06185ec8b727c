"""Nothing that is learnt during or after a match reaches its features or its forecast."""

import numpy as np
import pandas as pd
import pytest

from tennis_assets.models.skill.records import STATISTICS
from tennis_assets_tests.invented import matches_of
from tennis_assets_tests.models.circuit import build, by_week, circuit, informed, reversed_results

DAY = pd.Timestamp("2021-03-10")
MONDAY = pd.Timestamp("2021-03-08")
MODELS = ["skill", "ensemble"]


def both_sides(*names):
    return [f"{name}_{side}" for name in names for side in "ab"]


def masked(matches, rows, **values):
    return matches.assign(**{name: matches[name].mask(rows, value) for name, value in values.items()})


def blanked(matches, rows, columns):
    return masked(matches, rows, **dict.fromkeys(columns))


# Each gets the matches, the rows from `DAY` on and the rows after it.
RESULT_CHANGES = {
    "reversed": lambda matches, own, later: reversed_results(matches, own),
    "statistics": lambda matches, own, later: masked(matches, own, first_won_a=5, aces_b=30),
    "no statistics": lambda matches, own, later: blanked(matches, own, both_sides(*STATISTICS)),
    "score": lambda matches, own, later: masked(matches, own, games_a=20, games_b=19),
    "retired": lambda matches, own, later: masked(
        matches, own & (matches["status"] == "completed"), status="retired"
    ),
    "later standing": lambda matches, own, later: masked(
        matches, later, rank_a=900, rank_points_b=1, entry_a="Q", country_b="EEE", height_cm_a=210, age_b=40
    ),
    "later walkovers": lambda matches, own, later: masked(
        matches, later & (matches.index % 2 == 0), status="walkover"
    ),
}


@pytest.fixture(scope="module")
def built():
    return build(circuit(), informed(circuit(), "market"))


def until(day, built):
    features, forecasts, _ = built
    features = features[features["date"] <= day].drop(columns="a_won").reset_index(drop=True)
    return features.join(forecasts[MODELS].add_prefix("p_"), on="match_id")


@pytest.mark.parametrize("change", RESULT_CHANGES)
def test_a_change_from_a_day_on_moves_later_forecasts_only(built, change):
    matches = circuit()
    changed = RESULT_CHANGES[change](matches, matches["date"] >= DAY, matches["date"] > DAY)
    rebuilt = build(changed, informed(changed, "market", seed=1))
    pd.testing.assert_frame_equal(until(DAY, rebuilt), until(DAY, built), check_exact=True)
    next_week = DAY + pd.Timedelta(weeks=1)
    assert not until(next_week, rebuilt)["p_ensemble"].equals(until(next_week, built)["p_ensemble"])


def test_deleting_every_later_match_moves_nothing(built):
    rebuilt = build(circuit().query("date <= @DAY"))
    pd.testing.assert_frame_equal(until(DAY, rebuilt), until(DAY, built), check_exact=True)


def test_how_a_result_was_recorded_moves_nothing(built):
    """Each of these could give the winner away, and here does."""
    matches = circuit()
    won = matches["a_won"]
    marked = matches.assign(
        sources=[["sackmann"] if a_won else ["tennis_data"] for a_won in won],
        day_known=won,
        minutes=60 + 60 * won,
        seed_a=np.where(won, 1, np.nan),
        score=np.where(won, "6-0 6-0", None),
        paper_split=np.where(won, "test", None),
    )
    pd.testing.assert_frame_equal(build(marked)[1][MODELS], built[1][MODELS], check_exact=True)


def test_having_a_profile_is_no_advantage():
    """Player files describe those who later did well."""
    debut = {"date": ["2021-06-21"], "player_a": "described", "player_b": "obscure", "match_id": "debut"}
    profile = {"height_cm_a": 190, "hand_a": "right", "country_a": "AAA"}
    forecasts = build(pd.concat([circuit(), matches_of(debut | profile).dropna(axis=1)]))[1]
    assert forecasts.loc["debut", "ensemble"] == 0.5


def test_when_only_the_week_is_known_a_match_sees_its_players_earlier_rounds_alone():
    matches = by_week(circuit())
    week = matches["earliest"] == MONDAY
    quarter_final = matches[week & matches["tour_level"] & (matches["round"] == "QF")].iloc[0]
    players, path = {quarter_final["player_a"], quarter_final["player_b"]}, pd.Series(False, matches.index)
    for name in ("R16", "R32"):
        theirs = week & (matches["round"] == name) & matches[both_sides("player")].isin(players).any(axis=1)
        players |= set(matches.loc[theirs, both_sides("player")].to_numpy().ravel())
        path |= theirs

    def forecast(matches):
        return build(matches)[1].loc[quarter_final["match_id"], "ensemble"]

    expected, elsewhere = forecast(matches), week & ~path
    assert forecast(reversed_results(matches, elsewhere)) == expected
    assert forecast(matches[~elsewhere | (matches.index == quarter_final.name)]) == expected
    assert forecast(reversed_results(matches, path)) != expected


def test_an_undated_match_at_the_next_event_does_not_reach_one_on_the_same_day(built):
    """Turning up elsewhere gives away a defeat, and next week's rank may already count it."""
    matches = circuit()
    target = matches[
        (matches["date"] == DAY) & matches["tour_level"] & (matches["status"] == "completed")
    ].iloc[0]
    qualifying = {
        "date": [DAY], "known_by": DAY + pd.Timedelta(days=9), "day_known": False, "match_id": "elsewhere",
        "player_a": target["player_a"], "player_b": "local", "rank_a": 900,
        "round": "Q1", "tour_level": False,
    }  # fmt: skip
    forecasts = build(pd.concat([matches, matches_of(qualifying).dropna(axis=1)]))[1]
    assert forecasts.loc[target["match_id"], MODELS].equals(built[1].loc[target["match_id"], MODELS])
