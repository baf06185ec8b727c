"""Who beat whom at tour level, where, and by how much it defied the rating."""

from functools import cached_property

import numpy as np
from scipy.special import expit

from tennis_assets.models.features.tallies import Tally, from_both_sides, paired

MEETING = np.dtype(
    [
        ("players", "i4", 2),
        ("day", "i4"),
        ("venue", "i4"),
        ("surprise", "i2"),
        ("surface", "i1"),
        ("a_won", "?"),
    ]
)
THOUSANDTHS = 1000


def meetings_of(rows: np.ndarray, players: np.ndarray, logits: np.ndarray) -> np.ndarray:
    meetings = np.zeros(len(rows), MEETING)
    for name in ("day", "venue", "surface", "a_won"):
        meetings[name] = rows[name]
    meetings["players"] = players
    meetings["surprise"] = np.rint(THOUSANDTHS * (rows["a_won"] - expit(logits)) * rows["completed"])
    return meetings[rows["played"] & rows["tour_level"]]


class Meetings:
    def __init__(self, log: np.ndarray) -> None:
        self.log = log

    def _tally(self, second: np.ndarray) -> Tally:
        surprise = from_both_sides(self.log["surprise"])
        values = np.column_stack([surprise, np.ones_like(surprise)])
        return Tally(paired(self.log["players"].ravel(), second), self.log["day"].repeat(2), values)

    @cached_property
    def _by_opponent(self) -> Tally:
        return self._tally(self.log["players"][:, ::-1].ravel())

    @cached_property
    def _by_venue(self) -> Tally:
        return self._tally(self.log["venue"].repeat(2))

    def against(self, rows: np.ndarray, players: np.ndarray) -> np.ndarray:
        """A's wins over B beyond those expected, shrunk towards none."""
        surprise, count = self._by_opponent.before(paired(*players.T), rows["day"]).T
        return 5 * surprise / THOUSANDTHS / (count + 10)

    def at_venue(self, rows: np.ndarray, players: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each player's wins at the venue beyond those expected, and matches there, in earlier years."""
        keys = paired(players.ravel(), rows["venue"].repeat(2))
        totals = self._by_venue.before(keys, rows["day"].repeat(2) - 30).reshape(-1, 2, 2)
        totals[rows["venue"] == 0] = 0
        return 5 * totals[..., 0] / THOUSANDTHS / (totals[..., 1] + 15), totals[..., 1]
