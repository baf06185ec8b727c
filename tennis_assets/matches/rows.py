"""A season's usable raw rows, in order of precedence and with their players."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import MENTION_KEY, lacks_a_player
from tennis_assets.matches.arrays import codes, per_group, take
from tennis_assets.matches.journal import NO_OPPONENT, Journal
from tennis_assets.matches.rounds import ROUND_ORDER
from tennis_assets.store.tables.common import SOURCES

# Whose word counts first. Kaggle's copy of the workbooks lacks most columns, so it never outranks them.
SCHEDULE_ORDER = ("tennis_data", "kaggle", "sackmann", "tennismylife", "valuebetennis")
RESULT_ORDER = ("sackmann", "tennismylife", "tennis_data", "kaggle", "valuebetennis")


def prepare_rows(raw: pd.DataFrame, identities: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    """Rows by `SCHEDULE_ORDER`, newest file first, so that a match's first row leads it.

    Adds `origin` (the source, or `kaggle`), `version` (the file's place in that order), `authority` (its
    place in `RESULT_ORDER`) and `player_1`, `player_2`: each player's first position in `identities`.
    """
    rows = _in_order(raw)
    noted = rows.loc[rows["notes"].notna() & rows["rejected"].isna(), ["file", "row", "notes"]]
    notes = (
        noted[["file", "row"]]
        .assign(note=[text.splitlines() for text in noted["notes"]])
        .explode("note")
        .dropna()
    )
    journal.add("repaired", notes["file"], notes["row"], notes["note"])
    rows = journal.drop(rows, rows["rejected"].notna(), "{why}", why=rows["rejected"])
    rows = journal.drop(rows, lacks_a_player(rows), NO_OPPONENT)
    rows = journal.drop(
        rows, ~rows["round"].isin(list(ROUND_ORDER)), "No round: the row cannot be placed in its event"
    )
    rows["player_1"], rows["player_2"] = (
        _players(rows, identities, "1", "2"),
        _players(rows, identities, "2", "1"),
    )
    if (rows[["player_1", "player_2"]] < 0).any(axis=None):
        raise ValueError("The identities are older than the raw rows. Rebuild `identities` first.")
    same = rows["player_1"] == rows["player_2"]
    return journal.drop(rows, same, "Same player on both sides: {name}", name=rows["name_1"])


def _in_order(raw: pd.DataFrame) -> pd.DataFrame:
    file = codes(raw["source"], raw["file"], raw["file_id"])
    placed = per_group(file, raw["location"].notna() | raw["event_key"].notna(), "any").astype(bool)
    origin = raw["source"].mask((raw["source"] == SOURCES[0]) & ~placed, "kaggle")
    age = -raw["saved_at"].to_numpy("datetime64[us]").astype(np.int64)
    version = codes(origin.map(SCHEDULE_ORDER.index), age, file)
    authority = codes(origin.map(RESULT_ORDER.index), version)
    # A file's copies of one match are ranked by what they hold, so that their order in it does not matter.
    blanks = np.isnan(raw.select_dtypes("float").to_numpy()).sum(axis=1)
    content = codes(version, raw["event_key"], blanks, raw["date"], raw["name_1"], raw["score"])
    order = np.lexsort((raw["row"], content))
    rows = raw.take(order)
    rows.index = pd.RangeIndex(len(rows))
    rows["origin"], rows["version"], rows["authority"] = (
        origin.to_numpy()[order],
        version[order],
        authority[order],
    )
    rows["written_level"], rows["written_round"] = rows["level"], rows["round"]
    return rows


def _players(rows: pd.DataFrame, identities: pd.DataFrame, side: str, other: str) -> np.ndarray:
    asked = rows[["source", "season", f"name_{side}", f"source_id_{side}", "date", f"name_{other}"]]
    asked = asked.set_axis([*MENTION_KEY, "date", "opponent"], axis=1)
    player = (
        identities.assign(at=np.arange(len(identities)))
        .groupby("player_id")["at"]
        .transform("min")
        .to_numpy()
    )
    found = np.full(len(rows), -1)
    exceptional = identities["opponent"].notna().to_numpy()
    for stated, key in ((~exceptional, MENTION_KEY), (exceptional, list(asked))):
        if stated.any():
            code = codes(
                *(np.concatenate([identities[name].to_numpy()[stated], asked[name]]) for name in key)
            )
            at = pd.Index(code[: stated.sum()]).get_indexer(code[stated.sum() :])
            found = np.where(at >= 0, take(player[stated], at), found)
    return found.astype(int)
