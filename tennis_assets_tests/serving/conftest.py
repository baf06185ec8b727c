import shutil

import pytest
import typer
from typer.testing import CliRunner

from tennis_assets.cli import forecasting
from tennis_assets.store.home import Home
from tennis_assets_tests.serving.small_home import add_tour


@pytest.fixture(scope="session")
def two_tours(tmp_path_factory):
    home = Home.locate(tmp_path_factory.mktemp("served") / "home").create()
    for tour in ("atp", "wta"):
        add_tour(home, tour)
    return home


@pytest.fixture
def served(two_tours, tmp_path):
    """A copy that a test may change."""
    return Home.locate(shutil.copytree(two_tours.root, tmp_path / "served"))


@pytest.fixture
def run(served, tmp_path, monkeypatch):
    """Runs a forecasting command on `served`, in `tmp_path`. A `UserError` reaches the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DAGSTER_HOME", str(served.root))
    app = typer.Typer()
    for command in (forecasting.predict, forecasting.draw, forecasting.ratings, forecasting.export):
        app.command()(command)
    return lambda *arguments: CliRunner().invoke(app, list(arguments), catch_exceptions=False)
