"""A home that release 0.1.0 stored, on simulated data. Every later release must open it whole."""

import json
import tarfile
from pathlib import Path

import mlflow
import pandas as pd
import pytest

from tennis_assets.serving.tracking import connected
from tennis_assets.store.home import Home
from tennis_assets_tests.forked import forked
from tennis_assets_tests.homes import files_of, view

ISSUED = ["forecast_id", "issued_at", "player_a", "player_b", "p_a", "model_version"]


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(Path(__file__).with_name("format_1.tar.xz")) as archive:
        archive.extractall(tmp_path / "home", filter="data")
    return Home.locate(tmp_path / "home")


def test_its_champion_repeats_the_forecast_in_its_ledger(stored):
    [issue] = stored.ledger.glob("*.parquet")
    row = pd.read_parquet(issue).iloc[0]
    players = row["player_a"], row["player_b"]
    answer = forked("predict", *players, "--date", row["date"], "--json", "--home", stored.root)
    assert json.loads(answer)["p_a"] == pytest.approx(row["p_a"], abs=0.02)
    fixture = pd.DataFrame([{"player_a": players[0], "player_b": players[1], "surface": "hard"}])
    with connected(stored):
        for family in ("magnet", "ensemble"):
            model = mlflow.pyfunc.load_model(f"models:/{family}-atp@champion")
            assert model.predict(fixture)["p_a"].item() > 0.5


def test_a_run_keeps_its_originals_matches_and_ledger(stored):
    kept = {folder: files_of(stored.root / folder) for folder in ("originals", "ledger")}
    matches = pd.read_parquet(stored.tables / "matches" / "atp_2022.parquet")
    issued = pd.read_parquet(stored.ledger)
    forked("run", "--home", stored.root)
    assert {folder: files_of(stored.root / folder).keys() for folder in kept} == {
        folder: files.keys() for folder, files in kept.items()
    }
    assert files_of(stored.ledger) == kept["ledger"]
    assert set(matches["match_id"]) <= set(view(stored, "match_ids")["former_id"])
    assert len(view(stored, "matches")) == len(matches)
    pd.testing.assert_frame_equal(view(stored, "ledger")[ISSUED], issued[ISSUED], check_dtype=False)
