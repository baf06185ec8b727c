"""A simulated season in the columns of the real sources. Every event's name says that it is simulated."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from tennis_assets.sources.players import SIMULATED_COLUMN
from tennis_assets.sources.sackmann import STATISTICS
from tennis_assets.sources.simulated.names import town
from tennis_assets.sources.simulated.points import WALKOVER
from tennis_assets.sources.simulated.season import TIERS

SERIES = {
    "atp": {
        "slam": "Grand Slam",
        "1000": "Masters 1000",
        "500": "ATP500",
        "250": "ATP250",
        "finals": "Masters Cup",
    },
    "wta": {
        "slam": "Grand Slam",
        "1000": "WTA1000",
        "500": "WTA500",
        "250": "WTA250",
        "finals": "Tour Championships",
    },
}
LEVEL_CODES = {
    "atp": {"slam": "G", "1000": "M", "500": "A", "250": "A", "finals": "F", "lower": "C"},
    "wta": {"slam": "G", "1000": "PM", "500": "P", "250": "I", "finals": "F", "lower": "C"},
}
LATE_ROUNDS = {"QF": "Quarterfinals", "SF": "Semifinals", "F": "The Final"}
EARLY_ROUNDS = {1: "1st Round", 2: "2nd Round", 3: "3rd Round"}
# Each book's margin, and its own error on the logit scale. All share `MARKET_ERROR`.
BOOKS = {"B365": (0.06, 0.1), "PS": (0.025, 0.04), "Avg": (0.055, 0.03)}
MARKET_ERROR = 0.25
CHALLENGERS_A_WEEK, FIRST_INDOOR_WEEK = 4, 42
SETS = range(1, 6)


def _event_numbers(matches: pd.DataFrame) -> pd.Series:
    """The same from year to year. A tour event's is its week."""
    return matches["week"] + 53 * (matches["event"] + 1) * (matches["tier"] == "lower")


def _each(values: pd.Series, describe: Any) -> pd.Series:
    return values.map({value: describe(value) for value in values.unique()})


def _scores(matches: pd.DataFrame) -> pd.Series:
    games = [f"{side}_set{number}" for number in SETS for side in "wl"]
    groups = matches.groupby([*games, "ending"])
    texts = [
        " ".join(f"{won}-{lost}" for won, lost in zip(key[:-1:2], key[1::2], strict=True) if won or lost)
        + ("", " RET", "W/O")[key[-1]]
        for key in groups.size().index
    ]
    return pd.Series(np.array(texts, dtype=object)[groups.ngroup()], matches.index)


def as_sackmann(matches: pd.DataFrame, players: pd.DataFrame, tour: str, season: int) -> pd.DataFrame:
    number, played = _event_numbers(matches), matches["ending"] != WALKOVER
    columns = {
        "tourney_id": _each(number, lambda n: f"{season}-{n:04}"),
        "tourney_name": _each(number, lambda n: f"Simulated {town(n)}"),
        "surface": matches["surface"],
        "draw_size": _each(matches["tier"], lambda tier: TIERS[tier].draw),
        "tourney_level": matches["tier"]
        .map(LEVEL_CODES[tour])
        .mask(matches["event"] >= CHALLENGERS_A_WEEK, "25"),
        "tourney_date": _each(matches["monday"], lambda day: f"{day:%Y%m%d}"),
        "match_num": matches.groupby(number).cumcount() + 1,
    }
    players = players.assign(name=players["given"] + " " + players["surname"])
    for role in ("winner", "loser"):
        player = players.take(matches[f"{role[0]}_player"]).set_axis(matches.index)
        columns |= {
            f"{role}_id": player["id"],
            f"{role}_entry": matches[f"{role[0]}_qualified"].map({True: "Q", False: None}),
            f"{role}_name": player["name"],
            f"{role}_hand": player["hand"],
            f"{role}_ht": player["height"],
            f"{role}_ioc": player["country"],
            f"{role}_age": ((matches["monday"] - player["born"]).dt.days / 365.25).round(1),
            f"{role}_rank": matches[f"{role[0]}_rank"],
            f"{role}_rank_points": matches[f"{role[0]}_points"],
        }
    columns |= {"score": _scores(matches), "best_of": matches["best_of"], "round": matches["round"]}
    columns["minutes"] = ((matches["w_serve_points"] + matches["l_serve_points"]) * 2 // 3).where(played)
    for side in "wl":
        columns |= {
            f"{side}_{short}": matches[f"{side}_{name}"].where(played) for name, short in STATISTICS.items()
        }
    return pd.DataFrame(columns)


def as_tennis_data(
    matches: pd.DataFrame, players: pd.DataFrame, tour: str, rng: np.random.Generator
) -> pd.DataFrame:
    names = (players["surname"] + " " + players["given"].str[0] + ".").to_numpy()
    columns = {
        tour.upper(): matches["week"].rank(method="dense"),
        "Location": _each(matches["week"], town),
        "Tournament": _each(matches["week"], lambda n: f"Simulated {town(n)} Open"),
        "Date": matches["date"].dt.strftime("%Y-%m-%d"),
        "Series" if tour == "atp" else "Tier": matches["tier"].map(SERIES[tour]),
        "Court": np.where(matches["week"] >= FIRST_INDOOR_WEEK, "Indoor", "Outdoor"),
        "Surface": matches["surface"],
        "Round": matches["round"].map(LATE_ROUNDS).fillna(matches["round_number"].map(EARLY_ROUNDS)),
        "Best of": matches["best_of"],
        "Winner": names[matches["w_player"]],
        "Loser": names[matches["l_player"]],
        **{f"{side}Rank": matches[f"{side.lower()}_rank"] for side in "WL"},
        **{f"{side}Pts": matches[f"{side.lower()}_points"] for side in "WL"},
    }
    for number in SETS:
        begun = matches[f"w_set{number}"] + matches[f"l_set{number}"] > 0
        columns |= {f"{side}{number}": matches[f"{side.lower()}_set{number}"].where(begun) for side in "WL"}
    columns["Comment"] = np.array(["Completed", "Retired", "Walkover"])[matches["ending"]]
    market = logit(matches["winner_chance"]) + rng.normal(0, MARKET_ERROR, len(matches))
    for book, (margin, error) in BOOKS.items():
        chance = expit(market + rng.normal(0, error, len(matches)))
        columns |= {f"{book}W": quoted_odds(chance, margin), f"{book}L": quoted_odds(1 - chance, margin)}
    columns |= {f"Max{side}": np.max([columns[book + side] for book in BOOKS], axis=0) for side in "WL"}
    return pd.DataFrame(columns)


def quoted_odds(chance: np.ndarray, margin: float) -> np.ndarray:
    return np.maximum(1 / (chance + margin / 2), 1.01).round(2)


def as_player_file(players: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "player_id": players["id"],
            "name_first": players["given"],
            "name_last": players["surname"],
            "hand": players["hand"],
            "dob": players["born"].dt.strftime("%Y%m%d"),
            "ioc": players["country"],
            "height": players["height"],
            SIMULATED_COLUMN: "yes",
        }
    )
