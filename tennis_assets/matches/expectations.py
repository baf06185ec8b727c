"""Great Expectations suites for `matches`, `odds` and `players`, made from their schemas and the rules."""

from functools import cache, partial
from typing import Any, NamedTuple

import great_expectations as gx
import great_expectations.expectations as expect
import numpy as np
import pandas as pd
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from tennis_assets.matches.rules import RULES, Rule
from tennis_assets.matches.values import out_of_range
from tennis_assets.store.schema import Column, Table

_SHOWN, _LONGEST_VALUE = 3, 120
_OWN_EXPECTATION = ("surface", "round", "status")
_HARD, _SOFT = "the rules of tennis hold", "the season looks usual"


class Breach(NamedTuple):
    rule: str
    hard: bool
    rows: int
    examples: str


class Validation(NamedTuple):
    """`result` is the library's own, for the Data Docs."""

    breaches: list[Breach]
    result: Any

    @property
    def refused(self) -> bool:
        return any(breach.hard for breach in self.breaches)

    @property
    def description(self) -> str:
        found = (
            f'{each.rows:,} row{"s break" if each.rows != 1 else " breaks"} "{each.rule}" ({each.examples}).'
            for each in self.breaches
        )
        return " ".join(found) or "Every rule holds."


def validate(table: Table, frame: pd.DataFrame) -> Validation:
    """Check one partition, which has rows and the table's columns."""
    batch = _batches().get_batch({"dataframe": _narrowed(table, frame.reset_index(drop=True))})
    result = batch.validate(_suite(table), result_format="BASIC")
    breaches = []
    for failed in (each for each in result.results if not each.success):
        meta, found = failed.expectation_config.meta, failed.result
        shown = found.get("partial_unexpected_list", ["could not be checked"])[:_SHOWN]
        examples = "; ".join(str(value)[:_LONGEST_VALUE] for value in shown)
        breaches.append(
            Breach(meta["rule"], meta["hard"], found.get("unexpected_count", len(frame)), examples)
        )
    return Validation(sorted(breaches, key=lambda breach: (not breach.hard, breach.rule)), result)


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
    """The key, the main vocabularies, and a column per family that is null but for its breaches."""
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
        effect = "Warns" if family == _SOFT else "Refuses the partition"
        covered = f"{effect} if broken. Covers: {'; '.join(rule.name for rule in rules)}."
        found.append(
            expect.ExpectColumnValuesToBeNull(
                column=family, description=covered, **about(family, family != _SOFT)
            )
        )
    return gx.ExpectationSuite(name=table.name, expectations=found)
