"""`tune` and the studies that retrain MagNet."""

import json

import pandas as pd
import pytest

from tennis_assets.evaluation import ablation
from tennis_assets.evaluation.paper import validation_briers
from tennis_assets.evaluation.tuning import Search, choice
from tennis_assets.models.magnet.settings import MagnetSettings
from tennis_assets.serving.tracking import connected
from tennis_assets.settings import load_settings
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.forecasts import PAPER_SAMPLE
from tennis_assets.store.tables.history import PLAYERS
from tennis_assets_tests.forked import forked
from tennis_assets_tests.homes import view

QUICK = MagnetSettings(initial_epochs=10, retrain_epochs=2, max_edge_age=0.5)


@pytest.fixture(scope="module")
def sample(small_home):
    return read(small_home, PAPER_SAMPLE)


def test_a_search_resumes_is_logged_and_can_be_applied(small):
    forked("tune", "--trials", 2, "--workers", 1, "--home", small.root)
    first = view(small, "tuning_trials")
    forked("tune", "--trials", 4, "--workers", 1, "--apply", "--home", small.root)
    trials = view(small, "tuning_trials")
    assert trials["params"].head(2).equals(first["params"]) and trials["params"].nunique() == 4
    assert MagnetSettings(**json.loads(trials["params"][0])) == MagnetSettings()
    best = trials.loc[trials["brier_atp"].idxmin()]
    assert best["pareto"] and trials["pareto"].sum() == 1
    assert json.loads(best["params"]).items() <= load_settings(small).magnet.model_dump().items()
    with connected(small) as client:
        newest = client.search_runs([client.get_experiment_by_name("tuning").experiment_id])[0]
        assert len(client.get_metric_history(newest.info.run_id, "brier_atp")) == 4


def test_the_search_cannot_read_the_test_period(sample):
    test = sample["paper_split"] == "test"
    assert test.any()
    altered = sample.assign(a_won=sample["a_won"] ^ test, games_a=sample["games_a"].mask(test, 0))
    assert Search(altered, "").name == Search(sample, "").name
    pd.testing.assert_frame_equal(validation_briers(altered, QUICK), validation_briers(sample, QUICK))


def test_the_choice_has_the_best_mean_of_the_tours():
    trials = pd.DataFrame(
        {"trial": [0, 1, 2], "brier_atp": [0.20, 0.21, 0.23], "brier_wta": [0.24, 0.22, 0.21]}
    )
    assert choice(trials)["trial"] == 1


def test_every_ablation_changes_the_model(sample, small_home, monkeypatch):
    monkeypatch.setattr(ablation, "SEEDS", 1)
    table = ablation.ablation(ablation.with_attributes(sample, read(small_home, PLAYERS)), QUICK)
    assert table["variant"].tolist() == list(ablation.VARIANTS)
    assert table["brier"].is_unique and table["change"][0] == 0


def test_an_unknown_study_lists_the_real_ones(small_home):
    assert "complementarity" in forked("study", "nonsense", "--home", small_home.root, expect=1)
