"""Each player's name, birth date, hand, height, weight and country."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import IDENTITY_ORDER, SACKMANN, TRAITS, WORKBOOK, YEAR, both_sides
from tennis_assets.matches.arrays import codes, day_numbers, map_distinct, per_group, take
from tennis_assets.matches.careers import like_names
from tennis_assets.matches.names import parse_name
from tennis_assets.matches.values import out_of_range
from tennis_assets.store.tables.history import PLAYERS

PROFILE = ("born", "hand", "height_cm", "weight_kg", "country")
_PRECEDENCE = ("user", *IDENTITY_ORDER)
_RARE_SPELLING = 0.05


def build_profiles(uses: pd.DataFrame, raw_players: pd.DataFrame) -> pd.DataFrame:
    """One row per `player` of `uses`, which holds mentions, from the player files."""
    listed = raw_players[raw_players["rejected"].isna() & raw_players["name"].notna()]
    listed = listed.assign(order=listed["source"].map(_PRECEDENCE.index))
    listed = listed.sort_values(["order", "saved_at", "file_id", "row"], ascending=[True, False, True, True])
    listed = listed.reset_index(drop=True).rename_axis("entry").reset_index()
    by_id = _by_id(uses, listed)
    by_name = _by_name(uses, listed[~listed["entry"].isin(by_id["entry"])], listed, by_id)
    entries = listed.merge(pd.concat([by_id, by_name]), on="entry")
    entries.loc[entries["source"] == "user", "name"] = entries["name"].where(
        entries["player"].isin(_unnamed(uses))
    )
    entries.loc[~entries["born"].dt.year.between(1850, 2100), "born"] = pd.NaT
    written = _written_names(uses)
    profiles = (
        _plausible(entries[["player", "name", *PROFILE]]).groupby("player").first().reindex(written.index)
    )
    profiles["name"] = np.where(profiles["name"].notna(), profiles["name"], written)
    return profiles.assign(first_season=uses.groupby("player")["season"].min())


def with_earlier_traits(table: pd.DataFrame, uses: pd.DataFrame) -> pd.DataFrame:
    """Fill the traits that no player file gives from the player's rows in earlier seasons.

    Never from later ones: a height known in 2016 would then say who is still playing today, and a new week's
    file would make every season since then stale.
    """
    ranked = uses.sort_values(["season", "source", "first_day", "spelling"])
    stated = _plausible(ranked[["player", "season", *TRAITS]]).groupby(["player", "season"]).first()
    seasons = stated.index.union(pd.MultiIndex.from_frame(table[["player", "season"]]).unique())
    stated, keys = stated.reindex(seasons), pd.MultiIndex.from_frame(table[["player", "season"]])
    for trait in TRAITS:
        latest = pd.Series(np.where(stated[trait].notna(), np.arange(len(stated)), np.nan), seasons)
        at = latest.groupby("player").ffill().groupby("player").shift().reindex(keys).fillna(-1).astype(int)
        table[trait] = np.where(table[trait].notna(), table[trait], take(stated[trait], at.to_numpy()))
    return table


def season_debuts(identities: pd.DataFrame, matches: pd.DataFrame, season: int) -> pd.DataFrame:
    """The `players` of one season. What no player file gives comes from that season's matches."""
    debuts = identities[identities["first_season"] == season].drop_duplicates("player_id")
    if len(matches):
        stated = pd.DataFrame({trait: both_sides(matches, trait, "ab") for trait in TRAITS})
        stated = stated.groupby(both_sides(matches, "player", "ab")).first().reindex(debuts["player_id"])
        debuts = debuts.assign(**{t: np.where(debuts[t].notna(), debuts[t], stated[t]) for t in TRAITS})
    return debuts.sort_values("player_id")


def _written_names(uses: pd.DataFrame) -> pd.Series:
    """The best source's latest spelling. Of a workbook's, the fullest that is no rare slip."""
    used = per_group(codes(uses["player"], uses["key"]), uses["size"], "sum")
    common = used >= _RARE_SPELLING * per_group(uses["player"].to_numpy(), used, "max")
    rank = np.where(uses["source"] == WORKBOOK, uses["key"].str.len() * common, uses["season"])
    ranked = uses.assign(rank=-rank).sort_values(["source", "rank", "first_day", "spelling"])
    best = ranked.drop_duplicates("player").set_index("player").sort_index()
    return best["spelling"].str.split().str.join(" ")


def _plausible(facts: pd.DataFrame) -> pd.DataFrame:
    outside = out_of_range(facts, PLAYERS.columns)
    return facts.assign(**{name: facts[name].mask(wrong) for name, wrong in outside.items()})


def _unnamed(uses: pd.DataFrame) -> pd.Index:
    """Players who are known by a surname and initials alone."""
    fullest = uses.groupby("player")["source"].min()
    return fullest.index[fullest == WORKBOOK]


def _by_id(uses: pd.DataFrame, listed: pd.DataFrame) -> pd.DataFrame:
    own = uses.dropna(subset="source_id").assign(source=lambda f: np.array(IDENTITY_ORDER)[f["source"]])
    own = own.drop_duplicates(["source", "source_id", "player"])[["source", "source_id", "player", "key"]]
    found = own.astype({"source_id": object}).merge(listed[["source", "source_id", "entry", "name"]])
    # Only Sackmann's ids are right on every row.
    sure = found["source"] == IDENTITY_ORDER[SACKMANN]
    fits = map_distinct(lambda name: parse_name(name).key, found["name"].mask(sure)) == found["key"]
    return found.loc[sure | fits, ["entry", "player"]]


def _by_name(
    uses: pd.DataFrame, spare: pd.DataFrame, listed: pd.DataFrame, by_id: pd.DataFrame
) -> pd.DataFrame:
    """Entries whose name fits one player of a possible age. A compiler's entry must be the only such."""
    own = spare[spare["source"] == "user"]
    bare = uses[~uses["player"].isin(by_id["player"])].drop_duplicates(["player", "key"])
    surnames = {word for name in bare["parsed"] for word in name.words}
    others = spare[(spare["source"] != "user") & bool(surnames)]
    others = others[np.array([text.lower().split()[-1] in surnames for text in others["name"]], bool)]
    debut = uses.groupby("player")["first_day"].min()
    found = []
    for entries, players, oldest in ((own, uses, 60), (others, bare, 38)):
        wanted = pd.DataFrame(
            {"parsed": map_distinct(parse_name, entries["name"]), "career": entries["entry"]}
        )
        pairs = like_names(wanted, players if len(wanted) else players[:0]).rename(
            columns={"career": "entry"}
        )
        age = (pairs["player"].map(debut) - day_numbers(listed["born"])[pairs["entry"]]) / YEAR
        possible = age.between(13, oldest) | (age.isna() & (entries is own))
        pairs = pairs[(pairs["likeness"] >= 0.8) & possible]
        pairs = pairs.assign(source=listed["source"].to_numpy()[pairs["entry"]])
        if entries is own:
            # A full name that is some player's own is not also a guess at a namesake's initial.
            exact = pairs["player"].isin(uses.loc[uses["source"] != WORKBOOK, "player"])
            pairs = _only_best(pairs.assign(likeness=pairs["likeness"] + 0.01 * exact), ["entry"])
        else:
            pairs = _only_best(_only_best(pairs, ["player", "source"]), ["entry"])
        found.append(pairs[["entry", "player"]])
    return pd.concat(found)


def _only_best(pairs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    best = pairs[pairs["likeness"] == pairs.groupby(keys)["likeness"].transform("max")]
    return best.drop_duplicates(keys, keep=False)
