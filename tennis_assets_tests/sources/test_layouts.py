"""Each source's file, read as its raw table."""

import pytest

from tennis_assets_tests.sources import samples
from tennis_assets_tests.sources.samples import (
    ALIASES,
    KAGGLE,
    OWN_PLAYERS,
    SACKMANN,
    SACKMANN_PLAYERS,
    TENNISMYLIFE,
    VALUEBETENNIS,
    WORKBOOK,
    as_csv,
    days,
    edited,
    read,
    refusal,
    rows_in,
    values,
    without,
)


def holds(row, /, **expected):
    assert dict(zip(expected, values(row[list(expected)]), strict=True)) == expected


def test_a_workbook_gives_results_ranks_and_odds():
    rows = read(WORKBOOK)
    holds(rows.iloc[1], source="tennis_data", tour="atp", season=2024, row=3, notes=None, rejected=None)
    holds(rows.iloc[1], event_key="7", tournament="Elm Open", location="Port Elm", level="tour_250")
    holds(rows.iloc[1], name_1="Cèdre J.P.", name_2="O'Dane D.", winner=1, rank_2=1203, rank_points_1=1010)
    holds(rows.iloc[1], surface="clay", indoor=False, best_of=3, odds_bet365_2=7, odds_average_1=1.11)
    assert days(rows["date"]) == ["2024-03-12", "2024-03-13", "2024-03-15", "2024-03-17"]
    assert values(rows["round"]) == ["QF", "QF", "SF", "F"]
    assert values(rows["score"]) == ["6-4 6-3", "7-6 3-6 6-2", "6-1 2-0", None]
    assert values(rows["comment"]) == ["completed", "completed", "retired", "walkover"]
    assert values(rows["odds_pinnacle_1"]) == [1.285, 1.12, 1.55, None]


def test_a_workbooks_tour_comes_from_its_columns_not_its_name():
    womens = WORKBOOK.replace("ATP", "WTA").replace("Series", "Tier")
    assert set(read(womens, "atp_2024.csv")["tour"]) == {"wta"}


def test_a_later_season_has_no_pinnacle_and_may_have_new_books_tiers_and_events():
    later = WORKBOOK.replace("2024-", "2027-").replace("Elm Open", "Never Before Classic")
    later = later.replace("B365W,B365L", "BFEW,BFEL").replace("PSW,PSL", "NEWW,NEWL")
    rows = read(edited(later, 0, Series="Super Series"))
    assert rows["rejected"].isna().all() and rows["odds_pinnacle_1"].isna().all()
    holds(rows.iloc[0], season=2027, odds_betfair_1=1.25, odds_average_2=3.8, level="tour")
    assert "Super Series" in rows["notes"][0]


def test_sackmanns_layout_gives_ids_entries_and_statistics():
    rows = read(SACKMANN)
    holds(rows.iloc[0], source="sackmann", tour="atp", level="tour", event_key="2024-0301", draw_size=32)
    holds(rows.iloc[0], source_id_1="100901", seed_1=1, entry_2="Q", hand_2="left", height_cm_1=188)
    holds(rows.iloc[0], age_1=27.1, country_2="GER", aces_1=7, aces_2=0, serve_points_2=61, minutes=81)
    holds(rows.iloc[1], hand_2=None, height_cm_2=None, score="7-6(5) 3-6 6-2", notes=None)
    assert set(days(rows["date"])) == {"2024-03-11"}


@pytest.mark.parametrize(
    ("code", "name", "level"),
    [
        ("PM", "Oakby", "tour_1000"),
        ("I", "Oakby", "tour_250"),
        ("25", "Oakby 25K", "itf"),
        ("C", "W100 Oakby", "itf"),
        ("C", "Oakby 125", "challenger"),
        ("W", "Oakby Olympics", "olympics"),
        ("I", "United Cup", "team"),
    ],
)
def test_each_row_of_a_womens_file_has_its_own_level(code, name, level):
    womens = SACKMANN.replace(",A,", ",P,").replace("1009", "2009")
    rows = read(edited(womens, 0, tourney_level=code, tourney_name=name))
    assert values(rows["level"]) == [level, "tour_500", "tour_500"]
    assert set(rows["tour"]) == {"wta"}


def test_tennismylife_is_told_from_sackmann():
    rows = read(TENNISMYLIFE, "2024.csv")
    holds(rows.iloc[0], source="tennismylife", tour="atp", level="tour_250", source_id_1="A0X1", indoor=False)
    assert set(read(without(TENNISMYLIFE, "indoor"))["source"]) == {"tennismylife"}


def test_tennismylifes_women_are_told_by_their_ids():
    header, *rows = rows_in(TENNISMYLIFE)
    for row in rows:
        row[header.index("winner_id")], row[header.index("loser_id")] = "220001", "330002"
    assert set(read(as_csv([header, *rows]), "download.csv")["tour"]) == {"wta"}


