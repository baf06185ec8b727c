"""Running a step: build, check, and store what passes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from tennis_assets.defs.metadata import partition_metadata
from tennis_assets.defs.staleness import stamp
from tennis_assets.defs.steps import Built, Check, Finding, Step, Work
from tennis_assets.store import parquet
from tennis_assets.store.layout import partition_path


@dataclass(frozen=True)
class Outcome:
    work: Work
    period: str
    stamp: str
    findings: dict[Check, Finding]
    # By table name, for the tables that were stored.
    metadata: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def refusals(self) -> list[str]:
        return [
            f"{check.table.name} {self.work.tour} {self.period} was not stored: {finding.description}"
            for check, finding in self.findings.items()
            if finding.hard and not finding.passed
        ]


def build_partitions(step: Step, work: Work) -> Iterator[Outcome]:
    # Stamped before anything is read: if an input changes meanwhile, the partition stays stale.
    stamps = {period: stamp(step, work, period) for period in work.periods}
    for built in step.build(work):
        yield _store(step, work, built, stamps.pop(str(built.period)))
    for period, input_stamp in stamps.items():
        yield _store(step, work, Built(period, {}), input_stamp)


def _store(step: Step, work: Work, built: Built, input_stamp: str) -> Outcome:
    period = str(built.period)
    keys = {"tour": work.tour, "season": int(period)} if step.grain == "season" else {}
    data = {
        table: parquet.to_arrow(table, built.frames.get(table, pd.DataFrame()).assign(**keys))
        for table in step.tables
    }
    findings = {check: check.run(work, period, parquet.to_frame(data[check.table])) for check in step.checks}
    outcome = Outcome(work, period, input_stamp, findings)
    if not outcome.refusals:
        for table, rows in data.items():
            path = partition_path(work.home, table, work.tour, period)
            parquet.write_arrow(path, rows)
            outcome.metadata[table.name] = partition_metadata(table, rows, path) | dict(built.metadata)
    return outcome
