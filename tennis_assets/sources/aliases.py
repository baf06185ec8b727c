"""The user's alias files, which say that a spelling stands for a given player."""

import pandas as pd

from tennis_assets.sources import vocabulary
from tennis_assets.sources.layouts import Layout
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.values import whole
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import RAW_ALIASES


def _season(text: str) -> int:
    if not 1850 <= whole(text) <= 2200:
        raise ValueError(text)
    return whole(text)


def read_aliases(sheet: Sheet, file_name: str) -> tuple[Table, pd.DataFrame]:
    columns = {
        "alias": sheet.text("alias"),
        "player": sheet.text("player"),
        "tour": sheet.read("tour", vocabulary.TOUR),
        "first_season": sheet.whole("first_season", _season),
        "last_season": sheet.whole("last_season", _season),
    }
    # With its limit blanked, a row would apply more widely than its author meant.
    for limit, expected in (("tour", "atp or wta"), ("first_season", "a year"), ("last_season", "a year")):
        sheet.require(limit, columns[limit], expected)
    sheet.reject(columns["alias"].isna() | columns["player"].isna(), "the alias or the player is blank")
    sheet.reject(columns["first_season"] > columns["last_season"], "its first season is after its last")
    sheet.require_some()
    return RAW_ALIASES, pd.DataFrame(columns | sheet.provenance(), index=sheet.rows)


ALIASES = Layout(
    "an alias file",
    read_aliases,
    required=("alias", "player"),
    excluded=("height", "dob", "birth date"),
    spellings={
        "alias": "spelling,variant,also known as,aka",
        "player": "name,player name,player_id,same as,canonical,canonical name",
        "tour": "gender",
        "first_season": "from,from season,first year",
        "last_season": "to,to season,until,last year",
    },
)
