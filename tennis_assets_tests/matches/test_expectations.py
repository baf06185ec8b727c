"""Every rule can fail, and says where."""

import re

import pandas as pd
import pytest

from tennis_assets.matches import data_docs
from tennis_assets.matches.expectations import validate
from tennis_assets.matches.rules import RULES
from tennis_assets.store.tables.history import MATCHES, ODDS, PLAYERS
from tennis_assets_tests.matches.files import event, events, merge, sackmann, workbook

DAY = pd.Timestamp("2024-03-01")
# The table, what the description must name, whether the partition is refused, and the rows' new values.
BREACHES = [
    (MATCHES, "match_id is unique", True, {"match_id": "same"}),
    (MATCHES, "surface is a known value", True, {"surface": "ice"}),
    (MATCHES, "best_of = 4", True, {"best_of": 4}),
    (MATCHES, "rank_a = 0", True, {"rank_a": 0}),
    (MATCHES, "player_b = None", True, {"player_b": None}),
    (MATCHES, "two different players", True, {"player_a": "x", "player_b": "x"}),
    (MATCHES, "earliest, date and known_by in order", True, {"date": DAY}),
    (MATCHES, "a known day has no margin", True, {"earliest": DAY}),
    (MATCHES, "the winner of a completed match won more sets", True, {"sets_a": 1, "sets_b": 1}),
    (MATCHES, "a walkover has no games", True, {"status": "walkover"}),
    (MATCHES, "tour_level is a main draw above Challengers", True, {"level": "itf"}),
    (MATCHES, "serve statistics are possible", True, {"first_won_b": 99}),
    (MATCHES, "side A wins about half", False, {"a_won": True, "sets_a": 2, "sets_b": 0}),
    (
        MATCHES,
        "a player's rounds are in date order",
        False,
        {"round": lambda m: m["round"].replace("F", "R32")},
    ),
    (MATCHES, "a player has one match in a knock-out round", False, {"round": "R16"}),
    (MATCHES, "the surface is known", False, {"surface": None}),
    (ODDS, "match_id and book is unique", True, {"book": "best"}),
    (ODDS, "odds_a = 0.5", True, {"odds_a": 0.5}),
    (ODDS, "the prices are a possible pair", True, {"odds_a": 52.0, "odds_b": 2.77}),
    (PLAYERS, "height_cm = 15", True, {"height_cm": 15}),
    (PLAYERS, "aged 10 to 70 in the first season", False, {"born": DAY}),
]


@pytest.fixture(scope="module")
def history():
    matches = events(event(), event("2024-03-11", "Birchmouth", 2))
    return merge(workbook(matches), sackmann(matches))


@pytest.mark.parametrize("table", [MATCHES, ODDS, PLAYERS], ids=lambda table: table.name)
def test_a_sound_season_passes(history, table):
    assert validate(table, getattr(history, table.name)).description == "Every rule holds."


@pytest.mark.parametrize(
    ("table", "named", "refused", "values"), BREACHES, ids=[case[1] for case in BREACHES]
)
def test_a_breach_is_named(history, table, named, refused, values):
    validation = validate(table, getattr(history, table.name).assign(**values))
    assert named in validation.description
    assert validation.refused == refused


def test_every_rule_has_a_case():
    assert {rule.name for rules in RULES.values() for rule in rules} <= {case[1] for case in BREACHES}


def test_data_docs_show_offending_values_as_text_and_load_nothing(history, tmp_path):
    page = tmp_path / "matches" / "atp_2024.html"
    broken = history.matches.assign(surface="<script>ice</script>")
    data_docs.write_page(page, validate(MATCHES, broken).result, simulated=True)
    html = page.read_text()
    assert "&lt;script&gt;ice" in html
    assert "simulated data" in html
    assert not re.search(r"<(script|link|img)|https?:", html)
    assert 'href="matches/atp_2024.html"' in (tmp_path / "index.html").read_text()
    data_docs.remove_page(page)
    assert "atp_2024" not in (tmp_path / "index.html").read_text()
