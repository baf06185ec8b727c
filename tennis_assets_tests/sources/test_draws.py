import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tennis_assets.errors import UserError
from tennis_assets.sources.draws import Result, parse_draw, read_draw
from tennis_assets_tests.sources.samples import DRAW, as_xlsx, save

FOUR = [("player", "Anton Alder", 1), ("bye", "Bye", None), ("qualifier", "Qualifier", None)]
FOUR += [("player", "Jean Paul Cèdre", 2)]
TABLE = "Pos,Seed,Player,Country\n1,1,Anton Alder,SWE\n2,,Bye,\n3,,Qualifier,\n4,2,Jean Paul Cèdre,FRA\n"
PIECES = (
    "Alder", "Birch", "Bye", "Q", " d. ", " v ", "[1]", "(", "1.", "²", "#", "-", '"', ",", ";", "\t", " ",
    "\r", "\0", "Player", "Seed", "6-4",
)  # fmt: skip
LINES = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.text(max_size=12)


def entries(draw):
    return [(slot.kind, slot.name, slot.seed) for slot in draw.slots]


@pytest.mark.parametrize(
    "content",
    [
        "Anton Alder [1]\nBye\nQualifier\nJean Paul Cèdre [2]",
        "\ufeffElm Open\r\n1. (1) Anton Alder\r\n2. BYE\r\n\r\n3. Q/LL\r\n4. (2) Jean Paul Cèdre (FRA)\r\n",
        "Port Elm\n\n- Anton Alder (1)\n- (bye)\n-----\n- [Q]\n- Jean Paul Cèdre [2/WC]\n",
        "First round\nAnton Alder [1] v Bye\nQualifier 1 vs. Jean Paul Cèdre [2]\n",
        "1;Anton Alder;SWE;1\n2;Bye;;\n3;TBD;;\n4;Jean Paul Cèdre;FRA;2\n",
        TABLE,
        as_xlsx(draw=TABLE),
        as_xlsx(draw="1,1,Anton Alder\n2,,Bye\n3,,Q\n4,2,Jean Paul Cèdre"),
    ],
    ids=["plain", "numbered", "bullets", "pairs", "cells", "table", "workbook", "bare workbook"],
)
def test_a_draw_as_people_type_it(tmp_path, content):
    assert entries(read_draw(save(tmp_path / "draw", content))) == FOUR


def test_title_and_results_are_no_entries():
    draw = parse_draw(
        f"# Elm Open\n{DRAW}\nResults\nO'Dane d. Cèdre 7-6(5) 6-4\nVan Fir [2] def. Maple w/o\n"
    )
    assert (draw.title, len(draw.slots)) == ("Elm Open", 8)
    assert draw.results == (Result("O'Dane", "Cèdre", 12), Result("Van Fir", "Maple", 13))


def test_initials_and_surname_first_are_kept():
    names = ["Alder, Anton", "Juan D. Birch", "Ana V. Gorse", "Lin OAK"]
    assert [slot.name for slot in parse_draw("\n".join(names)).slots] == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Alder\nBirch\nFir", "3 entries"),
        ("Alder\n\nBirch\nFir", "3 entries"),
        ("Alder\n-\nBirch\nFir", r"line 2 \('-'\) has no name"),
        ("Alder\nBirch\nFir\nALDER", "lines 1 and 4"),
        ("Alder v Alder", "lines 1 and 1"),
        ("1. Alder\n2. Birch\n4. Fir\n3. Oak", "line 3 is numbered 4"),
        ("Bye\nQualifier", "names no player"),
        ("Alder\n" * 256, "over the limit of 128"),
        ("A" * 301, "limit of 300 characters"),
        ("Alder\n" * 200_000, "over the limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_draw_is_refused_with_its_file_and_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=f"draw.txt: .*{cause}"):
        read_draw(save(tmp_path / "draw.txt", text))


@settings(max_examples=300)
@given(st.lists(LINES, max_size=5).map("\n".join))
def test_any_text_gives_a_bracket_or_a_refusal(tmp_path_factory, text):
    try:
        draw = read_draw(save(tmp_path_factory.getbasetemp() / "fuzzed.txt", text))
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert len(draw.slots).bit_count() == 1
        assert all(any(map(str.isalpha, slot.name)) for slot in draw.slots)
