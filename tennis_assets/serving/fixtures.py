"""Forecasts for a list of fixtures. A row that cannot be used gets a `problem`, and costs no other row."""

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.matches.values import impossible_prices
from tennis_assets.models.market import shin
from tennis_assets.serving.editions import completed
from tennis_assets.serving.served import Models, finder_of
from tennis_assets.store.home import Home

_TEXT = ("tour", "tournament", "level", "round", "surface", "rejected", "notes", "problem", "assumed")
_MODEL_INPUTS = [
    "player_a",
    "player_b",
    "surface",
    "best_of",
    "date",
    "tournament",
    "level",
    "round",
    "indoor",
    "p_market",
]


def _typed(fixtures: pd.DataFrame) -> pd.DataFrame:
    """Every optional column, with one type however the rows were gathered."""
    wanted = [*fixtures, *_TEXT, *_MODEL_INPUTS, "odds_a", "odds_b", "p_a"]
    rows = fixtures.reindex(columns=list(dict.fromkeys(wanted)))
    kinds = dict.fromkeys([*_TEXT, "indoor"], object) | dict.fromkeys(
        ["best_of", "odds_a", "odds_b", "p_a"], float
    )
    return rows.astype(kinds | {"date": "datetime64[ns]"})


def with_players(models: Models, fixtures: pd.DataFrame) -> pd.DataFrame:
    """Turns the typed `player_a` and `player_b` into ids, and adds the names, `tour` and `problem`."""
    finder = finder_of(models, coming=True)
    rows = _typed(fixtures)
    found: list[tuple[str | None, ...]] = []
    typed = rows[["player_a", "player_b", "tour", "rejected", "notes"]].fillna("")
    for text_a, text_b, tour, rejected, notes in typed.to_numpy():
        try:
            if rejected:
                raise UserError(rejected)
            tour, a, b = finder.pair(text_a, text_b, tour or None)
            notes = " ".join(filter(None, [a.absence, b.absence, notes]))
            found.append((tour, a.player_id, b.player_id, a.name, b.name, notes or None, None))
        except UserError as error:
            found.append((tour or None, None, None, text_a, text_b, notes or None, str(error)))
    columns = ["tour", "player_a", "player_b", "name_a", "name_b", "notes", "problem"]
    return rows.assign(**pd.DataFrame(found, rows.index, columns, dtype=object))


def _without_impossible_odds(rows: pd.DataFrame) -> pd.DataFrame:
    """A slip such as 185 for 1.85 would draw the largest stake, and stay in the ledger as the market."""
    wrong = impossible_prices(rows["odds_a"].to_numpy(), rows["odds_b"].to_numpy(), best=True)
    rows = rows.copy()
    for row, odds_a, odds_b, notes in rows.loc[wrong, ["odds_a", "odds_b", "notes"]].itertuples():
        note = f"Odds of {odds_a:g} and {odds_b:g} cannot both be right, and were left out."
        rows.loc[row, "notes"] = note if pd.isna(notes) else f"{note} {notes}"
    rows.loc[wrong, ["odds_a", "odds_b"]] = float("nan")
    return rows


def forecast_fixtures(home: Home, models: Models, fixtures: pd.DataFrame) -> pd.DataFrame:
    """`fixtures` come from `with_players`. Usable rows gain `p_a`, each model's view and provenance."""
    rows = _typed(fixtures)
    parts = [rows[rows["problem"].notna()]]
    for tour, part in rows[rows["problem"].isna()].groupby("tour"):
        part = completed(home, tour, _without_impossible_odds(part))
        part["p_market"] = shin(part["odds_a"].to_numpy(), part["odds_b"].to_numpy())
        forecasts = models[tour].forecast(part[_MODEL_INPUTS])
        parts.append(part.assign(**forecasts, **models[tour].provenance))
    result = pd.concat([part.dropna(axis=1, how="all") for part in parts if len(part)] or parts)
    return _typed(result.reindex(rows.index, columns=result.columns.union(rows.columns, sort=False)))
