"""Properties of the whole merge: any source alone, order, and what the results may not reach."""

from dataclasses import fields

import duckdb
import numpy as np
import pandas as pd
import pytest

from tennis_assets.matches.expectations import validate
from tennis_assets.store.tables.history import MATCHES, ODDS
from tennis_assets_tests.matches.files import (
    FINAL,
    PLAYERS,
    WRITERS,
    History,
    event,
    events,
    merge,
    merge_paths,
    sackmann,
    tennismylife,
    turned,
    valuebetennis,
    winner_of,
    with_player,
    workbook,
    write,
)

SCHEDULE = [
    "match_id",
    "player_a",
    "player_b",
    "date",
    "day_known",
    "earliest",
    "known_by",
    "round",
    "best_of",
]


def assert_same(one, other, *, but=()):
    for table in (field.name for field in fields(History)):
        frames = (getattr(history, table) for history in (one, other))
        if table == "set_aside" and but:
            frames = (
                f.drop(columns=list(but)).sort_values(["file", "reason"], ignore_index=True) for f in frames
            )
        pd.testing.assert_frame_equal(*frames, obj=table)


@pytest.mark.parametrize("source", WRITERS)
def test_any_one_source_is_enough(source):
    history = merge(WRITERS[source](event()))
    assert history.matches["round"].tolist() == ["R16"] * 8 + ["QF"] * 4 + ["SF"] * 2 + ["F"]
    assert history.matches["tour_level"].all()
    assert history.final.sources.tolist() == [source]
    assert "Abelgard" in winner_of(history.final)
    assert history.final.score == ("6-4 6-3" if history.final.a_won else "4-6 3-6")
    assert history.odds.empty == (source in ("sackmann", "tennismylife"))
    assert (len(history.players), len(history.set_aside)) == (16, 0)


def test_each_field_comes_from_the_source_that_knows_it_best():
    sheet, scored = sackmann(event()).assign(surface="Clay"), event()
    scored.loc[FINAL, "score"] = "6-0 6-0"
    sheet.loc[FINAL, "score"] = "7-6(5) 6-3"
    history = merge(
        sheet, workbook(scored), valuebetennis(event()).assign(cote1_cloture=1.5, cote2_cloture=2.5)
    )
    final = history.final
    assert (final.date, final.day_known, final.level) == (pd.Timestamp("2024-03-10"), True, "tour_500")
    assert (final.surface, final.serve_points_a, winner_of(final)) == ("clay", 60, PLAYERS[0])
    assert final.score in ("7-6(5) 6-3", "6-7(5) 3-6")
    assert history.odds["odds_a"].between(1.8, 1.82).all()
    assert (len(history.reasons("Surface disputed")), len(history.reasons("Score disputed"))) == (30, 2)


@pytest.fixture(scope="module")
def untidy():
    """Every source, with a revision, a conflict, namesakes and copies."""
    namesake = event("2024-03-11", "Birchmouth", 2, with_player("Andres Abelgard"), {"Andres Abelgard": 300})
    matches = events(event(), namesake, event("2024-03-18", number=3))
    return [
        workbook(turned(matches, [FINAL, 20])[:25]),
        workbook(turned(matches, [FINAL])),
        sackmann(events(matches[:30], matches[:2])),
        tennismylife(matches[10:40]),
        valuebetennis(matches[20:]),
    ]


@pytest.fixture(scope="module")
def untidy_history(untidy):
    history = merge(*untidy)
    assert (len(history.matches), len(history.players)) == (45, 17)
    return history


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_rows_give_the_same_tables(untidy, untidy_history, seed):
    assert_same(untidy_history, merge(*(s.sample(frac=1, random_state=seed) for s in untidy)), but=["row"])


@pytest.mark.parametrize("seed", range(2))
def test_shuffled_and_repeated_imports_give_the_same_tables(untidy, untidy_history, tmp_path, seed):
    paths = write(tmp_path, *untidy)
    assert_same(untidy_history, merge_paths(np.random.default_rng(seed).permutation(paths * 2)))


@pytest.mark.parametrize("source", WRITERS)
def test_neither_sides_nor_ids_nor_days_depend_on_who_won(source):
    matches = events(event(), event("2024-03-11", "Birchmouth", 2))
    played, opposite = (
        merge(WRITERS[source](each)).matches for each in (matches, turned(matches, matches.index))
    )
    pd.testing.assert_frame_equal(played[SCHEDULE], opposite[SCHEDULE])
    assert (played["a_won"] != opposite["a_won"]).all()
    assert 0 < played["a_won"].sum() < len(played)


HOSTILE = [
    '<script>alert("x")</script><img src=x onerror=alert(1)>',
    "Robert'); DROP TABLE matches; -- {0} {name} %s \\1",
    '=HYPERLINK("x","y")+cmd|\' /C calc\'!A0',
]


