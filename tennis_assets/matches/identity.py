"""Player identity across sources and seasons: the `identities` table."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tennis_assets.matches.aliases import apply_aliases
from tennis_assets.matches.appearances import (
    IDENTITY_ORDER,
    SACKMANN,
    TRAITS,
    VALUEBETENNIS,
    WORKBOOK,
    Appearances,
    list_appearances,
)
from tennis_assets.matches.arrays import codes, commonest, first_rows, map_distinct, per_group
from tennis_assets.matches.careers import attach_to_known, join_second_ids, join_spelling_variants, like_names
from tennis_assets.matches.folding import plain_letters
from tennis_assets.matches.profiles import build_profiles, with_earlier_traits
from tennis_assets.matches.shared_matches import link_by_both_names, link_by_opponent
from tennis_assets.store.parquet import conform
from tennis_assets.store.tables.history import EVIDENCE, IDENTITIES

IDENTITY_COLUMNS = (
    "source", "tour", "season", "rejected", "date", "level", "round", "score",
    *(f"{stem}_{side}" for stem in ("name", "source_id", "rank", "age", *TRAITS) for side in "12"),
)  # fmt: skip
_ALIAS, _MATCHES, _OPPONENT, _NAME, _OWN = range(len(EVIDENCE))


def resolve_identities(
    raw: pd.DataFrame, raw_players: pd.DataFrame, raw_aliases: pd.DataFrame
) -> pd.DataFrame:
    """The `identities` of one tour, from all its raw result rows. The other tour's players are ignored."""
    seen = list_appearances(raw) if len(raw) else None
    if seen is None or seen.rows.empty:
        return conform(IDENTITIES, pd.DataFrame())
    tour = seen.rows["tour"].iloc[0]
    player, evidence = np.full(len(seen.mention), -1), np.full(len(seen.mention), _OWN, dtype=np.int8)
    doubts = pd.concat([_resolve_source(seen, source, player, evidence) for source in np.unique(seen.source)])
    own_ids = _own_ids(seen.mentions, tour)
    settled, new_names = apply_aliases(seen, player, _of_tour(raw_aliases, tour), own_ids)
    evidence[settled] = _ALIAS
    uses, use = _list_uses(seen, player, evidence, own_ids)
    # A row that names the wrong player says nothing about the right one's name.
    sound = uses[uses["usual"] | ~uses["player"].isin(uses.loc[uses["usual"], "player"])]
    profiles = build_profiles(sound, _of_tour(raw_players, tour))
    profiles["name"] = [new_names.get(each, name) for each, name in profiles["name"].items()]
    profiles["player_id"] = _player_ids(uses)
    doubts = doubts[~settled[doubts["at"]]]
    uses["candidates"] = _candidates(uses, doubts.assign(use=use[doubts["at"]]), profiles)
    uses["former_ids"] = [
        (each,) if usual else () for each, usual in zip(uses["own_id"], uses["usual"], strict=True)
    ]
    table = _add_exceptions(seen, uses.drop(columns=list(TRAITS)), use).join(profiles, on="player")
    table = with_earlier_traits(table, sound).assign(
        tour=tour,
        source=np.array(IDENTITY_ORDER)[table["source"]],
        evidence=np.array(EVIDENCE)[table["evidence"]],
    )
    order = ["season", "source", "spelling", "source_id", "date", "opponent"]
    table = table.sort_values([*order, "player_id"], na_position="first").drop_duplicates(order)
    return conform(IDENTITIES, table)


def _of_tour(table: pd.DataFrame, tour: str) -> pd.DataFrame:
    return table[table["tour"].isna() | (table["tour"] == tour)]


def _resolve_source(seen: Appearances, source: int, player: np.ndarray, evidence: np.ndarray) -> pd.DataFrame:
    """Set `player` and `evidence` for one source. Returns its doubts: `at`, and a `player` who also fits."""
    at = np.flatnonzero(seen.source == source)
    doubts = [pd.DataFrame({"at": at[:0], "player": at[:0]})]
    known = np.flatnonzero(player >= 0)
    if len(known):
        pairs = pd.DataFrame({"mention": seen.mention[known], "player": player[known]}).drop_duplicates()
        names = pairs.assign(parsed=seen.mentions["parsed"].to_numpy()[pairs["mention"]])
        candidates = like_names(seen.mentions[seen.mentions["source"] == source], names)
        linked = _link(seen, at, candidates, player, evidence)
        unlinked = at[player[at] < 0]
        evidence[unlinked] = _NAME
        if source == VALUEBETENNIS:
            candidates = candidates[~candidates["player"].isin(linked["player"])]
        doubts.append(attach_to_known(seen, player, unlinked, candidates, linked))
    new = at[player[at] < 0]
    evidence[new] = _OWN
    if source == WORKBOOK:
        doubts.append(join_spelling_variants(seen, player, new))
    else:
        join_second_ids(seen, player, new)
    return pd.concat(doubts)


