"""Each kind of fault in the sources' rows, from the file to the merged tables."""

import numpy as np
import pandas as pd
import pytest

from tennis_assets_tests.matches.files import (
    FINAL,
    PLAYERS,
    QUARTER_FINAL,
    SEMI_FINAL,
    event,
    events,
    merge,
    price,
    sackmann,
    tennismylife,
    turned,
    valuebetennis,
    winner_of,
    workbook,
)


def by_loser(history):
    """Each player loses once, so the loser's rank names the match."""
    matches = history.matches
    return matches.set_index(np.where(matches["a_won"], matches["rank_b"], matches["rank_a"]))


def row_of(history, at):
    return by_loser(history).loc[event().at[at, "loser_rank"]]


def pinnacle_follows_its_player(history):
    priced = history.odds[history.odds["book"] == "pinnacle"].merge(history.matches)
    return len(priced) and all(priced[f"odds_{side}"].equals(price(priced[f"rank_{side}"])) for side in "ab")


def test_an_event_in_two_files_or_twice_in_one_is_there_once():
    sheet = sackmann(event())
    history = merge(sheet, events(sheet, sheet[:3]), sheet.assign(tourney_id="2024-77"))
    assert len(history.matches) == 15
    assert history.matches["event_id"].nunique() == 1
    assert history.coverage[["rows_read", "rows_kept", "rows_merged"]].sum().tolist() == [48, 15, 33]


@pytest.mark.parametrize("writers", [[workbook], [sackmann], [workbook, sackmann, valuebetennis]])
def test_a_pair_that_meets_in_the_group_and_the_final_with_one_score_is_there_twice(writers):
    finals = event()[SEMI_FINAL:]
    group = finals[-1:].assign(round="RR", day=pd.Timestamp("2024-03-05"))
    history = merge(*(write(events(group, finals)) for write in writers))
    assert history.matches["round"].tolist() == ["RR", "SF", "SF", "F"]
    assert history.matches["match_id"].is_unique
    assert {len(sources) for sources in history.matches["sources"]} == {len(writers)}


@pytest.mark.parametrize("round_name", ["F", "RR"])
def test_a_swapped_winner_is_one_match_with_a_conflict_and_odds_follow_the_player(round_name):
    matches = event() if round_name == "F" else event().assign(round="RR")
    history = merge(sackmann(matches), workbook(turned(matches, [FINAL])))
    assert len(history.matches) == 15
    assert winner_of(row_of(history, FINAL)) == PLAYERS[0]
    assert history.set_aside[["file", "row", "action"]].values.tolist() == [
        ["atp_1.csv", FINAL + 2, "conflict"]
    ]
    assert pinnacle_follows_its_player(history)


def test_the_draw_outranks_the_better_source_on_who_won():
    history = merge(sackmann(turned(event(), [QUARTER_FINAL])), workbook(event()))
    assert winner_of(row_of(history, QUARTER_FINAL)) == PLAYERS[0]
    assert history.set_aside["file"].tolist() == ["atp_0.csv"]


def test_a_late_correction_wins_and_keeps_the_id_and_the_sides():
    first = workbook(turned(event(), [FINAL])).assign(Surface="Clay")
    before, after = merge(first), merge(first, workbook(event()))
    assert (winner_of(before.final), winner_of(after.final)) == ("Brackwell B.", "Abelgard A.")
    assert set(after.matches["surface"]) == {"hard"}
    pd.testing.assert_frame_equal(*(h.matches[["match_id", "player_a", "player_b"]] for h in (before, after)))
    assert len(after.reasons("Winner corrected")) == 1
    assert len(after.reasons("Surface corrected")) == 15


def test_a_newer_partial_file_deletes_nothing():
    history = merge(workbook(event()), workbook(event()[:5]).drop(columns=["PSW", "PSL"]))
    assert len(history.matches) == 15
    assert (history.odds["book"] == "pinnacle").sum() == 15


def test_a_newer_file_that_names_another_opponent_replaces_the_match():
    wrong = event()
    wrong.loc[0, "loser"] = "Quentin Quarrick"
    history = merge(workbook(wrong), workbook(event()))
    assert len(history.matches) == 15
    assert "Quarrick Q." not in {*history.matches["name_a"], *history.matches["name_b"]}


