"""Who is who, across spellings, seasons and sources."""

import pandas as pd
import pytest

from tennis_assets_tests.matches.files import (
    PLAYERS,
    WRITERS,
    event,
    events,
    merge,
    number_of,
    sackmann,
    tennismylife,
    valuebetennis,
    with_player,
    workbook,
)

MONDAYS = pd.date_range("2024-03-04", periods=6, freq="14D")
TOWNS = ("Alderport", "Birchmouth", "Cedarvale", "Dunewick", "Elmstead", "Fernhaven")
SISTERS = ["Karla Plovdina", "Kristin Plovdina"]


def week(number, **options):
    return event(MONDAYS[number], TOWNS[number], number + 1, **options)


def aliases(*rows):
    return pd.DataFrame(rows, columns=["alias", "player", "first_season"][: len(rows[0])])


def test_plain_spelling_variants_are_one_player_in_workbooks_alone():
    variants = {
        PLAYERS[0]: ["Del Varro F.", "Delvarro F.", "DEL VARRO F."],
        PLAYERS[1]: ["Montalba R.", "Montalba Orrit R.", "Montalba-Orrit R."],
        PLAYERS[2]: ["Hervault P.H", "Hervault P-H.", "Hervault P."],
        PLAYERS[3]: ["Suñerra J.", "Sunerra J.", "Sunerra  J"],
    }
    history = merge(events(*(workbook(week(n), {k: v[n] for k, v in variants.items()}) for n in range(3))))
    assert [len(history.ids_of(*spellings)) for spellings in variants.values()] == [1, 1, 1, 1]
    assert len(history.players) == 16
    assert "Montalba Orrit R." in set(history.players["name"])


def test_a_shared_second_surname_with_other_initials_is_another_player():
    spellings = ("Montalba-Orrit M.J.", "Orrit M.")
    history = merge(events(*(workbook(week(n), {PLAYERS[0]: each}) for n, each in enumerate(spellings))))
    assert len(history.ids_of(*spellings)) == 2


def test_namesakes_decades_apart_stay_apart_in_workbooks_alone():
    assert len(merge(workbook(event("2004-03-01")), workbook(event())).ids_of("Abelgard A.")) == 2


def test_namesakes_of_one_era_are_told_apart_by_linked_matches_and_then_by_rank():
    namesake = {"players": with_player("Andres Abelgard"), "ranks": {"Andres Abelgard": 400}}
    weeks = [week(0), week(1, **namesake), week(2), week(3, **namesake)]
    history = merge(sackmann(events(*weeks[:2])), workbook(events(*weeks)))
    finals = history.round("F")
    champions = finals["name_a"].where(finals["a_won"], finals["name_b"])
    assert champions.tolist() == ["Anton Abelgard", "Andres Abelgard"] * 2
    assert len(history.players) == 17


def siblings(bare_rank):
    ranks = dict(zip(SISTERS, (15, 90), strict=True))
    both = [week(n, players=SISTERS + PLAYERS[2:], ranks=ranks) for n in (0, 1)]
    spellings = (("Plovdina Ka.", "Plovdina Kr."), ("Plovdina Kar.", "Plovdina Kri."))
    sheets = [workbook(w, dict(zip(SISTERS, s, strict=True))) for w, s in zip(both, spellings, strict=True)]
    bare = week(2, players=with_player(SISTERS[1]), ranks={SISTERS[1]: bare_rank})
    return merge(events(*sheets, workbook(bare)))


def test_siblings_are_two_players_and_rank_settles_the_bare_initial():
    history = siblings(bare_rank=88)
    first, second = (
        history.ids_of("Plovdina Ka.", "Plovdina Kar."),
        history.ids_of("Plovdina Kr.", "Plovdina Kri."),
    )
    assert (len(first), len(second), len(history.players)) == (1, 1, 17)
    assert history.ids_of("Plovdina K.") == second != first


def test_a_bare_initial_that_nothing_settles_is_reported_with_its_candidates():
    identities = siblings(bare_rank=40).identities.set_index("spelling")
    assert [text.split(" (")[0] for text in identities.at["Plovdina K.", "candidates"]] == [
        "Plovdina Kar.",
        "Plovdina Kri.",
    ]


def test_a_changed_surname_is_one_player_when_linked_matches_or_an_alias_say_so():
    sheet = events(workbook(week(0)), workbook(week(1), {PLAYERS[0]: "Ignavik A."}))
    both = ("Abelgard A.", "Ignavik A.")
    assert len(merge(sheet).ids_of(*both)) == 2
    assert len(merge(sheet, sackmann(events(week(0), week(1)))).ids_of(*both)) == 1
    aliased = merge(sheet, aliases(("Ignavik A.", "Abelgard A.")))
    assert aliased.ids_of(*both) == {"atp-abelgard-a-2024"}
    assert aliased.identities.set_index("spelling").at["Ignavik A.", "evidence"] == "alias"


def test_an_alias_with_seasons_parts_namesakes():
    sheets = workbook(event("2023-03-06")), workbook(event())
    history = merge(*sheets, aliases(("Abelgard A.", "Andres Abelgard", 2024)))
    assert {"Abelgard A.", "Andres Abelgard"} <= set(history.players["name"])
    assert len(history.players) == 17
    assert history.players["player_id"].is_unique


