"""The data dictionary: `python -m tennis_assets.defs.dictionary > docs/data-dictionary.md`."""

from tennis_assets.defs.pipeline import STEPS, TABLES
from tennis_assets.store.schema import Column, Table

MAIN_VIEWS = (
    "matches",
    "players",
    "odds",
    "set_aside",
    "forecasts",
    "paper_forecasts",
    "ledger",
    "weekly_ratings",
)
GRAINS = {"season": "tour, season", "week": "tour, week", "whole": ""}
INTRODUCTION = f"""# Data dictionary

Each table is a Dagster asset, a folder of Parquet files in `<home>/tables` and a view in
`<home>/tennis.duckdb`.

```python
import duckdb

with duckdb.connect("dagster_home/tennis.duckdb", read_only=True) as catalogue:
    rows = catalogue.sql("FROM forecasts JOIN matches USING (match_id) WHERE model = 'ensemble'").df()
```

The main views are given in full. The Dagster UI describes every column of [the others](#all-tables).
This page is made from the schemas by `python -m {__spec__.name}`.
"""


def _column_row(column: Column) -> str:
    values = f" One of {', '.join(f'`{value}`' for value in column.values)}." if column.values else ""
    kind = column.type.replace("_", " ") + ("" if column.required else ", may be null")
    return f"| `{column.name}` | {kind} | {column.description}{values} |"


def _section(table: Table) -> list[str]:
    header = [f"## {table.name}", "", table.description, "", "| Column | Type | Meaning |", "|---|---|---|"]
    return [*header, *map(_column_row, table.columns), ""]


def data_dictionary() -> str:
    lines = [INTRODUCTION, *(line for name in MAIN_VIEWS for line in _section(TABLES[name]))]
    lines += ["## All tables", "", "| Table | Group | Partitions | Rows |", "|---|---|---|---|"]
    lines += [
        f"| `{table.name}` | {step.group} | {GRAINS[table.grain]} | {table.description} |"
        for step in STEPS
        for table in step.tables
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(data_dictionary())