@pytest.mark.parametrize("written", ["2024-01-02", "2023-03-10", "", "2027-03-10", "2024-03-06"])
def test_a_misdated_final_is_placed_after_its_semi_finals_and_reported(written):
    sheet = workbook(event())
    sheet.loc[FINAL, "Date"] = written
    history = merge(sheet)
    assert (
        pd.Timestamp("2024-03-09")
        < history.final.date
        <= history.final.known_by
        <= pd.Timestamp("2024-03-13")
    )
    assert not history.final.day_known
    assert set(history.matches["season"]) == {2024}
    assert set(history.set_aside["row"]) == {FINAL + 2}


def test_late_december_matches_open_the_next_season():
    matches = event("2024-12-30")
    history = merge(workbook(matches), sackmann(matches))
    assert history.matches["season"].tolist() == [2025] * 15
    assert history.matches["date"].min() == pd.Timestamp("2024-12-30")
    assert history.set_aside.empty


def test_junk_in_cells_is_read_if_plain_and_else_blanked_and_reported():
    sheet = workbook(event())
    junk = [
        ("WRank", "NR"), ("PSW", "-"), ("PSW", "5..5"), ("PSW", "2,25"), ("Winner", "\tEskerholt E.\t"),
        ("Comment", "Rrtired"), ("Comment", "Walkoer"), ("Series", "ATP503"), ("Surface", "Greenset"),
        ("Best of", ""), ("PSL", "2.,3"),
    ]  # fmt: skip
    for at, (column, value) in enumerate(junk):
        sheet.loc[at, column] = value
    sheet.loc[5, ["W2", "L2"]] = 2, 1
    sheet.loc[6, ["W1", "L1", "W2", "L2"]] = ""
    history = merge(sheet)
    pinnacle = history.odds[history.odds["book"] == "pinnacle"].set_index("match_id")[["odds_a", "odds_b"]]
    assert (len(history.matches), len(history.players)) == (15, 16)
    assert row_of(history, 0)[["rank_a", "rank_b"]].isna().sum() == 1
    assert row_of(history, 1)["match_id"] not in pinnacle.index
    assert row_of(history, 2)["match_id"] not in pinnacle.index
    assert 2.25 in pinnacle.loc[row_of(history, 3)["match_id"]].tolist()
    assert [row_of(history, at)["status"] for at in (5, 6)] == ["retired", "walkover"]
    assert history.matches[["level", "surface", "best_of"]].drop_duplicates().values.tolist() == [
        ["tour_500", "hard", 3]
    ]
    assert (pinnacle > 1).all(axis=None)
    assert {0, 1, 2, 8, 9, 10} <= set(history.set_aside["row"] - 2)


def test_scores():
    sheet = sackmann(event())
    sheet.loc[:5, "score"] = ["6-4 3-6 [10-8]", "W/O", "DEF", "6-1 6-3 0-0", "2-May", "6-4 2-1 RET"]
    sheet.loc[3, "best_of"] = 5
    history = merge(sheet)
    rows = pd.DataFrame([row_of(history, at) for at in range(6)])
    assert rows["status"].tolist() == [
        "completed",
        "walkover",
        "walkover",
        "unfinished",
        "completed",
        "retired",
    ]
    assert (rows["games_a"] + rows["games_b"]).fillna(-1).tolist() == [20, -1, -1, 16, -1, 13]
    assert history.reasons() == ["Unreadable score: '2-May'"]


def test_a_cut_or_frozen_score_from_the_odds_feed_is_no_retirement():
    sheet = valuebetennis(event())
    sheet.loc[FINAL, "score"] = "4-6 2-1"
    final = merge(sheet).final
    assert (final.status, winner_of(final), final.score) == ("completed", PLAYERS[0], None)


def test_a_fixture_is_no_match_until_a_source_has_its_result():
    sheet = valuebetennis(event())
    sheet.loc[FINAL, ["vainqueur_id", "score"]] = ""
    waiting, played = merge(sheet), merge(sheet, sackmann(event()))
    assert (len(waiting.matches), waiting.feed_fixtures["round"].tolist()) == (14, ["F"])
    assert (len(played.matches), len(played.feed_fixtures)) == (15, 0)


def test_impossible_prices_are_blanked_by_the_pair():
    sheet = workbook(event())
    sheet.loc[0, ["PSW", "PSL"]] = 52, 2.77
    sheet.loc[1, ["MaxW", "MaxL"]] = 3.6, 3.7
    sheet.loc[2, ["PSW", "PSL"]] = 0.97, 12
    sheet.loc[3, ["PSW", "PSL"]] = 2.04, 2.04
    history = merge(sheet)
    books = history.odds.groupby("match_id")["book"].agg(sorted)
    kept = [books[row_of(history, at)["match_id"]] for at in range(4)]
    assert kept == [["best"], ["pinnacle"], ["best"], ["best", "pinnacle"]]
    assert len(history.reasons("Impossible prices")) == len(history.set_aside) == 3


