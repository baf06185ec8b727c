"""Telling the men's tour from the women's in files that do not state it."""

import re

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.sources import vocabulary
from tennis_assets.sources.tabular.sheet import Sheet

FILE_WORDS = {"atp": {"atp", "men", "mens"}, "wta": {"wta", "women", "womens"}}
# The share of contrary rows that is put down to typing errors.
TOLERANCE = 0.05


def matching(texts: pd.Series, pattern: str) -> np.ndarray:
    """Which texts hold the pattern, in any letter case."""
    codes, distinct = pd.factorize(texts)
    search = re.compile(pattern, re.IGNORECASE).search
    return np.array([*(bool(search(text)) for text in distinct), False])[codes]


def tour_in_name(file_name: str) -> str | None:
    words = set(re.findall("[a-z]+", file_name.lower()))
    named = [tour for tour, signs in FILE_WORDS.items() if words & signs]
    return named[0] if len(named) == 1 else None


def stated_tours(sheet: Sheet, column: str) -> pd.Series:
    """Rows where the column is blank or unreadable are rejected."""
    tours = sheet.read(column, vocabulary.TOUR)
    if tours.isna().all():
        raise UserError(f"no row has atp or wta under {sheet.title(column)}.")
    sheet.reject(tours.isna(), "its tour is neither atp nor wta")
    return tours.ffill().bfill()


def tell_tour(
    sheet: Sheet, file_name: str, men: np.ndarray, women: np.ndarray, likely: str | None = None
) -> str | pd.Series:
    """By a `tour` column, else rows that must be `men`'s or `women`'s, else the name, else `likely`.

    Signs in only a few rows may be typing errors, such as a women's match of five sets, and so come last.
    """
    if sheet.text("tour").notna().any():
        return stated_tours(sheet, "tour")
    fewer, more = sorted((men.sum(), women.sum()))
    if more <= TOLERANCE * len(sheet.rows) and (presumed := tour_in_name(file_name) or likely):
        return presumed
    if fewer > TOLERANCE * more:
        raise UserError(
            f"it mixes men's matches (row {sheet.rows[men.argmax()]}) with women's (row "
            f"{sheet.rows[women.argmax()]}). Add a column named tour, holding atp or wta."
        )
    if not more:
        raise UserError(
            "nothing in it tells whether the matches are men's or women's. Put atp or wta in the file's "
            "name, or add a column named tour."
        )
    return "atp" if men.sum() == more else "wta"
