"""Forecasts for a list of fixtures. A row that cannot be used gets a `problem`, and costs no other row."""

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.matches.folding import plain_words
from tennis_assets.models.market import shin
from tennis_assets.serving.pairing import Finder
from tennis_assets.serving.seasons import latest_season
from tennis_assets.serving.served import Models
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS
from tennis_assets.store.tables.history import MATCHES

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
_EVENT_FACTS = ["surface", "level", "best_of"]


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
    finder = Finder({tour: model.directory for tour, model in models.items()})
    rows, found = _typed(fixtures), []
    for text_a, text_b, tour, rejected in (
        rows[["player_a", "player_b", "tour", "rejected"]].fillna("").to_numpy()
    ):
        try:
            if rejected:
                raise UserError(rejected)
            tour, a, b = finder.pair(text_a, text_b, tour or None)
            found.append((tour, a.player_id, b.player_id, a.name, b.name, None))
        except UserError as error:
            found.append((tour or None, None, None, text_a, text_b, str(error)))
    columns = ["tour", "player_a", "player_b", "name_a", "name_b", "problem"]
    return rows.assign(**pd.DataFrame(found, rows.index, columns, dtype=object))


def _last_editions(home: Home, tour: str, tournaments: pd.Series) -> pd.DataFrame:
    """For each fixture, the facts of the latest event of its name or town. Tour events come first."""
    columns = ["tournament", "venue", "tour_level", "date", *_EVENT_FACTS]
    last = latest_season(home, tour) if tournaments.notna().any() else None
    events = parquet.read(home, MATCHES, tour, [last - 1, last] if last else [], columns)
    events = events.sort_values(["tour_level", "date"])
    events = events.drop_duplicates("tournament", keep="last")
    editions = {
        plain_words(name): facts
        for venue, tournament, *facts in events[["venue", "tournament", *_EVENT_FACTS]].to_numpy()
        for name in (venue, tournament)
        if name
    }
    known = {text: editions.get(plain_words(text), [None] * 3) for text in tournaments.dropna().unique()}
    facts = pd.DataFrame(list(known.values()), list(known), _EVENT_FACTS, dtype=object)
    return facts.reindex(tournaments).set_axis(tournaments.index)


def _filled(home: Home, tour: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Supplies a missing surface or length, and says how in `assumed`."""
    edition = _last_editions(home, tour, rows["tournament"].where(rows[_EVENT_FACTS].isna().any(axis=1)))
    level = rows["level"].where(rows["level"].notna(), edition["level"])
    five = (level == "grand_slam") & (tour == "atp") & ~rows["round"].isin(QUALIFYING_ROUNDS)
    surface = edition["surface"].where(edition["surface"].notna(), "hard")
    why = np.where(edition["surface"].notna(), ", as at the last edition", " by default")
    assumed = pd.Series("", rows.index).mask(rows["surface"].isna(), surface + why)
    assumed += np.where(rows["best_of"].isna() & five, "; best of 5, as at a Grand Slam", "")
    return rows.assign(
        level=level,
        surface=rows["surface"].where(rows["surface"].notna(), surface),
        best_of=rows["best_of"].where(rows["best_of"].notna(), np.where(five, 5, 3)).astype(int),
        assumed=assumed.str.removeprefix("; ").where(assumed != "", None),
        p_market=shin(rows["odds_a"].to_numpy(), rows["odds_b"].to_numpy()),
    )


def forecast_fixtures(home: Home, models: Models, fixtures: pd.DataFrame) -> pd.DataFrame:
    """`fixtures` come from `with_players`. Usable rows gain `p_a`, each model's view and provenance."""
    rows = _typed(fixtures)
    parts = [rows[rows["problem"].notna()]]
    for tour, part in rows[rows["problem"].isna()].groupby("tour"):
        part = _filled(home, tour, part)
        forecasts = models[tour].forecast(part[_MODEL_INPUTS])
        parts.append(part.assign(**forecasts, **models[tour].provenance))
    result = pd.concat([part.dropna(axis=1, how="all") for part in parts if len(part)] or parts).loc[
        rows.index
    ]
    return _typed(result.reindex(columns=result.columns.union(rows.columns, sort=False)))
