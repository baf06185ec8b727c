"""Valuebetennis's season files: both tours at every level, with Pinnacle's opening and closing odds."""

from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.sources import vocabulary
from tennis_assets.sources.layouts import Layout
from tennis_assets.sources.levels import tier_level
from tennis_assets.sources.results import finish_results
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.values import Words, identifier
from tennis_assets.sources.tours import stated_tours
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import RAW_VALUEBETENNIS

ROUND_CODES = Words(
    {
        "Q1": "1", "Q2": "2", "Q3": "3", "1": "4", "2": "5", "3": "6", "4": "7", "RR": "8,16", "QF": "9",
        "SF": "10", "F": "12",
    }
)  # fmt: skip


def read_valuebetennis(sheet: Sheet, file_name: str) -> tuple[Table, pd.DataFrame]:
    columns: dict[str, Any] = {
        "source": "valuebetennis",
        # In French, `tour` is the round.
        "tour": stated_tours(sheet, "genre"),
        "round": sheet.read("tour", ROUND_CODES),
        "event_key": sheet.read("tournoi_id", identifier),
        "tournament": sheet.text("tournoi"),
        "level": sheet.read("categorie", tier_level),
        "tier": sheet.text("categorie"),
        "date": sheet.dates("date", match_days=True),
        "surface": sheet.read("surface", vocabulary.surface),
        "indoor": sheet.read("surface", vocabulary.roofed),
        "score": sheet.text("score"),
        "minutes": sheet.whole("duree_min", vocabulary.minutes),
    }
    for side in (1, 2):
        columns[f"name_{side}"] = sheet.text(f"joueur{side}")
        columns[f"source_id_{side}"] = sheet.read(f"joueur{side}_id", identifier)
        columns[f"odds_pinnacle_{side}"] = sheet.decimal(f"cote{side}_cloture")
        columns[f"odds_pinnacle_opening_{side}"] = sheet.decimal(f"cote{side}_ouverture")
    winner = sheet.read("vainqueur_id", identifier)
    undecided = winner.isna() | (winner == "0")
    won = [~undecided & (winner == columns[f"source_id_{side}"]) for side in (1, 2)]
    sheet.reject(~(undecided | won[0] | won[1]), "the winner is neither of its players")
    columns["winner"] = np.select(won, [1, 2], np.nan)
    columns["comment"] = pd.Series("scheduled", sheet.rows).where(undecided, None)
    return RAW_VALUEBETENNIS, finish_results(sheet, columns, ["event_key", "tournament"])


VALUEBETENNIS = Layout(
    "a Valuebetennis file",
    read_valuebetennis,
    required=(
        "date", "tournoi", "genre", "tour", "joueur1", "joueur1_id", "joueur2", "joueur2_id", "vainqueur_id",
    ),
)  # fmt: skip
