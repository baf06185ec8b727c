"""How a rating starts, and how it moves between matches: with age, absence, rank and the way into a draw."""

import numpy as np

from tennis_assets.models.skill.careers import YEAR
from tennis_assets.models.skill.compiled import Record, inlined
from tennis_assets.models.skill.records import ITF, QUALIFIER, WILD_CARD
from tennis_assets.models.skill.states import FORM, SKILL, SPELL, STATES, TREND, correct

LONGEST_GAP = 1500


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


@inlined
def _youth(age: float) -> float:
    return min(max(24 - age, 0) / 6, 1.5)


@inlined
def _growth(age: float, p: Record) -> float:
    """Piecewise linear in age, and flat beyond the ends."""
    ages = (16.0, 19.0, 22.0, 26.0, 30.0, 35.0)
    rates = (p.growth_at_16, p.growth_at_19, p.growth_at_22, p.growth_at_26, p.growth_at_30, p.growth_at_35)
    rate = rates[0]
    for knot in range(5):
        share = (age - ages[knot]) / (ages[knot + 1] - ages[knot])
        rate += min(max(share, 0.0), 1.0) * (rates[knot + 1] - rates[knot])
    return rate


@inlined
def _promise(career: Record, p: Record) -> float:
    """Growth that stands in for an unknown age: those who reach the tour at a low rank are mostly young."""
    if career.age_known:
        return 0.0
    early = min(max(career.debut_log_rank, -0.5), 2.2) - 0.8
    return (p.unaged_growth + p.early_debut_growth * early) / (1 + career.tour_years / p.promise_years)


@inlined
def _skill_of_rank(career: Record, p: Record) -> float:
    return career.log_rank * (p.rank_slope + p.rank_curve * career.log_rank) + p.rank_youth * _youth(
        career.age
    )


@inlined
def debut(rating: Record, career: Record, match: Record, p: Record, resting: np.ndarray) -> None:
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
def pass_time(rating: Record, career: Record, p: Record, resting: np.ndarray, fade: np.ndarray) -> None:
    years, unseen, youth = min(career.idle / YEAR, 1.0), min(career.unseen / YEAR, 1.0), _youth(career.age)
    rating.trailing += (rating.mean[SKILL] + rating.mean[SPELL] - rating.trailing) * min(4 * years, 1.0)
    step = np.float32(years)
    for i in range(STATES):
        rating.covariance[SKILL, i] += step * rating.covariance[TREND, i]
    for i in range(STATES):
        rating.covariance[i, SKILL] += step * rating.covariance[i, TREND]
    reversion = p.reversion * rating.mean[SKILL]
    rating.mean[SKILL] += (
        years * (rating.mean[TREND] + _growth(career.age, p) + _promise(career, p) - reversion)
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
        + p.rest_spell * min(max(career.idle - 7, 0) / 14, 1.0)
        + p.retired_spell * career.retired
        + p.withdrew_spell * career.withdrew
    )
    rating.mean[FORM] += p.layoff_form * absence
    rating.covariance[SPELL, SPELL] += p.layoff_spell_variance * absence


@inlined
def enter_event(rating: Record, career: Record, match: Record, p: Record, spread: np.ndarray) -> None:
    if career.entry == WILD_CARD and match.tier != ITF:
        rating.mean[SKILL] += p.wild_card_skill
    if career.entry == QUALIFIER and match.tour_level:
        rating.mean[SPELL] += p.unseen_qualifier_spell
    rating.mean[SPELL] += p.outsider_spell * career.outsider + p.earned_spell * career.earned_unseen
    if career.rank == 0:
        return
    hidden = career.unseen / max(career.idle, 1)
    rating.mean[SKILL] += hidden * p.unseen_rank_change * min(max(career.rank_change, -1.0), 0.5)
    rating.mean[SPELL] += hidden * p.unseen_points_change * min(max(career.points_change, 0.0), 0.7)
    precision = p.rank_precision + p.unseen_rank_precision * min(career.unseen / YEAR, 1.0)
    for i in range(STATES):
        spread[i] = rating.covariance[SKILL, i]
    correct(rating, spread, _skill_of_rank(career, p) - rating.mean[SKILL], spread[SKILL] + 1 / precision)
