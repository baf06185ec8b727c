"""What a run builds, and what it leaves alone."""

import dagster as dg
import pandas as pd
import pytest

from tennis_assets.definitions import build_definitions
from tennis_assets.defs.partitions import home_calendar
from tennis_assets.defs.pipeline import STEPS
from tennis_assets.defs.runs import materialise
from tennis_assets.defs.steps import Work
from tennis_assets.serving.tracking import connected
from tennis_assets.settings import load_settings
from tennis_assets.store.layout import partition_path
from tennis_assets_tests.forked import forked
from tennis_assets_tests.homes import QUICK_SETTINGS, built_by, differing_tables, files_of, view


def aliases(home, name):
    with connected(home) as client:
        return {alias: int(version) for alias, version in client.get_registered_model(name).aliases.items()}


def test_a_partition_built_alone_equals_the_one_built_in_a_range(small, small_home):
    settings = load_settings(small)
    calendar = home_calendar(small, settings)
    for step in (step for step in STEPS if step.grain == "season"):
        for season in ("2022", "2021"):
            for table in step.tables:
                partition_path(small, table, "atp", season).unlink()
            assert not materialise(step, Work(small, settings, "atp"), calendar, [season]).error
    # The registered versions too: the same data makes no new one.
    assert differing_tables(small, small_home, ignore=()) == []


def test_a_setting_rebuilds_only_what_depends_on_it(small):
    small.settings.write_text(QUICK_SETTINGS.replace("magnet_plus: {", "magnet_plus: {seed: 1, "))
    before = {name: aliases(small, name) for name in ("magnet-atp", "ensemble-atp")}
    steps = {label.split()[0] for label in built_by(forked("run", "--home", small.root))}
    assert {"magnet_plus_forecasts", "ensemble_forecasts", "report"} <= steps
    assert not {"matches", "magnet_forecasts", "features", "paper_forecasts"} & steps
    assert aliases(small, "magnet-atp") == before["magnet-atp"]
    assert aliases(small, "ensemble-atp")["champion"] > before["ensemble-atp"]["champion"]


def test_a_bad_version_is_refused_and_the_old_champion_serves(small):
    before, copy = aliases(small, "magnet-atp"), (small.champions / "magnet-atp.parquet").read_bytes()
    small.settings.write_text(QUICK_SETTINGS.replace("magnet: {", "magnet: {learning_rate: 5, "))
    assert "magnet-atp version 4 failed its checks" in forked("run", "--home", small.root)
    assert aliases(small, "magnet-atp") == {
        "season-2021": 3,
        "season-2022": 4,
        "champion": before["champion"],
    }
    assert (small.champions / "magnet-atp.parquet").read_bytes() == copy
    key = dg.AssetCheckKey(dg.AssetKey("champions"), "newest_version_promoted")
    with dg.DagsterInstance.from_config(str(small.root)) as instance:
        assert instance.get_latest_asset_check_evaluation_record(key).status.value == "FAILED"


def test_an_unreadable_file_is_named_and_the_others_are_imported(small, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "atp_2023.xlsx").write_bytes(b"PK\x03\x04 cut short")
    name = view(small, "players")["name"].iloc[0]
    pd.DataFrame({"name": [name], "height_cm": [211]}).to_csv(tmp_path / "new" / "own.csv", index=False)
    originals = files_of(small.originals)
    output = forked("run", "--home", small.root, "--data", tmp_path / "new", expect=1)
    assert "atp_2023.xlsx" in output.strip().splitlines()[-1]
    assert view(small, "players").set_index("name")["height_cm"][name] == 211
    assert originals.items() <= files_of(small.originals).items()


def test_a_withdrawn_file_leaves_the_tables_until_it_is_named_again(small, small_home, small_files):
    workbook = small_files / "results" / "tennis-data" / "atp_2022.csv"
    forked("withdraw", workbook, "--home", small.root)
    assert set(view(small, "odds")["season"]) == {2021}
    assert "market" not in set(view(small, "forecasts").query("season == 2022")["model"])
    forked("run", "--home", small.root, "--data", workbook)
    assert differing_tables(small, small_home) == []


def test_table_2_is_typed_config_of_the_asset(small):
    job = build_definitions(small).resolve_implicit_global_asset_job_def()

    def launch(**config):
        return job.execute_in_process(
            {"ops": {"magnet_forecasts": {"config": config}}},
            asset_selection=[dg.AssetKey("magnet_forecasts"), dg.AssetKey("magnet_checkpoints")],
            partition_key="2022|atp",
            raise_on_error=False,
        )

    path = small.tables / "magnet_forecasts" / "atp_2022.parquet"
    before = pd.read_parquet(path)["p_a"]
    assert launch(chebyshev_order=2, activation=True, signal="sets").success
    assert (pd.read_parquet(path)["p_a"] != before).mean() > 0.9
    assert not launch(q=3.0).success
    with pytest.raises(dg.DagsterInvalidConfigError):
        launch(layers="two")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("magnet: {hiden: 3}", "magnet.hiden"),
        ("magnet: [", "not valid YAML"),
        ("magnet_plus: {retrain_every: 0}", "retrain_every"),
    ],
)
def test_bad_settings_are_named(small, text, cause):
    small.settings.write_text(text)
    assert cause in forked("run", "--home", small.root, expect=1)


def test_an_empty_home_says_what_to_do(tmp_path):
    assert "--data PATH" in forked("run", "--home", tmp_path / "empty", expect=1)
