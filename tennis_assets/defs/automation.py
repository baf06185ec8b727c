"""What runs by itself while the UI is up: the weekly schedule, the inbox sensor and the failure webhook."""

from contextlib import suppress

import dagster as dg
from filelock import Timeout

from tennis_assets.defs.assets.paper import TUNING
from tennis_assets.defs.factory import REFRESH_TAG
from tennis_assets.defs.pipeline import STUDIES
from tennis_assets.defs.refresh import refresh
from tennis_assets.defs.runs import fail_abandoned_runs
from tennis_assets.defs.steps import Step
from tennis_assets.settings import load_settings
from tennis_assets.sources.originals import import_inbox, inbox_signature
from tennis_assets.store.home import Home

RUNNING = dg.DefaultSensorStatus.RUNNING
# A file in the inbox has finished landing when it has stood unchanged for this long.
SETTLED_SECONDS = 10
PAPER_TRIALS = 250


def _refresh_job(home: Home) -> dg.JobDefinition:
    @dg.op(
        config_schema={"fetch": dg.Field(bool, True, description="Fetch the feeds that the settings enable.")}
    )
    def refresh_home(context: dg.OpExecutionContext) -> None:
        from tennis_assets.sources.feeds.fetch import fetch_feeds

        settings = load_settings(home.create())
        report = import_inbox(home, SETTLED_SECONDS)
        if context.op_config["fetch"] and settings.feeds.enabled:
            report.add(fetch_feeds(home, settings.feeds))
        context.log.info("\n".join([*report.lines(), *report.refusals()]))
        tally = refresh(home, settings, print)
        context.log.info(f"Built {tally.partitions} partitions.")
        if faults := [*(f"{name}: {reason}" for name, reason in report.refused), *tally.errors]:
            raise dg.Failure("\n".join(faults))

    @dg.job(name="refresh", executor_def=dg.in_process_executor)
    def job() -> None:
        """Fetch, import the inbox and build what is stale, through to this week's digest."""
        refresh_home()

    return job


def _study_job(name: str, step: Step, config: dict | None = None) -> dg.JobDefinition:
    selection = [table.name for table in step.tables] + ["report"]
    return dg.define_asset_job(
        name, selection, config=config, description="Build this study, then the report."
    )  # type: ignore[return-value]


def automation(home: Home) -> dg.Definitions:
    job = _refresh_job(home)
    weekly = dg.ScheduleDefinition(
        name="weekly_refresh",
        job=job,
        cron_schedule="0 6 * * 1",
        execution_timezone="UTC",
        default_status=dg.DefaultScheduleStatus.RUNNING,
        description="Mondays at 06:00 UTC. After a time with the UI down, the last missed Monday runs once.",
    )

    @dg.sensor(job=job, default_status=RUNNING, minimum_interval_seconds=SETTLED_SECONDS)
    def inbox_sensor(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Refresh when a file has finished landing in the inbox."""
        with suppress(Timeout), home.lock("refresh").acquire(blocking=False):
            fail_abandoned_runs(context.instance, refreshes=True)
        signature = inbox_signature(home, SETTLED_SECONDS)
        if not signature or signature == context.cursor:
            return dg.SkipReason("Nothing new has landed in the inbox.")
        context.update_cursor(signature)
        return dg.RunRequest()

    @dg.run_failure_sensor(default_status=RUNNING)
    def failure_webhook(context: dg.RunFailureSensorContext) -> None:
        """Post each failed run to `failure_webhook`, if the settings name one."""
        import httpx

        url, run = load_settings(home).failure_webhook, context.dagster_run
        # The refresh that started a tagged run fails too, and reports for it.
        if url and REFRESH_TAG not in run.tags:
            errors = (event.step_failure_data.error for event in context.get_step_failure_events())
            causes = [(error.cause or error).message.strip() for error in errors if error]
            text = "\n".join([f"tennis-assets: the run of {run.job_name} failed.", *causes])
            httpx.post(
                url, json={"text": text, "job": run.job_name, "run_id": run.run_id}, timeout=20
            ).raise_for_status()

    studies = [_study_job(f"study_{name}", step) for name, step in STUDIES.items()]
    tune = _study_job("tune", TUNING, {"ops": {TUNING.name: {"config": {"trials": PAPER_TRIALS}}}})
    return dg.Definitions(
        jobs=[job, tune, *studies], schedules=[weekly], sensors=[inbox_sensor, failure_webhook]
    )
