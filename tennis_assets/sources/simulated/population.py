"""One tour's invented players: their hidden skill, which drifts, and their ranking, which follows results."""

import numpy as np
import pandas as pd

from tennis_assets.sources.simulated.names import player_name

SURFACES = ("Hard", "Clay", "Grass")
COUNTRIES = ("ARG", "AUS", "BRA", "CZE", "ESP", "FRA", "GER", "ITA", "JPN", "POL", "SWE", "USA")
# Skills are differences in the chance of winning a point.
TALENT, SURFACE_TALENT, SERVE_TALENT, STYLE_EDGE = 0.038, 0.016, 0.025, 0.02
FORM, FORM_MEMORY = 0.018, 0.96
PEAK_AGE, DECLINE = 26, 0.0005
SERVE_POINTS_WON = {"atp": (0.64, 0.61, 0.66), "wta": (0.57, 0.55, 0.59)}
TURNOVER, POINTS_MEMORY = 0.08, 0.96
FIRST_ID = {"atp": 100_001, "wta": 200_001}


class Population:
    """Arrays are indexed by player number. `active` lists those who have not retired."""

    def __init__(self, tour: str, size: int, season: int, rng: np.random.Generator) -> None:
        self.tour, self.season, self.rng = tour, season, rng
        self.players = self._newcomers(0, size, oldest=33)
        self.active = np.arange(size)
        self.form = rng.normal(0, FORM, size)
        self.points = 500 * np.exp(20 * (self.players["talent"].to_numpy() + self.form))
        self.new_week()

    def _newcomers(self, first: int, count: int, oldest: int) -> pd.DataFrame:
        rng, numbers = self.rng, np.arange(first, first + count)
        serve = rng.normal(0, SERVE_TALENT, count)
        days_old = (365.25 * rng.uniform(18, oldest, count)).astype(int)
        height = (186 if self.tour == "atp" else 173) + 160 * serve + rng.normal(0, 4, count)
        names = pd.DataFrame([player_name(self.tour, int(n)) for n in numbers], numbers, ["given", "surname"])
        return names.assign(
            id=FIRST_ID[self.tour] + numbers,
            born=pd.Timestamp(self.season, 1, 1) - pd.to_timedelta(days_old, "D"),
            hand=np.where(rng.random(count) < 0.13, "L", "R"),
            height=height.round().astype(int),
            country=rng.choice(COUNTRIES, count),
            talent=rng.normal(0, TALENT, count),
            serve=serve,
            style=rng.uniform(0, 2 * np.pi, count),
            **{surface: rng.normal(0, SURFACE_TALENT, count) for surface in SURFACES},
        )

    def _ages(self) -> np.ndarray:
        return self.season - self.players["born"].dt.year.to_numpy()

    def new_season(self, season: int) -> None:
        """Some players, mostly old ones, give way to young ones."""
        self.season = season
        count = round(TURNOVER * len(self.active))
        weariness = self._ages()[self.active] + self.rng.normal(0, 3, len(self.active))
        newcomers = self._newcomers(len(self.players), count, oldest=22)
        self.active = np.concatenate([self.active[np.argsort(-weariness)[count:]], newcomers.index])
        self.players = pd.concat([self.players, newcomers])
        self.form = np.concatenate([self.form, np.zeros(count)])
        self.points = np.concatenate(
            [self.points, np.full(count, np.quantile(self.points[self.active[:-count]], 0.3))]
        )

    def new_week(self) -> None:
        shock = self.rng.normal(0, FORM * np.sqrt(1 - FORM_MEMORY**2), len(self.form))
        self.form = FORM_MEMORY * self.form + shock
        self.skill = self.players["talent"].to_numpy() + self.form - DECLINE * (self._ages() - PEAK_AGE) ** 2
        self.points *= POINTS_MEMORY
        self.ranked_points = self.points.round().astype(int)
        self.ranking = self.active[np.argsort(-self.points[self.active], kind="stable")]
        self.rank = np.zeros(len(self.points), int)
        self.rank[self.ranking] = np.arange(1, len(self.ranking) + 1)

    def edge(self, pairs: np.ndarray, surface: str) -> np.ndarray:
        """The first player's advantage. Styles lie on a circle, so each beats some and loses to others."""
        skill = self.skill[pairs] + self.players[surface].to_numpy()[pairs]
        style = self.players["style"].to_numpy()[pairs]
        return skill[:, 0] - skill[:, 1] + STYLE_EDGE * np.sin(style[:, 0] - style[:, 1])

    def serve_chances(self, pairs: np.ndarray, surface: str, edge: np.ndarray) -> np.ndarray:
        """Big servers return badly, so they raise both players' chances on serve."""
        serve = self.players["serve"].to_numpy()[pairs].sum(axis=1)
        level = SERVE_POINTS_WON[self.tour][SURFACES.index(surface)] + serve
        return np.clip(level[:, None] + edge[:, None] * [0.5, -0.5], 0.3, 0.85)
