"""Versions in the MLflow registry: one per tour and season, named by a hash of their contents."""

import io
import json
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version as installed_version
from pathlib import Path
from typing import TYPE_CHECKING

from tennis_assets.errors import UserError
from tennis_assets.serving.bundle import model_card
from tennis_assets.serving.tracking import connected, experiment_id, log_record
from tennis_assets.store.checkpoints import Files, read_folder
from tennis_assets.store.home import Home

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities.model_registry import ModelVersion

PACKAGE = Path(__file__).parents[1]
# Only training needs torch, so a version loads without it.
REQUIREMENTS: dict[str, tuple[str, ...]] = {
    "magnet": (
        "mlflow",
        "numpy",
        "pandas",
        "pyarrow",
        "scipy",
        "pydantic",
        "anyascii",
        "rapidfuzz",
        "filelock",
    ),
}
REQUIREMENTS["ensemble"] = (*REQUIREMENTS["magnet"], "numba")
USAGE = "Takes a frame of player_a, player_b (names or ids), surface and best_of. Returns a frame with p_a."
_installed = cache(installed_version)


def aliased(client: "MlflowClient", name: str, alias: str) -> "ModelVersion | None":
    from mlflow.exceptions import MlflowException

    try:
        return client.get_model_version_by_alias(name, alias)
    except MlflowException as error:
        if error.error_code in ("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
            return None
        raise


def register(client: "MlflowClient", home: Home, files: Files, scores: Mapping[str, float]) -> "ModelVersion":
    """The version that holds these files, made if there is none, under the alias of its season."""
    card = model_card(files)
    name = card["name"]
    if not client.search_registered_models(f"name = '{name}'"):
        client.create_registered_model(
            name, description=("Trained on simulated data. " * card["simulated"]) + USAGE
        )
    same = client.search_model_versions(f"name = '{name}' AND tag.data_version = '{card['data_version']}'")
    version = same[0] if same else _log_version(client, home, files, scores)
    client.set_registered_model_alias(name, f"season-{card['season']}", version.version)
    return version


def retire_season(client: "MlflowClient", name: str, season: int) -> None:
    """For a season whose files were withdrawn. The version itself stays."""
    if aliased(client, name, f"season-{season}"):
        client.delete_registered_model_alias(name, f"season-{season}")


@cache
def _package_archive() -> bytes:
    """This package's source, for environments that have only a version's requirements."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.json")]):
            archive.write(path, path.relative_to(PACKAGE.parent))
    return buffer.getvalue()


def _log_version(
    client: "MlflowClient", home: Home, files: Files, scores: Mapping[str, float]
) -> "ModelVersion":
    import mlflow

    card = model_card(files)
    tags = {key: str(card[key]) for key in ("tour", "season", "data_version", "simulated")}
    training = json.loads(files[f"{card['family']}.training.json"])
    experiment = experiment_id(client, home, card["name"])
    # Creating the run first keeps the user's name, paths and git details out of its tags.
    run_id = client.create_run(experiment, tags=tags, run_name=f"season-{card['season']}").info.run_id
    with tempfile.TemporaryDirectory() as scratch, mlflow.start_run(run_id):
        folder = Path(scratch) / "bundle"
        folder.mkdir()
        for file, content in files.items():
            (folder / file).write_bytes(content)
        package = Path(scratch) / "tennis_assets.zip"
        package.write_bytes(_package_archive())
        logged = mlflow.pyfunc.log_model(
            name=card["name"],
            python_model=str(PACKAGE / "serving" / "pyfunc_model.py"),
            artifacts={"bundle": str(folder), "package": str(package)},
            pip_requirements=[f"{name}=={_installed(name)}" for name in REQUIREMENTS[card["family"]]],
            metadata=card,
        )
        series = {"loss": training["loss"]} | {name: [value] for name, value in scores.items()}
        log_record(client, run_id, training["params"] | {"data_version": card["data_version"]}, series)
    return client.create_model_version(card["name"], logged.model_uri, run_id, tags, model_id=logged.model_id)


def _download(uri: str, folder: Path) -> Path:
    import mlflow

    return Path(mlflow.artifacts.download_artifacts(uri, dst_path=str(folder)))


def version_files(version: "ModelVersion") -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        model = _download(f"models:/{version.name}/{version.version}", Path(scratch))
        return read_folder(model / "artifacts" / "bundle")


def export_model(home: Home, name: str, folder: Path) -> None:
    """Write `NAME`, `NAME@ALIAS` or `NAME/VERSION` as a folder that MLflow loads anywhere."""
    name = name.removeprefix("models:/")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise UserError(f"{folder} already exists. Choose a new or empty folder.")
    with connected(home), tempfile.TemporaryDirectory() as scratch:
        uri = f"models:/{name}" + ("" if {"@", "/"} & set(name) else "@champion")
        # A folder of its own, as the scratch folder's private mode would be copied too.
        model = _download(uri, Path(scratch) / "model")
        shutil.copytree(model, folder, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
