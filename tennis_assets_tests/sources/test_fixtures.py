import pytest
from hypothesis import given
from hypothesis import strategies as st

from tennis_assets.errors import UserError
from tennis_assets.sources.fixtures import price, read_fixtures
from tennis_assets_tests.sources.samples import FIXTURES, as_csv, as_xlsx, as_zip, days, edited, save, values

HEADERS = ("date", "surface", "best_of", "odds_a", "odds_b", "round", "level", "tour", "Player 1", "")
CELLS = (
    "",
    "Alder",
    "clay",
    "3",
    "-150",
    "0/1",
    "1,5",
    "1e99",
    "01/02/2024",
    "2024-03-18",
    "Total",
    "%",
    '"',
)


@pytest.fixture
def fixtures(tmp_path):
    return lambda content: read_fixtures(save(tmp_path / "fixtures.csv", content))


def test_a_fixture_has_its_players_conditions_and_odds(fixtures):
    rows = fixtures(FIXTURES)
    assert values(rows.loc[1, ["row", "player_a", "player_b"]]) == [3, "Jean Paul Cèdre", "Dario O'Dane"]
    assert values(rows.loc[2, ["round", "surface", "best_of", "rejected"]]) == ["R64", "hard", 5, None]
    assert days(rows["date"]) == ["2024-03-18", "2024-03-19", "2024-04-02"]
    assert values(rows["odds_a"]) == [1.25, 2.375, None]


def test_other_headers_and_a_column_for_the_winner_are_accepted(fixtures):
    row = fixtures("Home;Away;Surface;Odds player 1;B odds;Winner\nAlder;Birch;Indoor hard;1,5;2,6;\n").iloc[
        0
    ]
    assert values(row[["player_b", "surface", "indoor", "odds_a", "odds_b"]]) == [
        "Birch",
        "hard",
        True,
        1.5,
        2.6,
    ]


@pytest.mark.parametrize(
    ("text", "odds"), [("6/4", 2.5), ("+150", 2.5), ("-200", 1.5), ("Evens", 2), ("2.1", 2.1)]
)
def test_odds_in_each_notation(text, odds):
    assert price(text) == odds


def test_american_odds_survive_a_spreadsheet_that_drops_the_plus(fixtures):
    rows = fixtures(as_xlsx(week="player_a,player_b,odds_a,odds_b\nAlder,Birch,-200,+150"))
    assert values(rows.loc[0, ["odds_a", "odds_b"]]) == [1.5, 2.5]


def test_every_sheet_and_every_file_of_an_archive_is_read(fixtures):
    workbook = as_xlsx(notes="Week 12", blank="player_a,player_b", men=FIXTURES, women="p1,p2\nGorse,Hazel")
    rows = fixtures(as_zip({"__MACOSX/._week.xlsx": b"\xff", "week.xlsx": workbook}))
    assert values(rows["player_b"]) == ["Bruno Birch", "Dario O'Dane", "Alder A.", "Hazel"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"surface": "sand"}, "Write hard, clay, grass or carpet"),
        ({"date": "Tuesday"}, "Write it as YYYY-MM-DD"),
        ({"best_of": "4"}, "Write 3 or 5"),
        ({"player_b": ""}, "player_b is blank"),
    ],
)
def test_a_faulty_row_is_rejected_alone(fixtures, cells, cause):
    faulty, *others = values(fixtures(edited(FIXTURES, 0, **cells))["rejected"])
    assert cause in faulty and not any(others)


def test_odds_that_pay_nothing_are_blanked_and_reported(fixtures):
    row = fixtures(edited(FIXTURES, 0, odds_a="0.8")).iloc[0]
    assert values(row[["odds_a", "rejected"]]) == [None, None] and "'0.8'" in row["notes"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Alder,Birch\nFir,Oak\n", "columns player_a, player_b of a fixtures file are missing"),
        ("player_a,player_b\n", "no rows"),
        ("Player 1,Odds,Player 2,Odds\nAlder,1.5,Birch,2.6\n", "Odds does not say whose"),
        (
            "date,player_a,player_b\n03/04/2024,Alder,Birch\n",
            "'03/04/2024' on row 2 may be day or month first",
        ),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_cause(fixtures, text, cause):
    with pytest.raises(UserError, match=f"fixtures.csv: .*{cause}"):
        fixtures(text)


@given(
    st.lists(st.sampled_from(HEADERS), max_size=5, unique=True),
    st.lists(st.lists(st.sampled_from(CELLS) | st.text(max_size=6), max_size=8), max_size=3),
    st.booleans(),
)
def test_any_cells_give_fixtures_or_a_refusal(tmp_path_factory, headers, rows, quoted):
    rows = [["player_a", "player_b", *headers], *rows]
    text = as_csv(rows) if quoted else "\n".join(map(",".join, rows))
    try:
        found = read_fixtures(save(tmp_path_factory.getbasetemp() / "fuzzed.csv", text))
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert found[found["rejected"].isna()][["player_a", "player_b"]].notna().all(axis=None)
        assert not (found[["odds_a", "odds_b"]] <= 1).any(axis=None)
