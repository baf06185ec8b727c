"""A log of matches at and near tour level, and what their margins showed that the ratings do not hold."""

from functools import cached_property

import numpy as np

from tennis_assets.models.features.tallies import Tally, from_both_sides, paired
from tennis_assets.models.skill.kalman import Prospects
from tennis_assets.models.skill.surroundings import season_eve

# `surprise`, `weight` and `variances` are the filter's, in thousandths.
MEETING = np.dtype(
    [("players", "i4", 2), ("countries", "i4", 2)]
    + [(name, "i4") for name in ("day", "known_by", "venue", "host")]
    + [("surprise", "i2"), ("weight", "i2"), ("variances", "i2", 2)]
    + [("surface", "i1"), ("tour_level", "?"), ("a_won", "?")]
)
THOUSANDTHS = 1000
LOWER_SEASONS = 6
# Longer than any event, so that the one under way is left out.
EVENT_DAYS = 30
# The precision of each effect before any match, in logits.
PAIR_PRIOR, VENUE_PRIOR, COUNTRY_PRIOR = 15, 30, 100
HINDSIGHT_MATCHES, HINDSIGHT_DAYS = 16, 150


def _thousandths(values: np.ndarray) -> np.ndarray:
    return np.rint(THOUSANDTHS * values).clip(-(2**15) + 1, 2**15 - 1)


def meetings_of(played: Prospects) -> np.ndarray:
    meetings = np.zeros(len(played.rows), MEETING)
    for name in ("day", "known_by", "venue", "host", "surface", "tour_level", "a_won"):
        meetings[name] = played.rows[name]
    meetings["players"], meetings["countries"] = played.players, played.careers["country"]
    for name in ("surprise", "weight"):
        meetings[name] = _thousandths(played.outlooks[name][:, 0])
    meetings["variances"] = _thousandths(played.outlooks["variance"])
    return meetings


def worth_keeping(log: np.ndarray, season: int) -> np.ndarray:
    return log.compress(log["tour_level"] | (log["day"] >= season_eve(season - LOWER_SEASONS).astype(int)))


class Meetings:
    """Every result is in logits, with a column per player."""

    def __init__(self, log: np.ndarray) -> None:
        self.log = log
        self._players, self._opponents = log["players"].ravel(), log["players"][:, ::-1].ravel()
        self._days, self._surprises = log["day"].repeat(2), from_both_sides(log["surprise"])

    def _tally(self, first: np.ndarray, second: np.ndarray) -> Tally:
        values = np.column_stack([self._surprises, self.log["weight"].repeat(2)])
        return Tally(paired(first, second), self._days, values)

    @cached_property
    def _by_opponent(self) -> Tally:
        return self._tally(self._players, self._opponents)

    @cached_property
    def _by_venue(self) -> Tally:
        return self._tally(self._players, self.log["venue"].repeat(2))

    @cached_property
    def _by_countries(self) -> Tally:
        return self._tally(self.log["countries"].ravel(), self.log["host"].repeat(2))

    @cached_property
    def _corrections(self) -> tuple[Tally, np.ndarray]:
        """How far results have moved each player, and each entry's opponent up to that entry."""
        known_by = self.log["known_by"].repeat(2)
        moves = self._surprises.astype(np.int64) * self.log["variances"].ravel()
        tally = Tally(self._players, known_by, moves[:, None])
        return tally, tally.before(self._opponents, known_by + 1)[:, 0]

    @cached_property
    def _by_player(self) -> Tally:
        return Tally(self._players, self._days, np.zeros((len(self._days), 0)))

    def against(self, rows: np.ndarray, players: np.ndarray) -> np.ndarray:
        """How far A's margins over B have exceeded those expected."""
        surprise, weight = self._by_opponent.before(paired(*players.T), rows["day"]).T
        return surprise / (weight + PAIR_PRIOR * THOUSANDTHS)

    def at_venue(self, rows: np.ndarray, players: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each player's margins at the venue beyond those expected, and the weight of that evidence."""
        surprise, weight = _earlier_events(self._by_venue, players, rows["venue"], rows["day"])
        return surprise / (weight + VENUE_PRIOR), weight

    def abroad(self, rows: np.ndarray, countries: np.ndarray) -> np.ndarray:
        """The same for all players of one country in the host country."""
        surprise, weight = _earlier_events(self._by_countries, countries, rows["host"], rows["day"])
        return surprise / (weight + COUNTRY_PRIOR) * (countries != 0)

    def hindsight(self, rows: np.ndarray, players: np.ndarray) -> np.ndarray:
        """What each player's recent opponents have shown since, which a filter per player cannot pass on.

        These are other people's matches, so only those certainly played before the earliest day count.
        """
        days, earliest = rows["day"].repeat(2), rows["earliest"].repeat(2)
        asked, entries = self._by_player.latest(players.ravel(), days, HINDSIGHT_MATCHES)
        meetings = entries // 2
        tally, then = self._corrections
        since = tally.before(self._opponents[entries], earliest[asked])[:, 0] - then[entries]
        gain = self.log["variances"][meetings, entries % 2] * self.log["weight"][meetings].astype(float)
        fade = np.exp((self._days[entries] - days[asked]) / HINDSIGHT_DAYS)
        settled = self.log["known_by"][meetings] < earliest[asked]
        return np.bincount(asked, settled * fade * gain * since / THOUSANDTHS**4, players.size).reshape(-1, 2)


def _earlier_events(tally: Tally, sides: np.ndarray, places: np.ndarray, days: np.ndarray) -> np.ndarray:
    """Total surprise and total weight for each side in its match's place. An unknown place has none."""
    totals = tally.before(paired(sides.ravel(), places.repeat(2)), days.repeat(2) - EVENT_DAYS)
    return totals.T.reshape(2, -1, 2) / THOUSANDTHS * (places != 0)[:, None]
