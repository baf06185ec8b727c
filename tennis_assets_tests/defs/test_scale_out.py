"""Celery workers, Redis, Postgres and an MLflow server on loopback give the tables that one machine gives."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import dagster as dg
import mlflow
import pytest
import yaml

from benchmarks.ports import free_port
from tennis_assets.cli import servers
from tennis_assets.defs.pipeline import STEPS
from tennis_assets_tests.commands import answers, background, program, wait_for
from tennis_assets_tests.forked import Forked
from tennis_assets_tests.homes import QUICK_SETTINGS, differing_tables, view

BACKFILLED = [step for step in STEPS if step.grain == "season" and step.group != "raw"]
QUIET = {"stdout": subprocess.DEVNULL}


@pytest.fixture
def services():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def postgres(services):
    """A URL to add a database's name to."""
    folders = list(Path("/usr/lib/postgresql").glob("*/bin"))
    initdb, server, createdb = (program(name, *folders) for name in ("initdb", "postgres", "createdb"))
    folder, port = services.enter_context(tempfile.TemporaryDirectory()), free_port()
    # Postgres refuses to run as root.
    account = {"cwd": folder} | ({"user": "postgres"} if os.geteuid() == 0 else {})
    if "user" in account:
        shutil.chown(folder, "postgres")
    subprocess.run([initdb, "-N", "-A", "trust", "-U", "tennis", folder], check=True, **account, **QUIET)
    start = [server, "-D", folder, "-F", "-h", "127.0.0.1", "-p", port, "-k", folder]
    services.enter_context(background(start, stop=signal.SIGINT, **account))
    for name in ("dagster", "optuna"):
        create = [createdb, "-h", "127.0.0.1", "-p", str(port), "-U", "tennis", name]
        wait_for(lambda create=create: subprocess.run(create).returncode == 0, "Postgres")
    return f"postgresql+psycopg2://tennis@127.0.0.1:{port}"


@pytest.fixture
def redis(services):
    port = free_port()
    start = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    services.enter_context(background(start, **QUIET))
    return f"redis://127.0.0.1:{port}/0"


@pytest.fixture
def mlflow_server(services, tmp_path):
    port = free_port()
    start = [sys.executable, "-m", "mlflow", "server", "-h", "127.0.0.1", "-p", port, "--workers", 1]
    environment = os.environ | servers.ENVIRONMENT
    services.enter_context(background(start, cwd=tmp_path, env=environment))
    wait_for(lambda: answers(f"http://127.0.0.1:{port}"), "MLflow")
    return f"http://127.0.0.1:{port}"


def test_a_backfill_and_a_search_survive_the_loss_of_a_worker(
    small, small_home, services, postgres, redis, mlflow_server
):
    scale_out = {
        "celery": {"broker": redis, "redeliver_seconds": 60},
        "tuning": {"storage": f"{postgres}/optuna"},
    }
    small.settings.write_text(QUICK_SETTINGS + yaml.safe_dump(scale_out))
    with (small.root / "dagster.yaml").open("a") as stream:
        yaml.safe_dump({"storage": {"postgres": {"postgres_url": f"{postgres}/dagster"}}}, stream)
    tables = [table.name for step in BACKFILLED for table in step.tables]
    for path in (path for name in tables for path in (small.tables / name).glob("atp_*")):
        path.unlink()

    shared = {"DAGSTER_HOME": str(small.root), "MLFLOW_TRACKING_URI": mlflow_server}

    def start(*arguments):
        process = background([sys.executable, "-m", *arguments], env=os.environ | shared, **QUIET)
        return services.enter_context(process)

    instance = services.enter_context(dg.DagsterInstance.from_config(str(small.root)))
    celery = "celery", "-A", "tennis_assets.defs.worker", "worker", "--pool", "solo", "--hostname"
    workers = {f"{name}@test": start(*celery, f"{name}@test") for name in ("one", "two")}
    seasons = small_home.tables.glob("matches/atp_*.parquet")
    backfill = start(
        *("dagster", "asset", "materialize", "-m", "tennis_assets.definitions", "--select", ",".join(tables)),
        *("--partition-range", f"2021|atp...{max(path.stem[4:] for path in seasons)}|atp"),
    )

    def workers_given(step):
        entries = (entry for run in instance.get_runs() for entry in instance.all_logs(run.run_id))
        events = (entry.dagster_event for entry in entries if entry.dagster_event and entry.step_key == step)
        data = (event.engine_event_data.metadata for event in events if event.is_engine_event)
        return [facts["Celery worker"].value for facts in data if "Celery worker" in facts]

    # The first network to start has to import torch, so it is still running when its worker is killed.
    networks = "magnet_forecasts", "magnet_plus_forecasts"
    step = wait_for(lambda: next(filter(workers_given, networks), None), "a training step")
    [victim] = workers_given(step)
    os.killpg(workers[victim].pid, signal.SIGKILL)
    assert backfill.wait(600) == 0
    assert set(workers_given(step)) == set(workers)
    assert differing_tables(small, small_home, ignore=("magnet_models", "ensemble_models")) == []
    registry = mlflow.MlflowClient(mlflow_server, mlflow_server)
    version = registry.get_model_version_by_alias("ensemble-atp", "season-2022")
    assert version.tags["data_version"] == view(small_home, "ensemble_models")["data_version"].iloc[-1]

    search = Forked("tune", "--trials", 6, "--home", small.root, environment=shared)
    assert search.wait() == 0, search.output
    trials = view(small, "tuning_trials")
    assert len(trials) >= 6 and trials["params"].is_unique and not (small.root / "tuning.db").exists()
