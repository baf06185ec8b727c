"""The views of `tennis.duckdb`."""

import glob
from collections.abc import Iterable

import pandas as pd

from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table

SQL_TYPES = {
    "text": "VARCHAR",
    "int": "INTEGER",
    "float": "DOUBLE",
    "bool": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP",
    "text_list": "VARCHAR[]",
    "bytes": "BLOB",
}


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _schema(table: Table) -> str:
    """Declared, so that making a view reads no partition, which might be damaged."""
    columns = (
        f"'{column.name}': {{name: '{column.name}', type: '{SQL_TYPES[column.type]}', default_value: NULL}}"
        for column in table.columns
    )
    return f"MAP {{{', '.join(columns)}}}"


def view_statements(home: Home, tables: Iterable[Table]) -> list[str]:
    """SQL for a view per table. Views read whatever partitions exist, so a rebuild needs no new catalogue."""
    statements = []
    for table in tables:
        folder = home.tables / table.name
        # An empty file lets the view exist before the first partition does.
        parquet.write_arrow(folder / "_schema.parquet", parquet.to_arrow(table, pd.DataFrame()))
        files = _literal(f"{glob.escape(str(folder))}/*.parquet")
        statements += [
            f"CREATE OR REPLACE VIEW {table.name} AS "
            f"FROM read_parquet({files}, schema = {_schema(table)}, hive_partitioning = false)",
            f"COMMENT ON VIEW {table.name} IS {_literal(table.description)}",
        ]
    return statements
