"""The registered models, as someone with only MLflow meets them."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import httpx
import mlflow
import pandas as pd
import pytest
from mlflow.exceptions import MlflowException

from benchmarks.ports import free_port
from tennis_assets.cli import servers
from tennis_assets.defs.building import build_partitions
from tennis_assets.defs.pipeline import STEPS
from tennis_assets.defs.steps import Work
from tennis_assets.errors import UserError
from tennis_assets.serving.registry import export_model
from tennis_assets.serving.tracking import QUIET_ENVIRONMENT, connected, tracking_uri
from tennis_assets.settings import Settings
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.tables.forecasts import FORECASTS
from tennis_assets.store.tables.history import MATCHES
from tennis_assets_tests.commands import answers, background, command, wait_for
from tennis_assets_tests.serving.environment import environment_with

INPUTS = ["player_a", "player_b", "surface", "best_of"]
FORECAST = """
import importlib.util, json, sys
import mlflow, pandas
installed = any(map(importlib.util.find_spec, ["tennis_assets", "torch"]))
forecasts = mlflow.pyfunc.load_model(sys.argv[1]).predict(pandas.read_json(sys.stdin))
print(json.dumps([installed, forecasts["p_a"].tolist()]))
"""


def copy_of(home, folder):
    shutil.copytree(home.root, folder, ignore=shutil.ignore_patterns("history"))
    return Home.locate(folder)


@pytest.fixture(scope="module")
def moved(demo_home, tmp_path_factory):
    """A copy of the demo that was used in one place, then moved, and has had one command since."""
    folder = tmp_path_factory.mktemp("registry")
    first = copy_of(demo_home, folder / "first")
    command("export", "--home", first.root)
    home = Home.locate(first.root.rename(folder / "moved home"))
    command("export", "--home", home.root)
    return home


def load(home, name):
    with connected(home):
        return mlflow.pyfunc.load_model(f"models:/{name}")


def late_matches(home, tour):
    matches = parquet.read(home, MATCHES, tour)
    return matches[matches["tour_level"]].tail(12)


@pytest.fixture(scope="module")
def fixtures(moved):
    rows = late_matches(moved, "atp")
    return rows.assign(player_a=rows["name_a"])[INPUTS]


@pytest.fixture(scope="module")
def expected(moved, fixtures):
    return {
        family: load(moved, f"{family}-atp@champion").predict(fixtures)["p_a"].tolist()
        for family in ("magnet", "ensemble")
    }


@pytest.mark.parametrize("name", ["magnet-atp", "magnet-wta", "ensemble-atp", "ensemble-wta"])
def test_a_champion_takes_names_or_ids(moved, name):
    model, rows = load(moved, f"{name}@champion"), late_matches(moved, name[-3:])
    by_id = model.predict(rows[INPUTS])
    by_name = model.predict(rows.assign(player_a=rows["name_a"], player_b=rows["name_b"].str.upper())[INPUTS])
    swapped = model.predict(rows.assign(player_a=rows["player_b"], player_b=rows["player_a"])[INPUTS])
    pd.testing.assert_frame_equal(by_name, by_id)
    assert by_id.index.equals(rows.index) and by_id["p_a"].std() > 0.01
    assert (by_id["p_a"] + swapped["p_a"]).to_numpy() == pytest.approx(1)
    assert model.predict(rows[INPUTS][:0]).empty


def test_the_command_and_the_registry_agree(moved, fixtures, expected):
    a, b, surface, best_of = fixtures.iloc[0]
    said = command(
        "predict", a, b, "--surface", surface, "--best-of", best_of, "--json", "--home", moved.root
    )
    assert json.loads(said.stdout)["p_a"] == pytest.approx(expected["ensemble"][0])


def test_bad_input_is_named(moved, fixtures):
    model = load(moved, "ensemble-atp@champion")
    for change, message in [
        ({"surface": "ice"}, "Row 0 has surface 'ice'"),
        ({"best_of": 4}, "best_of '4'. Use 3 or 5"),
        ({"date": "3/4/2024"}, "date '3/4/2024'. Use YYYY-MM-DD"),
        ({"player_a": "Nobody Atall"}, "Unknown player 'Nobody Atall'"),
        ({"player_a": fixtures["player_b"]}, "same player twice"),
    ]:
        with pytest.raises(MlflowException, match=message):
            model.predict(fixtures.assign(**change))
    with pytest.raises(MlflowException, match="lacks the columns surface"):
        model.predict(fixtures.drop(columns="surface"))
    pd.testing.assert_frame_equal(model.predict(fixtures.assign(date="2099-01-01")), model.predict(fixtures))


def test_a_version_gives_the_backtests_probability_for_the_next_day(demo_home, tmp_path):
    home = copy_of(demo_home, tmp_path / "eve")
    season = int(parquet.read(home, MATCHES, "atp")["season"].max())
    matches = parquet.read(home, MATCHES, "atp", [season])
    backtest = parquet.read(home, FORECASTS, "atp", [season]).pivot(
        index="match_id", columns="model", values="p_a"
    )
    scored = matches[matches["match_id"].isin(backtest.index) & matches["day_known"]]
    day = scored.loc[scored["round"] == "QF", "date"].iloc[2]
    parquet.write(home, MATCHES, matches[matches["date"] < day], "atp", season)
    for step in STEPS:
        if step.grain == "season" and step.group in ("models", "registry"):
            list(build_partitions(step, Work(home, Settings(), "atp", [str(season)])))

    today = scored[scored["date"] == day].set_index("match_id")
    results = today.filter(regex="won|games|sets|status|score|minutes|serve_|aces|faults|known_by").columns
    for family in ("magnet", "ensemble"):
        found = load(home, f"{family}-atp@season-{season}").predict(today.drop(columns=results))
        assert found["p_a"].to_dict() == pytest.approx(backtest.loc[today.index, family].to_dict(), abs=1e-6)


def pickles_and_caches(name, content):
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return [found for n in archive.namelist() for found in pickles_and_caches(n, archive.read(n))]
    pickled = re.match(rb"\x80[\x02-\x05]|\x93NUMPY.{0,30}'\|O'", content, re.DOTALL)
    return [name] if pickled or name.endswith((".pkl", ".pt", ".pyc", ".nbi", ".nbc")) else []


def unsafe_files(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert any(path.name == "MLmodel" for path in files)
    return [found for path in files for found in pickles_and_caches(path.name, path.read_bytes())]


def test_no_artifact_is_a_pickle_or_a_cache(demo_home):
    assert unsafe_files(demo_home.mlflow / "artifacts") == []


@pytest.fixture(scope="module")
def elsewhere(moved, tmp_path_factory):
    """For each family, the options that run a program where only its logged requirements are installed."""
    options = {}
    for family in ("magnet", "ensemble"):
        folder = tmp_path_factory.mktemp(family)
        export_model(moved, f"{family}-atp", folder / "model")
        requirements = (folder / "model" / "requirements.txt").read_text().splitlines()
        path = f"{environment_with(requirements, folder / 'venv')}{os.pathsep}{os.defpath}"
        variables = {"PATH": path, "HOME": str(folder), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        options[family] = {"cwd": folder, "env": QUIET_ENVIRONMENT | variables}
    return options


def forecast_with(options, uri, fixtures, **variables):
    done = subprocess.run(
        ["python", "-c", FORECAST, uri],
        input=fixtures.to_json(orient="records"),
        capture_output=True,
        text=True,
        check=False,
        cwd=options["cwd"],
        env=options["env"] | variables,
    )
    assert done.returncode == 0, done.stderr
    installed, p_a = json.loads(done.stdout)
    assert not installed
    return p_a


def test_plain_mlflow_loads_from_a_moved_home_and_leaves_no_pickle(moved, elsewhere, fixtures, expected):
    uri = "models:/ensemble-atp@champion"
    found = forecast_with(elsewhere["ensemble"], uri, fixtures, MLFLOW_TRACKING_URI=tracking_uri(moved))
    assert found == pytest.approx(expected["ensemble"])
    # Python itself may keep the bytecode of the script that MLflow runs.
    assert [name for name in unsafe_files(moved.mlflow) if not name.startswith("pyfunc_model.")] == []
    export_model(moved, "ensemble-atp", moved.root / "exported")
    assert unsafe_files(moved.root / "exported") == []


def test_a_model_loads_by_alias_through_a_server(moved, elsewhere, fixtures, expected, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    server = [sys.executable, "-m", "mlflow", "server", "-h", "127.0.0.1", "-p", port, "--workers", 1]
    variables = os.environ | servers.ENVIRONMENT
    with background([*server, "--backend-store-uri", tracking_uri(moved)], cwd=tmp_path, env=variables):
        wait_for(lambda: answers(f"{url}/health"), "mlflow server")
        uri = "models:/magnet-atp@champion"
        found = forecast_with(elsewhere["magnet"], uri, fixtures, MLFLOW_TRACKING_URI=url)
    assert found == pytest.approx(expected["magnet"])


def test_an_exported_folder_answers_over_http(elsewhere, fixtures, expected):
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def ask(rows):
        body = {"dataframe_records": rows.to_dict("records")}
        return httpx.post(f"{url}/invocations", json=body, trust_env=False, timeout=60)

    serve = ["mlflow", "models", "serve", "-m", "model", "--env-manager", "local", "-h", "127.0.0.1"]
    with background([*serve, "-p", port], **elsewhere["ensemble"]) as process:
        wait_for(lambda: process.poll() is not None or answers(f"{url}/ping"), "mlflow models serve")
        answer, refusal = ask(fixtures), ask(fixtures.assign(player_a="Nobody Atall"))
    assert [row["p_a"] for row in answer.json()["predictions"]] == pytest.approx(expected["ensemble"])
    assert refusal.status_code == 400 and "Unknown player" in refusal.text


def test_a_copy_uses_its_own_files(moved):
    with connected(moved) as client:
        version = client.get_model_version_by_alias("magnet-wta", "champion")
        places = [
            client.get_model_version_download_uri("magnet-wta", version.version),
            client.get_run(version.run_id).info.artifact_uri,
            client.get_experiment_by_name("magnet-wta").artifact_location,
        ]
    assert all(place.startswith(str(moved.mlflow)) for place in places)


@pytest.mark.parametrize("name", ["magnet-atp@season-1950", "magnet-xyz", "ensemble-wta/999"])
def test_exporting_a_missing_version_writes_nothing(moved, tmp_path, name):
    with pytest.raises(UserError, match="not found"):
        export_model(moved, name, tmp_path / "model")
    assert not (tmp_path / "model").exists()
