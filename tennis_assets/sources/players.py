"""Player files: Sackmann's, TennisMyLife's and a user's own."""

from functools import partial

import pandas as pd

from tennis_assets.sources import vocabulary
from tennis_assets.sources.layouts import Layout
from tennis_assets.sources.sackmann import MENS_NUMBER
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.text import keyword
from tennis_assets.sources.tabular.values import identifier
from tennis_assets.sources.tours import matching, tour_in_name
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import RAW_PLAYERS

# A two-digit year of birth is taken to be no later than this.
LATEST_BIRTH_YEAR = 2025
SIMULATED_COLUMN = "simulated"
ATTRIBUTES = ("height", "weight", "birth date", "hand")
SPELLINGS = {
    "name": "player,player name,full name",
    "first name": "name_first,given name,forename",
    "last name": "name_last,surname,family name",
    "height": "height cm,height m,height ft,height in,ht",
    "weight": "weight kg,weight lb,weight lbs,wt",
    "birth date": "born,dob,date of birth,birthday",
    "hand": "handedness,plays,playing hand",
    "country": "ioc,country code,nationality",
    "tour": "gender,sex",
}


def _names(sheet: Sheet) -> pd.Series:
    first = sheet.text("first name" if "first name" in sheet else "name")
    if "last name" not in sheet or ("name" in sheet and "first name" in sheet):
        return sheet.text("name")
    joined = (first.fillna("") + " " + sheet.text("last name").fillna("")).str.strip()
    return joined.where(joined != "", None)


def _origin(sheet: Sheet, file_name: str) -> tuple[str, str | None, pd.Series | None]:
    """Who compiled the file, its tour and its ids."""
    if "atpname" in sheet and "id" in sheet:
        return "tennismylife", "atp", sheet.read("id", identifier)
    if "player_id" in sheet and sheet.title("last name").lower().endswith("last"):
        ids = sheet.read("player_id", identifier)
        share = matching(ids, MENS_NUMBER).mean()
        # Newer men's ids overlap the women's, so only a full file is told by having no older ones.
        whole_womens_file = share < 0.01 and matching(ids, r"^200\d{3}$").sum() > 500
        tour = "atp" if share > 0.05 else "wta" if whole_womens_file else tour_in_name(file_name)
        return "sackmann", tour, ids
    return "user", tour_in_name(file_name), None


def _unit(sheet: Sheet, column: str) -> str:
    """From a row of units, or a header such as `Weight (lb)`."""
    return sheet.units.get(column) or keyword(sheet.title(column)).removeprefix(column)


def read_players(sheet: Sheet, file_name: str) -> tuple[Table, pd.DataFrame]:
    source, tour, ids = _origin(sheet, file_name)
    names, stated = _names(sheet), sheet.read("tour", vocabulary.TOUR)
    sheet.reject(names.isna(), "the name is blank")
    sheet.require_some()
    weight_unit = "lb" if _unit(sheet, "weight").startswith("lb") else "kg"
    height_unit = "in" if _unit(sheet, "height") == "in" else "cm"
    columns = {
        "source": source,
        "tour": stated.where(stated.notna(), tour),
        "source_id": ids,
        "name": names,
        "born": sheet.dates("birth date", latest_year=LATEST_BIRTH_YEAR),
        "hand": sheet.read("hand", vocabulary.HAND),
        "height_cm": sheet.whole("height", partial(vocabulary.height_cm, default_unit=height_unit)),
        "weight_kg": sheet.whole("weight", partial(vocabulary.weight_kg, default_unit=weight_unit)),
        "country": sheet.read("country", vocabulary.country),
        SIMULATED_COLUMN: SIMULATED_COLUMN in sheet,
    }
    return RAW_PLAYERS, pd.DataFrame(columns | sheet.provenance(), index=sheet.rows)


PLAYER_FILES = tuple(
    Layout("a player file", read_players, (name,), ATTRIBUTES, ("winner", "score"), SPELLINGS)
    for name in ("name", "last name")
)