def test_valuebetennis_gives_both_tours_and_fixtures():
    played, frozen, coming = (row for _, row in read(VALUEBETENNIS).iterrows())
    holds(played, tour="atp", level="tour", round="QF", surface="clay", indoor=False, minutes=81)
    holds(played, name_1="Bruno Birch", winner=2, score="4-6 3-6")
    holds(played, odds_pinnacle_2=1.285, odds_pinnacle_opening_2=1.3)
    holds(frozen, tour="wta", level="itf", round="1", surface="hard", indoor=True, winner=1, comment=None)
    holds(coming, round="F", winner=None, comment="scheduled", odds_pinnacle_1=None, rejected=None)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"tour": "2"}, {"round": "Q2"}),
        ({"tour": "8"}, {"round": "RR"}),
        ({"tour": "16", "categorie": "Coupe Davis / BJK Cup"}, {"round": "RR", "level": "team"}),
        ({"categorie": "Grand Chelem", "surface": "gazon"}, {"level": "grand_slam", "surface": "grass"}),
        ({"categorie": "Masters"}, {"level": "tour_1000"}),
        ({"categorie": ""}, {"level": None, "rejected": None}),
        ({"surface": "moquette intérieure"}, {"surface": "carpet", "indoor": True}),
        ({"vainqueur_id": "99"}, {"rejected": "the winner is neither of its players"}),
        ({"joueur1": "Birch/Fir", "joueur2": "Alder/Oak"}, {"rejected": "it is a doubles match"}),
    ],
)
def test_valuebetennis_codes(cells, expected):
    holds(read(edited(VALUEBETENNIS, 0, **cells)).iloc[0], notes=None, **expected)


def test_kaggles_winner_may_be_either_player_and_minus_one_is_blank():
    rows = read(KAGGLE)
    holds(rows.iloc[0], source="tennis_data", tour="atp", winner=2, score="4-6 3-6", odds_kaggle_2=1.25)
    holds(rows.iloc[1], winner=1, rank_points_1=None, odds_kaggle_1=None, notes=None)


def test_one_mistyped_best_of_five_does_not_make_a_womens_file_mens():
    header, *rows = rows_in(without(KAGGLE, "Series"))
    assert set(read(edited(as_csv([header, *rows * 20]), 0, Best_of="5"))["tour"]) == {"wta"}


def test_a_file_that_does_not_tell_its_tour_needs_it_in_the_name():
    nameless = without(SACKMANN, "winner_id", "loser_id")
    assert "Put atp or wta in the file's name" in refusal(nameless)
    assert set(read(nameless, "WTA matches.csv")["tour"]) == {"wta"}


def test_a_file_of_both_tours_needs_a_tour_column():
    mixed = edited(SACKMANN, 2, tourney_level="PM")
    assert "mixes men's matches (row 2) with women's (row 4)" in refusal(mixed)
    labelled = zip(rows_in(mixed), ("tour", "atp", "atp", "wta"), strict=True)
    assert values(read(as_csv([*row, tour] for row, tour in labelled))["tour"]) == ["atp", "atp", "wta"]


def test_player_files_name_their_source():
    rows = read(SACKMANN_PLAYERS)
    holds(rows.iloc[0], source="sackmann", tour="atp", source_id="100901", name="Anton Alder", height_cm=188)
    assert days(rows["born"]) == ["1997-01-23", "2001-10-05", None]
    listed = read(samples.TENNISMYLIFE_PLAYERS).iloc[0]
    holds(listed, source="tennismylife", tour="atp", source_id="A0X1", name="Anton Alder", weight_kg=82)
    own = read(OWN_PLAYERS).iloc[1]
    holds(own, source="user", tour="wta", source_id=None, height_cm=171, weight_kg=63, hand="left")


@pytest.mark.parametrize(
    "text",
    [
        "Player;Height;Weight;DOB;Plays\nAnton Alder;1,88;82 kg;23.01.1997;Left-handed\n",
        'Name,Height,Weight (lb),Born,Hand\nAnton Alder,"6\'2""",181,"Jan 23, 1997",L\n',
        "First name,Surname,Height (in),Weight,Date of birth,Handedness\nAnton,Alder,74,82,23/1/97,lefty\n",
        "name,height,weight,born,hand\n,m,lbs,,\nAnton Alder,1.88,181,35453,left\n",
    ],
)
def test_a_users_player_file_may_use_other_headers_and_units(text):
    rows = read(text)
    holds(rows.iloc[0], name="Anton Alder", height_cm=188, weight_kg=82, hand="left", notes=None)
    assert days(rows["born"]) == ["1997-01-23"]


def test_an_alias_with_an_unreadable_limit_is_rejected_rather_than_widened():
    holds(read(ALIASES).iloc[0], alias="Gorse G.", player="Greta Hazel", tour="wta", last_season=2022)
    assert "Write a year" in read(edited(ALIASES, 0, last_season="soon"))["rejected"][0]
    assert "after its last" in read(edited(ALIASES, 0, last_season="2018"))["rejected"][0]


def test_a_missing_column_is_named():
    assert "columns Date, Loser of a Tennis-Data workbook" in refusal(without(WORKBOOK, "Date", "Loser"))
    assert "columns score of a match file in Sackmann's" in refusal(without(SACKMANN, "score"))