def _link(
    seen: Appearances, at: np.ndarray, candidates: pd.DataFrame, player: np.ndarray, evidence: np.ndarray
) -> pd.DataFrame:
    """Settle appearances in shared matches. Returns the players that each `career` is shown to stand for."""
    earlier = player.copy()
    named, twins = link_by_both_names(seen, earlier, at, candidates)
    player[named], evidence[named] = earlier[twins], _MATCHES
    linked = pd.DataFrame({"career": seen.career[named], "player": player[named]}).drop_duplicates()
    rest = at[player[at] < 0]
    likely = candidates[(candidates["likeness"] >= 0.8) & ~candidates["career"].isin(linked["career"])]
    anchors = pd.DataFrame({"at": rest, "career": seen.career[rest]}).merge(
        pd.concat([linked, likely[list(linked)]])
    )
    found, twins = link_by_opponent(seen, earlier, anchors[["at", "player"]], twins)
    player[found], evidence[found] = earlier[twins], _OPPONENT
    recognised = pd.MultiIndex.from_arrays([found, player[found]]).isin(
        pd.MultiIndex.from_frame(anchors[["at", "player"]])
    )
    evidence[found[recognised]] = _MATCHES
    # One such match may be a slip of the compiler's, so it speaks only for a name with no better evidence.
    votes = pd.DataFrame({"career": seen.career[found], "player": player[found]})
    votes = votes[~votes["career"].isin(linked["career"])].merge(candidates, how="left")
    repeated = votes.duplicated(["career", "player"], keep=False)
    convincing = repeated | votes["likeness"].notna() | ~votes["career"].isin(likely["career"])
    return pd.concat([linked, votes.loc[convincing, list(linked)].drop_duplicates()])


def _own_ids(mentions: pd.DataFrame, tour: str) -> pd.Series:
    """The id that each mention would give its player if it were their first."""
    source_id = pd.Series(map_distinct(plain_letters, mentions["source_id"]))
    by_name = pd.Series([name.slug for name in mentions["parsed"]]) + "-" + mentions["season"].astype(str)
    own = by_name.mask((mentions["source"] == SACKMANN) & (source_id != ""), source_id)
    return tour + "-" + own.mask((mentions["source"] == VALUEBETENNIS) & (source_id != ""), "v" + source_id)


def _list_uses(
    seen: Appearances, player: np.ndarray, evidence: np.ndarray, own_ids: pd.Series
) -> tuple[pd.DataFrame, np.ndarray]:
    """One row per mention and player that it stands for, and each appearance's row there."""
    use = codes(seen.mention, player)
    first = first_rows(use, evidence)
    mention = seen.mention[first]
    uses = seen.mentions.assign(own_id=own_ids).iloc[mention].reset_index(drop=True)
    uses = uses.assign(player=player[first], evidence=evidence[first])
    return uses.assign(usual=uses["player"] == commonest(seen.mention, player)[mention]), use


def _player_ids(uses: pd.DataFrame) -> pd.Series:
    """From the first mention in the best source, so that later results never change an id."""
    ranked = uses.sort_values(
        ["usual", "source", "season", "first_day", "own_id"], ascending=[False, *[True] * 4]
    )
    founders = ranked.drop_duplicates("player").set_index("player")["own_id"]
    taken = founders.groupby(founders).cumcount()
    return founders.where(taken == 0, founders + "-" + (taken + 1).astype(str))


def _candidates(uses: pd.DataFrame, doubts: pd.DataFrame, profiles: pd.DataFrame) -> list[Sequence[str]]:
    """For a doubtful use, everyone who fits, as `name (id)`."""
    guessed = uses.index[(uses["evidence"] == _OPPONENT) & uses["usual"]]
    alone = per_group(uses["career"].to_numpy(), uses["evidence"] == _OPPONENT, "all")
    single = guessed[alone[guessed] & (uses.loc[guessed, "size"] == 1)]
    doubts = doubts[
        doubts["player"].isin(profiles.index) & (doubts["player"] != uses["player"].to_numpy()[doubts["use"]])
    ]
    doubted = np.union1d(doubts["use"], single).astype(int)
    fitting = pd.concat([doubts[["use", "player"]], uses.loc[doubted, ["player"]].assign(use=doubted)])
    label = fitting["player"].map(profiles["name"] + " (" + profiles["player_id"] + ")")
    listed = label.groupby(fitting["use"].to_numpy()).agg(lambda labels: sorted(set(labels))).to_dict()
    return [listed.get(each, ()) for each in uses.index]


def _add_exceptions(seen: Appearances, uses: pd.DataFrame, use: np.ndarray) -> pd.DataFrame:
    """A mention's usual player is stated once. Any other is stated match by match."""
    at = np.flatnonzero(~uses["usual"].to_numpy()[use])
    opponent = seen.mentions["spelling"].to_numpy()[seen.mention[seen.opponent(at)]]
    rows = np.concatenate([np.flatnonzero(uses["usual"]), use[at]])
    blank = len(rows) - len(at)
    return uses.iloc[rows].assign(
        date=np.concatenate([np.full(blank, np.datetime64("NaT", "ns")), seen.of_row("date", at)]),
        opponent=np.concatenate([np.full(blank, None), opponent]),
    )
