"""Where a tour's data ends, which may be years before today."""

from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.layout import period_of, stored_paths
from tennis_assets.store.tables.history import MATCHES


def latest_season(home: Home, tour: str, before: int = 9999) -> int | None:
    """The last season with a match. Empty seasons are stored too, so the last file does not tell."""
    paths = (path for path in reversed(stored_paths(home, MATCHES, tour)) if int(period_of(path)) < before)
    return next(
        (int(period_of(p)) for p in paths if parquet.read_paths(MATCHES, [p], ["season"]).num_rows), None
    )
