"""The schedule, the sensors and the weeks that a refresh builds."""

import json
import threading
from datetime import UTC, date, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest

from tennis_assets.definitions import build_definitions
from tennis_assets.defs import automation, refresh
from tennis_assets.defs.assets import weekly
from tennis_assets.defs.partitions import monday_of, today
from tennis_assets.settings import load_settings
from tennis_assets_tests.homes import files_of, view


def test_the_schedule_is_on_and_fires_on_mondays_in_utc(home):
    schedule = build_definitions(home).resolve_schedule_def("weekly_refresh")
    assert schedule.default_status == dg.DefaultScheduleStatus.RUNNING
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("0 6 * * 1", "UTC")
    tick = dg.build_schedule_context(scheduled_execution_time=datetime(2026, 1, 5, 6, tzinfo=UTC))
    assert len(schedule.evaluate_tick(tick).run_requests) == 1


def test_the_sensor_asks_once_for_a_file_that_has_finished_landing(home, monkeypatch):
    sensor = build_definitions(home).resolve_sensor_def("inbox_sensor")
    context = dg.build_sensor_context(instance=dg.DagsterInstance.ephemeral())
    (home.inbox / "2026.csv").write_text("Date,Winner,Loser\n")
    monkeypatch.setattr(automation, "SETTLED_SECONDS", 3600)
    assert isinstance(sensor(context), dg.SkipReason)
    monkeypatch.setattr(automation, "SETTLED_SECONDS", 0)
    assert isinstance(sensor(context), dg.RunRequest)
    assert isinstance(sensor(context), dg.SkipReason)


def test_a_failed_run_calls_the_webhook_with_its_cause(home):
    posts = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Receiver)
    threading.Thread(target=server.handle_request, daemon=True).start()
    home.settings.write_text(f"failure_webhook: http://127.0.0.1:{server.server_port}/hook")
    (home.inbox / "2026.xlsx").write_bytes(b"PK\x03\x04 cut short")
    definitions, instance = build_definitions(home), dg.DagsterInstance.ephemeral()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(automation, "SETTLED_SECONDS", 0)
        run = definitions.resolve_job_def("refresh").execute_in_process(
            instance=instance, raise_on_error=False
        )
    context = dg.build_run_status_sensor_context(
        "failure_webhook", run.get_run_failure_event(), instance, run.dagster_run
    )
    definitions.resolve_sensor_def("failure_webhook")(context.for_run_failure())
    server.server_close()
    [post] = posts
    assert post["run_id"] == run.run_id and "2026.xlsx" in post["text"]


def test_weeks_missed_over_new_year_are_caught_up(small, monkeypatch):
    for path in small.tables.glob("weekly_*/atp_*"):
        path.unlink()
    small.settings.write_text(small.settings.read_text() + "first_week: 2021-11-01")
    ledger = files_of(small.ledger)
    for day in (date(2021, 12, 15), date(2022, 1, 19)):
        monkeypatch.setattr(refresh, "today", lambda day=day: day)
        assert not refresh.refresh(small, load_settings(small), print, weekly.STEPS).errors
    weeks = sorted(view(small, "weekly_digest")["week"].dt.strftime("%m-%d"))
    assert weeks == ["01-03", "01-10", "01-17", "12-13", "12-20", "12-27"]
    assert len(list((small.reports / "digests").glob("atp-202[12]-*.html"))) == 6
    assert files_of(small.ledger) == ledger


def test_this_week_is_built_and_has_a_freshness_policy(small_home):
    assert view(small_home, "weekly_ratings")["week"].max().date() == monday_of(today())
    specs = {spec.key.path[0]: spec for spec in build_definitions(small_home).resolve_all_asset_specs()}
    assert all(specs[name].freshness_policy for name in ("originals", "weekly_ratings", "weekly_digest"))
