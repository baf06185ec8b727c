"""Small frames of invented matches, in the shape of the `matches` table."""

import numpy as np
import pandas as pd

from tennis_assets.store.parquet import conform
from tennis_assets.store.tables.history import MATCHES


def matches_of(rows):
    """Each row needs `date`, `player_a` and `player_b`. By default player A wins 6-3 6-3."""
    frame = pd.DataFrame(rows)
    frame["date"] = pd.to_datetime(frame["date"])
    defaults = {
        "match_id": [f"m{number:06}" for number in range(len(frame))],
        "tour": "atp",
        "season": frame["date"].dt.year,
        "day_known": True,
        "earliest": frame["date"],
        "known_by": frame["date"],
        "event_id": frame["date"].astype(str),
        "tournament": "Invented Open",
        "level": "tour_500",
        "tour_level": True,
        "round": "R32",
        "surface": "hard",
        "best_of": 3,
        "name_a": frame["player_a"],
        "name_b": frame["player_b"],
        "a_won": True,
        "status": "completed",
        "sets_a": 2,
        "sets_b": 0,
        "games_a": 12,
        "games_b": 6,
        "sources": [["tennis_data"]] * len(frame),
    }
    return conform(MATCHES, frame.assign(**{k: v for k, v in defaults.items() if k not in frame}))


def league(logits, days=500, per_day=8, seed=0, surfaces=("hard", "clay", "grass")):
    """Daily best-of-three matches. `logits[a, b]` is the log odds that player a wins a set."""
    rng = np.random.default_rng(seed)
    pairs = np.vstack([rng.permutation(len(logits))[: 2 * per_day].reshape(-1, 2) for _ in range(days)])
    day = np.repeat(np.arange(days), per_day)
    sets = rng.random((len(day), 3)) < 1 / (1 + np.exp(-logits[pairs[:, 0], pairs[:, 1]]))[:, None]
    counted = np.column_stack([np.ones((len(day), 2), bool), sets[:, 0] != sets[:, 1]])
    losing_games = rng.integers(0, 5, sets.shape)
    return matches_of(
        {
            "date": pd.Timestamp("2020-01-01") + pd.to_timedelta(day, "D"),
            "player_a": [f"p{number}" for number in pairs[:, 0]],
            "player_b": [f"p{number}" for number in pairs[:, 1]],
            "surface": np.array(surfaces)[day // 7 % len(surfaces)],
            "a_won": (sets & counted).sum(1) == 2,
            "sets_a": (sets & counted).sum(1),
            "sets_b": (~sets & counted).sum(1),
            "games_a": (np.where(sets, 6, losing_games) * counted).sum(1),
            "games_b": (np.where(sets, losing_games, 6) * counted).sum(1),
        }
    )


def ladder(players=40, **options):
    skill = np.linspace(-1.2, 1.2, players)
    return league(skill[:, None] - skill, **options)
