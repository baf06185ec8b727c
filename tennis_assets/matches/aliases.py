"""The user's alias file, which has the last word on who a spelling stands for."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import Appearances
from tennis_assets.matches.names import likeness, parse_name

_LONGEST_CHAIN = 4


def apply_aliases(
    seen: Appearances, player: np.ndarray, aliases: pd.DataFrame, own_ids: pd.Series
) -> tuple[np.ndarray, dict[int, str]]:
    """Change `player` in place. Returns which appearances an alias settled, and the new players' names.

    An alias to a name that no source has makes a new player, which is how namesakes are parted.
    """
    settled, founded = np.zeros(len(player), dtype=bool), dict[str, tuple[int, str]]()
    aliases = aliases[aliases["rejected"].isna()].dropna(subset=["alias", "player"])
    rules = list(aliases.sort_values(["saved_at", "file_id", "row"]).itertuples())
    mentions, unused = seen.mentions, len(seen.mentions)
    for _ in range(_LONGEST_CHAIN):
        before = player.copy()
        for rule in rules:
            outside = (mentions["season"] < rule.first_season) | (mentions["season"] > rule.last_season)
            spelt = (mentions["key"] == parse_name(rule.alias).key) & ~outside
            if not spelt.any():
                continue
            target = _find(seen, player, rule.player, own_ids, spelt)
            if target is None:
                target = founded.setdefault(
                    parse_name(rule.player).key, (unused + len(founded), rule.player)
                )[0]
            moved = spelt.to_numpy()[seen.mention]
            player[moved], settled[moved] = target, True
        if (before == player).all():
            break
    return settled, dict(founded.values())


def _find(
    seen: Appearances, player: np.ndarray, text: str, own_ids: pd.Series, spelt: pd.Series
) -> int | None:
    """The player with this id, or the one of this name whose seasons are nearest to the alias's own."""
    mentions, name = seen.mentions, parse_name(text)
    named = mentions[(own_ids == text.strip().lower()) | (mentions["key"] == name.key)]
    if named.empty and name.words:
        like = mentions[mentions["key"].str.contains(name.words[-1], regex=False) & ~spelt]
        spelt_key = mentions.loc[spelt, "key"].iloc[0]
        named = like[
            (like["key"] != spelt_key)
            & np.array([likeness(name, each) >= 0.8 for each in like["parsed"]], bool)
        ]
    if named.empty:
        return None
    distance = (named["season"] - mentions.loc[spelt, "season"].median()).abs()
    return int(np.bincount(player[seen.mention == distance.idxmin()]).argmax())
