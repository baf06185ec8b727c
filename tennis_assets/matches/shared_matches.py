"""Who a source's players are, from the matches that it shares with the sources before it."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import Appearances
from tennis_assets.matches.arrays import first_rows, map_distinct, take
from tennis_assets.matches.rounds import EARLY_ROUNDS, ORDINAL_ROUNDS
from tennis_assets.matches.scores import parse_score

# A week's date may lie a fortnight from the day of one of its matches.
_NEAR_DAYS = 17


def link_by_both_names(
    seen: Appearances, player: np.ndarray, at: np.ndarray, candidates: pd.DataFrame
) -> tuple[np.ndarray, np.ndarray]:
    """Appearances of `at` and their twins: a candidate for each name met the other's at about that time."""
    at = at[at < len(seen.rows)]
    named = candidates[["career", "player", "likeness"]]
    pairs = (
        pd.DataFrame({"at": at, "career": seen.career[at], "rival": seen.career[seen.opponent(at)]})
        .merge(named, on="career")
        .merge(named.set_axis(["rival", "opponent", "rival_likeness"], axis=1), on="rival")
    )
    known = np.flatnonzero(np.isin(player, named["player"]))
    met = pd.DataFrame({"twin": known, "player": player[known], "opponent": player[seen.opponent(known)]})
    pairs = _compare(seen, pairs.merge(met, on=["player", "opponent"]))
    ranks = pairs["own_rank"] + pairs["rival_rank"]
    ranks_fit = (pairs["own_rank"] >= 0) & (pairs["rival_rank"] >= 0)
    agreed = pairs["same_score"] | (ranks == 2) | (pairs["same_stage"] & pairs["same_round"] & ranks_fit)
    strength = 2 * pairs["same_score"] + ranks + pairs["likeness"] + pairs["rival_likeness"]
    at, twin = _best(seen, pairs, strength, agreed, player)
    return np.concatenate([at, seen.opponent(at)]), np.concatenate([twin, seen.opponent(twin)])


def link_by_opponent(
    seen: Appearances, player: np.ndarray, anchors: pd.DataFrame, claimed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Appearances and their twins where only one player, an anchor (`at`, `player`), is recognised.

    The other's name may have changed or be mistyped, so the score and the round or rank must agree.
    """
    free = np.isin(player, anchors["player"])
    free[claimed] = False
    known = np.flatnonzero(free)
    fortnight = seen.day[known] // _NEAR_DAYS
    played = pd.DataFrame({"twin": known, "player": player[known], "fortnight": fortnight})
    near = [anchors.assign(fortnight=seen.day[anchors["at"]] // _NEAR_DAYS + step) for step in (-1, 0, 1)]
    pairs = _compare(seen, pd.concat(near).merge(played, on=["player", "fortnight"]))
    same_week = pairs["same_round"] & pairs["days"].between(-1, 6) & (pairs["own_rank"] >= 0)
    signs = pairs["same_score"].astype(int) + same_week + (pairs["rival_rank"] == 1)
    agreed = pairs["same_stage"] & (signs >= 2) & ((pairs["rival_rank"] >= 0) | (pairs["own_rank"] == 1))
    at, twin = _best(seen, pairs, signs, agreed, player)
    return np.concatenate([at, seen.opponent(at)]), np.concatenate([twin, seen.opponent(twin)])


def _compare(seen: Appearances, pairs: pd.DataFrame) -> pd.DataFrame:
    pairs = pairs.assign(days=seen.day[pairs["at"]] - seen.day[pairs["twin"]])
    pairs = pairs[pairs["days"].abs() <= _NEAR_DAYS]
    at, twin = pairs["at"].to_numpy(), pairs["twin"].to_numpy()
    score, one, other = _signatures(seen, at), seen.of_row("round", at), seen.of_row("round", twin)
    early = [pd.Series(each).isin((*ORDINAL_ROUNDS, *EARLY_ROUNDS)).to_numpy() for each in (one, other)]
    counted = pd.Series(one).isin(ORDINAL_ROUNDS).to_numpy()
    return pairs.assign(
        same_score=(score == _signatures(seen, twin)) & (score != ""),
        same_round=(one == other) | (counted & early[0] & early[1]),
        same_stage=seen.stage[at] == seen.stage[twin],
        own_rank=_rank_agreement(seen, at, twin),
        rival_rank=_rank_agreement(seen, seen.opponent(at), seen.opponent(twin)),
    )


def _signatures(seen: Appearances, at: np.ndarray) -> np.ndarray:
    """Each score from the appearing player's side."""
    text = seen.of_row("score", at)
    forward = map_distinct(lambda each: parse_score(each).signature(), text)
    reverse = map_distinct(lambda each: parse_score(each).signature(reverse=True), text)
    return np.where(at < len(seen.rows), forward, reverse)


def _rank_agreement(seen: Appearances, at: np.ndarray, twin: np.ndarray) -> np.ndarray:
    """1 for equal ranks, -1 for ranks too far apart to be one player's, else 0."""
    distance = np.abs(np.log((seen.rank[at] + 10) / (seen.rank[twin] + 10)))
    return (distance == 0).astype(int) - (distance > 0.5)


def _best(
    seen: Appearances, pairs: pd.DataFrame, strength: pd.Series, agreed: pd.Series, player: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    at, twin = pairs["at"].to_numpy(), pairs["twin"].to_numpy()
    keys = (-strength, np.abs(pairs["days"] - 3), player[twin], player[seen.opponent(twin)])
    chosen = first_rows(at % max(len(seen.rows), 1), *keys, where=agreed)
    return take(at, chosen[chosen >= 0]), take(twin, chosen[chosen >= 0])
