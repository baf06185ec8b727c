"""Reaching a home's MLflow store."""

import logging
import os
import sqlite3
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from tennis_assets.errors import UserError
from tennis_assets.store.files import replacing
from tennis_assets.store.home import Home

if TYPE_CHECKING:
    from mlflow import MlflowClient

UI_PORT = 5000
QUIET_ENVIRONMENT = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_LOG_UV_FILES": "false",
    "MLFLOW_UV_AUTO_DETECT": "false",
    "MLFLOW_RECORD_ENV_VARS_IN_MODEL_LOGGING": "false",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
    "MLFLOW_PRINT_MODEL_URLS_ON_CREATION": "false",
    # The stock seven retries take minutes to report a server that is down.
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "2",
}
STORED_PATHS = {
    "experiments": "artifact_location",
    "runs": "artifact_uri",
    "logged_models": "artifact_location",
    "model_versions": "storage_location",
}


def database(home: Home) -> Path:
    return home.mlflow / "mlflow.db"


def sqlite_uri(path: Path) -> str:
    return "sqlite:///" + str(path).replace("%", quote("%")).replace("?", quote("?"))


def tracking_uri(home: Home) -> str:
    return os.environ.get("MLFLOW_TRACKING_URI") or sqlite_uri(database(home))


def store_identity(home: Home) -> str:
    """Changes when the store is another one, such as after it was deleted, but not when it moves."""
    if (uri := tracking_uri(home)) != sqlite_uri(database(home)):
        return _without_login(uri)
    if not database(home).exists():
        with connected(home):
            pass
    return home.marker().get("mlflow_identity", "")


def is_server(home: Home) -> bool:
    return tracking_uri(home).startswith("http")


def _without_login(uri: str) -> str:
    parts = urlsplit(uri)
    return uri.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)


def run_url(home: Home, experiment_id: str, run_id: str) -> str:
    base = (
        _without_login(tracking_uri(home)).rstrip("/")
        if is_server(home)
        else f"http://127.0.0.1:{home.marker().get('mlflow_port', UI_PORT)}"
    )
    return f"{base}/#/experiments/{experiment_id}/runs/{run_id}"


@contextmanager
def connected(home: Home) -> Iterator["MlflowClient"]:
    """A client, held by one process at a time, so that no version is made twice."""
    for name, value in QUIET_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    import mlflow
    from mlflow.exceptions import MlflowException

    logging.getLogger("mlflow").setLevel(logging.ERROR)
    uri, before = tracking_uri(home), os.environ.get("MLFLOW_TRACKING_URI")
    with home.lock("mlflow"):
        if uri == sqlite_uri(database(home)) and not database(home).exists():
            home.mark(mlflow_identity=uuid.uuid4().hex)
            # Made aside, because a half-migrated database cannot be opened again.
            with replacing(database(home)) as temporary:
                mlflow.MlflowClient(sqlite_uri(temporary)).search_experiments()
        follow_move(home)
        mlflow.set_tracking_uri(uri)
        try:
            yield mlflow.MlflowClient(uri, uri)
        except MlflowException as error:
            cause = str(error).partition(" with exception")[0].replace(uri, _without_login(uri))
            raise UserError(f"MLflow at {_without_login(uri)} failed: {cause}") from error
        finally:
            # This also restores the environment variable, which MLflow overwrites.
            mlflow.set_tracking_uri(before)  # type: ignore[arg-type]


def experiment_id(client: "MlflowClient", home: Home, name: str) -> str:
    if found := client.get_experiment_by_name(name):
        if found.lifecycle_stage == "deleted":
            client.restore_experiment(found.experiment_id)
        return found.experiment_id
    # A server chooses its own storage. Otherwise MLflow would write to the working directory.
    location = None if is_server(home) else str(home.mlflow / "artifacts" / name)
    return client.create_experiment(name, location, {"mlflow.experimentKind": "custom_model_development"})


def log_record(
    client: "MlflowClient", run_id: str, params: Mapping[str, object], series: Mapping[str, Sequence[float]]
) -> None:
    """Parameters and metrics in one batch. Each metric is a series by step."""
    from mlflow.entities import Metric, Param

    now = client.get_run(run_id).info.start_time
    metrics = [
        Metric(name, value, now, step) for name, values in series.items() for step, value in enumerate(values)
    ]
    client.log_batch(run_id, metrics, [Param(name, str(value)) for name, value in params.items()])


def follow_move(home: Home) -> None:
    """MLflow stores absolute paths. Point them at the home's present place if it was moved or copied."""
    before, now = home.marker().get("mlflow_folder"), str(home.mlflow)
    if before == now or not database(home).exists():
        return
    if before:
        with closing(sqlite3.connect(database(home), timeout=60)) as connection, connection:
            for table, column in STORED_PATHS.items():
                connection.execute(
                    f"UPDATE {table} SET {column} = :now || substr({column}, length(:before) + 1) "
                    f"WHERE substr({column}, 1, length(:before)) = :before",
                    {"before": before + os.sep, "now": now + os.sep},
                )
    home.mark(mlflow_folder=now)
