"""Small simulated homes, and ways to compare homes."""

import shutil

import duckdb
import pandas as pd

from tennis_assets.sources.simulated.examples import write_examples
from tennis_assets.sources.simulated.tour import write_simulated_tour
from tennis_assets.store.home import Home
from tennis_assets_tests.forked import forked

TOUR = {"seasons": (2021, 2022), "players": 96, "tours": ("atp",)}
QUICK_SETTINGS = """\
magnet: {season_epochs: 30, initial_epochs: 30, retrain_epochs: 5, retrain_every: 60}
magnet_plus: {season_epochs: 30}
"""
# Tables that record when something happened, or which MLflow version it became.
CIRCUMSTANTIAL = (
    "champions", "ensemble_models", "magnet_models", "fixture_forecasts", "ledger", "weekly_forecasts",
    "weekly_digest", "report", "coverage_report",
)  # fmt: skip


def write_small_tour(folder):
    """One tour's two seasons as files, and fixtures for the week after."""
    write_simulated_tour(folder / "results", **TOUR)
    write_examples(folder, **TOUR)


def build_small(root, *data):
    home = Home.locate(root).create(simulated=True)
    home.settings.write_text(QUICK_SETTINGS)
    forked("run", "--home", root, *(f"--data={path}" for path in data))
    return home


def copy_of(home, folder):
    return Home.locate(shutil.copytree(home.root, folder))


def view(home, name):
    with duckdb.connect(home.catalogue, read_only=True) as catalogue:
        return catalogue.sql(f"FROM {name}").df()


def files_of(folder, pattern="*"):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob(pattern) if path.is_file()}


def differing_tables(home, other, ignore=CIRCUMSTANTIAL):
    """Equal rows are stored as equal bytes."""
    ours, theirs = (files_of(place.tables, "*.parquet") for place in (home, other))
    assert len(ours) > 100
    paths = (path for path in ours.keys() | theirs.keys() if path.parent.name not in ignore)
    return sorted(str(path) for path in paths if ours.get(path) != theirs.get(path))


def built_by(output):
    """The steps that a command's output says it built, with their tours and periods."""
    lines = pd.Series(output.splitlines()).str.extract(r"^Built ([a-z].*) \(")[0]
    return lines.dropna().tolist()
