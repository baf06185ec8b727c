import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tennis_assets.store.home import Home
from tennis_assets.store.layout import partition_path
from tennis_assets.store.tables.forecasts import CHAMPIONS
from tennis_assets_tests.commands import command

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


def outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_are_stored_without_outputs(path):
    assert outputs(nbformat.read(path, 4).cells) == []


@pytest.fixture(scope="module")
def home(demo_home, tmp_path_factory):
    """A copy of the demo where the commands look by default."""
    project = tmp_path_factory.mktemp("project")
    (project / "notebooks").mkdir()
    return Home.locate(shutil.copytree(demo_home.root, project / "dagster_home"))


@pytest.fixture(scope="module")
def left_open(home):
    """Each notebook, run to its end in a kernel that is still alive."""
    variables = {name: value for name, value in os.environ.items() if name != "DAGSTER_HOME"}
    with ExitStack() as kernels:
        clients = {path.stem: NotebookClient(nbformat.read(path, 4), timeout=300) for path in NOTEBOOKS}
        for client in clients.values():
            kernels.enter_context(client.setup_kernel(cwd=home.root.with_name("notebooks"), env=variables))
            for position, cell in enumerate(client.nb.cells):
                client.execute_cell(cell, position)
        yield clients


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("1-catalogue", ["tennis_data", "pinnacle", "image/png"]),
        ("2-forecasting", ["season-2022", "p_skill", "MagNet on clay"]),
        ("3-papers", ["bradley_terry", "only_model_right", "image/png"]),
    ],
)
def test_a_notebook_runs_on_the_demo(left_open, name, shown):
    text = str(outputs(left_open[name].nb.cells))
    assert [part for part in ("(simulated data)", *shown) if part not in text] == []
    assert "Warning" not in text


def printed(client, code):
    client.nb.cells.append(nbformat.v4.new_code_cell(f"print({code})"))
    return client.execute_cell(client.nb.cells[-1], len(client.nb.cells) - 1).outputs[0].text.strip()


def test_an_open_notebook_does_not_block_a_run_and_sees_its_rows(left_open, home):
    count = "catalogue.sql('SELECT count(*) FROM ledger').fetchall()[0][0]"
    before, catalogue = int(printed(left_open["1-catalogue"], count)), home.catalogue.stat().st_ino
    # The run has to write a table, the registry and the catalogue itself.
    fixtures = (home.root / "examples" / "fixtures.csv").read_text()
    (home.inbox / "later.csv").write_text(fixtures.replace("\n20", "\n21"))
    partition_path(home, CHAMPIONS).unlink()
    home.mark(views=[])

    command("run", "--home", home.root)

    assert partition_path(home, CHAMPIONS).exists() and home.catalogue.stat().st_ino != catalogue
    assert [int(printed(client, count)) for client in left_open.values()] == [2 * before] * len(NOTEBOOKS)
