import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tennis_assets.matches.names import ALIKE, Name, NameIndex, likeness, parse_name

PIECES = ["Del", "van", "Varro", "Orrit", "Jr.", "Ka.", "K", "JP", "Åsa", "李", " ", " ", "-", ".", "'", ","]
NAME_LIKE = st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text(max_size=200)


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("Del Varro J.M.", Name(("del", "varro"), ("j", "m"))),
        ("J. M. del Varro", Name(("del", "varro"), ("j", "m"))),
        ("Hervault P-H", Name(("hervault",), ("p", "h"))),
        ("Plovdina Kri.", Name(("plovdina",), ("kri",))),
        ("O'Harne JP", Name(("oharne",), ("jp",))),
        ("Åsa Lindqvär Jr.", Name(("asa", "lindqvar"))),
        ("?!", Name(())),
    ],
)
def test_spellings_are_read(spelling, expected):
    assert parse_name(spelling) == expected


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Delvarro F.", "Federico Del Varro", True),
        ("Montalba R.", "Rafel Montalba Orrit", True),
        ("Zhuo Lin Xan", "Xan Zhuo Lin", True),
        ("Plovdina K.", "Kristin Plovdina", True),
        ("Plovdina Ka.", "Kristin Plovdina", False),
        ("Karla Plovdina", "Kristin Plovdina", False),
        ("De Varro F.", "De Orrit F.", False),
    ],
)
def test_likeness_and_the_index_agree(one, other, alike):
    one, other = parse_name(one), parse_name(other)
    assert (likeness(one, other) >= ALIKE) == alike
    assert (NameIndex([(other, 7)]).like(one).get(7, 0) >= ALIKE) == alike


@given(NAME_LIKE)
def test_any_text_gives_a_name_that_is_safe_in_an_id(text):
    name = parse_name(text)
    assert re.fullmatch("[a-z0-9-]*", name.slug)
    assert name.words or not name.initials
    assert likeness(name, name) == bool(name.words)


@given(NAME_LIKE, NAME_LIKE)
def test_likeness_is_a_share_whichever_name_comes_first(one, other):
    one, other = parse_name(one), parse_name(other)
    assert 0 <= likeness(one, other) == likeness(other, one) <= 1
    assert NameIndex([(other, 0)]).like(one).get(0, 0) in (0, likeness(one, other))
