import os
from pathlib import Path

import pytest
from hypothesis import settings

from tennis_assets_tests.commands import command, watched

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
for variable in ("DAGSTER_HOME", "MLFLOW_TRACKING_URI"):
    os.environ.pop(variable, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the real files in ../shared/data are absent")
    return SHARED_DATA


@pytest.fixture
def home(tmp_path):
    from tennis_assets.store.home import Home

    return Home.locate(tmp_path / "home").create()


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """Builds a named home for the whole test run, however many workers ask for it."""
    from filelock import FileLock

    from tennis_assets.store.home import Home

    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent

    def build(name, make):
        done = folder / f"{name}.done"
        with FileLock(folder / f"{name}.lock"):
            if not done.exists():
                make(folder / name)
                done.touch()
        return Home.locate(folder / name)

    return build


@pytest.fixture(scope="session")
def demo_home(built_once):
    """The demo, as `tennis-assets demo` leaves it. Copy it before changing it."""
    return built_once(
        "demo", lambda root: command("demo", "--home", root, env=watched(root.with_suffix(".sockets")))
    )


@pytest.fixture(scope="session")
def workbooks_home(built_once, shared_data):
    """The real workbooks, built as far as the paper's forecasts. Copy it before changing it."""

    def make(root):
        from tennis_assets.defs.pipeline import STEPS
        from tennis_assets.defs.refresh import refresh
        from tennis_assets.settings import Settings
        from tennis_assets.sources.originals import import_paths
        from tennis_assets.store.home import Home

        home = Home.locate(root).create()
        assert not import_paths(home, [shared_data / "history" / "tennis-data"]).refused
        steps = [step for step in STEPS if step.group in ("raw", "history", "paper")]
        assert not refresh(home, Settings(), print, steps).errors

    return built_once("workbooks", make)


@pytest.fixture(scope="session")
def small_files(built_once):
    """A folder with one simulated tour's two seasons in `results`, and `fixtures.csv`."""
    from tennis_assets_tests.homes import write_small_tour

    return built_once("small_files", write_small_tour).root


@pytest.fixture(scope="session")
def small_home(built_once, small_files):
    """Those files, built with short trainings. `small` is a copy to change."""
    from tennis_assets_tests.homes import build_small

    data = small_files / "results", small_files / "fixtures.csv"
    return built_once("small", lambda root: build_small(root, *data))


@pytest.fixture
def small(small_home, tmp_path):
    from tennis_assets_tests.homes import copy_of

    return copy_of(small_home, tmp_path / "small")
