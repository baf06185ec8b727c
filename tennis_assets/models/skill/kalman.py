"""A Kalman filter per player, with a full covariance over eight states and none between players.

A match observes margin = h'(x_a - x_b) + advantage + noise, where the loading h depends on the court and
the occasion. The noise has heavy tails, by inflating its variance with the squared innovation.
"""

import math

import numba
import numpy as np

from tennis_assets.models.skill.careers import YEAR
from tennis_assets.models.skill.records import CHALLENGER, ITF, QUALIFIER, QUALIFYING, WILD_CARD

# Lasting skill, its slope, a spell of months, form of weeks, and four offsets.
STATES = 8
SKILL, TREND, SPELL, FORM, CLAY, GRASS, INDOOR, STAGE = range(STATES)
LONGEST_GAP = 1500
TYPICAL_GAMES = 22

RATING = np.dtype(
    [
        ("mean", "f4", STATES),
        ("covariance", "f4", (STATES, STATES)),
        ("peak", "f4"),
        ("trailing", "f4"),
        ("day", "i4"),
    ],
    align=True,
)
# A player's rating as it applies to one match: each state times its loading.
OUTLOOK = np.dtype(
    [
        ("parts", "f4", STATES),
        *((name, "f4") for name in ("variance", "advantage", "peak", "trailing", "trend")),
    ],
    align=True,
)

inlined = numba.njit(cache=True, inline="always", error_model="numpy")


@inlined
def _youth(age: float) -> float:
    return min(max(24 - age, 0) / 6, 1.5)


@inlined
def _growth(age: float, p: np.record) -> float:
    """Piecewise linear in age, and flat beyond the ends."""
    ages = (16.0, 19.0, 22.0, 26.0, 30.0, 35.0)
    rates = (p.growth_at_16, p.growth_at_19, p.growth_at_22, p.growth_at_26, p.growth_at_30, p.growth_at_35)
    rate = rates[0]
    for knot in range(5):
        share = (age - ages[knot]) / (ages[knot + 1] - ages[knot])
        rate += min(max(share, 0.0), 1.0) * (rates[knot + 1] - rates[knot])
    return rate


@inlined
def _skill_of_rank(career: np.record, p: np.record) -> float:
    return career.log_rank * (p.rank_slope + p.rank_curve * career.log_rank) + p.rank_youth * _youth(
        career.age
    )


@inlined
def _correct(rating: np.record, spread: np.ndarray, innovation: float, variance: float) -> None:
    """The Kalman update, where `spread` is P h and `variance` is the innovation's."""
    step, shrink = np.float32(innovation / variance), np.float32(1 / variance)
    for i in range(STATES):
        rating.mean[i] += spread[i] * step
        for j in range(STATES):
            rating.covariance[i, j] -= spread[i] * spread[j] * shrink


@inlined
def _debut(rating: np.record, career: np.record, match: np.record, p: np.record, resting: np.ndarray) -> None:
    for i in range(STATES):
        rating.mean[i] = 0
        for j in range(STATES):
            rating.covariance[i, j] = resting[i] if i == j else 0
    skill = (p.debut_itf, p.debut_challenger, p.debut_qualifying, p.debut_team, p.debut_tour)[match.tier]
    if career.rank > 0:
        skill += p.debut_rank_weight * (_skill_of_rank(career, p) - skill)
    rating.mean[SKILL] = rating.peak = rating.trailing = skill
    rating.covariance[SKILL, SKILL] = p.ranked_debut_variance if career.rank > 0 else p.debut_variance


@inlined
def _pass_time(
    rating: np.record, career: np.record, p: np.record, resting: np.ndarray, fade: np.ndarray
) -> None:
    years, unseen, youth = min(career.idle / YEAR, 1.0), min(career.unseen / YEAR, 1.0), _youth(career.age)
    rating.trailing += (rating.mean[SKILL] + rating.mean[SPELL] - rating.trailing) * min(4 * years, 1.0)
    step = np.float32(years)
    for i in range(STATES):
        rating.covariance[SKILL, i] += step * rating.covariance[TREND, i]
    for i in range(STATES):
        rating.covariance[i, SKILL] += step * rating.covariance[i, TREND]
    reversion = (p.reversion + p.youth_reversion * youth) * rating.mean[SKILL]
    rating.mean[SKILL] += (
        years * (rating.mean[TREND] + _growth(career.age, p) - reversion)
        + unseen * p.unseen_growth
        + p.practice / (10 + career.matches)
        + p.layoff_skill * career.layoff
    )
    rating.covariance[SKILL, SKILL] += (
        years * (p.drift + p.youth_drift * youth)
        + p.match_drift
        + p.layoff_drift * career.layoff
        + p.unseen_drift * unseen
    )
    for i in range(STATES):
        rating.mean[i] *= fade[i]
        for j in range(STATES):
            rating.covariance[i, j] *= fade[i] * fade[j]
    for i in range(STATES):
        rating.covariance[i, i] += resting[i] * (np.float32(1) - fade[i] * fade[i])
    # A top player has no lower level to go to, so their absence is real even when those go unreported.
    top = min(max(0.5 - career.log_rank + career.rank_change, 0.0), 1.5)
    absence = career.layoff + top * career.hidden_layoff * p.hidden_layoff_top
    rating.mean[SPELL] += (
        absence * (p.layoff_spell + p.layoff_youth * youth + p.layoff_top * min(max(rating.peak, -2.0), 2.0))
        + p.hidden_layoff_spell * career.hidden_layoff
        + p.rest_spell * min(max(career.idle - 7, 0) / 14, 1.0)
        + p.retired_spell * career.retired
        + p.withdrew_spell * career.withdrew
    )
    rating.mean[FORM] += p.layoff_form * absence
    rating.covariance[SPELL, SPELL] += p.layoff_spell_variance * absence


