"""Rows turned into appearances (one player in one row) and mentions (one spelling and id in a season)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import codes, commonest, day_numbers, first_rows, map_distinct, per_group
from tennis_assets.matches.names import likeness, parse_name
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, TOUR_LEVELS

# Each source is linked to those before it, which have fuller names and steadier ids.
IDENTITY_ORDER = ("sackmann", "tennismylife", "valuebetennis", "tennis_data")
SACKMANN, TENNISMYLIFE, VALUEBETENNIS, WORKBOOK = range(4)
MENTION_KEY = ["source", "season", "spelling", "source_id"]
TRAITS = ("hand", "height_cm", "country")
YEAR = 365.25
# The longest comebacks follow about eight seasons away. After more, a name is somebody else's.
LONGEST_ABSENCE = 9
_NOBODY = {"", "bye", "unknown", "unknownunknown", "unknown-u", "qualifier", "tbd"}


@dataclass(frozen=True)
class Appearances:
    """Arrays over appearances: every row's player 1, then every row's player 2.

    A mention's `career` groups the mentions that its source treats as one person.
    """

    rows: pd.DataFrame
    mentions: pd.DataFrame
    mention: np.ndarray
    career: np.ndarray
    source: np.ndarray
    day: np.ndarray
    rank: np.ndarray
    stage: np.ndarray

    def opponent(self, at: np.ndarray) -> np.ndarray:
        return (at + len(self.rows)) % len(self.mention)

    def of_row(self, column: str, at: np.ndarray) -> np.ndarray:
        return self.rows[column].to_numpy()[at % len(self.rows)]


def both_sides(rows: pd.DataFrame, stem: str, sides: str = "12") -> np.ndarray:
    return np.concatenate([rows[f"{stem}_{side}"].to_numpy() for side in sides])


def either_side(marked: np.ndarray) -> np.ndarray:
    """For marks laid out as by `both_sides`, the rows that have one."""
    return np.logical_or(*marked.reshape(2, -1))


def lacks_a_player(rows: pd.DataFrame) -> np.ndarray:
    return either_side(
        map_distinct(lambda name: parse_name(name).key in _NOBODY, both_sides(rows, "name"), bool)
    )


def list_appearances(raw: pd.DataFrame) -> Appearances:
    usable = raw["rejected"].isna() & ~lacks_a_player(raw)
    rows = raw if usable.all() else raw[usable]
    source = np.tile(map_distinct(lambda name: (*IDENTITY_ORDER, "").index(name), rows["source"], np.int8), 2)
    season = np.tile(rows["season"].to_numpy(), 2)
    spelling, source_id = both_sides(rows, "name"), both_sides(rows, "source_id")
    day = np.tile(day_numbers(rows["date"]), 2)
    midseason = (season - 1969.5) * YEAR
    day = np.where(np.abs(day - midseason) < 220, day, np.floor(midseason))
    mention = codes(source, season, spelling, source_id)
    first = first_rows(mention)
    mentions = pd.DataFrame(
        {
            "source": source[first],
            "season": season[first],
            "spelling": spelling[first],
            "source_id": source_id[first],
        }
    )
    facts = pd.DataFrame({"day": day, "birth": day - YEAR * both_sides(rows, "age").astype(float)})
    mentions = mentions.join(
        facts.groupby(mention).agg(
            first_day=("day", "min"), last_day=("day", "max"), size=("day", "size"), birth=("birth", "median")
        )
    )
    for trait in TRAITS:
        mentions[trait] = commonest(mention, both_sides(rows, trait))
    mentions["parsed"] = map_distinct(parse_name, mentions["spelling"])
    mentions["key"] = map_distinct(lambda text: parse_name(text).key, mentions["spelling"])
    mentions["career"] = _careers(mentions)
    stage = np.where(
        rows["round"].isin(QUALIFYING_ROUNDS), 1, np.where(rows["level"].isin(TOUR_LEVELS), 0, 2)
    )
    career, rank = mentions["career"].to_numpy()[mention], both_sides(rows, "rank").astype(float)
    rank[rank < 1] = np.nan
    return Appearances(rows, mentions, mention, career, source, day, rank, np.tile(stage, 2))


def _careers(mentions: pd.DataFrame) -> np.ndarray:
    """By the source's id where it has one, else by the name's letters and an unbroken era."""
    own_id = mentions["source_id"].where(mentions["source"] != WORKBOOK).astype(object)
    doubted = mentions[(mentions["source"] == TENNISMYLIFE) & own_id.notna()]
    own_id.loc[doubted.index] = _checked_ids(doubted)
    name = codes(mentions["source"], mentions["key"])
    by_season = mentions.sort_values("season")
    absence = by_season["season"].groupby(name[by_season.index]).diff() > LONGEST_ABSENCE + 1
    era = absence.groupby(name[by_season.index]).cumsum().sort_index()
    by_name = own_id.isna()
    return codes(mentions["source"], own_id, np.where(by_name, name, -1), np.where(by_name, era, 0))


def _checked_ids(mentions: pd.DataFrame) -> list[str | None]:
    """TennisMyLife gives some rows another player's id. There the name counts, with its usual id."""
    sizes = per_group(codes(mentions["source_id"], mentions["key"]), mentions["size"], "sum")
    ranked = mentions.assign(size=sizes).sort_values(
        ["size", "key", "source_id"], ascending=[False, True, True]
    )
    owner = ranked.drop_duplicates("source_id").set_index("source_id")["parsed"].to_dict()
    fits = [
        likeness(name, owner[each]) > 0 or (name.words[:1] == owner[each].words[:1] and size >= 5)
        for name, each, size in zip(ranked["parsed"], ranked["source_id"], ranked["size"], strict=True)
    ]
    ranked = ranked.assign(fitting=ranked["source_id"].where(fits))
    usual = ranked.groupby("key")["fitting"].transform("first")
    return ranked["fitting"].where(ranked["size"] >= 5).fillna(usual).loc[mentions.index].tolist()
