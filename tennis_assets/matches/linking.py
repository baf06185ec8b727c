"""Which rows are the same match, and which sources' events are the same edition of a tournament."""

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import codes, components, first_rows, per_group
from tennis_assets.matches.rounds import EARLY_ROUNDS, ORDINAL_ROUNDS
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, TOUR_LEVELS


def link_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with `edition` and `match` numbers."""
    pairs = _compare(rows)
    twins = pairs["same_score"] & (
        (pairs["near"] & (pairs["same_round"] | (pairs["same_class"] & pairs["same_week"])))
        | (pairs["same_round"] & pairs["same_ranks"])
    )
    # A score may be missing or corrected, and then the round, the week and the kind of event must all agree.
    likely = pairs["same_round"] & pairs["same_week"] & (pairs["same_class"] | pairs["same_town"])
    fit = (
        2 * pairs["same_round"]
        + 2 * pairs["same_score"]
        + pairs["same_week"]
        - pairs["days"].clip(0, 99) / 100
    )
    across = _best_fitting(rows, pairs, fit.where(pairs["across"] & (twins | likely)))
    # A compiler may list one event under two ids.
    relisted = ~pairs["across"] & pairs["same_score"] & pairs["same_round"] & pairs["same_day"]
    plain = across | relisted
    edition = _editions(rows, pairs.assign(plain=plain)[plain | (pairs["same_score"] & pairs["same_round"])])
    together = edition[pairs["one"]] == edition[pairs["other"]]
    other_meeting = pairs["same_file"] & pairs["group"] & ~pairs["same_score"]
    within = together & ~other_meeting & (pairs["same_round"] | (pairs["same_score"] & pairs["other_source"]))
    linked = within | (across & twins) | (relisted & together)
    pairs = pairs.assign(weakness=-6 * together - fit)[linked].sort_values(["weakness", "one", "other"])
    match = _join_strongest_first(rows, pairs)
    rows["match"], rows["edition"] = codes(match), codes(edition[match])
    return rows


def _compare(rows: pd.DataFrame) -> pd.DataFrame:
    """Every two rows with the same players, both in qualifying or both not."""
    players = rows[["player_1", "player_2"]].to_numpy()
    meeting = codes(players.min(axis=1), players.max(axis=1), rows["round"].isin(QUALIFYING_ROUNDS))
    repeated = np.flatnonzero(np.bincount(meeting)[meeting] > 1)
    listed = pd.DataFrame({"meeting": meeting[repeated], "one": repeated})
    pairs = listed.merge(listed.rename(columns={"one": "other"}))
    pairs = pairs[pairs["one"] < pairs["other"]]
    one, other = pairs["one"].to_numpy(), pairs["other"].to_numpy()

    def both(column: object) -> tuple[np.ndarray, np.ndarray]:
        return np.asarray(column)[one], np.asarray(column)[other]

    def same(column: object) -> np.ndarray:
        return np.equal(*both(column))

    dated, dated_too = both(rows["dated"])
    apart = np.subtract(*both(rows["day"]))
    into_week = np.where(dated, apart, -apart) + 4 * both(rows["round"].isin(QUALIFYING_ROUNDS))[0]
    alike = dated == dated_too
    counted, early = both(rows["round"].isin(ORDINAL_ROUNDS)), both(rows["round"].isin((*EARLY_ROUNDS, "RR")))
    team = np.logical_or(*both(rows["level"] == "team"))
    fortnight = np.logical_and(*both(rows["level"] == "grand_slam"))
    ranks = np.sort(rows[["rank_1", "rank_2"]].to_numpy(float), axis=1)
    other_source = ~same(rows["source"])
    return pd.DataFrame(
        {
            "one": one,
            "other": other,
            "days": np.where(alike, np.abs(apart), np.abs(into_week - 3)),
            "same_file": same(rows["version"]),
            "other_source": other_source,
            "across": other_source | ((both(rows["source"])[0] == "tennis_data") & ~same(rows["version"])),
            "group": both(rows["round"] == "RR")[0],
            "same_round": same(rows["round"])
            | (counted[0] & early[1])
            | (counted[1] & early[0])
            | (team & other_source),
            "same_score": same(rows["signature"]) & (both(rows["signature"])[0] != ""),
            "same_ranks": same(ranks[:, 0]) & same(ranks[:, 1]),
            "same_class": same(rows["level"].isin(TOUR_LEVELS)),
            "same_town": same(rows["town"]),
            "same_day": apart == 0,
            "same_week": np.where(
                alike, np.abs(apart) <= 3, (into_week >= -1) & (into_week <= 5 + 8 * fortnight)
            ),
            "near": np.where(alike, np.abs(apart) <= 6, (into_week >= -6) & (into_week <= 16)),
        }
    )


def _best_fitting(rows: pd.DataFrame, pairs: pd.DataFrame, fit: pd.Series) -> pd.Series:
    """The pairs that neither row can better in the other's file. Players may repeat a score within days."""
    version, best = rows["version"].to_numpy(), fit.notna()
    for own, other in (("one", "other"), ("other", "one")):
        best &= fit == fit.groupby([pairs[own], version[pairs[other]]]).transform("max")
    return best


