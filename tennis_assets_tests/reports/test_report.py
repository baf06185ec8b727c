import json
import shutil

import pandas as pd
import pytest

from tennis_assets.defs.assets import evaluation, studies
from tennis_assets.defs.building import build_partitions
from tennis_assets.defs.steps import Work
from tennis_assets.evaluation import classification
from tennis_assets.evaluation.scores import brier
from tennis_assets.reports.report import write_report
from tennis_assets.settings import Settings
from tennis_assets.store.home import Home
from tennis_assets.store.layout import period_of, stored_paths
from tennis_assets.store.parquet import read, write
from tennis_assets.store.tables import studies as tables
from tennis_assets.store.tables.champion import CONTRIBUTIONS
from tennis_assets.store.tables.forecasts import FORECASTS
from tennis_assets.store.tables.history import MATCHES
from tennis_assets.store.tables.weekly import ISSUED, LEDGER
from tennis_assets_tests.evaluation.league import league, store_league
from tennis_assets_tests.reports.reading import Page


def build(home, steps):
    for step in steps:
        keys = [(path.stem[:3], [period_of(path)]) for path in stored_paths(home, MATCHES)]
        for key in keys if step.grain == "season" else [()]:
            list(build_partitions(step, Work(home, Settings(), *key)))


def build_all(home, study_steps=studies.STEPS):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(classification, "FOLDS", 2)
        build(home, [*evaluation.SEASON_STEPS, *study_steps, *evaluation.REPORT_STEPS])
    return Page((home.reports / "report.html").read_text())


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """Both tours, odds, the paper's sample, and every study."""
    home = Home.locate(tmp_path_factory.mktemp("full")).create()
    store_league(
        home, pd.concat([league(700), league(700, tour="wta", seed=1)], ignore_index=True), paper=True
    )
    return home, build_all(home)


def test_the_scoreboard_is_the_papers_test_matches(full):
    home, report = full
    rows = (
        read(home, MATCHES)
        .query("paper_split == 'test'")
        .merge(read(home, FORECASTS).query("model == 'ensemble'"))
    )
    expected = brier(rows["p_a"], rows["a_won"])
    board = read(home, tables.SCOREBOARD).set_index(["protocol", "model"])
    assert board.loc[("forecasts", "ensemble"), ["matches", "brier"]].tolist() == pytest.approx(
        [560, expected]
    )
    assert board.loc[("paper_forecasts", "magnet"), "matches"] == 560
    assert report.row("ensemble")[0] == f"{expected:.4f}"
    magnet = board.loc[("paper_forecasts", "magnet"), "brier"]
    assert report.row("Both, all")[:4] == ["560", "12,052", f"{magnet:.4f}", "0.214"]


def test_the_opening_figures_place_the_ensemble_between_its_yardsticks(full):
    home, report = full
    board = read(home, tables.SCOREBOARD).query("protocol == 'forecasts'").set_index("model")["brier"]
    closed = (board["welo"] - board["ensemble"]) / (board["welo"] - board["market"])
    assert f"Gap closed{closed:.0%}" in report.sections["scoreboard"]
    assert (
        "is ahead of Weighted Elo and is not shown to differ from the market" in report.sections["scoreboard"]
    )


def test_each_book_settles_the_same_forecasts_and_a_real_one_leads(full):
    home, report = full
    flat = read(home, tables.BETTING).query("model == 'ensemble' and strategy == 'flat stakes'")
    assert flat["book"].tolist() == ["bet365", "pinnacle", "average", "best"]
    assert f"At bet365, ensemble returns {flat['per_match'].iloc[0]:+.1%}" in report.sections["betting"]
    assert report.row("best")[0] == f"{flat['per_match'].iloc[-1]:+.1%}"


def test_every_study_that_ran_is_shown_beside_the_published_figures(full):
    sections = full[1].sections
    quoted = {
        "intransitivity": "58.2%",
        "complementarity": "0.2113",
        "calibration": "<0.0001",
        "shrinkage": "17,364",
        "classifiers": "81.8%",
        "betting": "4,790",
    }
    assert [name for name, figure in quoted.items() if figure not in sections[name]] == []
    assert "tennis-assets study ablation" in sections["not-run"]
    assert "tennis-assets tune" in sections["not-run"]
    assert "betting" not in sections["not-run"]
    assert "ensemble_market scores" in sections["comparison"]


