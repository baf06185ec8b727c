"""Files of matches still to be played, as users type them."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from tennis_assets.errors import UserError
from tennis_assets.sources import vocabulary
from tennis_assets.sources.layouts import Layout, NoRows, Unrecognised, known_keywords, recognise
from tennis_assets.sources.levels import tier_level
from tennis_assets.sources.limits import read_within_limit
from tennis_assets.sources.selection import is_hidden
from tennis_assets.sources.tabular.archives import members
from tennis_assets.sources.tabular.grids import find_grids
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.values import Repaired, decimal
from tennis_assets.store.parquet import to_arrow, to_frame
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import FIXTURE_FILES

FRACTION = re.compile(r"(\d{1,4}) ?/ ?([1-9]\d{0,3})")
ODDS_HEADERS = (
    "odds {number},odd {number},odd {letter},price {letter},price {number},{letter} odds,p{number} odds,"
    "odds p{number},player {letter} odds,player {number} odds,odds player {letter},odds player {number},"
    "{side} odds,odds {side}"
)
EVENS = ("evens", "even", "evs")
AMERICAN = re.compile(r"([+\u2212-])([1-9]\d{2,4})")


def price(text: str) -> float | Repaired:
    """Decimal odds, from decimal, fractional (`6/4`) or American (`-150`) ones."""
    if text.lower() in EVENS:
        odds: float | Repaired = 2.0
    elif found := FRACTION.fullmatch(text):
        odds = 1 + int(found[1]) / int(found[2])
    elif found := AMERICAN.fullmatch(text):
        odds = 1 + (int(found[2]) / 100 if found[1] == "+" else 100 / int(found[2]))
    else:
        odds = decimal(text)
    if (odds.value if isinstance(odds, Repaired) else odds) <= 1:
        raise ValueError(text)
    return odds


def _odds(sheet: Sheet) -> dict[str, pd.Series]:
    if "odds" in sheet and "odds_a" not in sheet:
        raise UserError(f"{sheet.title('odds')} does not say whose. Name the columns odds_a and odds_b.")
    written = pd.concat([sheet.text("odds_a"), sheet.text("odds_b")]).dropna()
    american = any(AMERICAN.fullmatch(text) for text in written)

    def parse(text: str) -> float | Repaired:
        # A spreadsheet drops the sign of +150, which would then pass for decimal odds.
        return price(f"+{text}" if american and text.isdigit() else text)

    return {column: sheet.decimal(column, parse) for column in ("odds_a", "odds_b")}


def _read(sheet: Sheet, file_name: str) -> tuple[Table, pd.DataFrame]:
    for side in ("player_a", "player_b"):
        sheet.reject(sheet.text(side).isna(), f"{sheet.title(side)} is blank")
    indoor = sheet.read("indoor", vocabulary.INDOOR)
    columns = {
        "player_a": sheet.text("player_a"),
        "player_b": sheet.text("player_b"),
        "date": sheet.dates("date", match_days=True),
        "tour": sheet.read("tour", vocabulary.TOUR),
        "surface": sheet.read("surface", vocabulary.surface),
        "best_of": sheet.whole("best_of", vocabulary.BEST_OF),
        "tournament": sheet.text("tournament"),
        "round": sheet.read("round", vocabulary.ROUND),
        "level": sheet.read("level", tier_level),
        "indoor": indoor.where(indoor.notna(), sheet.read("surface", lambda t: vocabulary.roofed(t) or None)),
        **_odds(sheet),
    }
    sheet.require("date", columns["date"], "it as YYYY-MM-DD")
    sheet.require("tour", columns["tour"], "atp or wta")
    sheet.require("surface", columns["surface"], "hard, clay, grass or carpet")
    sheet.require("best_of", columns["best_of"], "3 or 5")
    return FIXTURE_FILES, pd.DataFrame(columns | sheet.provenance(), index=sheet.rows)


FIXTURES = Layout(
    "a fixtures file",
    _read,
    required=("player_a", "player_b"),
    excluded=("winner", "score"),
    spellings={
        "player_a": "player 1,player one,p1,name_a,name 1,home,player",
        "player_b": "player 2,player two,p2,name_b,name 2,away,opponent",
        "date": "match date,date time,start date",
        "tour": "gender",
        "surface": "court surface",
        "best_of": "sets,bo",
        "tournament": "event,tourney_name",
        "round": "stage",
        "level": "series,tier,category",
        "indoor": "indoors,court",
        "odds_a": ODDS_HEADERS.format(letter="a", number=1, side="home"),
        "odds_b": ODDS_HEADERS.format(letter="b", number=2, side="away"),
    },
)


def read_fixtures(path: Path | str) -> pd.DataFrame:
    """Every sheet's rows, with the columns of `FIXTURE_FILES` from `row` on. A faulty row is `rejected`."""
    # Asked for by name, a file is taken as fixtures even if it has a column for the winner.
    layouts = [replace(FIXTURES, excluded=())]
    try:
        frames, problems = [], []
        visible = (member for member in members(read_within_limit(Path(path))) if not is_hidden(member.name))
        for grid in (
            grid for member in visible for grid in find_grids(member.read(), known_keywords(layouts))
        ):
            try:
                frames.append(to_arrow(*_read(recognise(grid, layouts).open(grid), "")))
            except (Unrecognised, NoRows) as problem:
                # A workbook may have sheets of notes beside its fixtures.
                problems.append(problem)
        if not frames:
            raise problems[0] if problems else UserError("it is empty.")
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    return to_frame(pa.concat_tables(frames)).drop(columns=["file", "file_id", "saved_at"])
