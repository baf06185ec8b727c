"""What each row says of how its match ended: format, status, sets and games."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import codes, commonest, first_rows
from tennis_assets.matches.journal import NO_OPPONENT, Journal
from tennis_assets.matches.scores import parse_score
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS

REVERSED = "Score from the loser's side, reversed"
_LONG_SET_LEVELS = ("grand_slam", "olympics", "team")


class Outcome(NamedTuple):
    """From the winner's side. `doubt` ranks rows for the same match: 0 is a full account."""

    status: str
    doubt: int = 0
    fault: str = ""
    signature: str = ""
    winner_score: str | None = None
    loser_score: str | None = None
    sets_won: float = np.nan
    sets_lost: float = np.nan
    games_won: float = np.nan
    games_lost: float = np.nan


def settle_best_of(rows: pd.DataFrame, journal: Journal) -> np.ndarray:
    """From the event and round, never from the score, which is not known beforehand."""
    stated = rows["best_of"].where(rows["best_of"].isin((3, 5))).to_numpy(float)
    group = codes(rows["event"], rows["round"].isin(QUALIFYING_ROUNDS), rows["round"] == "F")
    best_of = np.where(np.isnan(stated), np.nan_to_num(commonest(group, stated)[group], nan=3), stated)
    slam = (rows["level"] == "grand_slam") & ~rows["round"].isin(QUALIFYING_ROUNDS)
    best_of = np.where(rows["tour"] == "wta", 3, np.where(slam, 5, best_of)).astype(int)
    changed = (rows["best_of"] != best_of) & (rows["source"] != "valuebetennis")
    journal.note("repaired", rows, changed, "Wrong or blank format: taken as best of {sets}", sets=best_of)
    return best_of


def read_outcomes(rows: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    """The rows with the fields of `Outcome`, each distinct case judged once."""
    facts = (
        rows["score"].fillna(""),
        rows["comment"].fillna(""),
        rows["winner"].fillna(0),
        rows["best_of"],
        rows["level"].isin(_LONG_SET_LEVELS),
        rows["source"] == "valuebetennis",
    )
    case = codes(*facts)
    first = first_rows(case)
    judged = [judge(*each) for each in zip(*(fact.to_numpy()[first].tolist() for fact in facts), strict=True)]
    outcomes = pd.DataFrame(judged, columns=Outcome._fields).iloc[case].reset_index(drop=True)
    rows[list(outcomes)] = outcomes
    journal.note(
        "repaired", rows, rows["fault"] != "", "{fault}: {score!r:.60}", fault=rows["fault"], score=facts[0]
    )
    return journal.drop(rows, rows["status"] == "bye", NO_OPPONENT)


@lru_cache(maxsize=100_000)
def judge(text: str, comment: str, winner: int, best_of: int, long_sets: bool, may_be_cut: bool) -> Outcome:
    """`winner` is 0 for none. With `may_be_cut`, a score that stops short says nothing of the ending."""
    score = parse_score(text, long_sets)
    if score.ending == "bye":
        return Outcome("bye")
    if not winner or (comment == "scheduled" and not score.sets):
        return Outcome("fixture", doubt=4)
    if not score.sets:
        if (
            score.ending == "walkover"
            or comment == "walkover"
            or (comment == "retired" and text.strip(" 0-")) == ""
        ):
            return Outcome("walkover")
        fault = "Unreadable score" if score.ending == "unreadable" else ""
        return Outcome("retired" if comment == "retired" else "completed", 3, fault)
    reverse, fault, needed = winner == 2, "", best_of // 2 + 1
    won, lost = score.sets_won()[:: -1 if reverse else 1]
    stopped = score.ending == "retired" or comment in ("retired", "walkover")
    if lost >= needed and lost > won and not stopped:
        reverse, won, lost, fault = not reverse, lost, won, REVERSED
    finished = won >= needed and won > lost and won + lost == len(score.sets)
    if may_be_cut and not finished and not stopped:
        return Outcome("completed", 3, signature=score.signature(reverse=reverse))
    status = "completed" if finished else "retired" if stopped else "unfinished"
    games_won, games_lost = score.games()[:: -1 if reverse else 1]
    return Outcome(
        status,
        2 if status == "unfinished" else int(bool(fault)),
        fault,
        score.signature(reverse=reverse),
        score.write(reverse=reverse),
        score.write(reverse=not reverse),
        won,
        lost,
        games_won,
        games_lost,
    )