def test_impossible_statistics_are_blanked_and_another_source_fills_in():
    sheet = sackmann(event())
    sheet.loc[0, "w_1stWon"], sheet.loc[1, "l_SvGms"] = 70, 0
    alone, both = merge(sheet), merge(sheet, tennismylife(event()))
    for at in (0, 1):
        assert row_of(alone, at)[["serve_points_a", "serve_points_b"]].isna().all()
        assert row_of(alone, at)["status"] == "completed"
    assert len(alone.reasons("Impossible statistics")) == 2
    winners = both.matches["first_won_a"].where(both.matches["a_won"], both.matches["first_won_b"])
    assert winners.tolist() == [30] * 15


@pytest.mark.parametrize("write", [sackmann, tennismylife])
def test_the_week_is_not_taken_for_the_day(write):
    matches = merge(write(event())).matches
    days = matches.groupby("round")["date"].max()[["R16", "QF", "SF", "F"]]
    assert days.is_monotonic_increasing and days.is_unique
    assert not matches["day_known"].any()
    assert (matches["earliest"] <= pd.Timestamp("2024-03-04")).all()
    assert (matches["known_by"] >= pd.Timestamp("2024-03-11")).all()


def test_tennismylife_files_that_give_the_day_are_believed():
    matches = merge(tennismylife(event()).assign(tourney_date=event()["day"].dt.strftime("%Y%m%d"))).matches
    assert matches["day_known"].all()
    assert matches["date"].tolist() == event()["day"].tolist()


def test_a_vanishing_week_is_present_once_throughout_and_then_corrected():
    later, corrected = event("2024-03-11", "Birchmouth", 2), event()
    corrected.loc[FINAL, "score"] = "7-5 7-5"
    ongoing = tennismylife(event()).assign(tourney_date=event()["day"].dt.strftime("%Y%m%d"))
    files = [ongoing, tennismylife(later), tennismylife(events(corrected, later))]
    weeks = [merge(*files[:count]).matches.query("venue == 'alderport'") for count in (1, 2, 3)]
    assert all(sorted(week["match_id"]) == sorted(weeks[0]["match_id"]) for week in weeks)
    assert [(week["games_a"] + week["games_b"]).iloc[-1] for week in weeks] == [19, 19, 24]


def test_an_event_split_by_its_number_is_one_event():
    sheet = workbook(events(event(), event("2024-03-11", "Birchmouth", 2)))
    sheet.loc[FINAL, "ATP"] = 2
    history = merge(sheet)
    assert history.matches.groupby("event_id").size().tolist() == [15, 15]
    assert len(history.reasons("Split event")) == 1


def test_two_events_in_one_town_with_the_same_pairings_stay_two():
    matches = events(event(), event("2024-03-11", number=2))
    history = merge(workbook(matches), sackmann(matches))
    assert history.matches.groupby("event_id").size().tolist() == [15, 15]
    assert history.matches["match_id"].is_unique


def test_a_team_tie_that_repeats_a_pairing_and_its_score_a_week_later_is_another_match():
    tie = sackmann(event("2024-03-15", "Davis Cup: AAA vs BBB", 1)[FINAL:].assign(round="RR", number=9))
    history = merge(workbook(event()), events(sackmann(event()), tie.assign(tourney_level="D")))
    assert history.matches.groupby("level").size().to_dict() == {"team": 1, "tour_500": 15}


def test_dropped_rows_name_their_file_row_and_reason():
    sheet = sackmann(event())
    sheet.loc[0, "loser_name"], sheet.loc[1, "round"], sheet.loc[3, "winner_name"] = "Bye", "", ""
    sheet.loc[2, ["loser_name", "loser_id"]] = sheet.loc[2, ["winner_name", "winner_id"]].tolist()
    history = merge(sheet)
    dropped = history.set_aside[history.set_aside["action"] == "dropped"]
    assert dropped[["file", "row"]].values.tolist() == [["atp_0.csv", row] for row in (2, 3, 4, 5)]
    assert dropped["reason"].is_unique
    assert (len(history.matches), history.coverage["rows_set_aside"].sum()) == (11, 4)
    assert "Bye" not in set(history.players["name"])


def test_a_season_whose_every_row_is_dropped_is_empty_and_accounted_for():
    history = merge(sackmann(event()).assign(round=""))
    assert history.matches.empty
    assert history.coverage["rows_set_aside"].sum() == 15
