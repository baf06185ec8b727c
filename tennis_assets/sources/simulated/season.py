"""Playing a season: the calendar, entries, qualifying and seeded knock-out draws."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd
from scipy.special import ndtr

from tennis_assets.sources.simulated import points
from tennis_assets.sources.simulated.population import Population
from tennis_assets.store.tables.common import SERVE_STATISTICS


@dataclass(frozen=True)
class Tier:
    """`days` is each round's first day, counted from the event's Monday. `absent` is the share resting."""

    draw: int
    days: tuple[int, ...]
    points: float
    absent: float


WEEK, FORTNIGHT = (0, 2, 4, 5, 6), (0, 2, 5, 8, 11, 13)
TIERS = {
    "slam": Tier(64, FORTNIGHT, 60, 0.04),
    "1000": Tier(64, FORTNIGHT, 30, 0.08),
    "500": Tier(32, WEEK, 28, 0.35),
    "250": Tier(32, WEEK, 15, 0.6),
    "finals": Tier(8, (2, 5, 6), 150, 0),
    "lower": Tier(32, WEEK, 6, 0.15),
}
# The week of the year, the tier and the surface.
CALENDAR = (
    (2, "250", "Hard"), (4, "slam", "Hard"), (7, "500", "Hard"), (8, "250", "Clay"), (9, "500", "Hard"),
    (11, "1000", "Hard"), (14, "250", "Clay"), (15, "500", "Clay"), (17, "1000", "Clay"), (19, "500", "Clay"),
    (21, "slam", "Clay"), (24, "500", "Grass"), (25, "250", "Grass"), (27, "slam", "Grass"),
    (29, "500", "Clay"), (30, "250", "Hard"), (32, "1000", "Hard"), (35, "slam", "Hard"), (37, "250", "Hard"),
    (38, "500", "Hard"), (40, "1000", "Hard"), (42, "500", "Hard"), (43, "250", "Hard"), (44, "500", "Hard"),
    (46, "finals", "Hard"),
)  # fmt: skip
QUALIFIERS, QUALIFYING_DRAW = 4, 16
FEWEST_PLAYERS = 96
ROUND_NAMES = {64: "R64", 32: "R32", 16: "R16", 8: "QF", 4: "SF", 2: "F"}
# How a player feels on the day, which no bookmaker sees.
DAY_FORM = 0.03
# A match's chance is close to the normal distribution function of this multiple of the edge in points.
EDGE_SCALE = {3: 12.5, 5: 15.5}


@dataclass(frozen=True)
class Week:
    number: int
    monday: date
    surface: str


def seeded_order(size: int) -> np.ndarray:
    """The seed at each line of a draw, from 0, so that the best players meet last."""
    order = np.zeros(1, int)
    while len(order) < size:
        order = np.column_stack([order, 2 * len(order) - 1 - order]).ravel()
    return order


def true_chance(edge: np.ndarray, best_of: int) -> np.ndarray:
    scale = EDGE_SCALE[best_of]
    return ndtr(edge * scale / np.hypot(1, scale * DAY_FORM))


def _draws(entrants: np.ndarray, population: Population) -> np.ndarray:
    """Each row of entrants as a bracket: a quarter are seeded and the rest are drawn by lot."""
    size = entrants.shape[1]
    ranked = np.take_along_axis(entrants, population.rank[entrants].argsort(axis=1), axis=1)
    ranked[:, size // 4 :] = population.rng.permuted(ranked[:, size // 4 :], axis=1)
    return ranked[:, seeded_order(size)]


def _play_round(
    population: Population, brackets: np.ndarray, week: Week, best_of: int, reward: float
) -> dict[str, np.ndarray]:
    """One round of several events at once. `w_` is the winner's side and `l_` the loser's."""
    pairs, rng = brackets.reshape(-1, 2), population.rng
    edge = population.edge(pairs, week.surface)
    chances = population.serve_chances(pairs, week.surface, edge + rng.normal(0, DAY_FORM, len(pairs)))
    winner, ending, games, counts = points.play(rng, chances, best_of)
    match = np.arange(len(pairs))
    columns = {
        "event": match // (brackets.shape[1] // 2),
        "ending": ending,
        "best_of": np.full(len(pairs), best_of),
        "winner_chance": true_chance(np.where(winner, -edge, edge), best_of),
    }
    for prefix, side in (("w", winner), ("l", 1 - winner)):
        player = pairs[match, side]
        columns[f"{prefix}_player"] = player
        columns[f"{prefix}_rank"] = population.rank[player]
        columns[f"{prefix}_points"] = population.ranked_points[player]
        columns |= {f"{prefix}_set{i + 1}": values for i, values in enumerate(games[match, side].T)}
        statistics = zip(SERVE_STATISTICS, counts[match, side].T, strict=True)
        columns |= {f"{prefix}_{column.name}": values for column, values in statistics}
    population.points[columns["w_player"]] += reward
    return columns


def _knock_out(
    population: Population, brackets: np.ndarray, week: Week, tier: str, qualifying: bool = False
) -> tuple[list[dict[str, np.ndarray]], np.ndarray]:
    """The rounds' matches, and the players who come through."""
    best_of = 5 if tier == "slam" and population.tour == "atp" and not qualifying else 3
    days, rounds = (-2, -1) if qualifying else TIERS[tier].days, []
    for number, day in enumerate(days, 1):
        reward = TIERS[tier].points * (0.3 if qualifying else 1.6**number)
        matches = _play_round(population, brackets, week, best_of, reward)
        size = len(matches["event"])
        # Early rounds take two days: the top half of the draw, then the bottom half.
        second_day = (
            (np.arange(size) * 4 // brackets.shape[1]) % 2 * (brackets.shape[1] > 8 and not qualifying)
        )
        shared = {
            "week": week.number,
            "monday": np.datetime64(week.monday),
            "surface": week.surface,
            "tier": tier,
            "round": f"Q{number}" if qualifying else ROUND_NAMES[brackets.shape[1]],
            "round_number": number,
        }
        matches |= {name: np.full(size, value) for name, value in shared.items()}
        rounds.append(matches | {"date": matches["monday"] + day + second_day})
        brackets = matches["w_player"].reshape(len(brackets), -1)
    return rounds, brackets


def _play_week(
    population: Population, week: Week, tier: str, busy: np.ndarray
) -> Iterator[dict[str, np.ndarray]]:
    """The tour event, and as many lower events as the other players fill. `busy` ones cannot qualify."""
    rng, ranking, size = population.rng, population.ranking, TIERS[tier].draw
    # Those who would rather rest go to the back of the queue, and play only if a draw is short.
    queue = ranking[np.argsort(rng.random(len(ranking)) < TIERS[tier].absent, kind="stable")]
    entrants = taken = queue[:size]
    qualifiers = np.zeros(0, int)
    if tier != "finals":
        taken = queue[: size - QUALIFIERS + QUALIFYING_DRAW]
        in_order = taken[np.lexsort((population.rank[taken], ~np.isin(taken, busy)))]
        direct, hopefuls = np.split(in_order, [size - QUALIFIERS])
        rounds, through = _knock_out(
            population, _draws(hopefuls[None], population), week, tier, qualifying=True
        )
        yield from rounds
        qualifiers = through[0]
        entrants = np.concatenate([direct, qualifiers])
    for matches in _knock_out(population, _draws(entrants[None], population), week, tier)[0]:
        yield matches | {f"{side}_qualified": np.isin(matches[f"{side}_player"], qualifiers) for side in "wl"}
    lower = TIERS["lower"]
    rest = ranking[lower.draw :][~np.isin(ranking[lower.draw :], taken)]
    rest = rest[rng.random(len(rest)) > lower.absent]
    # Neighbours in the ranking mostly enter the same event, with enough mixing to connect the levels.
    rest = rest[np.argsort(population.rank[rest] * rng.lognormal(0, 0.2, len(rest)))]
    if events := len(rest) // lower.draw:
        brackets = _draws(rest[: events * lower.draw].reshape(events, -1), population)
        yield from _knock_out(population, brackets, week, "lower")[0]


def play_season(population: Population) -> pd.DataFrame:
    """One row per match, in the order played."""
    played: list[dict[str, np.ndarray]] = []
    last_week: list[dict[str, np.ndarray]] = []
    for number, tier, surface in CALENDAR:
        week = Week(number, date.fromisocalendar(population.season, number, 1), surface)
        weekend = np.datetime64(week.monday - timedelta(2))
        busy = [m[f"{side}_player"][m["date"] >= weekend] for m in last_week for side in "wl"]
        population.new_week()
        last_week = list(_play_week(population, week, tier, np.concatenate([np.zeros(0, int), *busy])))
        played += last_week
    for matches in played:
        for side in "wl":
            matches.setdefault(f"{side}_qualified", np.zeros(len(matches["event"]), bool))
    return pd.DataFrame({name: np.concatenate([matches[name] for matches in played]) for name in played[0]})
