import pandas as pd
import pytest

from tennis_assets.errors import UserError
from tennis_assets.serving.names import WELL_KNOWN, Directory, UnresolvedName, directory_files
from tennis_assets.serving.pairing import Finder

TOUR, FUTURES, TEAM = ("tour_250", True), ("itf", False), ("team", True)
# Id, name, other spellings, last season and the level played at.
MEN = [
    ("velmar", "Jorin Velmar", ["Velmar J."], 2024, TOUR),
    ("old-velmar", "Marten Velmar", [], 2005, TOUR),
    ("young-velmar", "Joss Velmar", [], 2024, FUTURES),
    ("cup-velmar", "Petro Velmar", [], 2024, TEAM),
    ("emil", "Emil Quarrow", ["Quarrow E."], 2024, TOUR),
    ("fabian", "Fabian Luca Quarrow", ["Quarrow F.L."], 2024, TOUR),
    ("bosque", "Arlo Del Bosque Tarn", ["Delbosque A."], 2024, TOUR),
    ("okeeffe", "Rory O'Keeffe", [], 2024, TOUR),
    ("short", "Hallam T.", [], 2024, TOUR),
    ("arlo", "Tam Arlo", [], 2010, TOUR),
    ("lenz-1", "Otto Lenz", [], 2004, TOUR),
    ("lenz-2", "Otto Lenz", [], 2024, FUTURES),
    ("zolwik-m", "Piet Zolwik", [], 2024, FUTURES),
    ("oduya-m", "Casimir Oduya", ["Cas Oduyah"], 2024, TOUR),
    ("brask-m", "Ulf Brask", [], 2009, FUTURES),
    ("legend", "Rafe Moncado", [], 2015, TOUR),
    ("junior", "Nico Moncado Pell", [], 2024, FUTURES),
    ("lucan", "Lucan Rafe", [], 2012, FUTURES),
    ("sorrel", "Edo Sorrel", [], 2024, FUTURES),
    ("sorrel-2", "Edo Anton Sorrel", ["Edo Sorrel"], 2024, FUTURES),
    ("stray", "Cas Oduyah", [], 2016, FUTURES),
    ("tig", "Pavo Hallam Tig", [], 2024, TOUR),
]
WOMEN = [
    ("zolwik", "Ilka Zolwik", ["Zolwik I."], 2024, TOUR),
    ("karla", "Karla Brask", ["Brask Ka.", "Brask K."], 2024, TOUR),
    ("krista", "Krista Brask", ["Brask Kr."], 2024, TOUR),
    ("oduya-w", "Mirel Oduya", [], 2024, TOUR),
    ("shen", "Mei Lan Shen", [], 2024, TOUR),
]


def frames(players):
    identities = pd.DataFrame(
        [
            (text, key, [f"was:{key}", "was:both"], name)
            for key, name, more, *_ in players
            for text in (name, *more)
        ],
        columns=["spelling", "player_id", "former_ids", "name"],
    )
    careers = [*players, *(player for player in players * WELL_KNOWN if player[0] == "legend")]
    matches = pd.DataFrame(
        [(pd.Timestamp(season, 6, 1), *level, key, key) for key, _, _, season, level in careers],
        columns=["date", "level", "tour_level", "player_a", "player_b"],
    )
    return identities, matches


DIRECTORIES = {
    tour: Directory.from_files(directory_files(*frames(players)))
    for tour, players in (("atp", MEN), ("wta", WOMEN))
}


