"""One schema per table. It feeds the Parquet types, expectations, UI metadata and data dictionary."""

from dataclasses import dataclass, replace
from typing import Literal

ColumnType = Literal["text", "int", "float", "bool", "date", "timestamp", "text_list", "bytes"]
Grain = Literal["season", "week", "whole"]


@dataclass(frozen=True)
class Column:
    name: str
    type: ColumnType
    description: str
    required: bool = False
    values: tuple[str | int, ...] = ()
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Table:
    """`grain` is the partitioning: tour x season, tour x week, or one file. `key` identifies a row."""

    name: str
    description: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    grain: Grain = "season"

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


def per_side(*columns: Column, sides: str = "ab") -> tuple[Column, ...]:
    """Each column once per player, as `rank_a`, `rank_b`. `{}` in a description stands for the player."""
    return tuple(
        replace(
            column,
            name=f"{column.name}_{side}",
            description=column.description.format(f"player {side.upper()}"),
        )
        for column in columns
        for side in sides
    )
