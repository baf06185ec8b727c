"""Each player's running record: standing, workload, lay-offs and style. Nothing here is fitted."""

import math

import numpy as np

from tennis_assets.models.skill.compiled import Record, compiled
from tennis_assets.models.skill.records import DIRECT, FINAL, ITF, TOUR
from tennis_assets.store.tables.common import UNRANKED

YEAR = 365.25
NEAR_TOUR_RANK = 400
# A player who never came near the tour starts afresh after this many days away, to keep checkpoints small.
MEMORY_DAYS = 730
ORDINARY_BREAK = 18
QUALIFYING_RANK = 260

_WHOLE = "day matches tour_matches event venue host country entry tier round event_matches previous_run"
_REAL = (
    "rank log_rank best_log_rank rank_change log_points age left height_cm "
    "idle unseen break_days layoff hidden_layoff rust last_games load_days load_weeks load_season activity "
    "recent_wins retired withdrew injuries style style_weight clutch home moved surface_practice "
    "surface_share surface_change stage indoor points_change power outsider debut_log_rank tour_years "
    "event_games earned_unseen after_final"
)
CAREER = np.dtype(
    [(name, "i4") for name in _WHOLE.split()]
    + [(name, "f4") for name in _REAL.split()]
    + [("recent_surfaces", "f4", 3), ("surfaces", "f4", 3), ("silent_days", "f8"), ("still_days", "f8")]
    + [("surface", "i1"), ("new_event", "?"), ("won_last", "?"), ("age_known", "?"), ("notable", "?")],
    align=True,
)


@compiled
def _take_standing(career: Record, match: Record, side: Record) -> None:
    """A fact that the row lacks is carried over, so nothing is lost when a richer source stops."""
    debut = career.matches == 0
    if debut:
        career.age = 21 if match.tier == TOUR else 18
    career.age = side.age if side.age > 0 else career.age + career.idle / YEAR
    career.age_known |= side.age > 0
    if side.rank > 0:
        career.rank = side.rank
    elif career.idle > YEAR / 2:
        career.rank = 0
    log_rank = math.log((career.rank if career.rank > 0 else UNRANKED) / 100)
    if career.new_event:
        career.rank_change = 0 if debut else log_rank - career.log_rank
    career.log_rank = log_rank
    career.best_log_rank = log_rank if debut else min(log_rank, career.best_log_rank)
    career.notable |= match.tour_level or 0 < career.rank <= NEAR_TOUR_RANK
    if career.tour_matches > 0:
        career.tour_years += career.idle / YEAR
    elif match.tour_level:
        career.debut_log_rank = log_rank
    log_points = math.log(side.rank_points) if side.rank_points > 0 else career.log_points
    if career.new_event:
        known = career.log_points > 0
        career.points_change = log_points - career.log_points if known else 0
        # Points gained after an early exit were earned at events that went unreported.
        gained = min(max(math.exp(log_points) - math.exp(career.log_points), 0), 300)
        unexplained = known and career.event_matches <= 1 and career.unseen > 7
        career.earned_unseen = math.log1p(gained / 30) * unexplained
    career.log_points = log_points
    if side.height_cm > 0:
        career.height_cm = side.height_cm
    if side.left != 0:
        career.left = max(side.left, 0)
    if side.country != 0:
        career.country = side.country
    career.entry = side.entry


@compiled
def _chance_of_unseen_qualifying(career: Record, match: Record) -> float:
    """A rank just outside the draw's usual cut-off marks a qualifier, or a wild card if at home."""
    if match.tier != TOUR or career.entry != DIRECT or career.home or not 0 < career.rank <= QUALIFYING_RANK:
        return 0.0
    return (1 - match.coverage) / (1 + math.exp(8 * (match.cut_off - career.log_rank)))


