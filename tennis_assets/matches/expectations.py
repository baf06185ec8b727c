"""Great Expectations suites for `matches`, `odds` and `players`, made from their schemas and the rules."""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import great_expectations as gx
import great_expectations.expectations as expect
import numpy as np
import pandas as pd
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from tennis_assets.matches.data_docs import write_page
from tennis_assets.matches.rules import RULES, Rule
from tennis_assets.matches.values import out_of_range
from tennis_assets.store.schema import Column, Table

_SHOWN = 5
_OWN_EXPECTATION = ("surface", "round", "status")
_HARD, _SOFT = "the rules of tennis hold", "the season looks usual"


@dataclass(frozen=True)
class Validation:
    """`failures` are broken hard rules and `warnings` soft ones, each with some offending values."""

    failures: dict[str, list[str]]
    warnings: dict[str, list[str]]
    page: Path | None = None

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def description(self) -> str:
        found = [
            f"{kind}: {rule} ({'; '.join(values)})."
            for kind, broken in (("Broken", self.failures), ("Warning", self.warnings))
            for rule, values in broken.items()
        ]
        return " ".join(found) or "Every rule holds."


def validate(table: Table, frame: pd.DataFrame, docs: Path | None = None, partition: str = "") -> Validation:
    """Check one partition. With `docs`, its Data Docs page is written in that folder under `partition`'s name."""
    if missing := [name for name in table.names if name not in frame]:
        return Validation({"every column is present": missing}, {})
    if frame.empty:
        return Validation({}, {})
    batch = _batches().get_batch({"dataframe": _narrowed(table, frame.reset_index(drop=True))})
    result = batch.validate(_suite(table), result_format="BASIC")
    broken: dict[bool, dict[str, list[str]]] = {True: {}, False: {}}
    for each in sorted(result.results, key=lambda each: each.expectation_config.meta["rule"]):
        if not each.success:
            shown = each.result.get("partial_unexpected_list", ["could not be checked"])[:_SHOWN]
            meta = each.expectation_config.meta
            broken[meta["hard"]][meta["rule"]] = [str(value)[:120] for value in shown]
    page = write_page(docs, table.name, partition, result) if docs else None
    return Validation(broken[True], broken[False], page)


def _families(table: Table) -> dict[str, list[Rule]]:
    """An expectation costs some 20 ms whatever it checks, so like rules share one."""
    rules = RULES.get(table.name, ())
    families = {
        "required values are present": [
            Rule(column.name, partial(_is_null, column)) for column in table.columns if column.required
        ],
        "values are in their range or vocabulary": [
            Rule(column.name, partial(_is_outside, column))
            for column in table.columns
            if column.name not in _OWN_EXPECTATION and (column.values or column.low is not None)
        ],
        _HARD: [rule for rule in rules if rule.hard],
        _SOFT: [rule for rule in rules if not rule.hard],
    }
    return {name: members for name, members in families.items() if members}


def _is_null(column: Column, frame: pd.DataFrame) -> pd.Series:
    return frame[column.name].isna()


def _is_outside(column: Column, frame: pd.DataFrame) -> Any:
    if column.values:
        return frame[column.name].notna() & ~frame[column.name].isin(column.values)
    return out_of_range(frame, [column]).get(column.name, np.zeros(len(frame), dtype=bool))


def _narrowed(table: Table, frame: pd.DataFrame) -> pd.DataFrame:
    """The key, the main vocabularies, and a column per family that names each breach and is otherwise null."""
    columns = {name: frame[name] for name in table.key}
    columns |= {name: frame[name].astype("category") for name in _OWN_EXPECTATION if name in table.names}
    whole = frame
    for family, rules in _families(table).items():
        breaches: dict[int, str] = {}
        rows = whole if family in (_HARD, _SOFT) else frame
        for rule in rules if len(rows) else ():
            at = rows.index[np.asarray(rule.broken(rows), dtype=bool)]
            for row in at if len(at) > rule.allowed * len(rows) else ():
                value = f" = {frame.at[row, rule.name]}" if rule.name in frame else ""
                breaches.setdefault(row, f"{rule.name}{value} at {frame.at[row, table.key[0]]}")
        columns[family] = pd.Series(breaches, dtype="category").reindex(frame.index)
        if breaches and family not in (_HARD, _SOFT):
            # The rules of tennis assume the schema.
            whole = whole.drop(index=list(breaches), errors="ignore").infer_objects()
    return pd.DataFrame(columns)


@cache
def _batches() -> Any:
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        analytics_enabled=False,
        progress_bars=ProgressBarsConfig(globally=False),
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    return (
        context.data_sources.add_pandas("tables")
        .add_dataframe_asset("partition")
        .add_batch_definition_whole_dataframe("all")
    )


@cache
def _suite(table: Table) -> Any:
    def about(rule: str, hard: bool = True) -> dict[str, Any]:
        return {"meta": {"rule": rule, "hard": hard}, "severity": "critical" if hard else "warning"}

    _batches()
    unique = about(f"{' and '.join(table.key)} is unique")
    if len(table.key) > 1:
        found = [expect.ExpectCompoundColumnsToBeUnique(column_list=list(table.key), **unique)]
    else:
        found = [expect.ExpectColumnValuesToBeUnique(column=table.key[0], **unique)]
    for column in table.columns:
        if column.name in _OWN_EXPECTATION:
            known = about(f"{column.name} is a known value")
            found.append(
                expect.ExpectColumnValuesToBeInSet(column=column.name, value_set=list(column.values), **known)
            )
    for family, rules in _families(table).items():
        covered = f"Covers: {'; '.join(rule.name for rule in rules)}."
        found.append(
            expect.ExpectColumnValuesToBeNull(
                column=family, description=covered, **about(family, family != _SOFT)
            )
        )
    return gx.ExpectationSuite(name=table.name, expectations=found)
