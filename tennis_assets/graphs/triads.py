"""Head-to-head records, and the cyclic triads that they form (section 6.1)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_assets.graphs.results import day_numbers, number_players
from tennis_assets.store.tables.studies import ORIENTATIONS

MIN_MEETINGS = (1, 2, 3, 4)
RECORD_COLUMNS = ["known_by", "player_a", "player_b", "a_won", "sets_a", "sets_b", "games_a", "games_b"]
# Each pair fans out to a few hundred opponents, so pairs are taken a batch at a time.
BATCH = 2000
# Room in a sort key for any day that pandas can hold, before 1970 as well as after.
DAYS = 2**18


def _days(dates: pd.Series) -> np.ndarray:
    return day_numbers(dates) + DAYS // 2


@dataclass(frozen=True)
class Record:
    """Per pair, their meetings and what the first player `won` and `lost`, one column per orientation."""

    meetings: np.ndarray
    won: np.ndarray
    lost: np.ndarray

    @property
    def lead(self) -> np.ndarray:
        return np.sign(self.won - self.lost)


class HeadToHead:
    """Any pair's record before any day. Memory grows with the matches, not with players squared."""

    def __init__(self, matches: pd.DataFrame) -> None:
        self.players, a, b = number_players(matches)
        by_a, by_b = (
            np.column_stack([won, matches[[f"sets_{side}", f"games_{side}"]].astype(float).fillna(0)])
            for side, won in (("a", matches["a_won"]), ("b", ~matches["a_won"]))
        )
        pairs = np.concatenate([self._pair(a, b), self._pair(b, a)])
        keys = pairs * DAYS + np.tile(_days(matches["known_by"]), 2)
        order = np.argsort(keys, kind="stable")
        tallies = np.block([[by_a, by_b], [by_b, by_a]]).astype(np.int64)[order]
        self._keys = keys[order]
        self._totals = np.pad(tallies.cumsum(axis=0), ((1, 0), (0, 0)))
        self._pairs, first_rows = np.unique(pairs[order], return_index=True)
        self._first_met = self._keys[first_rows] % DAYS

    def _pair(self, first: np.ndarray, second: np.ndarray | int) -> np.ndarray:
        # A player with no match has the code -1, which must not land on another player's keys.
        return (first.astype(np.int64) + 1) * (len(self.players) + 1) + second + 1

    def record(self, first: np.ndarray, second: np.ndarray, days: np.ndarray) -> Record:
        base = self._pair(first, second) * DAYS
        start, stop = np.searchsorted(self._keys, base), np.searchsorted(self._keys, base + days)
        won, lost = np.hsplit(self._totals[stop] - self._totals[start], 2)
        return Record(stop - start, won, lost)

    def opponents(self, players: np.ndarray, days: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Positions in `players`, each beside an opponent whom that player had met before their day."""
        start = np.searchsorted(self._pairs, self._pair(players, 0))
        counts = np.searchsorted(self._pairs, self._pair(players, len(self.players))) - start
        positions = np.repeat(np.arange(len(players)), counts)
        rows = np.arange(counts.sum()) + np.repeat(start - counts.cumsum() + counts, counts)
        met = self._first_met[rows] < days[positions]
        return positions[met], self._pairs[rows[met]] % (len(self.players) + 1) - 1

    def codes(self, pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """`player_a`, `player_b` and `earliest` as the numbers that the other methods take."""
        a, b = (self.players.get_indexer(pairs[side]) for side in ("player_a", "player_b"))
        return a, b, _days(pairs["earliest"])


def triad_kinds(leads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether triads are cyclic, and whether transitive, from who leads A-B, B-C and C-A along axis 0.

    A triad with ties is transitive if it fits an order with ties, as the paper's Table 6 counts it.
    """
    forward, backward = (leads > 0).any(axis=0), (leads < 0).any(axis=0)
    return np.abs(leads.sum(axis=0)) == 3, forward == backward


def _batches(history: HeadToHead, pairs: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    for start in range(0, max(len(pairs), 1), BATCH):
        batch = pairs.iloc[start : start + BATCH]
        a, b, days = history.codes(batch)
        at, c = history.opponents(a, days)
        ab, bc, ca = (
            history.record(a, b, days),
            history.record(b[at], c, days[at]),
            history.record(c, a[at], days[at]),
        )
        cyclic, transitive = triad_kinds(np.stack([ab.lead[at], bc.lead, ca.lead]))
        evidence = np.minimum.reduce([ab.meetings[at], bc.meetings, ca.meetings])
        facts = pd.DataFrame(
            {
                "meetings": ab.meetings,
                "lead": ab.lead[:, 0],
                "common_opponents": np.bincount(at[bc.meetings > 0], minlength=len(batch)),
            },
            index=batch.index,
        )
        counts = {
            (kind, orientation, h): np.bincount(at[found[:, column] & (evidence >= h)], minlength=len(batch))
            for kind, found in (("cyclic", cyclic), ("transitive", transitive))
            for column, orientation in enumerate(ORIENTATIONS)
            for h in MIN_MEETINGS
        }
        yield facts, pd.DataFrame(counts, index=batch.index)


def count_triads(matches: pd.DataFrame, pairs: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Two frames indexed like `pairs`, from the `matches` known before each pair's `earliest` day.

    The first has `meetings`, `common_opponents` and `lead` (1 if A leads the record, -1 if B, else 0).
    The second has a column per (`cyclic` or `transitive`, orientation, h). The cyclic count is T_h.
    """
    levels = ["kind", "orientation", "min_meetings"]
    facts, counts = zip(*_batches(HeadToHead(matches), pairs), strict=True)
    return pd.concat(facts), pd.concat(counts).rename_axis(columns=levels).sort_index(axis=1)


def cycles_around(
    matches: pd.DataFrame,
    player_a: str,
    player_b: str,
    before: pd.Timestamp,
    orientation: str = "matches",
    min_meetings: int = 1,
) -> pd.DataFrame:
    """The edges of every cycle through a pair: `leader`, `trailer`, `won` and `lost`. Empty if none.

    The pair's own edge comes first. Then each third player has two rows, best evidenced first: their
    record against the pair's trailer, who leads it, and against the pair's leader, who trails.
    """
    history, column = HeadToHead(matches), ORIENTATIONS.index(orientation)
    a, b, day = history.codes(
        pd.DataFrame({"player_a": [player_a], "player_b": player_b, "earliest": before})
    )
    if history.record(a, b, day).lead[0, column] < 0:
        a, b = b, a
    at, c = history.opponents(a, day)
    sides = [history.record(first, second, day) for first, second in ((a[at], b[at]), (b[at], c), (c, a[at]))]
    meetings = np.stack([side.meetings for side in sides])
    cyclic = triad_kinds(np.stack([side.lead[:, column] for side in sides]))[0]
    order = np.argsort(-meetings[1:].prod(axis=0), kind="stable")
    third = c[order[(cyclic & (meetings.min(axis=0) >= min_meetings))[order]]]
    walk = [(a[0], b[0])] * bool(len(third)) + [edge for c in third for edge in ((b[0], c), (c, a[0]))]
    leader, trailer = np.array(walk, dtype=np.int64).reshape(-1, 2).T
    record = history.record(leader, trailer, day)
    return pd.DataFrame(
        {
            "leader": history.players[leader],
            "trailer": history.players[trailer],
            "won": record.won[:, column],
            "lost": record.lost[:, column],
        }
    )
