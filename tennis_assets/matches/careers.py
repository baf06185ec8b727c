"""Who a name stands for when no shared match says: the like name with the nearest era and rank."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import WORKBOOK, YEAR, Appearances
from tennis_assets.matches.arrays import components
from tennis_assets.matches.names import ALIKE, Name, NameIndex, likeness
from tennis_assets.store.tables.common import UNRANKED

# Costs, in units of a factor e between two ranks.
_PER_YEAR, _UNLIKE_NAME, _LINKED_ELSEWHERE = 0.6, 4.0, -1.0
_KNOWN_PLAYER, _SAME_FULL_NAME, _SPELLING_VARIANT, _CLOSE_CALL = 3.0, 6.0, 1.8, 0.5


def like_names(wanted: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """`career`, `player` and `likeness`, from `parsed` names by `career` (wanted) and `player` (known)."""
    index = NameIndex(set(zip(known["parsed"], known["player"], strict=True)))
    found = [
        (career, player, value)
        for name, career in set(zip(wanted["parsed"], wanted["career"], strict=True))
        for player, value in index.like(name).items()
    ]
    pairs = pd.DataFrame(found, columns=["career", "player", "likeness"])
    pairs = pairs.astype({"career": int, "player": int, "likeness": float})
    return pairs.groupby(["career", "player"], as_index=False).max()


def _costs(seen: Appearances, player: np.ndarray, at: np.ndarray, candidates: pd.DataFrame) -> pd.DataFrame:
    """Each appearance against each candidate's own appearance nearest in time."""
    asked = pd.DataFrame({"at": at, "career": seen.career[at], "day": seen.day[at]}).merge(
        candidates, on="career"
    )
    known = np.flatnonzero(np.isin(player, candidates["player"]))
    history = pd.DataFrame({"player": player[known], "day": seen.day[known], "their_rank": seen.rank[known]})
    history = history.groupby(["day", "player"], as_index=False).min().assign(their_day=lambda f: f["day"])
    costs = pd.merge_asof(asked.sort_values("day"), history, on="day", by="player", direction="nearest")
    years = (costs["day"] - costs["their_day"]).abs() / YEAR
    rank = seen.rank[costs["at"]]
    distance = np.abs(np.log((rank + 10) / (costs["their_rank"] + 10)))
    clash = (years < 4 / YEAR) & (distance > 0.25)
    distance = distance.fillna(np.abs(np.log(pd.Series(rank) / UNRANKED))).fillna(0)
    cost = distance / (1 + years) + clash + _PER_YEAR * years + _UNLIKE_NAME * (1 - costs["likeness"])
    return costs.assign(cost=cost, clash=clash)


def _cheapest(costs: pd.DataFrame, player: np.ndarray) -> pd.DataFrame:
    """Give each appearance its cheapest candidate. Returns the close calls, as `at` and `player`."""
    costs = costs.sort_values(["cost", "player"])
    best = costs.drop_duplicates("at")
    player[best["at"]] = best["player"]
    close = costs[costs["cost"] < costs.groupby("at")["cost"].transform("min") + _CLOSE_CALL]
    return close.loc[close.duplicated("at", keep=False), ["at", "player"]]


def attach_to_known(
    seen: Appearances, player: np.ndarray, at: np.ndarray, candidates: pd.DataFrame, linked: pd.DataFrame
) -> pd.DataFrame:
    """Set `player` for those of `at` who are known players. `linked` has each career's linked players."""
    candidates = candidates[candidates["likeness"] >= ALIKE].merge(linked.assign(linked=True), how="outer")
    candidates["linked"] = candidates["linked"].notna()
    candidates.loc[candidates["linked"], "likeness"] = 1.0
    costs = _costs(seen, player, at, candidates)
    costs["cost"] += _LINKED_ELSEWHERE * costs["linked"]
    births = seen.mentions["birth"].to_numpy()
    known = np.flatnonzero(np.isin(player, candidates["player"]))
    born = costs["player"].map(pd.Series(births[seen.mention[known]]).groupby(player[known]).median())
    own_birth = costs["career"].map(seen.mentions.groupby("career")["birth"].median())
    age = (costs["day"] - born) / YEAR
    costs = costs[costs["linked"] | ~((age < 13) | (age > 50) | ((born - own_birth).abs() > 2 * YEAR))]
    nearest = costs.groupby(["career", "player"])["cost"].transform("min")
    behind = nearest - nearest.groupby(costs["career"]).transform("min")
    workbook = seen.source[costs["at"]] == WORKBOOK
    limit = np.where(~workbook & (costs["likeness"] >= 0.95), _SAME_FULL_NAME, _KNOWN_PLAYER)
    contender = costs["linked"] | ((nearest <= limit) & ((behind < _CLOSE_CALL) | (nearest < _CLOSE_CALL)))
    # A workbook's spelling can stand for several players. Another source's career is one player's.
    return _cheapest(costs.assign(cost=costs["cost"].where(workbook, nearest))[contender], player)


