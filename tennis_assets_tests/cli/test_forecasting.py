"""The forecasting commands as a user runs them, on the demo."""

import json
import shutil

import pandas as pd
import pytest

from tennis_assets_tests.commands import command


@pytest.fixture(scope="module")
def root(demo_home, tmp_path_factory):
    unused = shutil.ignore_patterns("history", "mlflow", "originals")
    return shutil.copytree(demo_home.root, tmp_path_factory.mktemp("forecasting") / "home", ignore=unused)


def printed(root, *arguments):
    return json.loads(command(*arguments, "--json", "--home", root).stdout)


@pytest.fixture(scope="module")
def leaders(root):
    ratings = pd.DataFrame(printed(root, "ratings", "--top", 0))
    return {tour: rows["name"].tolist() for tour, rows in ratings.groupby("tour")}


def test_a_match_is_forecast_without_the_tables(root, leaders, tmp_path):
    bare = shutil.copytree(root, tmp_path / "bare", ignore=shutil.ignore_patterns("tables", "tennis.duckdb"))
    given, surname = leaders["wta"][0].split()
    match = printed(
        bare, "predict", f"{surname} {given[0]}.", leaders["wta"][-1].lower(), "--surface", "clay"
    )
    assert match["p_a"] > 0.7 and match["simulated"]
    assert {"ensemble", "skill", "welo", "magnet"} <= set(match["models"])
    assert match["set_scores"]["2-0"] + match["set_scores"]["2-1"] == pytest.approx(match["p_a"])


def test_a_man_against_a_woman_is_refused_in_one_line(root, leaders):
    done = command("predict", leaders["atp"][0], leaders["wta"][0], "--home", root, expect=1)
    assert not done.stdout and len(done.stderr.splitlines()) == 1
    assert "man against a woman" in done.stderr


def test_the_demos_fixtures_are_in_the_ledger_as_the_command_prices_them(root, tmp_path):
    rows = pd.DataFrame(printed(root, "predict", "--fixtures", root / "examples" / "fixtures.csv", "--blend"))
    command("export", "ledger", tmp_path / "ledger.parquet", "--home", root)
    ledger = pd.read_parquet(tmp_path / "ledger.parquet")
    assert set(rows["standing"]) == {"already issued"} and set(ledger["outcome"]) == {"open"}
    assert rows["p_a"].tolist() == pytest.approx(ledger["p_a"].tolist())
    assert rows["edge_a"].tolist() == pytest.approx((rows["p_ensemble_market"] * rows["odds_a"] - 1).tolist())


def test_the_demos_draw_has_one_winner(root):
    rows = pd.DataFrame(
        printed(root, "draw", root / "examples" / "draw.txt", "--surface=grass", "--best-of=5")
    )
    assert rows[["p_qf", "p_sf", "p_f", "p_title"]].sum().tolist() == pytest.approx([8, 4, 2, 1])
    assert rows["player"].tolist()[-2:] == ["Qualifier"] * 2


def test_a_folder_without_data_says_how_to_start(tmp_path):
    assert "tennis-assets run" in command("ratings", "--home", tmp_path, expect=1).stderr
