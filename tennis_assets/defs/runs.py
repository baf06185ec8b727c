"""Dagster runs in this process, recorded in the home's instance so that the UI shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

import dagster as dg

from tennis_assets.defs.factory import REFRESH_TAG, RefusedPartitions, step_assets
from tennis_assets.defs.instance import instance_of
from tennis_assets.defs.partitions import Calendar, partition_key
from tennis_assets.defs.steps import Step, Work
from tennis_assets.errors import UserError

UNFINISHED = [dg.DagsterRunStatus[name] for name in ("NOT_STARTED", "STARTING", "STARTED", "CANCELING")]


@dataclass(frozen=True)
class RunResult:
    warnings: list[str]
    error: str = ""
    # Whether steps that need this one must wait.
    blocking: bool = False


def fail_abandoned_runs(instance: dg.DagsterInstance, *, refreshes: bool) -> None:
    """Close the runs that a killed refresh, or else a stopped UI, left holding the queue's places for ever.

    The caller holds the lock of the refresh or of the UI, so none of those runs is alive.
    """
    for run in instance.get_runs(dg.RunsFilter(statuses=UNFINISHED)):
        if (REFRESH_TAG in run.tags) == refreshes:
            instance.report_run_failed(run, "The process that ran this was ended.")


def materialise(step: Step, work: Work, calendar: Calendar, periods: Sequence[str]) -> RunResult:
    """One step over consecutive periods of one tour."""
    assets = step_assets(step, work.home, work.settings, calendar)
    job = dg.Definitions(
        [assets], jobs=[dg.define_asset_job(f"build_{step.name}", [assets])]
    ).resolve_job_def(f"build_{step.name}")
    tags = {REFRESH_TAG: "true"}
    keys = [partition_key(step.grain, work.tour, period) for period in periods if period]
    if len(keys) > 1:
        tags |= {
            "dagster/asset_partition_range_start": keys[0],
            "dagster/asset_partition_range_end": keys[-1],
        }
    result = job.execute_in_process(
        run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
        instance=instance_of(work.home),
        partition_key=keys[0] if len(keys) == 1 else None,
        raise_on_error=False,
        tags=tags,
    )
    warnings = [
        check.description or check.check_name
        for check in result.get_asset_check_evaluations()
        if not check.passed
    ]
    warnings = list(dict.fromkeys(warnings))
    if result.success:
        return RunResult(warnings)
    failures = [event.step_failure_data.error for event in result.get_step_failure_events()]
    if not failures or failures[0] is None or failures[0].cls_name == "DagsterExecutionInterruptedError":
        raise KeyboardInterrupt
    cause = failures[0].cause or failures[0]
    if cause.cls_name not in (UserError.__name__, RefusedPartitions.__name__):
        return RunResult(warnings, cause.to_string(), blocking=True)
    message = cause.message.strip().partition(": ")[2]
    return RunResult(warnings, message, blocking=cause.cls_name == UserError.__name__)
