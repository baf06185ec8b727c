"""Tennis-Data's season workbooks: tour results with match days, ranks and odds. Player 1 is the winner."""

from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.sources import vocabulary
from tennis_assets.sources.layouts import Layout
from tennis_assets.sources.levels import tier_level
from tennis_assets.sources.results import finish_results
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.values import identifier, positive, rounded
from tennis_assets.sources.tours import matching, tell_tour
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import RAW_TENNIS_DATA

BOOK_PREFIXES = {
    "pinnacle": "PS", "bet365": "B365", "betfair": "BFE", "average": "Avg", "best": "Max", "betandwin": "B&W",
    "centrebet": "CB", "expekt": "EX", "ladbrokes": "LB", "gamebookers": "GB", "interwetten": "IW",
    "sportingbet": "SB", "stan_james": "SJ", "unibet": "UB",
}  # fmt: skip


def event_columns(sheet: Sheet) -> dict[str, Any]:
    """The columns that Kaggle's reshaping keeps as they are."""
    men, women = (sheet.read(column, tier_level) for column in ("Series", "Tier"))
    best_of = sheet.whole("Best of", vocabulary.BEST_OF)
    if "Best of" in sheet:
        sheet.note(sheet.text("Best of").isna(), f"{sheet.title('Best of')} is blank")
    return {
        "source": "tennis_data",
        "tournament": sheet.text("Tournament"),
        "location": sheet.text("Location"),
        "level": _either(men, women),
        "tier": _either(sheet.text("Series"), sheet.text("Tier")),
        "date": sheet.dates("Date", match_days=True),
        "round": sheet.read("Round", vocabulary.ROUND),
        "surface": sheet.read("Surface", vocabulary.surface),
        "indoor": sheet.read("Court", vocabulary.INDOOR),
        "best_of": best_of,
    }


def tour_by_content(sheet: Sheet, file_name: str, columns: dict[str, Any], likely: str | None) -> Any:
    men = (
        matching(columns["tier"], "^(atp|masters|international gold)") | (columns["best_of"] == 5).to_numpy()
    )
    women = matching(columns["tier"], "^(wta|tier|premier|tour champ)")
    return tell_tour(sheet, file_name, men, women, likely)


def _either(first: pd.Series, second: pd.Series) -> pd.Series:
    return first.where(first.notna(), second)


def _tour(sheet: Sheet, file_name: str, columns: dict[str, Any]) -> Any:
    if "ATP" in sheet and "WTA" in sheet:
        women = sheet.text("WTA").notna() | sheet.text("Tier").notna()
        return np.where(women & sheet.text("ATP").isna(), "wta", "atp")
    if "ATP" in sheet or "WTA" in sheet:
        return "atp" if "ATP" in sheet else "wta"
    likely = "atp" if "Series" in sheet else "wta" if "Tier" in sheet else None
    return tour_by_content(sheet, file_name, columns, likely)


def _score(sheet: Sheet) -> pd.Series:
    score = pd.Series("", sheet.rows)
    for number in range(1, 6):
        won, lost = sheet.whole(f"W{number}"), sheet.whole(f"L{number}")
        played = won.notna() & lost.notna()
        sheet.note(won.notna() != lost.notna(), f"set {number} has only one player's games and was left out")
        score[played] += (
            " " + won[played].astype(int).astype(str) + "-" + lost[played].astype(int).astype(str)
        )
    return score.str.lstrip().where(score != "", None)


def read_tennis_data(sheet: Sheet, file_name: str) -> tuple[Table, pd.DataFrame]:
    columns = event_columns(sheet)
    columns |= {
        "tour": _tour(sheet, file_name, columns),
        "event_key": _either(sheet.read("ATP", identifier), sheet.read("WTA", identifier)),
        "winner": 1,
        "score": _score(sheet),
        "comment": sheet.read("Comment", vocabulary.ENDING),
    }
    for side, player in enumerate(("Winner", "Loser"), 1):
        columns[f"name_{side}"] = sheet.text(player)
        columns[f"rank_{side}"] = sheet.whole(f"{player[0]}Rank", positive)
        columns[f"rank_points_{side}"] = sheet.whole(f"{player[0]}Pts", rounded)
        for book, prefix in BOOK_PREFIXES.items():
            columns[f"odds_{book}_{side}"] = sheet.decimal(prefix + player[0])
    return RAW_TENNIS_DATA, finish_results(sheet, columns, ["tournament", "location"], "tour")


TENNIS_DATA = Layout(
    "a Tennis-Data workbook", read_tennis_data, required=("Tournament", "Date", "Round", "Winner", "Loser")
)
