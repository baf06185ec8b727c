"""Properties of the whole merge: any source alone, order, and what the results may not reach."""

from dataclasses import fields

import duckdb
import numpy as np
import pandas as pd
import pytest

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
    assert (len(history.reasons("Surface disputed")), len(history.reasons("Score disputed"))) == (15, 2)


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