@pytest.mark.parametrize(
    ("tour", "player_id", "texts"),
    [
        (
            "atp",
            "velmar",
            ["velmar", "VELMAR", "Velmar J.", "J Velmar", "Velmar, Jorin", " jorin  velmar ", "jorin"],
        ),
        ("atp", "old-velmar", ["Marten Velmar", "Velmar M.", "old-velmar", "OLD-VELMAR", "was:old-velmar"]),
        ("atp", "young-velmar", ["Joss Velmar", "Velmar Jos."]),
        (
            "atp",
            "fabian",
            ["Fabian Quarrow", "Quarrow F.", "FL Quarrow", "F.L. Quarrow", "Quarrow Fabian Luca"],
        ),
        (
            "atp",
            "bosque",
            ["del bosque", "Delbosque", "Arlo Del Bosque", "Del Bosque-Tarn A.", "Bosque Tarn"],
        ),
        ("atp", "okeeffe", ["O\u2019Keeffe", "okeeffe", "O Keeffe"]),
        ("atp", "short", ["Tobias Hallam", "Hallam T.", "T. Hallam", "Hallam Tobias James"]),
        ("atp", "arlo", ["arlo"]),
        ("atp", "oduya-m", ["Casi Oduya", "Cas Oduyah"]),
        ("atp", "sorrel", ["Edo Sorrel"]),
        ("atp", "legend", ["moncado", "rafe"]),
        ("atp", "lenz-2", ["Otto Lenz"]),
        ("wta", "zolwik", ["Ilka Żółwik", "ŻÓŁWIK I."]),
        ("wta", "krista", ["Brask Kr.", "Brask Kri.", "Kri Brask"]),
        ("wta", "shen", ["Shen Meilan", "Meilan Shen", "Shen M."]),
    ],
)
def test_names_as_people_type_them(tour, player_id, texts):
    assert DIRECTORIES[tour].resolve_many(pd.Series(texts)).tolist() == [player_id] * len(texts)


@pytest.mark.parametrize(
    ("tour", "text", "candidates"),
    [
        ("atp", "quarrow", {"emil", "fabian"}),
        ("wta", "Brask K.", {"karla", "krista"}),
        ("atp", "lenz", {"lenz-1", "lenz-2"}),
    ],
)
def test_a_shared_name_gets_its_bearers(tour, text, candidates):
    with pytest.raises(UnresolvedName, match="ambiguous") as raised:
        DIRECTORIES[tour].resolve(text)
    assert {player.player_id for player in raised.value.candidates} == candidates


def test_a_coming_match_is_not_given_to_a_retired_star():
    with pytest.raises(UnresolvedName, match=r"ambiguous: Rafe Moncado.*Nico Moncado Pell"):
        Finder(DIRECTORIES, coming=True).pair("moncado", "velmar")


def test_a_former_id_of_several_players_is_ambiguous():
    with pytest.raises(UnresolvedName, match="ambiguous"):
        DIRECTORIES["wta"].resolve("was:both")


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("velmer", "Jorin Velmar"),
        ("Yorin Velmar", "Jorin Velmar"),
        ("Emily Quarrow", "Emil"),
        ("Sam Hallam", "Hallam T."),
        ("Mart Velmar", ".*Marten Velmar"),
    ],
)
def test_a_near_miss_is_offered_but_not_taken(text, offered):
    with pytest.raises(UnresolvedName, match=f"Unknown player.*Did you mean: {offered}"):
        DIRECTORIES["atp"].resolve(text)


@pytest.mark.parametrize("text", ["", "?!", "J.", "Velmar Z.", "velmar " * 5000, None])
def test_what_names_nobody_is_refused_briefly(text):
    with pytest.raises(UnresolvedName) as raised:
        DIRECTORIES["atp"].resolve_many(pd.Series([text]))
    assert len(str(raised.value)) < 500


def test_the_file_does_not_depend_on_row_order():
    identities, matches = frames(MEN)
    assert directory_files(identities[::-1], matches[::-1]) == directory_files(identities, matches)


def test_an_empty_directory_knows_nobody():
    identities, matches = frames(MEN)
    with pytest.raises(UnresolvedName):
        Directory.from_files(directory_files(identities[:0], matches[:0])).resolve("velmar")


def test_a_name_on_both_tours_follows_the_opponent():
    assert Finder(DIRECTORIES).pair("oduya", "velmar")[1].player_id == "oduya-m"
    assert Finder(DIRECTORIES).pair("zolwik", "oduya")[2].player_id == "oduya-w"


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("velmar", "zolwik", "man against a woman"),
        ("velmar", "brask", "ambiguous"),
        ("velmar", "Velmar J.", "Both names"),
        ("nobody", "quarrow", "Unknown player 'nobody'.*'quarrow' is ambiguous"),
    ],
)
def test_a_minor_namesake_does_not_rescue_a_bad_pair(a, b, message):
    with pytest.raises(UserError, match=message):
        Finder(DIRECTORIES).pair(a, b)
