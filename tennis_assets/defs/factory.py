"""A step as Dagster assets and asset checks."""

import warnings
from collections.abc import Iterator
from datetime import timedelta

import dagster as dg

from tennis_assets.defs.building import Outcome, build_partitions
from tennis_assets.defs.config import config_schema
from tennis_assets.defs.metadata import column_schema
from tennis_assets.defs.partitions import Calendar, partition_key, partition_mapping, periods_by_tour
from tennis_assets.defs.staleness import record
from tennis_assets.defs.steps import Check, Finding, Step, Work
from tennis_assets.errors import UserError, user_message
from tennis_assets.settings import Settings, load_settings
from tennis_assets.store.home import Home

REFRESH_TAG = "tennis_assets/refresh"

# Backfill policies are beta and partitioned checks a preview. That is why Dagster is pinned exactly.
for _category in (dg.BetaWarning, dg.PreviewWarning):
    warnings.filterwarnings("ignore", category=_category, module=r"(tennis_assets|dagster)\b")


class RefusedPartitions(Exception):
    """Some partitions broke a hard rule. The others were stored, and so later steps can go on."""


def _specs(step: Step, simulated: bool) -> list[dg.AssetSpec]:
    deps = [
        dg.AssetDep(table.name, partition_mapping=partition_mapping(table.grain, step.grain))
        for table in step.needs
    ]
    freshness = None
    if step.fresh_days:
        freshness = dg.FreshnessPolicy.time_window(
            timedelta(days=2 * step.fresh_days), timedelta(days=step.fresh_days)
        )
    return [
        dg.AssetSpec(
            table.name,
            deps=deps,
            description=("Simulated data. " if simulated else "") + table.description,
            group_name=step.group,
            kinds=set(step.kinds),
            metadata={"dagster/column_schema": column_schema(table)},
            freshness_policy=freshness,
            skippable=True,
        )
        for table in step.tables
    ]


def step_assets(step: Step, home: Home, settings: Settings, calendar: Calendar) -> dg.AssetsDefinition:
    partitions = calendar.partitions(step.grain)

    @dg.multi_asset(
        name=step.name,
        specs=_specs(step, home.simulated),
        check_specs=[
            dg.AssetCheckSpec(
                c.name, asset=c.table.name, description=c.description, partitions_def=partitions
            )
            for c in step.checks
        ],
        partitions_def=partitions,
        backfill_policy=dg.BackfillPolicy.single_run(),
        config_schema=config_schema(getattr(settings, step.section)) if step.section else None,
        can_subset=True,
    )
    def assets(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
        chosen = load_settings(home.create())
        if step.section:
            chosen = chosen.replace(step.section, context.op_execution_context.op_config)
        tours = periods_by_tour(step.grain, list(context.partition_keys)) if partitions else {"": [""]}
        works = [
            Work(home, chosen, tour, periods, REFRESH_TAG in context.run.tags)
            for tour, periods in tours.items()
        ]
        try:
            outcomes = [outcome for work in works for outcome in build_partitions(step, work)]
            refusals = [refusal for outcome in outcomes for refusal in outcome.refusals]
            yield from _report(context, step, outcomes)
        except Exception as error:
            if message := user_message(error):
                raise UserError(message) from error
            raise
        if refusals:
            raise RefusedPartitions("\n".join(refusals))

    return assets


def _key(step: Step, outcome: Outcome) -> str | None:
    return partition_key(step.grain, outcome.work.tour, outcome.period) if outcome.period else None


def _report(
    context: dg.AssetExecutionContext, step: Step, outcomes: list[Outcome]
) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
    stored = [outcome for outcome in outcomes if not outcome.refusals]
    # A result would mark the run's whole range as materialised.
    partial = len(stored) < len(outcomes)
    for name in (t.name for t in step.tables if dg.AssetKey(t.name) in context.selected_asset_keys):
        for outcome in stored:
            metadata, key = outcome.metadata[name], _key(step, outcome)
            if partial:
                context.log_event(dg.AssetMaterialization(name, partition=key, metadata=metadata))
            else:
                context.add_asset_metadata(metadata, asset_key=name, partition_key=key)
        if not partial:
            yield dg.MaterializeResult(asset_key=name)
    for check in step.checks:
        if dg.AssetCheckKey(dg.AssetKey(check.table.name), check.name) in context.selected_asset_check_keys:
            yield _check_result(context, step, check, outcomes)
    # Last, so that a partition that Dagster never heard of is built again.
    for outcome in stored:
        record(step, outcome.work, outcome.period, outcome.stamp)


def _check_result(
    context: dg.AssetExecutionContext, step: Step, check: Check, outcomes: list[Outcome]
) -> dg.AssetCheckResult:
    findings = {_key(step, outcome): outcome.findings[check] for outcome in outcomes}
    if context.has_partition_key_range and not context.has_partition_key:
        # In a range run Dagster files the returned result under no partition, so each gets its own.
        for key, finding in findings.items():
            context.log_event(
                dg.AssetCheckEvaluation(
                    dg.AssetKey(check.table.name), check.name, partition=key, **_result_fields(finding)
                )
            )
    worst = min(findings.values(), key=lambda finding: (finding.passed, not finding.hard))
    return dg.AssetCheckResult(asset_key=check.table.name, check_name=check.name, **_result_fields(worst))


def _result_fields(finding: Finding) -> dict:
    return {
        "passed": bool(finding.passed),
        "description": finding.description,
        "metadata": finding.metadata,
        "severity": dg.AssetCheckSeverity.ERROR if finding.hard else dg.AssetCheckSeverity.WARN,
    }
