from pathlib import Path

import pandas as pd
import pytest

from tennis_assets.defs.catalogue import ensure_catalogue
from tennis_assets.errors import UserError
from tennis_assets.store import parquet
from tennis_assets.store.tables.history import MATCHES
from tennis_assets.store.tables.weekly import LEDGER


@pytest.fixture(autouse=True)
def catalogue(served):
    ensure_catalogue(served)


def test_parquet_is_the_view_as_it_is(run, served):
    assert "4,000 rows" in run("export", "matches", "m.parquet").stdout
    pd.testing.assert_frame_equal(
        parquet.to_frame(parquet.read_paths(MATCHES, [Path("m.parquet")])), parquet.read(served, MATCHES)
    )


def test_csv_keeps_formulas_as_text_and_says_when_it_is_simulated(run, served):
    served.mark(simulated=True)
    run("export", "matches")
    rows = pd.read_csv("matches.csv")
    assert {"'=Ivo <b>Marsh</b> [red]", "Ilka Żółwik"} <= set(rows["name_a"])
    assert rows["simulated"].all() and set(rows["sources"]) == {"tennis_data"}


def test_an_empty_view_keeps_its_header(run):
    run("export", "ledger")
    assert list(pd.read_csv("ledger.csv")) == LEDGER.names


def test_a_file_is_replaced_only_on_request(run):
    Path("ledger.csv").write_text("mine")
    with pytest.raises(UserError, match="--overwrite"):
        run("export", "ledger")
    assert Path("ledger.csv").read_text() == "mine"
    run("export", "ledger", "--overwrite")
    assert "forecast_id" in Path("ledger.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["matches; DROP VIEW ledger", "x.csv"], "no view.*ledger, .*matches"),
        (["matches", "x.xlsx"], "ends in .csv or .parquet"),
        (["magnet_checkpoints", "x.csv"], "Export to .parquet"),
        (["matches", "served/ledger/x.parquet"], "home's own data"),
        (["matches", "served/home.json/x.csv"], "cannot be written"),
    ],
)
def test_refusals_write_nothing(run, arguments, message):
    with pytest.raises(UserError, match=message):
        run("export", *arguments)
    assert not Path(arguments[1]).exists()
