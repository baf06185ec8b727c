import pandas as pd
import pytest

from tennis_assets.store import parquet
from tennis_assets.store.layout import partition_path
from tennis_assets.store.tables.history import MATCHES
from tennis_assets_tests.invented import ladder

ROWS = ladder(days=20)


def test_columns_are_stored_by_name_whatever_their_order(home):
    parquet.write(home, MATCHES, ROWS.iloc[:, ::-1], "atp", 2020)
    pd.testing.assert_frame_equal(parquet.read(home, MATCHES), ROWS)


def test_a_failed_write_keeps_the_old_partition(home):
    parquet.write(home, MATCHES, ROWS, "atp", 2020)
    with pytest.raises(ValueError, match="truncated"):
        parquet.write(home, MATCHES, ROWS.assign(games_a=1.45), "atp", 2020)
    assert len(parquet.read(home, MATCHES)) == len(ROWS)


def test_column_bytes_change_with_every_column_but_those_left_out(home):
    def stored(rows):
        parquet.write(home, MATCHES, rows, "atp", 2020)
        return parquet.column_bytes(partition_path(home, MATCHES, "atp", 2020), ["name_a"])

    original = stored(ROWS)
    assert stored(ROWS.assign(name_a="A much longer name")) == original
    changes = {"name_b": "Other", "a_won": ~ROWS["a_won"], "rank_a": 1, "sources": [["sackmann"]] * len(ROWS)}
    assert all(stored(ROWS.assign(**{name: value})) != original for name, value in changes.items())
