"""The skill filter against openskill on the same simulated matches: `python -m benchmarks.skill_filter`.

Both forecast each match and then learn from it. Times are CPU seconds, without imports or compilation.
"""

import argparse
import time

import numpy as np
import pandas as pd
from openskill.models import PlackettLuce
from scipy.special import expit

from tennis_assets.evaluation.scores import brier
from tennis_assets.models.skill.kalman import run_filter
from tennis_assets.models.skill.parameters import shipped_parameters
from tennis_assets.models.skill.records import SKILL_COLUMNS
from tennis_assets.models.skill.replay import CareerReplay, History
from tennis_assets.models.skill.states import RATING

PLAYERS, MATCHES_A_DAY, GAMES = 5000, 125, 21


def simulated_matches(count: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    days = np.arange(count) // MATCHES_A_DAY
    draws = [rng.choice(PLAYERS, 2 * MATCHES_A_DAY, replace=False) for _ in range(days[-1] + 1)]
    a, b = np.concatenate(draws).reshape(-1, 2)[:count].T
    skill, names = rng.normal(0, 0.3, PLAYERS), np.array([f"p{number}" for number in range(PLAYERS)], object)
    games = rng.binomial(GAMES, expit(skill[a] - skill[b]))
    date = pd.Timestamp("2000-01-03") + pd.to_timedelta(days, "D")
    columns = {
        "match_id": np.arange(count), "season": date.year, "date": date, "earliest": date, "known_by": date,
        "event_id": days // 7, "level": "tour_250", "tour_level": True, "round": "R32", "surface": "hard",
        "best_of": 3, "status": "completed", "player_a": names[a], "player_b": names[b],
        "a_won": games > GAMES / 2, "games_a": games, "games_b": GAMES - games,
    }  # fmt: skip
    return pd.DataFrame(columns).reindex(columns=SKILL_COLUMNS)


def with_filter(matches: pd.DataFrame) -> tuple[np.ndarray, dict[str, float]]:
    """The forecasts, and the seconds spent on each stage."""
    start = time.process_time()
    history = History.of(matches)
    encoded = time.process_time()
    replay, ratings = CareerReplay(len(history.players)), np.zeros(len(history.players), RATING)
    parameters, logits, filtering = shipped_parameters("atp").as_record(), np.zeros(len(matches)), 0.0
    for season in history.by_season():
        for part, careers in replay.play(season):
            began = time.process_time()
            logits[part.positions] = run_filter(
                ratings, part.rows, part.numbers, careers, parameters, learn=True
            )[1]
            filtering += time.process_time() - began
    return expit(logits), {
        "filter alone": filtering,
        "with careers and venues": time.process_time() - encoded,
        "from the data frame": time.process_time() - start,
    }


def with_openskill(matches: pd.DataFrame) -> tuple[np.ndarray, float]:
    results = list(zip(matches["player_a"], matches["player_b"], matches["a_won"], strict=True))
    model, forecasts = PlackettLuce(), []
    teams = {player: [model.rating()] for player in {*matches["player_a"], *matches["player_b"]}}
    start = time.process_time()
    for a, b, a_won in results:
        forecasts.append(model.predict_win([teams[a], teams[b]])[0])
        winner, loser = (a, b) if a_won else (b, a)
        teams[winner], teams[loser] = model.rate([teams[winner], teams[loser]])
    return np.array(forecasts), time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000)
    matches = simulated_matches(parser.parse_args().matches)
    with_filter(matches[:MATCHES_A_DAY])
    p_filter, stages = with_filter(matches)
    p_openskill, reference = with_openskill(matches)
    print(f"{len(matches):,} simulated matches between {PLAYERS:,} players")
    print(f"openskill: {reference:.1f} s, Brier {brier(p_openskill, matches['a_won']):.4f}")
    print(f"skill filter: Brier {brier(p_filter, matches['a_won']):.4f}")
    for stage, seconds in stages.items():
        print(f"  {stage}: {seconds:.2f} s, {reference / seconds:.0f} times as fast")


if __name__ == "__main__":
    main()
