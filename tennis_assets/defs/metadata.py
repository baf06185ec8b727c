"""What the Dagster UI shows of a table: its columns, size and first rows."""

from pathlib import Path
from typing import Any

import dagster as dg
import pyarrow as pa

from tennis_assets.defs.staleness import file_hash
from tennis_assets.store.schema import Table

PREVIEW_ROWS = 5


def column_schema(table: Table) -> dg.TableSchema:
    return dg.TableSchema(
        [
            dg.TableColumn(c.name, c.type, c.description, dg.TableColumnConstraints(nullable=not c.required))
            for c in table.columns
        ]
    )


def _cell(value: object) -> str | int | float | bool | None:
    if isinstance(value, bytes):
        return f"{len(value):,} bytes"
    return value if value is None or isinstance(value, str | int | float) else str(value)


def preview(rows: list[dict[str, Any]]) -> dg.MetadataValue:
    """A table value, not Markdown, so that users' text stays text."""
    records = [dg.TableRecord({name: _cell(value) for name, value in row.items()}) for row in rows]
    return dg.MetadataValue.table(records, dg.TableSchema([dg.TableColumn(name) for name in rows[0]]))


def partition_metadata(table: Table, data: pa.Table, path: Path) -> dict[str, Any]:
    count = "dagster/row_count" if table.grain == "whole" else "dagster/partition_row_count"
    metadata = {count: data.num_rows, "path": dg.MetadataValue.path(path), "data_version": file_hash(path)}
    if data.num_rows:
        metadata["preview"] = preview(data.slice(0, PREVIEW_ROWS).to_pylist())
    return metadata