@pytest.mark.parametrize("writers", [[workbook], [sackmann, tennismylife]])
def test_markup_sql_and_formulas_in_names_stay_text(writers):
    names = [text.ljust(200, letter) for text, letter in zip(HOSTILE, "qrs", strict=True)]
    matches = event(players=names + PLAYERS[3:])
    sheets = [workbook(matches, {n: n for n in names}) if w is workbook else w(matches) for w in writers]
    history = merge(*sheets)
    players = history.players
    assert (len(history.matches), len(players)) == (15, 16)
    assert winner_of(history.final) == names[0]
    assert players["player_id"].str.fullmatch("[a-z0-9-]+").all()
    assert duckdb.execute("select count(*) from players where name in ?", [names]).fetchone() == (3,)


@pytest.fixture(scope="module")
def circuit():
    """Eight weeks of random draws. Every other one is a Challenger, which only Sackmann's files hold."""
    random = np.random.default_rng(0)
    mondays = pd.date_range("2024-03-04", periods=8, freq="7D")
    return events(
        *(
            event(monday, f"Town {'ABCDEFGH'[n]}ville", n, list(random.permutation(PLAYERS)))
            for n, monday in enumerate(mondays)
        )
    )


def merge_circuit(matches, with_workbook):
    lower = matches["number"] % 2 == 1
    weekly = sackmann(matches).assign(tourney_level=np.where(lower, "C", "A"))
    return merge(weekly, *[workbook(matches[~lower])] * with_workbook).matches.set_index("match_id")


@pytest.mark.parametrize("with_workbook", [True, False])
def test_reversing_or_deleting_results_from_a_day_on_leaves_earlier_rows_alone(circuit, with_workbook):
    whole = merge_circuit(circuit, with_workbook)
    assert abs(whole["a_won"].mean() - 0.5) < 1.5 / np.sqrt(len(whole))
    for day in ("2024-04-05", "2024-04-13"):
        later = circuit["day"] >= day
        deleted = merge_circuit(circuit[~later], with_workbook)
        reversed_ = merge_circuit(turned(circuit, circuit.index[later]), with_workbook)
        assert len(deleted) == (~later).sum()
        pd.testing.assert_frame_equal(deleted, whole.loc[deleted.index])
        pd.testing.assert_frame_equal(deleted, reversed_.loc[deleted.index])
        pd.testing.assert_frame_equal(whole[SCHEDULE[1:]], reversed_[SCHEDULE[1:]])


def test_qualifying_shares_its_main_draws_week_and_comes_before_it():
    qualifying = event(number=2, players=[*PLAYERS[15:], *(f"{name}sen" for name in PLAYERS[:15])])[:12]
    qualifying = qualifying.assign(number=1, round=qualifying["round"].map({"R16": "Q1", "QF": "Q2"}))
    matches = merge(workbook(event()), sackmann(event()), sackmann(qualifying)).matches
    assert matches["event_id"].nunique() == 1
    assert matches["round"][:13].tolist() == ["Q1"] * 8 + ["Q2"] * 4 + ["R16"]
    assert matches["tour_level"].tolist() == [False] * 12 + [True] * 15
    assert matches["date"][:12].max() < matches["date"][12:].min()


def test_the_papers_sample_needs_a_top_tier_pinnacle_prices_and_a_completed_set():
    mondays = ("2011-03-07", "2018-03-05", "2020-03-02", "2024-03-04")
    sheets = [workbook(event(monday)) for monday in mondays]
    sheets[-1].loc[0, "PSW"] = ""
    sheets[-1].loc[1, ["W1", "L1", "W2", "L2", "Comment"]] = 3, 1, "", "", "Retired"
    sheets[-1].loc[2, ["W2", "L2", "Comment"]] = 3, 1, "Retired"
    matches = merge(*sheets, workbook(event("2024-04-01", "Birchmouth", 2)).assign(Series="ATP250")).matches
    assert matches.groupby(["season", "paper_split"]).size().to_dict() == {
        (2018, "history"): 15,
        (2020, "validation"): 15,
        (2024, "test"): 13,
    }


@pytest.mark.parametrize("seed", range(6))
def test_junk_in_any_cells_never_costs_the_season(untidy, seed):
    junk = ["", "0", "-1", "999", "NR", "W/O", "6-0", "2024-12-31", "Bye", "F", "Q1", "RR", "1e9", "5", "李"]
    random, sheets = np.random.default_rng(seed), [sheet.copy() for sheet in untidy[seed % 3 :]]
    for sheet in sheets:
        for row, column in random.integers(sheet.shape, size=(40, 2)):
            sheet.iat[row, column] = random.choice(junk)
    history = merge(*sheets)
    assert len(history.matches) >= 35
    assert not validate(MATCHES, history.matches).refused
    assert not validate(ODDS, history.odds).refused


def test_next_weeks_qualifying_is_dated_after_the_defeat_that_it_gives_away():
    late = event("2024-03-07")
    entered = event("2024-03-11", "Birchmouth", 2, [f"{name}sen" for name in PLAYERS[:15]] + PLAYERS[15:])
    entered = entered[:1].assign(round="Q1")
    matches = merge(workbook(late), sackmann(late), sackmann(entered).assign(tourney_level="C")).matches
    assert matches.loc[matches["round"] == "Q1", "date"].item() > late.at[0, "day"]
