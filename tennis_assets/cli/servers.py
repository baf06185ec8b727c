"""`ui`: the Dagster UI with its daemon, and the MLflow UI."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import Annotated

import typer

from tennis_assets.cli.options import HomeOption, open_home
from tennis_assets.errors import UserError
from tennis_assets.serving import tracking

LOOPBACK = "127.0.0.1"
SHUTDOWN_SECONDS = 20


def _start(*arguments: str) -> subprocess.Popen[bytes]:
    scripts = os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", "")])  # noqa: PTH120
    environment = tracking.QUIET_ENVIRONMENT | dict(os.environ) | {"PATH": scripts}
    return subprocess.Popen([sys.executable, "-m", *arguments], env=environment, start_new_session=True)


def _stop(servers: list[subprocess.Popen[bytes]]) -> None:
    for server in servers:
        server.send_signal(signal.SIGINT)
    for server in servers:
        with suppress(subprocess.TimeoutExpired):
            server.wait(SHUTDOWN_SECONDS)
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)


def ui(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The Dagster UI's port.")] = 3000,
    mlflow_port: Annotated[
        int, typer.Option(min=1, max=65535, help="The MLflow UI's port.")
    ] = tracking.UI_PORT,
    home: HomeOption = None,
) -> None:
    """Start the Dagster UI, with the weekly schedule and the inbox sensor, and the MLflow UI."""
    place = open_home(home, create=True)
    own_mlflow = not tracking.is_server(place)
    for option, number in {"--port": port, **({"--mlflow-port": mlflow_port} if own_mlflow else {})}.items():
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, number)) == 0:
                raise UserError(f"Port {number} is in use. Choose another with {option}.")
    place.mark(mlflow_port=mlflow_port)
    # A shell script's background jobs inherit an ignored SIGINT, and Dagster would then never stop.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)

    servers = []
    try:
        servers.append(
            _start(
                "dagster",
                "dev",
                "-m",
                "tennis_assets.definitions",
                "-h",
                LOOPBACK,
                "-p",
                str(port),
                "--log-level",
                "warning",
            )
        )
        print(f"Dagster: http://{LOOPBACK}:{port}", flush=True)
        if own_mlflow:
            with tracking.connected(place):
                store = [
                    "--backend-store-uri",
                    tracking.tracking_uri(place),
                    "--artifacts-destination",
                    str(place.mlflow / "artifacts"),
                ]
            # Its background jobs serve features that this project does not use, in several more processes.
            os.environ.setdefault("MLFLOW_SERVER_ENABLE_JOB_EXECUTION", "false")
            servers.append(
                _start(
                    "mlflow",
                    "server",
                    *store,
                    "-h",
                    LOOPBACK,
                    "-p",
                    str(mlflow_port),
                    "--workers",
                    "1",
                    "--uvicorn-opts",
                    "--log-level warning",
                )
            )
            print(f"MLflow:  http://{LOOPBACK}:{mlflow_port}", flush=True)
        print("Both take a few seconds to start. Ctrl-C stops them.", flush=True)
        while all(server.poll() is None for server in servers):
            time.sleep(0.5)
        raise UserError("A server stopped. Its own message is above.")
    except KeyboardInterrupt:
        print("Stopping.")
    finally:
        _stop(servers)
