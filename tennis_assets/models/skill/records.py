"""Matches and fixtures as NumPy records, which the compiled loops read."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tennis_assets.graphs.results import day_numbers, surface_codes
from tennis_assets.store.tables.common import PLAYED, QUALIFYING_ROUNDS, ROUNDS

_MATCH = (
    "match_id tour season date earliest known_by event_id venue level tour_level round surface indoor "
    "best_of a_won status"
)
STANDING = ("rank", "rank_points", "entry", "age", "hand", "height_cm", "country")
STATISTICS = ("serve_points", "first_in", "first_won", "second_won", "aces")
SKILL_COLUMNS = [
    *_MATCH.split(),
    *(f"{name}_{side}" for name in ("player", "sets", "games", *STANDING, *STATISTICS) for side in "ab"),
]

ITF, CHALLENGER, QUALIFYING, TEAM, TOUR = range(5)
DIRECT, QUALIFIER, WILD_CARD, LUCKY_LOSER, PROTECTED = range(5)
FINAL = ROUNDS.index("F")
ENTRIES = {"Q": QUALIFIER, "WC": WILD_CARD, "LL": LUCKY_LOSER, "PR": PROTECTED, "SR": PROTECTED}
# How big the occasion is. A level that is not listed, or not known, is 0.
STAGES = {"grand_slam": 1, "finals": 0.5, "olympics": 0.5, "tour_1000": 0.5, "challenger": -0.5, "itf": -0.5}
FEWEST_SERVE_POINTS = 10

SIDE = np.dtype(
    [(name, "i4") for name in ("player", "entry", "country")]
    + [(name, "f4") for name in ("rank", "rank_points", "age", "left", "height_cm")],
    align=True,
)
# The margins are player A's. `serve_rate` is the mean share of serve points won, and `power` is how much each
# player leans on aces and first serves; both are NaN without statistics.
MATCH = np.dtype(
    [(name, "i4") for name in ("day", "earliest", "known_by", "event", "venue", "host")]
    + [
        (name, "f4")
        for name in ("stage", "indoor", "pace", "usual_serve_rate", "usual_power", "cut_off", "coverage")
    ]
    + [(name, "f4") for name in ("games", "game_margin", "set_margin", "point_margin")]
    + [("serve_rate", "f4"), ("power", "f4", 2), ("silent_days", "f8"), ("still_days", "f8")]
    + [(name, "i1") for name in ("tier", "round", "surface")]
    + [(name, "?") for name in ("best_of_five", "tour_level", "played", "completed", "a_won")],
    align=True,
)


def in_playing_order(matches: pd.DataFrame) -> np.ndarray:
    """Positions that sort by season, date, round and id.

    A player's first match of a day moves their rating on, so one that may belong to a later day goes last.
    """
    keys = matches[["season", "date", "known_by", "match_id"]].assign(round=_codes(matches["round"], ROUNDS))
    order = [(name, "ascending") for name in ("season", "date", "known_by", "round", "match_id")]
    return pc.sort_indices(pa.Table.from_pandas(keys, preserve_index=False, nthreads=1), order).to_numpy()


def label_codes(labels: pd.Series) -> np.ndarray:
    """A positive number per label that needs no shared vocabulary, and 0 for a null."""
    positions, distinct = pd.factorize(labels)
    hashes = pd.util.hash_array(np.asarray(distinct, dtype=object), categorize=False)
    return np.append((hashes % (2**31 - 1) + 1).astype("i4"), 0)[positions]


def _codes(labels: pd.Series, vocabulary: tuple[str, ...]) -> np.ndarray:
    return pd.Index(vocabulary).get_indexer(labels)


def _looked_up(labels: pd.Series, values: dict) -> np.ndarray:
    return np.array([*values.values(), 0])[_codes(labels, tuple(values))]


def _pair(matches: pd.DataFrame, name: str) -> np.ndarray:
    return np.array([matches[f"{name}_{side}"].to_numpy(float, na_value=np.nan) for side in "ab"])


def encode_context(matches: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """What is known before play: one `MATCH` and two `SIDE`s per row. The caller numbers the players."""
    rows, sides = np.zeros(len(matches), MATCH), np.zeros((len(matches), 2), SIDE)
    rows["day"], rows["earliest"] = day_numbers(matches["date"]), day_numbers(matches["earliest"])
    rows["event"], rows["venue"] = label_codes(matches["event_id"]), label_codes(matches["venue"])
    rows["round"], rows["surface"] = _codes(matches["round"], ROUNDS), surface_codes(matches["surface"])
    rows["indoor"] = matches["indoor"].to_numpy(float, na_value=np.nan)
    rows["best_of_five"] = matches["best_of"] == 5
    rows["tour_level"] = matches["tour_level"]
    level = _codes(matches["level"], ("itf", "challenger", "team"))
    qualifying = (rows["round"] >= 0) & (rows["round"] < len(QUALIFYING_ROUNDS))
    rows["tier"] = np.select(
        [level == 0, level == 1, level == 2, qualifying], [ITF, CHALLENGER, TEAM, QUALIFYING], TOUR
    )
    rows["stage"] = np.where(rows["tier"] == QUALIFYING, -0.25, _looked_up(matches["level"], STAGES))
    rows["played"] = True
    for name in ("rank", "rank_points", "age", "height_cm"):
        sides[name] = _pair(matches, name).T
    for position, side in enumerate("ab"):
        sides["entry"][:, position] = _looked_up(matches[f"entry_{side}"], ENTRIES)
        sides["country"][:, position] = label_codes(matches[f"country_{side}"])
        sides["left"][:, position] = _looked_up(matches[f"hand_{side}"], {"left": 1, "right": -1})
    return rows, sides


def encode_results(matches: pd.DataFrame, rows: np.ndarray) -> None:
    """Add what is known only after play."""
    status = _codes(matches["status"], PLAYED)
    rows["played"], rows["completed"] = status >= 0, status == PLAYED.index("completed")
    rows["known_by"], rows["a_won"] = day_numbers(matches["known_by"]), matches["a_won"]
    games, sets = np.nan_to_num(_pair(matches, "games")), np.nan_to_num(_pair(matches, "sets"))
    # A completed match with no score counts as an ordinary win in straight sets.
    unscored = rows["completed"] & (games.sum(axis=0) == 0)
    won = np.array([rows["a_won"], ~rows["a_won"]])
    games, sets = np.where(unscored, 8 + 5 * won, games), np.where(unscored, 2 * won, sets)
    rows["games"] = games.sum(axis=0)
    rows["game_margin"] = (games[0] - games[1]) / np.maximum(rows["games"], 1)
    rows["set_margin"] = (sets[0] - sets[1]) / np.maximum(sets.sum(axis=0), 1)
    served = _pair(matches, "serve_points")
    served[served < FEWEST_SERVE_POINTS] = np.nan
    held = (_pair(matches, "first_won") + _pair(matches, "second_won")) / served
    rows["serve_rate"] = held.mean(axis=0)
    first = _pair(matches, "first_in")
    first[(first == 0) | (first >= served)] = np.nan
    edge = _pair(matches, "first_won") / first - _pair(matches, "second_won") / (served - first)
    rows["power"] = (_pair(matches, "aces") / served + edge / 4).T
    rows["point_margin"] = np.nan_to_num(held[0] - held[1])
