import numpy as np
import pytest

from tennis_assets.sources.draws import read_draw
from tennis_assets.sources.fixtures import read_fixtures
from tennis_assets.sources.originals import import_paths, raw_partition
from tennis_assets.sources.simulated.examples import write_examples
from tennis_assets.sources.simulated.tour import write_simulated_tour
from tennis_assets.store.home import Home
from tennis_assets.store.tables.raw import RAW_PLAYERS, RAW_SACKMANN, RAW_TENNIS_DATA
from tennis_assets_tests.sources.samples import WORKBOOK, save

ONE_SEASON = {"seasons": [2023], "tours": ["wta"]}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_simulated_tour(tmp_path_factory.mktemp("tour"), seasons=[2023])


@pytest.fixture(scope="module")
def simulated(files, tmp_path_factory):
    home = Home.locate(tmp_path_factory.mktemp("home"))
    assert len(import_paths(home, files, simulated=True).imported) == len(files)
    return home


def test_the_seed_alone_decides_the_files(files, tmp_path):
    def contents(paths):
        return [path.read_bytes() for path in paths if path.name.startswith("wta")]

    assert contents(write_simulated_tour(tmp_path, **ONE_SEASON)) == contents(files)
    assert not set(contents(write_simulated_tour(tmp_path, seed=1, **ONE_SEASON))) & set(contents(files))


@pytest.mark.parametrize("tour", ["atp", "wta"])
def test_the_real_readers_find_a_consistent_tour_and_no_fault(simulated, tour):
    workbook, detailed = (raw_partition(simulated, t, tour, 2023) for t in (RAW_TENNIS_DATA, RAW_SACKMANN))
    players = raw_partition(simulated, RAW_PLAYERS).query("tour == @tour")
    for rows in (workbook, detailed, players):
        assert len(rows) and rows[["notes", "rejected"]].isna().all(axis=None)
    main_draw = detailed[detailed["file"] == f"{tour}_matches_2023.csv"]
    assert main_draw["rank_1"].tolist() == workbook["rank_1"].tolist()
    assert "challenger" in set(detailed["level"]) and set(detailed["name_1"]) <= set(players["name"])
    played = detailed[detailed["score"] != "W/O"]
    assert (played["first_won_1"] + played["second_won_1"] <= played["serve_points_1"]).all()


def test_the_bookmaker_has_a_margin_and_beats_a_coin(simulated):
    rows = raw_partition(simulated, RAW_TENNIS_DATA, "atp", 2023)
    winner, loser = 1 / rows["odds_pinnacle_1"], 1 / rows["odds_pinnacle_2"]
    assert 1.01 < (winner + loser).mean() < 1.04
    assert 0.12 < np.mean((loser / (winner + loser)) ** 2) < 0.23


def test_simulated_and_real_data_never_share_a_home(simulated, files, home, tmp_path):
    assert "it holds real data" in import_paths(simulated, [save(tmp_path / "a.csv", WORKBOOK)]).refused[0][1]
    report = import_paths(home, files[2:4])
    assert ["it holds simulated data" in reason for _, reason in report.refused] == [True, True]


def test_the_examples_name_the_tours_players(simulated, tmp_path):
    fixtures, draw = write_examples(tmp_path, **ONE_SEASON)
    named = {slot.name for slot in read_draw(draw).slots if slot.kind == "player"}
    assert (
        set(read_fixtures(fixtures)["player_a"]) < named < set(raw_partition(simulated, RAW_PLAYERS)["name"])
    )
