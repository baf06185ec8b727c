"""Playing matches point by point, so that scores and serve statistics agree."""

import numpy as np
from numba import njit

# Positions in `SERVE_STATISTICS`.
ACES, DOUBLE_FAULTS, POINTS, FIRST_IN, FIRST_WON, SECOND_WON, GAMES, SAVED, FACED = range(9)
FIRST_SERVES_IN, FIRST_SERVE_EDGE = 0.62, 0.08
ACE_SHARE, DOUBLE_FAULT_SHARE = 0.14, 0.2
COMPLETED, RETIRED, WALKOVER = range(3)
RETIREMENT_RATE, WALKOVER_RATE = 0.028, 0.006


@njit(cache=True)
def _serve(rng: np.random.Generator, chance: float, counts: np.ndarray) -> bool:
    first = rng.random() < FIRST_SERVES_IN
    chance += FIRST_SERVE_EDGE if first else -FIRST_SERVE_EDGE * FIRST_SERVES_IN / (1 - FIRST_SERVES_IN)
    luck = rng.random()
    won = luck < chance
    counts[POINTS] += 1
    counts[FIRST_IN] += first
    counts[FIRST_WON if first else SECOND_WON] += won
    counts[ACES] += first and luck < ACE_SHARE * chance
    counts[DOUBLE_FAULTS] += not first and 1 - luck < DOUBLE_FAULT_SHARE * (1 - chance)
    return won


@njit(cache=True)
def _holds(rng: np.random.Generator, chance: float, counts: np.ndarray) -> bool:
    won = lost = 0
    while max(won, lost) < 4 or abs(won - lost) < 2:
        break_point = lost >= 3 and lost > won
        point = _serve(rng, chance, counts)
        counts[FACED] += break_point
        counts[SAVED] += break_point and point
        won, lost = won + point, lost + (not point)
    counts[GAMES] += 1
    return won > lost


@njit(cache=True)
def _tie_break(rng: np.random.Generator, chances: np.ndarray, opener: int, counts: np.ndarray) -> int:
    points = np.zeros(2, np.int64)
    while points.max() < 7 or abs(points[0] - points[1]) < 2:
        server = (opener + (points.sum() + 1) // 2) % 2
        points[server if _serve(rng, chances[server], counts[server]) else 1 - server] += 1
    return int(points[1] > points[0])


@njit(cache=True)
def play(
    rng: np.random.Generator, chances: np.ndarray, best_of: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """From each side's chance of a point on serve: winners, endings, games by set, and serve counts."""
    size = len(chances)
    winners, endings = np.zeros(size, np.int64), np.zeros(size, np.int64)
    games, counts = np.zeros((size, 2, 5), np.int16), np.zeros((size, 2, 9), np.int16)
    for i in range(size):
        fate, server, winners[i] = rng.random(), rng.integers(0, 2), rng.integers(0, 2)
        if fate < WALKOVER_RATE:
            endings[i] = WALKOVER
            continue
        # No match can be over in 11 games, so a retirement always cuts one short.
        games_left = rng.integers(3, 12) if fate < WALKOVER_RATE + RETIREMENT_RATE else 1000
        sets = np.zeros(2, np.int64)
        while games_left and sets.max() <= best_of // 2:
            score = games[i, :, sets.sum()]
            if score[0] == 6 and score[1] == 6:
                taker = _tie_break(rng, chances[i], server, counts[i])
            else:
                taker = server if _holds(rng, chances[i, server], counts[i, server]) else 1 - server
            score[taker] += 1
            sets[taker] += score[taker] == 7 or (score[taker] == 6 and score[1 - taker] < 5)
            server, games_left = 1 - server, games_left - 1
        if games_left:
            winners[i] = sets[1] > sets[0]
        else:
            endings[i] = RETIRED
    return winners, endings, games, counts
