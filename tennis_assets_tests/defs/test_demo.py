"""The demo, built by the command through Dagster."""

import dagster as dg
import mlflow
import pandas as pd
import pytest

from tennis_assets.definitions import build_definitions
from tennis_assets.defs.pipeline import STEPS
from tennis_assets.serving.tracking import connected
from tennis_assets_tests.forked import forked
from tennis_assets_tests.homes import view

PROMISED_COLUMNS = {
    "matches": "match_id tour season date level tournament round surface best_of player_a player_b name_a "
    "name_b a_won status sources paper_split",
    "players": "player_id tour name born hand height_cm",
    "odds": "match_id book odds_a odds_b",
    "set_aside": "file row reason",
    "forecasts": "match_id model p_a",
    "paper_forecasts": "match_id model p_a",
    "ledger": "player_a player_b p_a issued_at",
}
MODELS = "elo welo surface_elo bradley_terry magnet magnet_plus welo_magnet skill ensemble"
MARKET_MODELS = "pinnacle market ensemble_market"


@pytest.mark.parametrize("name", PROMISED_COLUMNS)
def test_the_catalogue_has_the_promised_views(demo_home, name):
    assert set(PROMISED_COLUMNS[name].split()) <= set(view(demo_home, name))


def test_every_model_forecasts_every_played_tour_match(demo_home):
    matches = view(demo_home, "matches").query("tour_level and status != 'walkover'").set_index("match_id")
    forecasts = view(demo_home, "forecasts").pivot(index="match_id", columns="model", values="p_a")
    assert set(forecasts) == {*MODELS.split(), *MARKET_MODELS.split()}
    assert forecasts[MODELS.split()].dropna().index.sort_values().equals(matches.index.sort_values())
    later = matches[matches["season"] > matches["season"].min()]
    assert (forecasts.loc[later.index].sub(later["a_won"], axis=0).pow(2).mean() < 0.245).all()


def test_every_asset_is_described_and_shown_as_materialised(demo_home):
    specs = {spec.key.path[0]: spec for spec in build_definitions(demo_home).resolve_all_asset_specs()}
    with dg.DagsterInstance.from_config(str(demo_home.root)) as instance:
        for step in STEPS:
            for table in step.tables:
                spec = specs[table.name]
                assert spec.description.startswith("Simulated data. ") and spec.group_name != "default"
                assert [c.name for c in spec.metadata["dagster/column_schema"].columns] == table.names
                assert step.on_request or instance.get_latest_materialization_event(spec.key), table.name

        def metadata(name):
            wanted = dg.AssetRecordsFilter(dg.AssetKey(name), asset_partitions=["2022|wta"])
            return instance.fetch_materializations(wanted, 1).records[0].asset_materialization.metadata

        season = "season == 2022 and tour == 'wta'"
        matches = metadata("matches")
        assert matches["dagster/partition_row_count"].value == len(view(demo_home, "matches").query(season))
        assert matches["preview"].records
        run_id = view(demo_home, "magnet_models").query(season)["run_id"].item()
        assert metadata("magnet_models")["magnet_mlflow_run"].value.endswith(f"/runs/{run_id}")


def test_the_registry_holds_each_season_with_its_training_record(demo_home):
    last = view(demo_home, "matches").query("tour == 'atp'").tail(5)
    fixtures = last[["name_a", "name_b", "surface", "best_of"]].rename(
        columns={"name_a": "player_a", "name_b": "player_b"}
    )
    with connected(demo_home) as client:
        for name in ("magnet-atp", "magnet-wta", "ensemble-atp", "ensemble-wta"):
            aliases = client.get_registered_model(name).aliases
            assert set(aliases) == {"champion", *(f"season-{year}" for year in range(2020, 2024))}
            assert aliases["champion"] == aliases["season-2023"]
        run = client.get_run(client.get_model_version_by_alias("magnet-atp", "champion").run_id)
        losses = [point.value for point in client.get_metric_history(run.info.run_id, "loss")]
        answer = mlflow.pyfunc.load_model("models:/magnet-atp@champion").predict(fixtures)
    assert run.data.params["hidden"] == "16" and run.data.params["data_version"]
    assert 0.15 < run.data.metrics["brier"] < 0.25 and losses[99] < losses[0]
    assert isinstance(answer, pd.DataFrame) and answer["p_a"].between(0.01, 0.99).all()
    assert answer["p_a"].nunique() == len(fixtures)


def test_a_second_demo_builds_and_registers_nothing(demo_home):
    def counts():
        with dg.DagsterInstance.from_config(str(demo_home.root)) as instance, connected(demo_home) as client:
            return instance.get_runs_count(), len(client.search_model_versions())

    before = counts()
    output = forked("demo", "--home", demo_home.root)
    assert "Nothing was built" in output and "SIMULATED DATA" in output
    assert output.strip().endswith("report.html")
    assert counts() == before


def test_real_data_is_kept_out_of_a_simulated_home(small, shared_data):
    real = shared_data / "awkward" / "atp_wimbledon_2014_ddmmyy.csv"
    assert "simulated" in forked("run", "--home", small.root, "--data", real, expect=1)
    assert view(small, "matches")["season"].min() == 2021
