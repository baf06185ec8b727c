"""`ui`: the Dagster UI with its daemon, the MLflow UI and the reports."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from tennis_assets.cli.options import HomeOption, open_home
from tennis_assets.errors import UserError
from tennis_assets.reports.locations import PAGES_PORT
from tennis_assets.serving import tracking
from tennis_assets.store.home import Home

LOOPBACK = "127.0.0.1"
SHUTDOWN_SECONDS = 10
# MLflow's background jobs serve features that this project does not use, in several more processes.
ENVIRONMENT = tracking.QUIET_ENVIRONMENT | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}


def _port(server: str) -> typer.models.OptionInfo:
    return typer.Option(min=1, max=65535, help=f"The port of {server}.")


def _dagster(port: int) -> list[str]:
    return f"dagster dev -m tennis_assets.definitions -h {LOOPBACK} -p {port} --log-level warning".split()


def _mlflow(home: Home, port: int) -> list[str]:
    with tracking.connected(home):
        options = {
            "--backend-store-uri": tracking.tracking_uri(home),
            "--artifacts-destination": home.mlflow / "artifacts",
            "--host": LOOPBACK,
            "--port": port,
            "--workers": 1,
        }
    return ["mlflow", "server", *(f"{name}={value}" for name, value in options.items())]


def _pages(home: Home, port: int) -> list[str]:
    return ["http.server", str(port), "--bind", LOOPBACK, "--directory", str(home.reports)]


@contextmanager
def _running(modules: list[list[str]], log: Path) -> Iterator[list[subprocess.Popen[bytes]]]:
    scripts = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = ENVIRONMENT | dict(os.environ) | {"PATH": scripts}
    # A shell script's background jobs inherit an ignored SIGINT, and Dagster would then never stop.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    servers = []
    try:
        with log.open("wb") as out:
            for module in modules:
                command = [sys.executable, "-m", *module]
                servers.append(
                    subprocess.Popen(command, env=environment, stdout=out, stderr=out, start_new_session=True)
                )
        yield servers
    finally:
        for server in servers:
            server.send_signal(signal.SIGINT)
        for server in servers:
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                server.wait(SHUTDOWN_SECONDS)
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def ui(
    port: Annotated[int, _port("the Dagster UI")] = 3000,
    mlflow_port: Annotated[int, _port("the MLflow UI")] = tracking.UI_PORT,
    reports_port: Annotated[int, _port("the reports")] = PAGES_PORT,
    home: HomeOption = None,
) -> None:
    """Start the Dagster UI, with the weekly schedule and the inbox sensor, and the MLflow UI."""
    from filelock import Timeout

    place = open_home(home, create=True)
    servers = {
        "Dagster": ("--port", port, _dagster(port)),
        "Reports": ("--reports-port", reports_port, _pages(place, reports_port)),
    }
    if not tracking.is_server(place):
        servers["MLflow"] = ("--mlflow-port", mlflow_port, _mlflow(place, mlflow_port))
    try:
        lock = place.lock("ui").acquire(blocking=False)
    except Timeout as error:
        raise UserError(f"A UI is already running on {place.root}.") from error
    for option, number, _ in servers.values():
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, number)) == 0:
                raise UserError(f"Port {number} is in use. Choose another with {option}.")

    from tennis_assets.defs.instance import instance_of
    from tennis_assets.defs.runs import fail_abandoned_runs

    fail_abandoned_runs(instance_of(place), refreshes=False)
    place.mark(mlflow_port=mlflow_port, reports_port=reports_port)
    modules, log = [module for *_, module in servers.values()], place.root / "ui.log"
    with lock, suppress(KeyboardInterrupt), _running(modules, log) as running:
        for name, (_, number, _) in servers.items():
            print(f"{name + ':':9}http://{LOOPBACK}:{number}/{'report.html' * (name == 'Reports')}")
        print("They take a few seconds to start. Ctrl-C stops them.", flush=True)
        while all(server.poll() is None for server in running):
            time.sleep(0.5)
        raise UserError(f"A server stopped. Its own message is in {log}.")
