"""A Kalman filter per player, with a full covariance over the states and none between players."""

from typing import NamedTuple

import numpy as np

from tennis_assets.models.skill.compiled import Record, compiled, inlined
from tennis_assets.models.skill.dynamics import LONGEST_GAP, debut, enter_event, fading, pass_time
from tennis_assets.models.skill.observation import (
    advantage,
    load_court,
    observe,
    serve_surprise,
    serving,
    win_logit,
)
from tennis_assets.models.skill.records import ITF
from tennis_assets.models.skill.states import OUTLOOK, SKILL, STATES, TREND, correct, project
from tennis_assets.models.skill.traits import age_traits, expose, learn_traits, time_of_year, trait_variances


class Prospects(NamedTuple):
    """Matches as they stood before play. All but `rows` and `logits` have a column per player."""

    rows: np.ndarray
    players: np.ndarray
    careers: np.ndarray
    outlooks: np.ndarray
    logits: np.ndarray


@inlined
def _look(outlook: Record, rating: Record, loading: np.ndarray, spread: np.ndarray) -> None:
    outlook.level, outlook.variance = project(rating, loading, spread)
    for i in range(STATES):
        outlook.parts[i] = rating.mean[i] * loading[i]
    outlook.peak, outlook.trailing, outlook.trend = rating.peak, rating.trailing, rating.mean[TREND]


@inlined
def _keep_company(rating: Record, lead: float, variance: float, match: Record, p: Record) -> None:
    """Draws bring equals together, so whom a player meets says something by itself."""
    pull = p.itf_company if match.tier == ITF else p.company
    rating.mean[SKILL] -= pull * min(max(lead, -2.0), 2.0) / 10 * variance
    rating.peak = max(rating.peak, rating.mean[SKILL])


@compiled
def _filter(
    ratings: np.ndarray,
    rows: np.ndarray,
    players: np.ndarray,
    careers: np.ndarray,
    parameters: np.ndarray,
    resting: np.ndarray,
    fades: np.ndarray,
    resting_traits: np.ndarray,
    outlooks: np.ndarray,
    logits: np.ndarray,
    learn: bool,
) -> None:
    """A day's matches are all forecast before any of them is learnt from."""
    p = parameters[0]
    loading = np.ones(STATES, np.float32)
    loading[TREND] = 0
    spread, other_spread = np.zeros(STATES, np.float32), np.zeros(STATES, np.float32)
    start = 0
    while start < len(rows):
        end = start
        while end < len(rows) and rows[end].day == rows[start].day:
            end += 1
        calendar = time_of_year(rows[start].day)
        for row in range(start, end):
            match = rows[row]
            if not match.played:
                continue
            load_court(loading, match, p)
            for side in range(2):
                rating, career = ratings[players[row, side]], careers[row, side]
                if career.matches == 0:
                    debut(rating, career, match, p, resting)
                    age_traits(rating, career, p, resting_traits)
                elif rating.day != match.day:
                    pass_time(rating, career, p, resting, fades[min(int(career.idle), LONGEST_GAP)])
                    rating.mean[SKILL] += p.tour_practice * match.tour_level / (10 + career.tour_matches)
                    age_traits(rating, career, p, resting_traits)
                    if career.new_event:
                        enter_event(rating, career, match, p, spread)
                rating.day = match.day
                _look(outlooks[row, side], rating, loading, spread)
            for side in range(2):
                outlook, career = outlooks[row, side], careers[row, side]
                rating, opponent = ratings[players[row, side]], careers[row, 1 - side]
                traits = expose(
                    outlook, rating, career, opponent, outlooks[row, 1 - side].level, match, calendar
                )
                outlook.advantage = advantage(career, match, p) + traits
            one, other = outlooks[row, 0], outlooks[row, 1]
            gap = (one.level + one.advantage) - (other.level + other.advantage)
            logits[row] = win_logit(
                gap, one.variance + other.variance, serving(careers, row, match), match, p
            )
        for row in range(start, end if learn else start):
            match, a, b = rows[row], ratings[players[row, 0]], ratings[players[row, 1]]
            if not match.played:
                continue
            load_court(loading, match, p)
            mean_a, variance_a = project(a, loading, spread)
            mean_b, variance_b = project(b, loading, other_spread)
            gap = (mean_a + outlooks[row, 0].advantage) - (mean_b + outlooks[row, 1].advantage)
            innovation, variance = observe(
                gap, variance_a + variance_b, serving(careers, row, match), match, p
            )
            shared = serve_surprise(careers, row, match, p)
            correct(a, spread, shared + innovation, variance)
            correct(b, other_spread, shared - innovation, variance)
            _keep_company(a, gap, variance_a, match, p)
            _keep_company(b, -gap, variance_b, match, p)
            for side in range(2):
                outlook = outlooks[row, side]
                outlook.surprise, outlook.weight = (1 - 2 * side) * innovation / variance, 1 / variance
                learn_traits(ratings[players[row, side]], outlook, careers[row, side])
        start = end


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
    priors = *fading(parameters[0]), trait_variances(parameters[0])
    _filter(ratings, rows, players, careers, parameters, *priors, outlooks, logits, learn)
    return outlooks, logits
