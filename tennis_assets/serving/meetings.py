"""Telling when a fixture, an issued forecast and a result are the same match."""

import pandas as pd

from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS
from tennis_assets.store.tables.history import IDENTITIES, MATCHES

MOST_DAYS_MOVED = 4
# A pair can meet twice within days: in a group and the final, or a final and the next first round.
# Sources number the early rounds differently, so only these stages are compared.
STAGES = (
    dict.fromkeys(QUALIFYING_ROUNDS, "qualifying")
    | dict.fromkeys(("R128", "R64", "R32", "R16"), "early")
    | dict.fromkeys(("QF", "SF", "BR", "F"), "late")
    | {"RR": "group"}
)
_RESULT_COLUMNS = [
    "match_id",
    "date",
    "earliest",
    "known_by",
    "round",
    "player_a",
    "player_b",
    "a_won",
    "status",
]


class Results:
    """One tour's results around some days, and the ids that its players have had."""

    def __init__(self, home: Home, tour: str, days: pd.Series) -> None:
        # A season opens in late December, and a player's latest may be a year or two back.
        seasons = {(day + pd.Timedelta(days=shift)).year for day in days.unique() for shift in (-14, 21)}
        self.matches = parquet.read(home, MATCHES, tour, seasons, _RESULT_COLUMNS)
        seasons |= {season - back for season in seasons for back in (1, 2)}
        known = parquet.read(home, IDENTITIES, tour, seasons, ["player_id", "former_ids", "spelling", "name"])
        self._by_id = _pairs(known.explode("former_ids"), ["player_id", "former_ids"])
        self._by_name = _pairs(known, ["name", "spelling"])

    def _today(self, ids: pd.Series, names: pd.Series) -> pd.Series:
        """Each player's present ids, by row. An id that has been split has several."""
        by_id = ids.rename("known_as").to_frame().join(self._by_id, on="known_as", how="inner")
        lost = names.drop(by_id.index).rename("known_as").to_frame()
        by_name = lost.join(self._by_name, on="known_as", how="inner")
        parts = (by_id["player_id"], by_name["player_id"], ids.drop(by_id.index))
        return pd.concat([part for part in parts if len(part)] or [ids]).rename(ids.name)

    def meetings(self, fixtures: pd.DataFrame) -> pd.DataFrame:
        """Fixtures under their players' present ids, as `_near` takes them."""
        a, b = (self._today(fixtures[f"player_{side}"], fixtures[f"name_{side}"]) for side in "ab")
        rows = fixtures[["date", "round", "data_to"]].join(a).join(b)
        return _keyed(rows.assign(earliest=rows["date"], known_by=rows["date"]))

    def nearest(self, fixtures: pd.DataFrame) -> pd.DataFrame:
        """The result of each fixture that has one, with `a_won` from the fixture's own side."""
        near = _near(self.meetings(fixtures), _keyed(self.matches))
        chosen: dict[int, int] = {}
        taken: dict[int, pd.Timestamp] = {}
        for position, row, other, day in near[["row", "row_other", "date"]].itertuples():
            # One fixture listed twice shares its result. Another day's fixture is another match.
            if row not in chosen and taken.setdefault(other, day) == day:
                chosen[row] = position
        near = near.loc[list(chosen.values())].set_index("row")
        swapped = near["player_a"] != near["player_a_other"]
        near = near.assign(
            a_won=near["a_won"] ^ swapped, played_on=near["date_other"], known_by=near["known_by_other"]
        )
        return near[["match_id", "played_on", "known_by", "status", "a_won"]]


def _pairs(known: pd.DataFrame, columns: list[str]) -> pd.Series:
    parts = (pd.DataFrame({"known_as": known[name], "player_id": known["player_id"]}) for name in columns)
    return pd.concat(parts).dropna().drop_duplicates().set_index("known_as")["player_id"]


def _keyed(rows: pd.DataFrame) -> pd.DataFrame:
    a, b = rows["player_a"].astype(object), rows["player_b"].astype(object)
    keyed = rows.assign(first=a.where(a < b, b), second=b.where(a < b, a), stage=rows["round"].map(STAGES))
    return keyed.rename_axis("row").reset_index()


def _near(fixtures: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """Each fixture with each other meeting of its pair that can be the same match, the closest first."""
    both = fixtures.merge(others, on=["first", "second"], suffixes=("", "_other"))
    early, late = both["earliest_other"] - both["date"], both["date"] - both["known_by_other"]
    both["moved"] = early.where(early > late, late).dt.days.clip(lower=0)
    both["apart"] = (both["date"] - both["date_other"]).abs()
    other_stage = both["stage"].notna() & both["stage_other"].notna() & (both["stage"] != both["stage_other"])
    same_day = (both["moved"] == 0) & (both["earliest_other"] == both["known_by_other"])
    # A fixture that lies beyond the model's data is a rematch of what that data holds, time zones aside.
    seen = (both["known_by_other"] <= both["data_to"]) & (both["data_to"] < both["date"])
    rematch = seen & (both["moved"] > 1)
    both = both[same_day | (~other_stage & ~rematch & (both["moved"] <= MOST_DAYS_MOVED))]
    return both.sort_values(["moved", "apart", "row", "row_other"])


def repeats(fixtures: pd.DataFrame, others: pd.DataFrame) -> pd.Index:
    """The rows of `fixtures` that are among `others`. Both come from `Results.meetings`."""
    near = _near(fixtures, others)
    # Within one list, the first mention stands.
    return pd.Index((near[near["row_other"] < near["row"]] if others is fixtures else near)["row"]).unique()