@compiled
def _arrive(career: Record, match: Record, side: Record) -> None:
    """Bring a career up to the morning of a match."""
    debut = career.matches == 0
    idle = 0 if debut else max(match.day - career.day, 0)
    career.idle = idle
    missed = idle - min(max(match.still_days - career.still_days, 0), idle)
    career.unseen = min(max(match.silent_days - career.silent_days, 0), missed)
    career.new_event = debut or match.event != career.event
    _take_standing(career, match, side)

    # Nobody misses the off-season. Days on which lower levels went unreported are counted apart.
    career.layoff = math.log1p(max(missed - career.unseen - ORDINARY_BREAK, 0) / 30)
    career.hidden_layoff = math.log1p(max(missed - ORDINARY_BREAK, 0) / 30) - career.layoff
    career.rust += career.layoff
    career.home = match.host != 0 and match.host == career.country
    if career.new_event:
        career.after_final, career.event_games = career.round == FINAL and idle < 5, 0
        career.break_days, career.previous_run, career.event_matches = idle, career.event_matches, 0
        career.moved = match.host != 0 and career.host != 0 and match.host != career.host
        career.outsider = _chance_of_unseen_qualifying(career, match)
        career.surface_change = not debut and match.surface != career.surface

    month, year = math.exp(-idle / 30), math.exp(-idle / YEAR)
    career.load_days *= math.exp(-idle / 2.5)
    career.load_weeks *= month**3
    career.load_season *= year**4
    career.activity *= year
    career.injuries *= year**2
    career.recent_wins *= month
    for surface in range(3):
        career.recent_surfaces[surface] *= month
        career.surfaces[surface] *= math.sqrt(year)
    career.surface_practice = math.log1p(career.recent_surfaces[match.surface])
    total = career.surfaces[0] + career.surfaces[1] + career.surfaces[2]
    usual_share = (0.55, 0.37, 0.08)[match.surface]
    career.surface_share = math.log((career.surfaces[match.surface] / usual_share + 10) / (total + 10))

    career.day, career.silent_days, career.still_days = match.day, match.silent_days, match.still_days
    career.event, career.venue, career.host = match.event, match.venue, match.host
    career.surface, career.round, career.tier = match.surface, match.round, match.tier
    career.stage, career.indoor = match.stage, match.indoor


@compiled
def _take_result(career: Record, match: Record, sign: int, other_style: float) -> None:
    won = match.a_won == (sign > 0)
    career.matches += 1
    career.tour_matches += match.tour_level
    career.event_matches += 1
    career.won_last, career.last_games = won, match.games
    career.event_games += match.games
    career.load_days += match.games
    career.load_weeks += match.games
    career.load_season += match.games
    career.activity += 1
    career.recent_wins += won * (0.5 if match.tier == ITF else 1)
    career.recent_surfaces[match.surface] += 1
    career.surfaces[match.surface] += 1
    career.rust *= 0.85
    career.retired, career.withdrew = not won and not match.completed, 0
    career.injuries += career.retired
    if not match.completed:
        return
    measured = not math.isnan(match.serve_rate)
    deserved = math.tanh(sign * (16 * match.point_margin if measured else 9 * match.game_margin))
    career.clutch += (2 * won - 1 - deserved - career.clutch) / 150
    if measured:
        # A player who serves better than they return lifts both players' share of serve points won.
        career.style_weight += 1 - career.style_weight / 40
        surprise = 2 * (match.serve_rate - match.usual_serve_rate) - career.style - other_style
        career.style += surprise / (career.style_weight + 4)
        power = match.power[0 if sign > 0 else 1] - match.usual_power
        if not math.isnan(power):
            career.power += (power - career.power) / (career.style_weight + 4)


@compiled
def follow_careers(
    careers: np.ndarray,
    rows: np.ndarray,
    sides: np.ndarray,
    blank: np.ndarray,
    before: np.ndarray,
    learn: bool,
) -> None:
    """Write both careers as they stood before each match into `before`; with `learn`, apply the results."""
    start = 0
    while start < len(rows):
        end = start
        while end < len(rows) and rows[end].day == rows[start].day:
            for position in range(2):
                side = sides[end, position]
                if (
                    not careers[side.player].notable
                    and rows[end].day - careers[side.player].day > MEMORY_DAYS
                ):
                    careers[side.player] = blank[0]
                before[end, position] = careers[side.player]
                _arrive(before[end, position], rows[end], side)
            end += 1
        for row in range(start, end if learn else start):
            match = rows[row]
            for position in range(2):
                career = careers[sides[row, position].player]
                if match.played:
                    _arrive(career, match, sides[row, position])
                    _take_result(career, match, 1 - 2 * position, before[row, 1 - position].style)
                elif match.a_won == (position == 1):
                    career.withdrew = 1
                    career.injuries += 1
        start = end


def careers_before(careers: np.ndarray, rows: np.ndarray, sides: np.ndarray, *, learn: bool) -> np.ndarray:
    before = np.zeros(sides.shape, CAREER)
    follow_careers(careers, rows, sides, np.zeros(1, CAREER), before, learn)
    return before