@inlined
def _enter_event(
    rating: np.record, career: np.record, match: np.record, p: np.record, spread: np.ndarray
) -> None:
    if career.entry == WILD_CARD and match.tier != ITF:
        rating.mean[SKILL] += p.wild_card_skill
    if career.entry == QUALIFIER and match.tour_level:
        rating.mean[SPELL] += p.unseen_qualifier_spell
    if career.rank == 0:
        return
    hidden = career.unseen / max(career.idle, 1)
    rating.mean[SKILL] += hidden * p.unseen_rank_change * min(max(career.rank_change, -1.0), 0.5)
    rating.mean[SPELL] += hidden * p.unseen_points_change * min(max(career.points_change, 0.0), 0.7)
    precision = p.rank_precision + p.unseen_rank_precision * min(career.unseen / YEAR, 1.0)
    for i in range(STATES):
        spread[i] = rating.covariance[SKILL, i]
    _correct(rating, spread, _skill_of_rank(career, p) - rating.mean[SKILL], spread[SKILL] + 1 / precision)


@inlined
def _load(loading: np.ndarray, match: np.record, p: np.record) -> None:
    clay = (p.clay_on_hard, p.clay_on_hard + 1, p.clay_on_grass)[match.surface]
    loading[CLAY] = clay + p.clay_indoors * match.indoor + p.clay_by_pace * match.pace / 10
    loading[GRASS], loading[INDOOR], loading[STAGE] = match.surface == 2, match.indoor, match.stage


@inlined
def _project(rating: np.record, loading: np.ndarray, spread: np.ndarray) -> tuple[float, float]:
    """h'x and h'P h, leaving P h in `spread`."""
    mean = variance = np.float32(0)
    for i in range(STATES):
        total = np.float32(0)
        for j in range(STATES):
            total += rating.covariance[j, i] * loading[j]
        spread[i] = total
    for i in range(STATES):
        mean += rating.mean[i] * loading[i]
        variance += spread[i] * loading[i]
    return mean, variance


@inlined
def _serving(careers: np.ndarray, row: int, match: np.record) -> float:
    """How far serve should dominate beyond the surface's habit, in tenths of the points."""
    return 5 * (careers[row, 0].style + careers[row, 1].style) + match.pace / 10


@inlined
def _logit(gap: float, variance: float, serving: float, match: np.record, p: np.record) -> float:
    slope = (
        1
        + p.best_of_five_slope * match.best_of_five
        + p.stage_slope * max(match.stage, 0)
        + p.lower_slope * (not match.tour_level)
        + p.serving_slope * serving
    )
    return slope * gap / math.sqrt(1 + p.caution * variance)


@inlined
def _observe(
    gap: float, variance: float, serving: float, match: np.record, p: np.record
) -> tuple[float, float]:
    """The innovation and its variance."""
    if math.isnan(match.serve_rate):
        margin, win_weight, noise = p.games_weight * match.game_margin, p.win_weight, p.noise
        margin *= 1 + p.serving_games * serving
    else:
        margin = p.points_weight * match.point_margin + p.measured_games_weight * match.game_margin
        margin += p.aces_weight * match.ace_margin
        win_weight, noise = p.measured_win_weight, p.measured_noise
    margin += p.sets_weight * match.set_margin
    scale = 1 + p.stage_margin * match.stage + p.itf_margin * (match.tier == ITF) + p.serving_margin * serving
    innovation = margin - gap * scale / math.sqrt(1 + p.saturation * gap * gap)
    if match.completed:
        lead = _logit(gap, variance, serving, match, p)
        # An algebraic stand-in for the logistic curve, at a fraction of the cost.
        innovation += win_weight * (2 * match.a_won - 1 - lead / math.sqrt(3.5 + lead * lead))
    else:
        innovation += p.unfinished_win_weight * (2 * match.a_won - 1)
        noise *= p.unfinished_noise
    noise *= (1 + p.length_share * TYPICAL_GAMES / max(match.games, 0.01)) / (1 + p.length_share)
    noise *= 1 + p.mismatch_noise * gap * gap
    if match.tier == ITF:
        noise *= p.itf_noise
    elif match.tier in (CHALLENGER, QUALIFYING):
        noise *= p.lower_noise
    return innovation, variance + noise + p.tail * innovation * innovation