def test_a_row_with_another_players_id_follows_its_name():
    sheet = tennismylife(events(week(0), week(1)))
    sheet.loc[0, "winner_id"] = sheet.loc[1, "winner_id"]
    history = merge(sheet)
    assert len(history.players) == 16
    assert history.ids_of(PLAYERS[0]).isdisjoint(history.ids_of(PLAYERS[1]))


def test_middle_names_and_accents_in_a_feed_make_no_second_player():
    renamed = {PLAYERS[0]: "Anton Maria Abelgard", PLAYERS[1]: "Brunó Bräckwell"}
    history = merge(sackmann(week(0)), valuebetennis(week(1)).map(lambda cell: renamed.get(cell, cell)))
    assert sorted(history.players["name"]) == PLAYERS


@pytest.mark.parametrize("order", [list(WRITERS), list(WRITERS)[::-1]])
def test_ids_stay_or_still_resolve_as_sources_arrive(order):
    sheets = [WRITERS[source](week(0)) for source in order]
    *earlier, last = [merge(*sheets[: count + 1]) for count in range(len(sheets))]
    assert (len(last.matches), len(last.players)) == (15, 16)
    players = last.identities.explode("former_ids").drop_duplicates(["former_ids", "player_id"])
    players = players.set_index("former_ids")["name"]
    matches = last.match_ids.set_index("former_id")["match_id"]
    now = last.matches.set_index("match_id")
    for before in earlier:
        for match in before.matches.itertuples():
            resolved = now.loc[matches[match.match_id]]
            assert {players[match.player_a], players[match.player_b]} == {resolved.name_a, resolved.name_b}


def test_later_seasons_of_a_source_change_no_id():
    first = workbook(event("2023-03-06"))
    before, after = merge(first), merge(first, workbook(event(), {PLAYERS[0]: "Abelgard Orrit A."}))
    columns = ["match_id", "player_a", "player_b"]
    pd.testing.assert_frame_equal(before.matches[columns], after.matches[columns][:15])


def test_workbooks_carry_on_alone_after_the_other_sources_and_pinnacle_end():
    old = event("2025-03-03")
    new = [
        event("2026-03-02", players=with_player("Yannick Zollander", 5)),
        event("2026-12-28", "Birchmouth", 2, with_player("Yannick Zollander")),
    ]
    later = [workbook(each).assign(PSW="", PSL="") for each in new]
    history = merge(sackmann(old), workbook(old), *later)
    assert history.matches.groupby("season").size().to_dict() == {2025: 15, 2026: 15, 2027: 15}
    assert history.ids_of("Brackwell B.") == {f"atp-{number_of(PLAYERS[1])}"}
    assert history.players.query("season > 2025")["name"].tolist() == ["Zollander Y."]
    assert set(history.odds.query("season > 2025")["book"]) == {"best"}
    assert history.set_aside.empty


def test_the_users_player_file_outranks_the_rows():
    own = pd.DataFrame(
        {"name": [PLAYERS[0]], "height": [201], "birth date": ["2000-03-04"], "hand": ["left"]}
    )
    history = merge(workbook(event()), own)
    player = history.players.set_index("name").loc[PLAYERS[0]]
    assert player[["height_cm", "hand", "born"]].tolist() == [201, "left", pd.Timestamp("2000-03-04")]
    assert 24.0 in (history.final.age_a, history.final.age_b)


def test_traits_in_rows_reach_later_seasons_and_never_earlier_ones():
    measured = sackmann(event("2023-03-06")).assign(winner_ht=190, loser_ht=190)
    history = merge(sackmann(event("2022-03-07")), measured, workbook(event()))
    assert history.matches.groupby("season")["height_cm_a"].count().tolist() == [0, 15, 15]
    assert merge(measured).players["height_cm"].tolist() == [190] * 16


def test_a_player_file_gives_profiles_by_id_or_to_the_one_namesake_of_a_possible_age():
    people = pd.DataFrame(
        {
            "player_id": [number_of(PLAYERS[0]), 199_999],
            "name_first": ["Anton", "Arvid"],
            "name_last": "Abelgard",
            "hand": "L",
            "dob": [20000304, 19500101],
        }
    )
    for write in (sackmann, workbook):
        known = merge(write(event()), people).players.dropna(subset="born")
        assert known[["name", "born"]].values.tolist() == [[PLAYERS[0], pd.Timestamp("2000-03-04")]]


def test_a_second_id_with_the_same_name_and_birth_date_is_the_same_player():
    first, second, third = (sackmann(week(n)).assign(winner_age=24.1, loser_age=24.1) for n in range(3))
    second.loc[second["winner_name"] == PLAYERS[0], "winner_id"] = 199_998
    third.loc[third["winner_name"] == PLAYERS[0], ["winner_id", "winner_age"]] = 199_999, 18.0
    ids = merge(events(first, second, third)).ids_of(PLAYERS[0])
    assert ids == {f"atp-{number_of(PLAYERS[0])}", "atp-199999"}
