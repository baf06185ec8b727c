"""Events: which of a source's rows form one, and its name, level and venue over all sources."""

import re

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import (
    codes,
    commonest,
    day_numbers,
    first_rows,
    map_distinct,
    per_group,
    take,
)
from tennis_assets.matches.folding import plain_letters, plain_words
from tennis_assets.matches.journal import Journal
from tennis_assets.matches.rounds import ROUND_ORDER

# Where sources differ, the more particular level counts.
_LEVEL_ORDER = (
    "grand_slam", "olympics", "team", "finals", "tour_1000", "tour_500", "tour_250", "tour",
    "challenger", "itf",
)  # fmt: skip
_NOT_A_TOWN = re.compile(r"[mwf]?\d+[a-z]?|ch|h|masters|challenger|itf|atp|wta|olympics|finals|indoors?")
_TOWNS = {
    "australian open": "melbourne",
    "roland garros": "paris",
    "french open": "paris",
    "wimbledon": "london",
    "us open": "new york",
    "queens club": "london",
}


def town(text: str) -> str | None:
    words = " ".join(word for word in plain_words(text) if not _NOT_A_TOWN.fullmatch(word))
    return _TOWNS.get(words, words) or None


def source_events(rows: pd.DataFrame, journal: Journal) -> np.ndarray:
    """A number for each event as one source has it. The workbooks' own numbers are only a hint."""
    workbook = (rows["source"] == "tennis_data").to_numpy()
    day, order = day_numbers(rows["date"]), rows["round"].map(ROUND_ORDER).to_numpy()
    place = map_distinct(plain_letters, rows["location"].fillna(rows["tournament"]))
    keyless = rows["event_key"].isna().to_numpy()
    named = codes(rows["origin"], np.where(workbook | keyless, place, ""))
    event = codes(named, rows["event_key"], np.where(keyless & (rows["source"] == "sackmann"), day, 0))
    event = codes(event, (workbook | keyless) & _after_a_final(event, day, order))
    whole = _without_fragments(event, named, day, order, workbook)
    stray = (whole != event) & (per_group(codes(whole, rows["version"]), event, "nunique") > 1)
    journal.note(
        "repaired", rows, stray, "Split event: joined to the rest of {name}", name=rows["tournament"]
    )
    return codes(whole)


def _after_a_final(event: np.ndarray, day: np.ndarray, order: np.ndarray) -> np.ndarray:
    """The rows of a second event that shares the first one's name and number."""
    semi_final = per_group(event, np.where(order == ROUND_ORDER["SF"], day, np.nan), "min")
    final = per_group(event, np.where((order == ROUND_ORDER["F"]) & (day >= semi_final), day, np.nan), "min")
    opening = order < ROUND_ORDER["QF"]
    dated = per_group(event, day, "min") < final - 2
    later = dated & ((day > final) | (opening & (day >= final - 1)))
    return later & (per_group(event, later & opening, "sum") >= 6)


def _without_fragments(
    event: np.ndarray, named: np.ndarray, day: np.ndarray, order: np.ndarray, workbook: np.ndarray
) -> np.ndarray:
    """Join rows under a stray number to the town's event that lacks their rounds or spans their days."""
    parts = pd.DataFrame({"event": event, "named": named, "day": day, "order": order})[workbook]
    parts = parts.groupby("event", as_index=False).agg(
        named=("named", "first"), size=("day", "size"), first=("day", "min"), last=("day", "max"),
        lowest=("order", "min"), highest=("order", "max"),
    )  # fmt: skip
    pairs = parts.merge(parts, on="named", suffixes=("", "_2"))
    larger = (pairs["size_2"] > pairs["size"]) | (
        (pairs["size_2"] == pairs["size"]) & (pairs["event_2"] < pairs["event"])
    )
    continues = (pairs["lowest"] > pairs["highest_2"]) | (pairs["highest"] < pairs["lowest_2"])
    inside = (pairs["size"] <= 2) & (pairs["first"] >= pairs["first_2"]) & (pairs["last"] <= pairs["last_2"])
    pairs = pairs.assign(apart=(pairs["first"] - pairs["last_2"]).abs())[larger & (continues | inside)]
    target = np.arange(event.max() + 1)
    nearest = pairs.sort_values(["apart", "event_2"]).drop_duplicates("event")
    target[nearest["event"]] = nearest["event_2"]
    return target[target[event]]


def source_levels(rows: pd.DataFrame) -> np.ndarray:
    """Each row's level: its event's usual one in its file. A workbook holds nothing below the tour."""
    group = codes(rows["event"], rows["version"])
    unstated = np.where(rows["source"] == "tennis_data", "tour", "itf")
    level = commonest(group, rows["level"].to_numpy(object))[group]
    return np.where(pd.isna(level), unstated, level)


def describe_editions(rows: pd.DataFrame) -> pd.DataFrame:
    """One row per `edition`: `event_id`, `tournament`, `venue`, `level` and `draw_size`."""
    edition = rows["edition"].to_numpy()
    lead = rows["version"] == per_group(edition, rows["version"], "min")
    name, key, location = (
        commonest(edition, rows[each].where(lead)) for each in ("tournament", "event_key", "location")
    )
    name = pd.Series(name, dtype=object).fillna(pd.Series(location, dtype=object)).fillna("Unknown")
    newest = rows["version"] == per_group(codes(edition, rows["source"]), rows["version"], "min")
    levels = first_rows(
        edition, rows["source"] == "valuebetennis", rows["level"].map(_LEVEL_ORDER.index), where=newest
    )
    level = take(rows["level"], levels)
    # A workbook's name for an event is its sponsor's, so without a location any other source's is better.
    sponsored = rows["location"].isna() & (rows["source"] == "tennis_data")
    venue = take(rows["town"], first_rows(edition, sponsored, where=rows["town"].notna()))
    stem = f"{rows['tour'].iloc[0]}-{rows['season'].iloc[0]}-"
    slug = map_distinct(
        lambda text: stem + "-".join(plain_words(text))[:80],
        name + " " + pd.Series(key, dtype=object).fillna(""),
    )
    taken = pd.Series(slug).groupby(slug).cumcount()
    return pd.DataFrame(
        {
            "event_id": np.where(taken > 0, slug + "-" + (taken + 1).astype(str), slug),
            "tournament": name,
            "venue": pd.Series(venue).mask(level == "team", None),
            "level": level,
            "draw_size": rows["draw_size"].groupby(edition).max(),
        }
    )
