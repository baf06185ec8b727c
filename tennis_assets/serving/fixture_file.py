"""`predict --fixtures`: from a user's file to priced forecasts, and the ledger."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.serving import ledger
from tennis_assets.serving.fixtures import forecast_fixtures, with_players
from tennis_assets.serving.pricing import Staking, with_prices
from tennis_assets.serving.served import load_models
from tennis_assets.sources.fixtures import read_fixtures
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.tables.weekly import LEDGER

_LEADING = (
    "row date tour tournament round surface best_of name_a name_b p_a fair_odds_a fair_odds_b odds_a odds_b "
    "edge_a edge_b stake_a stake_b standing problem assumed notes player_a player_b"
)
_TRAILING = "model model_version data_version data_to"


def forecast_file(
    home: Home, path: Path, given: Mapping[str, object], staking: Staking, *, issue: bool
) -> pd.DataFrame:
    """A row for each row of the file, in its order. `given` holds values for the file's blank cells."""
    models, fixtures = load_models(home), read_fixtures(path)
    if fixtures.empty:
        raise UserError(f"{path} lists no fixtures.")
    for name, value in given.items():
        if value is not None:
            fixtures[name] = fixtures[name].where(fixtures[name].notna(), value)
    rows = forecast_fixtures(home, models, with_players(models, fixtures)).assign(origin=path.name)
    standing = ledger.record(home, rows[rows["problem"].isna()], issue=issue)
    standing = standing.reindex(rows.index, fill_value="unusable")
    if (standing == "issued").any():
        with home.lock("ledger"):
            parquet.write(home, LEDGER, ledger.settle(home))
    rows = with_prices(rows, staking).assign(standing=standing)
    # The model has seen a played match's result, so it would find an edge that nobody could have had.
    rows.loc[standing == "played", ["edge_a", "edge_b", "stake_a", "stake_b"]] = float("nan")
    views = [name for name in rows.filter(regex="^p_") if name != "p_a"]
    rows = rows.reindex(columns=[*_LEADING.split(), *views, *_TRAILING.split()])
    return rows.astype({"best_of": "Int64", "model_version": "Int64", "data_to": "datetime64[ns]"})
