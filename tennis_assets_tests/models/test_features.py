import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tennis_assets.models.features.cornman import cornman_features
from tennis_assets.models.features.meetings import MEETING, Meetings
from tennis_assets.models.features.tallies import Tally
from tennis_assets.models.features.walk import MATCH_COLUMNS, walk_features
from tennis_assets.models.skill.records import MATCH
from tennis_assets.store.parquet import encode, to_arrow
from tennis_assets.store.tables.champion import CORNMAN_FEATURES, FEATURE_GROUPS, FEATURES, SKILL_FORECASTS
from tennis_assets_tests.invented import matches_of
from tennis_assets_tests.models.circuit import SEASONS, build, circuit, swapped

CONTEXT = [name for group in FEATURE_GROUPS.values() for name in group]


def tour_features(matches):
    features = build(matches, seasons=sorted(set(matches["season"])))[0]
    return features[features["role"] == "tour"].set_index("match_id")


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(-5, 5), st.integers(-9, 9)), max_size=20),
    st.integers(1, 4),
)
def test_a_tally_sums_the_last_entries_of_earlier_days(entries, last):
    keys, days, values = np.array(entries, int).reshape(-1, 3).T
    tally = Tally(keys, days, values[:, None])
    for key in range(-1, 5):
        earlier = [v for k, d, v in sorted(entries, key=lambda entry: entry[1]) if k == key and d < 2]
        assert tally.before(np.array([key]), np.array([2])).item() == sum(earlier)
        assert tally.before(np.array([key]), np.array([2]), last).item() == sum(earlier[-last:])
        assert values[tally.latest(np.array([key]), np.array([2]), last)[1]].tolist() == earlier[-last:]


def test_head_to_head_and_hindsight_by_hand():
    """Player 0 outplays player 1, who then outplays player 2 in a match that is certainly over on day 27."""
    log = np.zeros(2, MEETING)
    log["players"], log["day"], log["known_by"] = [[0, 1], [1, 2]], [10, 20], [10, 27]
    log["surprise"], log["weight"], log["variances"] = [600, 800], [400, 500], [[200, 100], [150, 300]]
    rows, meetings = np.zeros(2, MATCH), Meetings(log)
    rows["day"] = rows["earliest"] = [27, 40]
    assert meetings.against(rows, np.array([[1, 0], [0, 2]])) == pytest.approx([-0.6 / 15.4, 0])
    gain, opponents_rise = 0.2 * 0.4, 0.8 * 0.15
    assert meetings.hindsight(rows, np.array([[0, 3], [0, 3]])).ravel() == pytest.approx(
        [0, 0, gain * opponents_rise * np.exp(-30 / 150), 0]
    )


def test_cornmans_features_by_hand_for_a_match_not_yet_played():
    matches = matches_of(
        {
            "date": pd.date_range("2020-01-01", periods=8),
            "player_a": "x",
            "player_b": ["y", "y", "z", "z", "z", "z", "y", "y"],
            "a_won": [True, True, False, True, True, True, False, None],
            "surface": ["clay", *["hard"] * 7],
            "aces_a": [1, 2, 3, 4, None, 6, 7, None],
            "aces_b": [10, 20, 0, 0, 0, 0, 30, None],
            "rank_a": 12,
            "rank_b": 30,
        }
    )
    last = cornman_features(matches).iloc[-1]
    assert list(last.index) == CORNMAN_FEATURES
    assert last["cornman_rank"] == -18
    assert last["cornman_aces_5"] == (3 + 4 + 6 + 7) / 4 - 20
    assert last["cornman_wins_5"] == pytest.approx(3 / 5 - 1 / 3, abs=1e-3)
    assert last["cornman_wins_10"] == pytest.approx(5 / 7 - 1 / 3, abs=1e-3)
    assert (last["cornman_head_to_head"], last["cornman_head_to_head_surface"]) == (1, 0)
    assert np.isnan(last["cornman_first_in_20"])


def test_every_feature_changes_sign_when_the_sides_swap():
    names = CONTEXT + CORNMAN_FEATURES
    features = tour_features(circuit())
    assert set(features) | {"match_id"} == set(FEATURES.names)
    pd.testing.assert_frame_equal(
        features[names], -tour_features(swapped(circuit()))[names], check_exact=True
    )


def test_a_season_alone_equals_that_season_in_a_range_whatever_the_row_order():
    def stored(season, features, forecasts, files):
        return (
            season,
            encode(to_arrow(FEATURES, features)),
            encode(to_arrow(SKILL_FORECASTS, forecasts)),
            files,
        )

    matches = circuit()[MATCH_COLUMNS]
    ranged = [stored(*result) for result in walk_features(matches, SEASONS)]
    for season, expected in zip(SEASONS, ranged, strict=True):
        (alone,) = walk_features(
            matches[matches["season"] <= season].sample(frac=1, random_state=0), [season]
        )
        assert stored(*alone) == expected


def test_seasons_without_matches_are_empty():
    for matches in (circuit().query("season != 2020"), circuit()[:0]):
        for _, features, forecasts, files in walk_features(matches, [2018, 2020, 2022]):
            assert (len(features), len(forecasts), files) == (0, 0, {})
            assert encode(to_arrow(FEATURES, features))


def test_home_is_learnt_from_earlier_seasons_wild_cards():
    matches = circuit().set_index("match_id", drop=False)
    features = tour_features(matches)
    assert not features.loc[features["season"] == 2019, "home"].any()
    last = matches.loc[features.index[features["season"] == 2021]]
    host = last["venue"].str.split().str[1].astype(int) % 4
    at_home = [last[f"player_{side}"].str[1:].astype(int) % 4 == host for side in "ab"]
    assert (features.loc[last.index, "home"] == 1.0 * at_home[0] - at_home[1]).mean() > 0.98


def test_a_rank_outside_the_usual_cut_off_marks_a_qualifier_only_when_qualifying_is_unreported():
    opening = {"date": ["2021-06-21"], "player_a": "new", "player_b": "p0", "rank_a": 240, "rank_b": 1}
    opening = matches_of(opening | {"match_id": "opening", "venue": "town 3 0"}).dropna(axis=1)
    alone, covered = (
        tour_features(pd.concat([matches, opening])).loc["opening", "outsider"]
        for matches in (circuit().query("tour_level"), circuit())
    )
    assert alone > 0.95 and covered < 0.1


def test_a_rehearsal_starts_from_the_real_ratings_and_drifts_away():
    skill = (
        build(circuit())[0]
        .query("season == 2020")
        .pivot(index=["date", "match_id"], columns="role", values="skill")
    )
    apart = (skill["tour"] - skill["rehearsal"]).dropna().abs().groupby("date").mean()
    assert apart.iloc[0] < 0.02 and apart.iloc[-20:].mean() > 0.05


@pytest.mark.parametrize("reported", [True, False])
def test_silence_is_a_lay_off_only_while_lower_levels_are_reported(reported):
    matches = circuit()
    away = matches[["player_a", "player_b"]].eq("p90").any(axis=1) & (matches["date"] > "2021-02-08")
    stopped = ~matches["tour_level"] & (matches["date"] > "2021-02-01") & (not reported)
    comeback = matches_of({"date": ["2021-06-21"], "player_a": "p90", "player_b": "p0", "match_id": "back"})
    row = tour_features(pd.concat([matches[~away & ~stopped], comeback.dropna(axis=1)])).loc["back"]
    seen, hidden = row["layoff"], row["hidden_layoff"]
    assert (seen > 1.4 and hidden < 0.1) if reported else (seen < 0.3 and hidden > 1)
