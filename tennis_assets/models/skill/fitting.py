"""Fit the filter's parameters by the likelihood of its own one-step forecasts."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_assets.errors import UserError
from tennis_assets.matches.paper_sample import VALIDATION
from tennis_assets.models.skill.careers import NEAR_TOUR_RANK
from tennis_assets.models.skill.kalman import run_filter
from tennis_assets.models.skill.parameters import SkillParameters
from tennis_assets.models.skill.records import ITF, TEAM
from tennis_assets.models.skill.replay import CareerReplay, History, near_tour
from tennis_assets.models.skill.states import RATING

LAST_FITTING_DAY = dt.date.fromisoformat(VALIDATION["atp"][1])
REPLAYED_SEASONS, SCORED_SEASONS = 15, 12
FEWEST_MATCHES = 500
LOWER_WEIGHT = 0.4
STEP = 0.01
SMALLEST_GAIN = 1.5

NAMES = list(SkillParameters.model_fields)
POSITIVE = np.array([bool(field.metadata) for field in SkillParameters.model_fields.values()])
# The prior's spread: in logs for a positive parameter, and wider for the few that are far from 0.
PRIOR_SPREAD = np.where(POSITIVE, 0.7, 0.25 + np.abs(list(SkillParameters().model_dump().values())) / 4)


@dataclass(frozen=True)
class _Trial:
    """One history, ready to be filtered again and again, with the weight of each match that is scored."""

    rows: np.ndarray
    players: np.ndarray
    careers: np.ndarray
    scored: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, history: History, counted: np.ndarray, weight: float) -> "_Trial":
        replay = CareerReplay(len(history.players))
        played = (stretch for season in history.by_season() for stretch in replay.play(season))
        stretches, before = zip(*played, strict=True)
        rows, careers = (
            np.concatenate([part.rows for part in stretches], dtype=history.rows.dtype),
            np.concatenate(before, dtype=before[0].dtype),
        )
        weights = np.where(
            rows["tour_level"] & (rows["tier"] != TEAM),
            1,
            LOWER_WEIGHT * (near_tour(rows, careers) | (rows["tier"] == TEAM)),
        )
        scored = np.flatnonzero((weights > 0) & rows["played"] & np.isin(history.seasons, counted))
        return cls(rows, history.numbers, careers, scored, weight * weights[scored])

    def winners_logits(self, parameters: SkillParameters) -> np.ndarray:
        ratings = np.zeros(self.players.max() + 1, RATING)
        _, logits = run_filter(
            ratings, self.rows, self.players, self.careers, parameters.as_record(), learn=True
        )
        return np.where(self.rows["a_won"], logits, -logits)[self.scored]


def _trials(history: History) -> list[_Trial]:
    """The history as it is, with results at tour level only, and with sources that stop and start again."""
    counted = np.unique(history.seasons)[-SCORED_SEASONS:]
    trials = [_Trial.of(history, counted, 1)]
    if history.rows["tour_level"].any() and not history.rows["tour_level"].all():
        turn = history.seasons % 5
        patchy = history.stripped(lower_levels=turn < 3, details=turn < 2)
        patchy = patchy.where(
            (patchy.rows["tier"] != ITF) | (patchy.sides["rank"] < 2 * NEAR_TOUR_RANK).any(axis=1)
        )
        workbook = history.stripped(True, True)
        workbook = workbook.where(workbook.rows["tier"] != TEAM)
        workbook.sides["age"] = np.nan
        trials += [_Trial.of(patchy, counted[counted % 5 < 3], 0.7), _Trial.of(workbook, counted, 0.7)]
    return trials


def _vector(parameters: SkillParameters) -> np.ndarray:
    values = np.array(list(parameters.model_dump().values()))
    return np.log(values, out=values, where=POSITIVE) / PRIOR_SPREAD


def _parameters(vector: np.ndarray) -> SkillParameters:
    values = vector * PRIOR_SPREAD
    return SkillParameters(
        **dict(zip(NAMES, np.exp(values, out=values, where=POSITIVE).tolist(), strict=True))
    )


def minimise(
    logits_of: Callable[[np.ndarray], np.ndarray],
    weights: np.ndarray,
    start: np.ndarray,
    centre: np.ndarray,
    steps: int,
) -> np.ndarray:
    """Levenberg-Marquardt on the winners' logits, under a unit normal prior about `centre`.

    A finite difference per parameter gives every match's gradient at once, so a few steps are enough.
    """

    def loss(vector: np.ndarray, logits: np.ndarray) -> float:
        return weights @ np.logaddexp(0, -logits) + np.sum((vector - centre) ** 2) / 2

    vector, logits, identity = start, logits_of(start), np.eye(len(start))
    for _ in range(steps):
        slopes = np.array([(logits_of(vector + STEP * unit) - logits) / STEP for unit in identity])
        missed = expit(-logits)
        gradient = vector - centre - slopes @ (weights * missed)
        curvature = (slopes * (weights * missed * (1 - missed))) @ slopes.T + identity
        moves = [
            vector - np.linalg.solve(curvature + damping * identity, gradient)
            for damping in (0, 3, 15, 100, 1000)
        ]
        tried = [(move, logits_of(move)) for move in moves]
        gains = [loss(vector, logits) - loss(*attempt) for attempt in tried]
        best = int(np.argmax(np.nan_to_num(gains, nan=-np.inf)))
        if gains[best] > 0:
            vector, logits = tried[best]
        if not gains[best] > SMALLEST_GAIN:
            break
    return vector


def fit_skill(
    matches: pd.DataFrame,
    until: dt.date = LAST_FITTING_DAY,
    *,
    allow_test_period: bool = False,
    start: SkillParameters | None = None,
    steps: int = 8,
) -> SkillParameters:
    """The most probable parameters for one tour, from results known by `until`."""
    if until > LAST_FITTING_DAY and not allow_test_period:
        raise UserError(
            f"Fitting up to {until} would use the paper's test period, which starts after "
            f"{LAST_FITTING_DAY}, and its scores would no longer be out of sample."
        )
    known = matches[matches["known_by"] <= pd.Timestamp(until)]
    if len(known) < FEWEST_MATCHES:
        raise UserError(
            f"Fitting needs {FEWEST_MATCHES} matches up to {until}, and there are {len(known)}. "
            "Import earlier seasons, or choose a later day with --until."
        )
    trials = _trials(History.of(known[known["season"] > known["season"].max() - REPLAYED_SEASONS]))

    def logits_of(vector: np.ndarray) -> np.ndarray:
        parameters = _parameters(vector)
        return np.concatenate([trial.winners_logits(parameters) for trial in trials])

    weights, centre = np.concatenate([trial.weights for trial in trials]), _vector(SkillParameters())
    fitted = _parameters(minimise(logits_of, weights, _vector(start) if start else centre, centre, steps))
    return SkillParameters(**{name: float(f"{value:.4g}") for name, value in fitted.model_dump().items()})