def test_odds_help_the_classifiers_and_the_forest_finds_the_real_feature(full):
    scores = read(full[0], tables.CLASSIFIERS).set_index(["model", "with_odds"])["five_fold"]
    assert len(scores) == 14
    assert scores["logistic_l2", True] > scores["logistic_l2", False] > 0.58
    assert (
        read(full[0], tables.FOREST_IMPORTANCES).query("not with_odds")["feature"].iloc[0] == "cornman_rank"
    )


def test_the_page_needs_nothing_outside_itself(full):
    addresses = {
        value
        for _, attributes in full[1].tags
        for name, value in attributes.items()
        if name.endswith(("href", "src"))
    }
    assert {address for address in addresses if not address.startswith("#")} == {"data:,", "./coverage.html"}
    ids = [attributes["id"] for _, attributes in full[1].tags if "id" in attributes]
    assert len(ids) == len(set(ids))


def test_the_same_tables_give_the_same_page(full, tmp_path):
    home = Home.locate(shutil.copytree(full[0].root, tmp_path / "copy"))
    assert write_report(home).read_bytes() == (full[0].reports / "report.html").read_bytes()


def test_one_tour_with_no_odds_and_no_paper_sample_gets_every_section(home):
    home.mark(simulated=True)
    store_league(home, league(500, tour="wta", start="2009-01-01"), odds=False)
    report = build_all(home, [step for step in studies.STEPS if step.name != "classifiers"])
    assert "Scored on tour-level matches from 2009" in report.sections["scoreboard"]
    assert "no market" in report.sections["comparison"]
    assert "none of the paper's test matches" in report.sections["table-4"]
    assert "needs more matches" in report.sections["complementarity"]
    assert "needs odds" in report.sections["betting"]
    assert report.text.count("Simulated data") == report.count("svg") + 1 > 5


def test_an_empty_home_says_what_to_do(home):
    assert "run --data" in build_all(home, []).sections["scoreboard"]
    assert read(home, tables.SCOREBOARD).empty


def test_late_and_open_forecasts_are_kept_out_of_the_ledgers_score(home):
    filler = {
        "text": "x",
        "int": 3,
        "bool": False,
        "date": pd.Timestamp("2024-01-01"),
        "timestamp": pd.Timestamp("2024-01-01"),
        "float": 0.5,
    }
    ledger = pd.DataFrame({column.name: [filler[column.type]] * 4 for column in ISSUED.columns}).assign(
        outcome=["settled", "settled", "settled", "open"],
        in_time=[True, True, False, True],
        p_a=[0.8, 0.6, 0.9, 0.1],
        p_market=[0.7, None, None, 0.5],
        a_won=[True, False, True, None],
    )
    write(home, LEDGER, ledger)
    report = build_all(home, [])
    assert report.row("In time") == ["2", "0.2000", "50.0%", "1", "0.0400", "0.0900"]
    assert report.row("Late")[:2] == ["1", "0.0100"]


@pytest.mark.parametrize("men", [[0.21, 0.22, 0.3], None])
def test_stored_searches_ablations_and_contributions_are_shown(home, men):
    params = json.dumps({"q": 0.123456, "activation": False, "signal": "games"})
    frames = {
        tables.TUNING_TRIALS: {
            "trial": [0, 1, 2],
            "brier_atp": men,
            "brier_wta": [0.23, 0.21, 0.3],
            "pareto": [True, True, False],
            "hops": [2, 1, 6],
            "seconds": 60,
            "params": params,
        },
        tables.ABLATION: {
            "variant": ["full", "no_graph"],
            "matches": 10,
            "brier": [0.21, 0.25],
            "change": [0, 0.04],
        },
        tables.EARLY_MODEL: {
            "period": ["original"],
            "surface": "all",
            "matches": 9,
            "accuracy": 0.6,
            "brier": 0.2,
        },
        CONTRIBUTIONS: {
            "tour": ["wta"],
            "period": "test",
            "kind": "feature_group",
            "name": "workload",
            "matches": 9,
            "brier": 0.2,
            "gain": 0.002,
            "low": 0.001,
            "high": 0.003,
        },
    }
    for table, columns in frames.items():
        write(home, table, pd.DataFrame(columns))
    report = build_all(home, [])
    assert "3 trials, which took 3.0 minutes" in report.sections["tuning"]
    assert report.row("q") == ["0.1235", "0.1235"]
    assert "0.2300" in report.row("Published, trial 0")
    assert "0.2100" in report.row("Best, trial 1")
    assert report.row("No graph")[:2] == ["+0.0400", "+0.0350"]
    assert report.row("Original, all") == ["9", "1,074", "0.600", "0.660", "0.200", "0.218"]
    assert report.row("Workload") == ["+0.0020", "+0.0010 to +0.0030", "0.2000"]