def join_spelling_variants(seen: Appearances, player: np.ndarray, at: np.ndarray) -> pd.DataFrame:
    """Set `player` for workbook appearances that no other source explains. Returns the doubts."""
    careers = seen.mentions[seen.mentions["career"].isin(seen.career[at])].drop_duplicates("career")
    name: dict[int, Name] = dict(zip(careers["career"], careers["parsed"], strict=True))
    pairs = like_names(careers, careers.assign(player=careers["career"]))
    pairs = pairs[(pairs["career"] != pairs["player"]) & (pairs["likeness"] >= ALIKE)]
    own = np.full_like(player, -1)
    own[at] = seen.career[at]
    costs = _costs(seen, own, at, pairs)
    costs["clash"] |= seen.career[seen.opponent(costs["at"].to_numpy())] == costs["player"]
    pairs = costs.groupby(["career", "player"], as_index=False).agg(
        cost=("cost", "min"), clash=("clash", "any")
    )
    near = pairs[pairs["cost"] <= _SPELLING_VARIANT]
    shared = [
        career
        for career, others in near.groupby("career")["player"]
        if _is_shared(name[career], others, name)
    ]
    joined = near[~near["clash"] & ~near["career"].isin(shared) & ~near["player"].isin(shared)]
    group = components(seen.career.max(initial=0) + 1, joined["career"], joined["player"])
    player[at] = group[seen.career[at]]
    choices = costs.merge(
        near.loc[near["career"].isin(shared) & ~near["player"].isin(shared), ["career", "player"]]
    )
    choices = (
        choices.assign(player=group[choices["player"]])
        .groupby(["at", "player"], as_index=False)["cost"]
        .min()
    )
    apart = pairs[
        ~pairs["clash"] & pairs["cost"].between(_SPELLING_VARIANT, _KNOWN_PLAYER, inclusive="right")
    ]
    unsure = costs.merge(apart[["career", "player"]]).assign(player=lambda f: group[f["player"]])
    return pd.concat([_cheapest(choices, player), unsure[["at", "player"]]])


def _is_shared(vague: Name, others: pd.Series, name: dict[int, Name]) -> bool:
    """Whether a spelling fits two fuller ones that contradict each other, as a bare initial fits siblings."""
    fuller = [name[other] for other in others if len(name[other].key) > len(vague.key)]
    return any(likeness(one, other) == 0 for one in fuller for other in fuller)


def join_second_ids(seen: Appearances, player: np.ndarray, at: np.ndarray) -> None:
    """Set `player` for appearances of a source with ids, which sometimes gives one player two."""
    mentions = seen.mentions[seen.mentions["career"].isin(np.unique(seen.career[at]))]
    careers = mentions.groupby(["key", "career"], as_index=False).agg(
        first=("first_day", "min"),
        last=("last_day", "max"),
        birth=("birth", "median"),
        country=("country", "first"),
    )
    careers = careers[careers.duplicated("key", keep=False)]
    pairs = careers.merge(careers, on="key", suffixes=("", "_2"))
    births = (pairs["birth"] - pairs["birth_2"]).abs()
    successive = (pairs["first_2"] - pairs["last"]).between(1, 3 * YEAR)
    compatriots = pairs["country"].notna() & (pairs["country"] == pairs["country_2"])
    pairs = pairs[(births < 45) | (births.isna() & successive & compatriots)]
    player[at] = components(seen.career.max(initial=0) + 1, pairs["career"], pairs["career_2"])[
        seen.career[at]
    ]
