"""Surface dominance graphs (Clegg and Cartlidge, section 4.1)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict, Field

from tennis_assets.graphs.results import RESULT_COLUMNS, Results, day_numbers, share
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

GRAPH_COLUMNS = (
    *RESULT_COLUMNS,
    "level",
    *(f"{name}_{side}" for name in ("sets", "serve_points", "first_won", "second_won") for side in "ab"),
)
DAYS_A_YEAR = 365
PERCENTILE_WINDOW = 2000
# Summing shares that should cancel can leave a rounding error, which must not make an edge.
EVEN_TOLERANCE = 1e-9


class GraphSettings(BaseModel):
    """Table 2's graph settings at their published values, and the options of Table 3."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    signal: Literal["games", "sets", "points"] = Field(
        default="games", description="The share that measures dominance. Points fall back to games."
    )
    min_dominance_percentile: float = Field(
        default=0.098127, ge=0, lt=1, description="The closest matches, up to this share, make no edge."
    )
    decay: float = Field(default=0.336332, ge=0, le=5, description="Lambda of Equation 2, per year.")
    max_edge_age: float = Field(
        default=1.551649, ge=0, le=200, description="Years after a pair's last meeting that its edge lasts."
    )
    hard_clay: float = Field(default=0.408480, ge=0, description="Weight of a clay match in the hard graph.")
    hard_grass: float = Field(
        default=0.215715, ge=0, description="Weight of a grass match in the hard graph."
    )
    clay_grass: float = Field(
        default=0.399550, ge=0, description="Weight of a grass match in the clay graph."
    )
    clay_hard: float | None = Field(
        default=None, ge=0, description="The reverse of hard_clay, if it differs."
    )
    grass_hard: float | None = Field(
        default=None, ge=0, description="The reverse of hard_grass, if it differs."
    )
    grass_clay: float | None = Field(
        default=None, ge=0, description="The reverse of clay_grass, if it differs."
    )
    finals_weight: float = Field(default=1.0, gt=0, description="Beta of a tour final. A Grand Slam has 1.")
    tour_1000_weight: float = Field(default=1.0, gt=0, description="Beta of a 1000-level event.")
    other_weight: float = Field(default=1.0, gt=0, description="Beta of any lower event.")

    def transfer(self) -> np.ndarray:
        """Alpha of Equation 3: a row per graph, a column per surface played on."""
        alpha = np.eye(3)
        forward = (self.hard_clay, self.hard_grass, self.clay_grass)
        reverse = (self.clay_hard, self.grass_hard, self.grass_clay)
        for (graph, other), there, back in zip(((0, 1), (0, 2), (1, 2)), forward, reverse, strict=True):
            alpha[graph, other] = there
            alpha[other, graph] = there if back is None else back
        return alpha


@dataclass(frozen=True)
class Graph:
    """At most one edge per pair, from the dominant player. Players are positions in `Results.players`."""

    dominant: np.ndarray
    dominated: np.ndarray
    dominance: np.ndarray
    evidence: np.ndarray


def dominance_signal(matches: pd.DataFrame, signal: str) -> np.ndarray:
    """Player A's share of each match, NaN where the score is unknown."""
    games = share(matches["games_a"], matches["games_b"])
    if signal == "sets":
        return share(matches["sets_a"], matches["sets_b"])
    if signal == "games":
        return games
    held_a = matches["first_won_a"] + matches["second_won_a"]
    held_b = matches["first_won_b"] + matches["second_won_b"]
    points = share(held_a + matches["serve_points_b"] - held_b, held_b + matches["serve_points_a"] - held_a)
    return np.where(np.isnan(points), games, points)


class DominanceHistory(Results):
    """Every graph of one tour's history.

    The decay of Equation 2 cancels in Equation 3, so a pair's score changes only when they meet. Each
    meeting stores the running score, and a day's graph is each pair's latest meeting: a slice and a mask.
    """

    def __init__(self, matches: pd.DataFrame, settings: GraphSettings) -> None:
        super().__init__(matches)
        self.settings = settings
        signal = dominance_signal(self.matches, settings.signal)
        margin = pd.Series(np.abs(signal - 0.5))
        threshold = margin.rolling(PERCENTILE_WINDOW, min_periods=1).quantile(
            settings.min_dominance_percentile, interpolation="lower"
        )
        kept = np.flatnonzero(margin >= threshold - EVEN_TOLERANCE)

        a, b = self.a[kept], self.b[kept]
        self._days = self.known_by[kept]
        self._first, self._second = np.minimum(a, b), np.maximum(a, b)
        first_share = np.where(a < b, signal[kept], 1 - signal[kept])
        tiers = {"grand_slam": 1.0, "finals": settings.finals_weight, "tour_1000": settings.tour_1000_weight}
        prestige = self.matches["level"].map(tiers).fillna(settings.other_weight).to_numpy(float)[kept]
        weights = settings.transfer().T[self.surface[kept]] * (prestige * self._growth(self._days))[:, None]

        meetings = pd.DataFrame(
            np.column_stack([weights, weights * first_share[:, None], np.arange(len(kept))])
        )
        by_pair = meetings.groupby(self._first * len(self.players) + self._second, sort=False)
        totals = by_pair.cumsum().to_numpy().T
        self._next_meeting = by_pair[6].shift(-1, fill_value=len(kept)).to_numpy()
        self._weight = totals[:3]
        self._score = np.divide(
            totals[3:6], totals[:3], out=np.full((3, len(kept)), 0.5), where=totals[:3] > 0
        )

    def _growth(self, days: np.ndarray | int) -> np.ndarray:
        # Counting from the year 2000 keeps the exponential in range for any season of the Open era.
        return np.exp(self.settings.decay * (days / DAYS_A_YEAR - 30))

    def graph(self, day: int, surface: int) -> Graph:
        """The graph from results known before `day` (a day number), for a position in `GRAPH_SURFACES`."""
        start, end = np.searchsorted(self._days, [day - int(self.settings.max_edge_age * DAYS_A_YEAR), day])
        decided = np.abs(self._score[surface, start:end] - 0.5) > EVEN_TOLERANCE
        latest = start + np.flatnonzero((self._next_meeting[start:end] >= end) & decided)
        score, first, second = self._score[surface, latest], self._first[latest], self._second[latest]
        return Graph(
            dominant=np.where(score > 0.5, first, second),
            dominated=np.where(score > 0.5, second, first),
            dominance=np.maximum(score, 1 - score),
            evidence=self._weight[surface, latest] / self._growth(day),
        )

    def edge_table(self, day: int, surface: int) -> pd.DataFrame:
        graph = self.graph(day, surface)
        names = {"dominant": self.players[graph.dominant], "dominated": self.players[graph.dominated]}
        return pd.DataFrame(vars(graph) | names)


def season_graphs(matches: pd.DataFrame, season: int, settings: GraphSettings) -> dict[str, pd.DataFrame]:
    """Each surface's edges after the season's last tour-level result. A season with none has no graph."""
    matches = matches[matches["tour_level"] & (matches["season"] <= season)]
    if not (matches["season"] == season).any():
        return {}
    history = DominanceHistory(matches, settings)
    day = int(day_numbers(matches["known_by"]).max()) + 1
    return {surface: history.edge_table(day, code) for code, surface in enumerate(GRAPH_SURFACES)}
