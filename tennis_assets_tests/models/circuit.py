"""An invented circuit: each week a tour event and two Challengers, with statistics, ranks and wild cards."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_assets.models.ensemble.season import walk_ensemble
from tennis_assets.models.features.walk import walk_features
from tennis_assets.models.rows import forecast_rows
from tennis_assets_tests.invented import matches_of

PLAYERS = 130
SKILL = np.linspace(0.07, -0.07, PLAYERS)
SEASONS = (2019, 2020, 2021)
COUNTRIES = ("AAA", "BBB", "CCC", "DDD")
ROUNDS = ("R32", "R16", "QF", "SF", "F")


def _match(rng, a, b, host):
    edge = SKILL[a] - SKILL[b] + 0.01 * (int(a % 4 == host) - int(b % 4 == host))
    held = rng.binomial(70, [0.62 + edge / 2, 0.62 - edge / 2])
    a_won = bool(held[0] - held[1] + rng.normal(0, 1.5) > 0)
    losers_games = int(np.clip(10 - abs(held[0] - held[1]) // 2, 0, 10))
    row = {"a_won": a_won, "status": rng.choice(["completed", "retired", "walkover"], p=[0.95, 0.03, 0.02])}
    for side, player, won, points in (("a", a, a_won, held[0]), ("b", b, not a_won, held[1])):
        facts = {
            "player": f"p{player}", "rank": 1 + 2 * player + rng.integers(9), "age": 19 + player % 15,
            "country": COUNTRIES[player % 4], "games": 12 if won else losers_games, "sets": 2 * won,
            "serve_points": 70, "first_in": 60, "first_won": points - 5, "second_won": 5,
            "aces": rng.integers(9), "rank_points": 4000 - 25 * player + rng.integers(60),
            "double_faults": 2, "height_cm": 175 + player % 20,
            "hand": "left" if player % 7 == 0 else "right",
            "entry": "WC" if player % 4 == host and player % 3 == 0 else None,
        }  # fmt: skip
        row |= {f"{name}_{side}": value for name, value in facts.items()}
    return row


@cache
def _circuit():
    rng, rows = np.random.default_rng(4), []
    for season in SEASONS:
        mondays = pd.date_range(f"{season}-01-01", periods=24, freq="W-MON")
        for week, monday in enumerate(mondays):
            entrants = np.argsort(np.arange(PLAYERS) + rng.normal(0, 30, PLAYERS))[:96].reshape(3, 32)
            for event, field in enumerate(entrants):
                field, host = rng.permutation(field), (week + event) % 4
                for day, name in enumerate(ROUNDS):
                    context = {
                        "date": monday + pd.Timedelta(days=day), "round": name,
                        "venue": f"town {week} {event}", "event_id": f"{season}-{week}-{event}",
                        "surface": ("hard", "clay", "grass")[week // 3 % 3],
                        "level": "challenger" if event else "tour_500", "tour_level": not event,
                        "sources": ["sackmann"] if event else ["sackmann", "tennis_data"],
                    }  # fmt: skip
                    played = [_match(rng, a, b, host) | context for a, b in field.reshape(-1, 2)]
                    field = np.where([row["a_won"] for row in played], field[0::2], field[1::2])
                    rows += played
    return matches_of(rows)


def circuit():
    return _circuit().copy()


def build(matches, others=None, seasons=SEASONS):
    """The features, the skill and ensemble forecasts, and the last checkpoint that has files."""
    _, features, skill, states = zip(*walk_features(matches, seasons), strict=True)
    features = pd.concat([part for part in features if len(part)], ignore_index=True)
    _, stacked, stacks = zip(
        *walk_ensemble(features, skill[0][:0] if others is None else others, seasons), strict=True
    )
    last = max(position for position, files in enumerate(states) if files)
    files = {f"skill.{name}": content for name, content in states[last].items()}
    files |= {f"ensemble.{name}": content for name, content in stacks[last].items()}
    forecasts = pd.concat([part for part in (*skill, *stacked) if len(part)])
    return features, forecasts.pivot(index="match_id", columns="model", values="p_a"), files


def informed(matches, model, seed=0):
    """A forecaster with a noisy glimpse of each result."""
    targets = matches[matches["tour_level"]]
    glimpse = np.where(targets["a_won"], 1, -1) + np.random.default_rng(seed).normal(size=len(targets))
    return forecast_rows(targets, {model: expit(2 * glimpse)})


def by_week(matches):
    """The same matches from a source that gives only each event's week."""
    monday = matches.groupby("event_id")["date"].transform("min")
    return matches.assign(day_known=False, earliest=monday, known_by=monday + pd.Timedelta(days=6))


def swapped(matches):
    """The same matches from the other side."""
    names = {
        name: name[:-1] + {"a": "b", "b": "a"}[name[-1]] for name in matches if name[-2:] in ("_a", "_b")
    }
    return matches.rename(columns=names).assign(a_won=~matches["a_won"])[matches.columns]


def reversed_results(matches, rows):
    """The other player wins in `rows`, with the winner's score and statistics."""
    changed, other = matches.copy(), swapped(matches)
    results = ("games", "sets", "first_won", "aces")
    columns = ["a_won", *(f"{name}_{side}" for name in results for side in "ab")]
    for column in columns:
        changed[column] = changed[column].mask(rows, other[column])
    return changed
