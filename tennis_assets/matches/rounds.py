"""Round names, for sources that count rounds from the first."""

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import codes, commonest, first_rows, per_group, take, weekday
from tennis_assets.store.tables.common import ROUNDS

ORDINAL_ROUNDS = ("1", "2", "3", "4")
EARLY_ROUNDS = ("R128", "R64", "R32", "R16")
ROUND_ORDER = {name: i for i, name in enumerate(ROUNDS)}
# Counted rounds keep their order among themselves and come before the quarter-finals, whatever their names.
ROUND_ORDER |= {
    counted: ROUND_ORDER[name] for counted, name in zip(ORDINAL_ROUNDS, EARLY_ROUNDS, strict=True)
}


def is_knockout(rows: pd.DataFrame) -> np.ndarray:
    return ((rows["round"] != "RR") & (rows["level"] != "team")).to_numpy()


def name_rounds(rows: pd.DataFrame) -> np.ndarray:
    """Each row's round as in `matches`. Needs the rows' `match` and `edition`.

    A source that names the same matches settles it. Otherwise the size of the draw does, as far as it shows.
    """
    ordinal = rows["round"].map({name: i + 1 for i, name in enumerate(ORDINAL_ROUNDS)}).to_numpy(float)
    counted, match, edition = ~np.isnan(ordinal), rows["match"].to_numpy(), rows["edition"].to_numpy()
    stated = rows["round"].to_numpy()
    named = take(stated, first_rows(match, rows["authority"], where=~counted))[match]
    if not counted.any():
        return named
    rounds_left = pd.Series(named).map({name: 3 - i for i, name in enumerate(EARLY_ROUNDS)}).to_numpy(float)
    length = commonest(edition, ordinal + rounds_left)[edition]
    length = np.where(np.isnan(length), _early_rounds_played(rows, ordinal), length)
    position = np.clip(np.nan_to_num(3 - length + ordinal), 0, 3).astype(int)
    by_count = take(np.array(EARLY_ROUNDS, dtype=object)[position], first_rows(match, where=counted))[match]
    return np.where(pd.isna(named), by_count, named)


def _early_rounds_played(rows: pd.DataFrame, ordinal: np.ndarray) -> np.ndarray:
    """How many rounds come before the quarter-finals in each row's event."""
    edition = rows["edition"].to_numpy()
    matches = per_group(codes(edition, ordinal), rows["match"], "nunique")
    by_size = per_group(edition, ordinal + np.ceil(np.log2(np.maximum(matches / 8, 1))), "max")
    reached = per_group(edition, rows["round"].map(ROUND_ORDER) >= ROUND_ORDER["QF"], "any").astype(bool)
    # A 96-player draw looks like a smaller one until its second round, but it starts in midweek.
    midweek = np.isin(weekday(per_group(edition, rows["day"], "min")), (1, 2, 3))
    level = rows["level"].to_numpy()
    usual = np.select([level == "grand_slam", level == "tour_1000"], [4, 3 + midweek], 2)
    usual = np.fmax(usual, np.ceil(np.log2(rows["draw_size"].to_numpy(float).clip(8) / 8)))
    played = np.where(reached & (level != "grand_slam"), by_size, np.fmax(by_size, usual))
    return np.minimum(per_group(edition, played, "max"), 4)
