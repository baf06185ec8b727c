"""Kaggle's reshaping of the Tennis-Data workbooks: many seasons in a file, players in either order."""

import numpy as np
import pandas as pd

from tennis_assets.sources.layouts import Layout
from tennis_assets.sources.results import finish_results
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.values import positive, rounded
from tennis_assets.sources.tennis_data import event_columns, tour_by_content
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import RAW_KAGGLE


def read_kaggle(sheet: Sheet, file_name: str) -> tuple[Table, pd.DataFrame]:
    columns = event_columns(sheet)
    for side in (1, 2):
        columns[f"name_{side}"] = sheet.text(f"Player_{side}")
        columns[f"rank_{side}"] = sheet.whole(f"Rank_{side}", positive)
        columns[f"rank_points_{side}"] = sheet.whole(f"Pts_{side}", rounded)
        columns[f"odds_kaggle_{side}"] = sheet.decimal(f"Odd_{side}")
    winner = sheet.read("Winner", str.casefold)
    won = [winner == sheet.read(f"Player_{side}", str.casefold) for side in (1, 2)]
    sheet.reject(~(won[0] | won[1]), "the winner is neither of its players")
    # The women's file is the one that has every column but Series.
    likely = "wta" if "Series" not in sheet and "Best of" in sheet and "Odd_1" in sheet else None
    columns |= {
        "tour": tour_by_content(sheet, file_name, columns, likely),
        "winner": np.select(won, [1, 2], np.nan),
        "score": sheet.text("Score"),
    }
    return RAW_KAGGLE, finish_results(sheet, columns, ["tournament"], "tour")


KAGGLE = Layout(
    "Kaggle's table of matches",
    read_kaggle,
    required=("Tournament", "Date", "Round", "Player_1", "Player_2", "Winner", "Score"),
    blanks=frozenset({"-1", "-1.0", "-1,0"}),
)
