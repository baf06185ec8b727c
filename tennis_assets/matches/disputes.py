"""Where rows disagree on who played or who won."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import both_sides
from tennis_assets.matches.arrays import codes, first_rows, per_group
from tennis_assets.matches.journal import Journal
from tennis_assets.matches.outcomes import REVERSED
from tennis_assets.matches.rounds import ROUND_ORDER, is_knockout
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS


def drop_contradicted(rows: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    """A player has one match in a knock-out round. Another, from a lesser source or an older file, goes."""
    match = rows["match"].to_numpy()
    standing = (
        rows["authority"].to_numpy()
        + (rows["authority"].max() + 1) * (rows["status"] == "fixture").to_numpy()
    )
    standing = np.tile(per_group(match, standing, "min"), 2)
    slot = codes(
        np.tile(rows["edition"], 2), np.tile(rows["round"].map(ROUND_ORDER), 2), both_sides(rows, "player")
    )
    best = first_rows(slot, standing, np.tile(rows["authority"], 2))[slot]
    beaten = ((standing > standing[best]) & np.tile(is_knockout(rows), 2)).reshape(2, -1)
    rival = np.where(beaten[0], *best.reshape(2, -1)) % len(rows)
    reason = "Contradicted: {file} row {row} gives a player another opponent in this round"
    rows = journal.drop(
        rows,
        beaten.any(axis=0),
        reason,
        file=rows["file"].to_numpy()[rival],
        row=rows["row"].to_numpy()[rival],
    )
    rows["match"], rows["edition"] = codes(rows["match"]), codes(rows["edition"])
    return rows


def settle_winners(rows: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    """Adds `victor`, the match's winner (-1 for a fixture), and `agrees`, whether the row says so.

    Each source speaks through its newest row. Between sources the draw decides, since only the winner plays
    on; then a row whose own score fits its winner; then the majority; then `RESULT_ORDER`.
    """
    match, played = rows["match"].to_numpy(), (rows["status"] != "fixture").to_numpy()
    first = (rows["winner"] == 1).to_numpy()
    winner, loser = (
        np.where(first, rows["player_1"], rows["player_2"]),
        np.where(first, rows["player_2"], rows["player_1"]),
    )
    voice = codes(match, rows["source"])
    speaks = played & (rows["version"].to_numpy() == per_group(voice, rows["version"].where(played), "min"))
    order, qualifying = rows["round"].map(ROUND_ORDER).to_numpy(), rows["round"].isin(QUALIFYING_ROUNDS)
    # A qualifying loser can return as a lucky loser, and a semi-final's loser plays for third place.
    run = codes(np.tile(codes(rows["edition"], qualifying), 2), np.concatenate([winner, loser]))
    last = per_group(run, np.tile(np.where(rows["round"] == "BR", 0, order), 2), "max").reshape(2, -1)
    against_draw = is_knockout(rows) & (last[1] > order) & (last[0] <= order)
    # If its own score and the draw contradict a row, its winner is wrong. The score is already turned.
    swapped = against_draw & (rows["fault"] == REVERSED).to_numpy()
    winner, first, against_draw = np.where(swapped, loser, winner), first ^ swapped, against_draw & ~swapped
    journal.note(
        "repaired", rows, swapped, "Winner corrected: the score and the draw both name the other player"
    )
    votes = per_group(codes(match, winner), speaks, "sum")
    chosen = first_rows(match, against_draw, rows["doubt"] == 1, -votes, rows["authority"], where=speaks)[
        match
    ]
    victor = np.where(chosen >= 0, winner[chosen], -1)
    agrees = played & (winner == victor)
    name = np.where(first, rows["name_1"], rows["name_2"])
    details = {"name": name[chosen], "file": rows["file"].to_numpy()[chosen]}
    journal.note(
        "conflict", rows, played & ~agrees & speaks, "Winner disputed: {name} won, as in {file}", **details
    )
    journal.note(
        "repaired", rows, played & ~agrees & ~speaks, "Winner corrected: {name} won, as in {file}", **details
    )
    unsettled = against_draw & (chosen == np.arange(len(rows)))
    journal.note(
        "conflict",
        rows,
        unsettled,
        "Winner against the draw: {name} won but the loser played on; kept",
        name=name,
    )
    rows["victor"], rows["agrees"] = victor, agrees
    return rows
