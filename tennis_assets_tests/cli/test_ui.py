"""`tennis-assets ui` with its real daemon, and a real browser."""

import shutil
from contextlib import contextmanager

import dagster as dg
import pandas as pd
from playwright.sync_api import expect, sync_playwright

from benchmarks.ports import free_port
from tennis_assets.store.home import Home
from tennis_assets_tests.commands import COMMAND, answers, background, program, wait_for
from tennis_assets_tests.forked import forked
from tennis_assets_tests.homes import QUICK_SETTINGS, differing_tables, files_of, view

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@contextmanager
def running_ui(home):
    ports = {option: free_port() for option in ("--port", "--mlflow-port", "--reports-port")}
    addresses = [f"http://127.0.0.1:{port}" for port in ports.values()]
    arguments = [*COMMAND, "ui", "--home", home.root, *(f"{option}={port}" for option, port in ports.items())]
    with background(arguments), dg.DagsterInstance.from_config(str(home.root)) as instance:
        wait_for(lambda: answers(f"{addresses[0]}/server_info") and answers(addresses[1]), "the servers")
        yield instance, *addresses[:2]
    assert not any(map(answers, addresses))


def finished_run(instance, job):
    def finished():
        runs = instance.get_runs(dg.RunsFilter(job_name=job))
        return runs and all(run.is_finished for run in runs) and runs[0]

    return wait_for(finished, f"a run of {job}")


def test_a_partition_is_materialised_from_the_browser(small):
    chromium = program("chromium")
    partition = small.tables / "matches" / "atp_2022.parquet"
    content = partition.read_bytes()
    partition.unlink()
    # What a power cut leaves. These would fill the queue if the UI did not close them.
    with dg.DagsterInstance.from_config(str(small.root)) as instance:
        for _ in range(2):
            instance.add_run(dg.DagsterRun("cut_off", status=dg.DagsterRunStatus.STARTED))
    with running_ui(small) as (instance, dagster, mlflow), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=[LOOPBACK_ONLY]).new_page()
        page.set_viewport_size({"width": 1600, "height": 1000})
        page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)

        page.goto(f"{dagster}/assets/matches?view=partitions&partition=2022|atp")
        expect(page.get_by_text("dagster/partition_row_count")).to_be_visible()
        page.get_by_role("button", name="Materialize").first.click()
        page.get_by_role("button", name="Launch 1 run").click()
        run = finished_run(instance, "__ASSET_JOB")
        assert run.is_success and partition.read_bytes() == content

        page.goto(f"{dagster}/assets/matches?view=checks")
        page.get_by_role("tab", name="Execution history").click()
        row = page.get_by_role("row").filter(has=page.locator(f"a[href='/runs/{run.run_id}']"))
        expect(row).to_contain_text("Passed")
        expect(row).to_contain_text("2022|atp")

        key = dg.AssetCheckKey(dg.AssetKey("matches"), "matches_expectations")
        page.goto(
            instance.get_latest_asset_check_evaluation_record(key).evaluation.metadata["data_docs"].value
        )
        expect(page.get_by_text("match_id").first).to_be_visible()

        page.goto(f"{mlflow}/#/models/magnet-atp")
        expect(page.get_by_text("champion").first).to_be_visible()
        expect(page.get_by_text("season-2022").first).to_be_visible()


def test_the_daemon_takes_in_a_revised_season(shared_data, tmp_path):
    """Both tours as they stood on 21 April 2025, then the season's final workbooks."""
    workbooks = shared_data / "history" / "tennis-data"
    final = {tour: workbooks / tour / "2025.xlsx" for tour in ("atp", "wta")}
    data = [*workbooks.glob("*/2024.xlsx"), *shared_data.glob("revisions/*_2025_saved_2025-04-21.xlsx")]
    assert len(data) == 4
    coming = pd.concat(
        pd.read_excel(path).query("Tournament == 'French Open'").tail(7) for path in final.values()
    )
    fixtures = coming[["Date", "Winner", "Loser", "Surface"]].set_axis(
        ["date", "player_a", "player_b", "surface"], axis=1
    )
    fixtures.to_csv(tmp_path / "fixtures.csv", index=False)

    def built(name, *paths):
        home = Home.locate(tmp_path / name).create()
        home.settings.write_text(QUICK_SETTINGS)
        forked("run", "--home", home.root, *(f"--data={path}" for path in paths))
        return home

    home = built("home", *data, tmp_path / "fixtures.csv")
    issued, ledger_files = view(home, "ledger"), files_of(home.ledger)
    assert len(issued) >= 12 and set(issued["outcome"]) == {"open"}
    times = {path: path.stat().st_mtime_ns for path in home.tables.glob("*/*_2024.receipt")}

    with running_ui(home) as (instance, _, _):
        for tour, path in final.items():
            shutil.copy(path, home.inbox / f"{tour}_2025.xlsx")
        assert finished_run(instance, "refresh").is_success

    rebuilt = {path.parent.name for path, time in times.items() if path.stat().st_mtime_ns != time}
    # The new files spell a few of 2024's names more fully. No model of that season is trained again.
    assert rebuilt == {"identities", "matches", "scores", "paper_sample", "directories", "magnet_models"}
    cold = built("cold", *data, tmp_path / "fixtures.csv", *home.inbox.iterdir())
    assert differing_tables(home, cold) == []
    settled = view(home, "ledger")
    assert files_of(home.ledger) == ledger_files
    assert set(settled["outcome"]) == {"settled"} and settled["a_won"].all()
    pd.testing.assert_frame_equal(*(rows[["forecast_id", "issued_at", "p_a"]] for rows in (settled, issued)))
