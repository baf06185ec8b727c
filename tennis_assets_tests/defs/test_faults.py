"""After any fault, the next run ends with the tables of an undisturbed one, and nothing kept is lost."""

import itertools
import json
import os
import random
import resource
import signal
import sys
from functools import partial

import pandas as pd
import pytest

from benchmarks.ports import free_port
from tennis_assets.serving.champions import load_champion
from tennis_assets.serving.tracking import connected
from tennis_assets.sources.simulated.tour import write_simulated_tour
from tennis_assets.store.home import FORMAT_VERSION, Home
from tennis_assets_tests.forked import Forked, forked
from tennis_assets_tests.homes import TOUR, built_by, copy_of, differing_tables, files_of, view

KILLS = 20


def on_file_access(root, action):
    """Call `action` with a count each time that the process opens or renames a file of the home."""
    count = itertools.count(1)

    def hook(event, arguments):
        if event in ("open", "os.rename", "sqlite3.connect"):
            path = str(arguments[0])
            # A version's copy of the code is hundreds of files, which would draw most of the moments.
            if path.startswith(root + os.sep) and "/code/" not in path:
                action(next(count))

    sys.addaudithook(hook)


def act_at(moment, action, count):
    if count == moment:
        action()


def write_count(path, count):
    path.write_text(str(count))


def fill_the_disk():
    """The system then refuses all but tiny writes, as a full disk does. The terminal's output still fits."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))


def write_news(folder):
    """A new season's first matches, and a fixture for the ledger."""
    paths = write_simulated_tour(folder / "all", **TOUR | {"seasons": (*TOUR["seasons"], 2023)})
    rows = pd.read_csv(next(path for path in paths if path.name == "atp_2023.csv"), dtype=str)
    (folder / "news").mkdir()
    rows.head(60).to_csv(folder / "news" / "atp_2023.csv", index=False)
    fixture = {
        "date": "2023-12-01",
        "player_a": rows["Winner"][0],
        "player_b": rows["Winner"][1],
        "surface": "clay",
    }
    pd.DataFrame([fixture]).to_csv(folder / "news" / "coming.csv", index=False)


@pytest.fixture(scope="module")
def news(built_once):
    return built_once("news", write_news).root / "news"


@pytest.fixture(scope="module")
def undisturbed(built_once, small_home, news):
    def make(root):
        copy_of(small_home, root)
        counter = partial(on_file_access, str(root), partial(write_count, root.with_suffix(".count")))
        forked("run", "--home", root, "--data", news, prepare=counter)

    return built_once("undisturbed", make)


@pytest.fixture
def run(small, news):
    return "run", "--home", small.root, "--data", news


@pytest.fixture
def at(small, undisturbed):
    """What makes a run act when it is a given share of the way through."""
    accesses = int(undisturbed.root.with_suffix(".count").read_text())
    return lambda share, action: partial(
        on_file_access, str(small.root), partial(act_at, 1 + int(share * accesses), action)
    )


@pytest.fixture
def check_recovery(small, small_home, undisturbed, run):
    def check():
        for folder in ("originals", "ledger"):
            assert files_of(small_home.root / folder).items() <= files_of(small.root / folder).items()
        assert load_champion(small, "ensemble", "atp")
        forked(*run)
        assert differing_tables(small, undisturbed) == []
        for name, columns in {
            "ledger": ["player_a", "player_b", "outcome"],
            "champions": ["name", "champion", "refusal"],
            "ensemble_models": ["season", "version", "data_version"],
        }.items():
            pd.testing.assert_frame_equal(view(small, name)[columns], view(undisturbed, name)[columns])
        assert len(view(small, "ledger")) == len(view(small_home, "ledger")) + 1

    return check


@pytest.mark.parametrize("seed", range(KILLS))
def test_kill_9(run, at, check_recovery, seed):
    share = 0.97 * (seed + random.Random(seed).random()) / KILLS
    forked(*run, prepare=at(share, partial(signal.raise_signal, signal.SIGKILL)), expect=-signal.SIGKILL)
    check_recovery()


@pytest.mark.parametrize("share", [0.1, 0.6])
def test_ctrl_c(run, at, check_recovery, share):
    forked(*run, prepare=at(share, partial(signal.raise_signal, signal.SIGINT)), expect=130)
    check_recovery()


@pytest.mark.parametrize("share", [0, 0.3, 0.7])
def test_a_full_disk(run, at, check_recovery, share):
    assert "Error" in forked(*run, prepare=at(share, fill_the_disk), expect=1)
    check_recovery()


def test_two_runs_at_once(small, run, check_recovery):
    command = Forked(*run)
    scheduled = Forked("--help", prepare=partial(run_the_schedules_job, small.root))
    assert (command.wait(), scheduled.wait()) == (0, 0), command.output + scheduled.output
    check_recovery()


def run_the_schedules_job(root):
    import dagster as dg

    from tennis_assets.definitions import build_definitions

    job = build_definitions(Home.locate(root)).resolve_job_def("refresh")
    job.execute_in_process(instance=dg.DagsterInstance.from_config(str(root)))


def test_an_unreachable_mlflow_server(small, run, check_recovery):
    address = f"http://127.0.0.1:{free_port()}"
    environment = {"MLFLOW_TRACKING_URI": address, "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "0"}
    assert f"MLflow at {address} failed" in forked(*run, environment=environment, expect=1)
    assert view(small, "forecasts")["season"].max() == 2023
    check_recovery()


def test_damaged_files_are_built_again(small, small_home):
    damaged = [
        small.tables / "matches" / "atp_2021.parquet",
        small.tables / "magnet_checkpoints" / "atp_2022.parquet",
        small.champions / "ensemble-atp.parquet",
    ]
    for path in damaged:
        content = bytearray(path.read_bytes())
        content[len(content) // 2 : len(content) // 2 + 64] = bytes(64)
        path.write_bytes(content)
    (small.tables / "features" / "atp_2022.parquet").write_bytes(b"PAR1")
    players = view(small, "ledger")[["player_a", "player_b"]].iloc[0]
    predict = "predict", *players, "--surface", "clay", "--home", small.root
    assert "`tennis-assets run` rebuilds it" in forked(*predict, expect=1)

    assert "matches atp 2021" in built_by(forked("run", "--home", small.root))
    assert differing_tables(small, small_home, ignore=()) == []
    assert files_of(small.champions) == files_of(small_home.champions)


def test_a_deleted_registry_is_filled_again(small):
    (small.mlflow / "mlflow.db").unlink()
    forked("run", "--home", small.root)
    with connected(small) as client:
        assert set(client.get_registered_model("ensemble-atp").aliases) == {
            "champion",
            "season-2021",
            "season-2022",
        }


@pytest.mark.parametrize("command", ["run", "demo", "ui", "ratings"])
def test_a_home_from_a_newer_release_is_refused_untouched(small, command):
    (small.root / "home.json").write_text(json.dumps(small.marker() | {"format": FORMAT_VERSION + 1}))
    before = files_of(small.root)
    assert "Upgrade tennis-assets" in forked(command, "--home", small.root, expect=1)
    assert files_of(small.root) == before