def _editions(rows: pd.DataFrame, links: pd.DataFrame) -> np.ndarray:
    """Events are one edition when they share half of the smaller one's qualifying or main draw.

    One `plain` link can show it. Events whose dates disagree, as when one is misdated, need several.
    """
    event, qualifying = rows["event"].to_numpy(), rows["round"].isin(QUALIFYING_ROUNDS).to_numpy()
    meetings = codes(*np.sort(rows[["player_1", "player_2"]].to_numpy(), axis=1).T)
    size = per_group(codes(event, qualifying), meetings, "nunique")
    one, other = links["one"].to_numpy(), links["other"].to_numpy()
    shared = per_group(codes(event[one], event[other], qualifying[one]), meetings[one], "nunique")
    most = (2 * shared >= np.minimum(size[one], size[other])) & (links["plain"].to_numpy() | (shared >= 3))
    edition = components(event.max() + 1, event[one[most]], event[other[most]])[event]
    return _with_qualifying(rows, codes(edition), qualifying)


def _with_qualifying(rows: pd.DataFrame, edition: np.ndarray, qualifying: np.ndarray) -> np.ndarray:
    """Qualifying that no source ties to a main draw belongs to the one that starts in its town just after."""
    first = first_rows(codes(edition, rows["town"]), qualifying, rows["day"])
    draws = pd.DataFrame(
        {
            "edition": edition,
            "town": rows["town"],
            "day": rows["day"],
            "level": rows["level"].isin(TOUR_LEVELS),
        }
    )
    draws, alone = draws.iloc[first].dropna(), per_group(edition, qualifying, "all").astype(bool)
    lacking = ~per_group(edition, qualifying, "any").astype(bool)
    pairs = draws[alone[draws.index]].merge(
        draws[lacking[draws.index]], on=["town", "level"], suffixes=("", "_main")
    )
    pairs = pairs[(pairs["day_main"] - pairs["day"]).between(-2, 6)].drop_duplicates("edition")
    return components(edition.max() + 1, pairs["edition"], pairs["edition_main"])[edition]


def _join_strongest_first(rows: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
    """Each row's leading row. Two rows of one file join only as direct copies, never through a third."""
    leader = list(range(len(rows)))
    files = [1 << version for version in rows["version"].tolist()]

    def find(row: int) -> int:
        while leader[row] != row:
            row = leader[row]
        return row

    for one, other, copies in zip(
        *(pairs[name].tolist() for name in ("one", "other", "same_file")), strict=True
    ):
        first, second = sorted((find(one), find(other)))
        if first != second and (copies or not files[first] & files[second]):
            leader[second] = first
            files[first] |= files[second]
    return np.array([find(row) for row in range(len(rows))])
