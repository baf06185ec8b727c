"""What became of each source's rows: the `coverage` table."""

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import codes, first_rows
from tennis_assets.matches.fields import Claims
from tennis_assets.store.tables.common import PLAYED

_KEY = ["source", "level"]


def count_coverage(
    raw: pd.DataFrame, dropped: pd.DataFrame, claims: Claims | None, matches: pd.DataFrame, priced: pd.Series
) -> pd.DataFrame:
    """Rows are counted under the level that they state.

    Each count has its own origin, so that they can disagree: the raw rows, the journal's `dropped` rows, and
    the rows that reached a match or a fixture.
    """
    counts = [raw[_KEY].assign(rows_read=1), dropped[_KEY].assign(rows_set_aside=1)]
    if claims is not None:
        rows, match = claims.rows, claims.match
        leads = claims.lead[match] == np.arange(len(rows))
        held = np.zeros(len(rows), dtype=bool)
        results = (rows["status"] != "fixture").to_numpy()
        first = first_rows(codes(match, rows["source"]), where=results)
        held[first[first >= 0]] = True
        played = held & matches["status"].isin(PLAYED).to_numpy()[match]
        counted = {
            "source": rows["source"],
            "level": rows["written_level"],
            "rows_kept": leads,
            "rows_merged": ~leads,
            "played": played,
            "linked": played & (np.bincount(match, held)[match] > 1),
            "with_odds": played & np.isin(match, priced),
            "with_statistics": played & matches["serve_points_a"].notna().to_numpy()[match],
            "last_date": pd.Series(matches["date"].to_numpy()[match]).where(held),
        }
        counts.append(pd.DataFrame(counted))
    numbers = [
        "rows_read",
        "rows_kept",
        "rows_merged",
        "rows_set_aside",
        "played",
        "linked",
        "with_odds",
        "with_statistics",
    ]
    how = dict.fromkeys(numbers, "sum") | {"last_date": "max"}
    parts = [_totals(each, how) for each in counts if len(each)]
    return _totals(pd.concat(parts).reindex(columns=[*_KEY, *how]), how)


def _totals(counts: pd.DataFrame, how: dict[str, str]) -> pd.DataFrame:
    present = {name: each for name, each in how.items() if name in counts}
    totals = counts.fillna({"level": ""}).groupby(_KEY, as_index=False).agg(present)
    return totals.assign(level=totals["level"].where(totals["level"] != "", None))
