"""An invented league with known true probabilities, as the tables that the studies read."""

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_assets.models.rows import forecast_rows
from tennis_assets.store.parquet import write
from tennis_assets.store.tables.champion import CORNMAN_FEATURES, FEATURES
from tennis_assets.store.tables.forecasts import FORECASTS, PAPER_FORECASTS, PAPER_SAMPLE
from tennis_assets.store.tables.history import IDENTITIES, MATCHES, ODDS, PLAYERS

GIVEN_NAMES = ("Ada", "Bea", "Cleo", "Dot", "Eve", "Flo", "Gail", "Hope")
SURNAMES = ("Ashdown", "Brightwell", "Corvin", "Dunmore", "Eastlake")


def league(size=2000, players=40, tour="atp", start="2021-01-01", days=700, seed=0):
    """Two independent parts, `seen` and `unseen`, add up to each match's true logit."""
    random = np.random.default_rng(seed)
    a = random.integers(players, size=size)
    b = (a + random.integers(1, players, size=size)) % players
    offsets = np.sort(random.integers(days, size=size))
    dates = pd.Timestamp(start) + pd.to_timedelta(offsets, "D")
    skill = random.normal(0, 0.6, players)
    seen, unseen = skill[a] - skill[b], random.normal(0, 0.8, size)
    a_won = random.random(size) < expit(seen + unseen)
    loser_sets, loser_games = random.integers(2, size=size), random.integers(4, 15, size=size)
    ranks = (-skill).argsort().argsort() + 1
    columns = {
        "match_id": [f"{tour}-{number:05}" for number in range(size)],
        "tour": tour,
        "season": dates.year,
        **dict.fromkeys(("date", "earliest", "known_by"), dates),
        "day_known": True,
        "event_id": [f"{tour}-week-{week}" for week in offsets // 7],
        "tournament": "Lakeside",
        "level": np.array(["grand_slam", "tour_500"])[offsets // 7 % 2],
        "tour_level": True,
        "round": "R32",
        "surface": np.array(["hard", "clay", "grass"])[offsets // 7 % 3],
        "best_of": 3,
        "a_won": a_won,
        "status": "completed",
        "sources": [["tennis_data"]] * size,
        "paper_split": None,
        "seen": seen,
        "unseen": unseen,
    }
    for side, codes, won in (("a", a, a_won), ("b", b, ~a_won)):
        columns |= {
            f"player_{side}": [f"{tour}-{code}" for code in codes],
            f"name_{side}": [f"{GIVEN_NAMES[code // 5 % 8]} {SURNAMES[code % 5]}" for code in codes],
            f"sets_{side}": np.where(won, 2, loser_sets),
            f"games_{side}": np.where(won, 13, loser_games),
            f"rank_{side}": ranks[codes],
        }
    return pd.DataFrame(columns)


def league_forecasts(matches, *, market=True):
    """`welo` is overconfident in one part, `magnet` knows half of the other, and the market knows both."""
    seen, unseen = matches["seen"].to_numpy(), matches["unseen"].to_numpy()
    noise = np.random.default_rng(1).normal(size=(2, len(matches)))
    logits = {
        "welo": 1.5 * seen,
        "bradley_terry": seen + noise[0],
        "magnet": (unseen + 0.8 * noise[1]) / 2,
        "ensemble": seen + unseen / 2,
    }
    if market:
        logits |= {"pinnacle": seen + unseen, "market": seen + unseen, "ensemble_market": seen + 0.9 * unseen}
    return forecast_rows(matches, {model: expit(values) for model, values in logits.items()})


def league_odds(matches):
    p = expit(matches["seen"] + matches["unseen"])
    books = {"bet365": 1.06, "pinnacle": 1.03, "average": 1.05, "best": 1.0}
    return pd.concat(
        matches[["match_id", "tour", "season"]].assign(
            book=book, odds_a=1 + (1 / p - 1) / margin**2, odds_b=1 + (1 / (1 - p) - 1) / margin**2
        )
        for book, margin in books.items()
    )


def league_features(matches):
    """The first feature carries the players' skill, the second is noise, and the rest are unknown."""
    features = matches[["match_id"]].reindex(columns=["match_id", *CORNMAN_FEATURES])
    features[CORNMAN_FEATURES[0]] = matches["seen"]
    features[CORNMAN_FEATURES[1]] = np.random.default_rng(2).normal(size=len(matches))
    return features


def store_league(home, matches, *, odds=True, paper=False):
    if paper:
        position = matches.groupby("tour").cumcount() / matches.groupby("tour")["tour"].transform("size")
        matches = matches.assign(
            paper_split=np.select([position < 0.3, position < 0.6], ["history", "validation"], "test")
        )
    forecasts = league_forecasts(matches, market=odds)
    people = matches.drop_duplicates("player_a").rename(columns={"player_a": "player_id", "name_a": "name"})
    people = people[["player_id", "name", "tour", "season"]]
    features = league_features(matches).merge(matches).assign(role="tour")
    features = features.join(
        pd.DataFrame(0.0, features.index, [n for n in FEATURES.names if n not in features])
    )
    tables = {
        MATCHES: matches,
        FORECASTS: forecasts,
        FEATURES: features,
        PLAYERS: people,
        IDENTITIES: people.assign(
            source="tennis_data",
            spelling=people["name"],
            evidence="own",
            first_season=people["season"],
            former_ids=[[]] * len(people),
            candidates=[[]] * len(people),
        ),
    }
    tables |= {ODDS: league_odds(matches)} if odds else {}
    tables |= {PAPER_SAMPLE: matches} if paper else {}
    for table, frame in tables.items():
        for (tour, season), rows in frame.groupby(["tour", "season"]):
            write(home, table, rows, tour, season)
    if paper:
        write(
            home,
            PAPER_FORECASTS,
            forecasts[~forecasts["model"].isin(["ensemble", "ensemble_market", "market"])],
        )
    return home
