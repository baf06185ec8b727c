"""How two ratings become a forecast, and what a result says about them.

A match observes margin = h'(x_a - x_b) + advantage + noise, where the loading h depends on the court and
the occasion. The noise has heavy tails, by inflating its variance with the squared innovation.
"""

import math

import numpy as np

from tennis_assets.models.skill.compiled import Record, inlined
from tennis_assets.models.skill.records import CHALLENGER, ITF, QUALIFYING
from tennis_assets.models.skill.states import CLAY, GRASS, INDOOR, STAGE

TYPICAL_GAMES = 22


@inlined
def load_court(loading: np.ndarray, match: Record, p: Record) -> None:
    clay = (p.clay_on_hard, p.clay_on_hard + 1, p.clay_on_grass)[match.surface]
    loading[CLAY] = clay + p.clay_indoors * match.indoor + p.clay_by_pace * match.pace / 10
    loading[GRASS], loading[INDOOR], loading[STAGE] = match.surface == 2, match.indoor, match.stage


@inlined
def serving(careers: np.ndarray, row: int, match: Record) -> float:
    """How far serve should dominate beyond the surface's habit, in tenths of the points."""
    return 5 * (careers[row, 0].style + careers[row, 1].style) + match.pace / 10


@inlined
def advantage(career: Record, match: Record, p: Record) -> float:
    return (
        p.home * career.home
        + p.surface_practice * career.surface_practice
        + p.surface_share * career.surface_share
        + p.power_by_pace * 3 * career.power * match.pace
    )


@inlined
def serve_surprise(careers: np.ndarray, row: int, match: Record, p: Record) -> float:
    """Good serving lasts longer than good returning, so both gain when serve dominates unexpectedly."""
    if math.isnan(match.serve_rate):
        return 0.0
    expected = match.usual_serve_rate + (careers[row, 0].style + careers[row, 1].style) / 2
    return 10 * p.serve_weight * (match.serve_rate - expected)


@inlined
def win_logit(gap: float, variance: float, serving: float, match: Record, p: Record) -> float:
    slope = (
        1
        + p.best_of_five_slope * match.best_of_five
        + p.stage_slope * max(match.stage, 0)
        + p.serving_slope * serving
    )
    return slope * gap / math.sqrt(1 + p.caution * variance)


@inlined
def observe(gap: float, variance: float, serving: float, match: Record, p: Record) -> tuple[float, float]:
    """The innovation and its variance."""
    if math.isnan(match.serve_rate):
        margin, win_weight, noise = p.games_weight * match.game_margin, p.win_weight, p.noise
        margin *= 1 + p.serving_games * serving
    else:
        margin = p.points_weight * match.point_margin + p.measured_games_weight * match.game_margin
        win_weight, noise = p.measured_win_weight, p.measured_noise
    margin += p.sets_weight * match.set_margin
    scale = 1 + p.stage_margin * match.stage + p.serving_margin * serving
    innovation = margin - gap * scale / math.sqrt(1 + p.saturation * gap * gap)
    if match.completed:
        lead = win_logit(gap, variance, serving, match, p)
        # An algebraic stand-in for the logistic curve, at a fraction of the cost.
        innovation += win_weight * (2 * match.a_won - 1 - lead / math.sqrt(3.5 + lead * lead))
    else:
        noise *= p.unfinished_noise
    noise *= (1 + p.length_share * TYPICAL_GAMES / max(match.games, 0.01)) / (1 + p.length_share)
    noise *= 1 + p.mismatch_noise * gap * gap
    if match.tier == ITF:
        noise *= p.itf_noise
    elif match.tier in (CHALLENGER, QUALIFYING):
        noise *= p.lower_noise
    return innovation, variance + noise + p.tail * innovation * innovation
