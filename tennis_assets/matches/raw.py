"""Every source's stored rows of results, as one frame."""

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa

from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_paths
from tennis_assets.store.tables.raw import RAW_RESULTS


def read_raw_results(
    home: Home, tour: str, season: int | None = None, columns: Sequence[str] | None = None
) -> pd.DataFrame:
    """One season, or all. A book that a source lacks is null in its rows."""
    seasons = None if season is None else [season]
    parts = [parquet.read_paths(t, stored_paths(home, t, tour, seasons), columns) for t in RAW_RESULTS]
    return parquet.to_frame(pa.concat_tables(parts, promote_options="default"))