@numba.njit(cache=True, error_model="numpy")
def _filter(
    ratings: np.ndarray,
    rows: np.ndarray,
    players: np.ndarray,
    careers: np.ndarray,
    parameters: np.ndarray,
    resting: np.ndarray,
    fades: np.ndarray,
    outlooks: np.ndarray,
    logits: np.ndarray,
    learn: bool,
) -> None:
    p = parameters[0]
    loading, spread, other_spread = (
        np.ones(STATES, np.float32),
        np.zeros(STATES, np.float32),
        np.zeros(STATES, np.float32),
    )
    loading[TREND] = 0
    start = 0
    while start < len(rows):
        end = start
        while end < len(rows) and rows[end].day == rows[start].day:
            end += 1
        for row in range(start, end):
            match, gap, variance = rows[row], 0.0, 0.0
            if not match.played:
                continue
            _load(loading, match, p)
            for side in range(2):
                rating, career, outlook = ratings[players[row, side]], careers[row, side], outlooks[row, side]
                if career.matches == 0:
                    _debut(rating, career, match, p, resting)
                elif rating.day != match.day:
                    _pass_time(rating, career, p, resting, fades[min(int(career.idle), LONGEST_GAP)])
                    rating.mean[SKILL] += p.tour_practice * match.tour_level / (10 + career.tour_matches)
                    if career.new_event:
                        _enter_event(rating, career, match, p, spread)
                rating.day = match.day
                mean, outlook.variance = _project(rating, loading, spread)
                for i in range(STATES):
                    outlook.parts[i] = rating.mean[i] * loading[i]
                outlook.peak, outlook.trailing, outlook.trend = (
                    rating.peak,
                    rating.trailing,
                    rating.mean[TREND],
                )
                outlook.advantage = (
                    p.home * career.home
                    + p.surface_practice * career.surface_practice
                    + p.surface_share * career.surface_share
                )
                gap += (1 - 2 * side) * (mean + outlook.advantage)
                variance += outlook.variance
            logits[row] = _logit(gap, variance, _serving(careers, row, match), match, p)
        for row in range(start, end if learn else start):
            match, a, b = rows[row], ratings[players[row, 0]], ratings[players[row, 1]]
            if not match.played:
                continue
            _load(loading, match, p)
            mean_a, variance_a = _project(a, loading, spread)
            mean_b, variance_b = _project(b, loading, other_spread)
            gap = (mean_a + outlooks[row, 0].advantage) - (mean_b + outlooks[row, 1].advantage)
            innovation, variance = _observe(
                gap, variance_a + variance_b, _serving(careers, row, match), match, p
            )
            _correct(a, spread, innovation, variance)
            _correct(b, other_spread, -innovation, variance)
            # Draws bring equals together, so the company that a player keeps says something by itself.
            pull = (p.itf_company if match.tier == ITF else p.company) * min(max(gap, -2.0), 2.0) / 10
            a.mean[SKILL] -= pull * variance_a
            b.mean[SKILL] += pull * variance_b
            a.peak, b.peak = max(a.peak, a.mean[SKILL]), max(b.peak, b.mean[SKILL])
        start = end


def fading(p: np.void) -> tuple[np.ndarray, np.ndarray]:
    """Each state's stationary variance, and the share of it that is left after each number of days."""
    offsets = ("clay", "grass", "indoor", "stage")
    resting = [0, *(p[f"{state}_variance"] for state in ("trend", "spell", "form", *offsets))]
    years = [
        np.inf,
        p["trend_years"],
        p["spell_years"],
        p["form_years"],
        *[p["surface_years"]] * len(offsets),
    ]
    fades = np.exp(-np.minimum(np.arange(LONGEST_GAP + 1)[:, None] / YEAR / years, 15))
    return np.array(resting, "f4"), fades.astype("f4")


def run_filter(
    ratings: np.ndarray,
    rows: np.ndarray,
    players: np.ndarray,
    careers: np.ndarray,
    parameters: np.ndarray,
    *,
    learn: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Both players' outlooks and A's logit before each match. `ratings` moves on in place."""
    outlooks, logits = np.zeros(players.shape, OUTLOOK), np.zeros(len(rows))
    _filter(ratings, rows, players, careers, parameters, *fading(parameters[0]), outlooks, logits, learn)
    return outlooks, logits
