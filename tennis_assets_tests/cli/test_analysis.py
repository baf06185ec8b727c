import re

import pytest
import typer
from typer.testing import CliRunner

from tennis_assets.cli import analysis
from tennis_assets.errors import UserError
from tennis_assets.store.home import Home
from tennis_assets_tests.evaluation.league import league, store_league
from tennis_assets_tests.reports.reading import Page

MATCHES = league(2500)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return store_league(Home.locate(tmp_path_factory.mktemp("league")).create(simulated=True), MATCHES)


@pytest.fixture
def ask(stored, monkeypatch):
    monkeypatch.setenv("DAGSTER_HOME", str(stored.root))
    app = typer.Typer()
    for command in (analysis.compare, analysis.backtest, analysis.cycles):
        app.command()(command)
    return lambda *words: " ".join(CliRunner().invoke(app, words, catch_exceptions=False).output.split())


def test_compare_takes_any_pair_in_any_case(ask, stored):
    output = ask("compare", "Ensemble", "WELO")
    assert "Simulated data" in output
    assert "ensemble has a Brier score of" in output
    assert Page((stored.reports / "compare.html").read_text()).row("All")[-1] == "<0.001"


def test_the_default_backtest_is_at_a_real_book_on_held_out_matches(ask, stored):
    output = ask("backtest")
    assert f"Odds from bet365 on {(MATCHES['date'] >= '2022-02-22').sum():,} tour-level matches" in output
    assert "retirements are void; no commission" in output
    assert Page((stored.reports / "backtest.html").read_text()).count("svg") == 1


def test_a_narrow_terminal_splits_no_figure(ask, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    intervals = re.findall(r"-?0\.\d+ to -?0\.\d+", ask("compare", "ensemble", "welo"))
    monkeypatch.setenv("COLUMNS", "70")
    narrow = ask("compare", "ensemble", "welo")
    assert len(intervals) > 5
    assert [interval for interval in intervals if interval not in narrow] == []


def test_a_backtest_follows_its_options(ask):
    options = "--model welo --book Best --since 2021-03-01 --until 2021-03-31 --kelly 0.5 --edge 0.1"
    output = ask("backtest", *options.split(), "--commission", "0.02")
    assert f"on {MATCHES['date'].between('2021-03-01', '2021-03-31').sum()} tour-level matches" in output
    for expected in (
        "0.5 Kelly, edge over 10%",
        "2% commission",
        "needs an account with each",
        "too few bets",
    ):
        assert expected in output


def test_cycles_finds_players_by_name(ask, stored):
    output = ask("cycles", "ada corvin", "Bea Ashdown", "--by", "games")
    assert "Cycles in tour-level games" in output
    assert "Ada Corvin" in Page((stored.reports / "cycles.html").read_text()).text
    assert "no cycle" in ask("cycles", "Ada Corvin", "Bea Ashdown", "--before", "1500-01-01")


def test_cycles_can_count_one_surface(ask):
    assert "no cycle in tour-level games on carpet" in ask(
        "cycles", "Ada Corvin", "Bea Ashdown", "--by", "games", "--surface", "Carpet"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("backtest --model oracle", "The models are"),
        ("backtest --book corner_shop", "Books with odds: average"),
        ("backtest --since 2022-01-02 --until 2022-01-01", "before it starts"),
        ("backtest --tour wta", "No tour-level match"),
        ("backtest --commission 5", "write 5% as 0.05"),
        ("compare ensemble welo --paper", "No forecasts by 'ensemble'"),
        ("cycles atp-1 atp-1", "two different players"),
    ],
)
def test_mistakes_are_named(ask, words, message):
    with pytest.raises(UserError, match=message):
        ask(*words.split())
