"""What a fixture or a draw leaves out, from the last edition of its event."""

import re

import numpy as np
import pandas as pd

from tennis_assets.matches.folding import plain_words
from tennis_assets.serving.seasons import latest_season
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS
from tennis_assets.store.tables.history import MATCHES

FACTS = ["surface", "level"]
BY_DEFAULT = " by default"
# What people add to an event's name. `Challenger`, `125` and `M15` are not here: they make it another event.
_DECORATION = re.compile(
    r"20\d\d|1000|500|250|atp|wta|the|(wo|gentle)?mens?|ladies|singles|main|draw|tennis|open|masters"
    r"|championships?|international|club"
)
_OTHER_NAMES = {"roland garros": "french", "u s": "us", "italian": "rome", "canada": "canadian"}


def _key(name: str) -> str:
    words = plain_words(name)
    key = " ".join([word for word in words if not _DECORATION.fullmatch(word)] or words)
    return _OTHER_NAMES.get(key, key)


def _last_editions(home: Home, tour: str, tournaments: pd.Series) -> pd.DataFrame:
    """For each name, the `FACTS` of the latest event so called or in that town. Tour events come first."""
    last = latest_season(home, tour) if tournaments.notna().any() else None
    columns = ["tournament", "venue", "tour_level", "date", *FACTS]
    events = parquet.read(home, MATCHES, tour, [last - 1, last] if last else [], columns)
    events = events.sort_values(["tour_level", "date"]).drop_duplicates("tournament", keep="last")
    # Slams and team ties go by their own names: `London` is Queen's Club.
    towns = events["venue"].mask(events["level"].isin(("grand_slam", "team")))
    editions = {
        _key(name): facts
        for venue, tournament, *facts in events.assign(venue=towns)[
            ["venue", "tournament", *FACTS]
        ].to_numpy()
        for name in (venue, tournament)
        if isinstance(name, str)
    }
    known = {text: editions.get(_key(text), [None, None]) for text in tournaments.dropna().unique()}
    facts = pd.DataFrame(list(known.values()), list(known), FACTS, dtype=object)
    return facts.reindex(tournaments).set_axis(tournaments.index)


def completed(home: Home, tour: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Fills in `surface`, `level` and `best_of` from `tournament` and `round`. `assumed` says how."""
    lacking = rows[[*FACTS, "best_of"]].isna().any(axis=1)
    edition = _last_editions(home, tour, rows["tournament"].where(lacking))
    level = rows["level"].where(rows["level"].notna(), edition["level"])
    five = (level == "grand_slam") & (tour == "atp") & ~rows["round"].isin(QUALIFYING_ROUNDS)
    surface = edition["surface"].where(edition["surface"].notna(), "hard")
    why = np.where(edition["surface"].notna(), ", as at the last edition", BY_DEFAULT)
    assumed = pd.Series("", rows.index).mask(rows["surface"].isna(), surface + why)
    assumed += np.where(rows["best_of"].isna() & five, "; best of 5, as at a Grand Slam", "")
    return rows.assign(
        level=level,
        surface=rows["surface"].where(rows["surface"].notna(), surface),
        best_of=np.where(rows["best_of"].notna(), rows["best_of"], np.where(five, 5, 3)).astype(int),
        assumed=assumed.str.removeprefix("; ").where(assumed != "", None),
    )
