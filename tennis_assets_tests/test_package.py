import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT / "tennis_assets", source / "tennis_assets", ignore=shutil.ignore_patterns("__pycache__")
    )
    expected = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name} == expected


def test_help_and_the_code_location_import_no_heavy_library():
    def imported(module):
        code = f"import sys, {module}; print(*sys.modules)"
        return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    assert not {"dagster", "pandas", "numpy"} & imported("tennis_assets.cli.main")
    assert not {"torch", "mlflow", "great_expectations", "numba"} & imported("tennis_assets.definitions")


def test_the_checkouts_home_has_the_packaged_dagster_yaml():
    packaged = ROOT / "tennis_assets" / "store" / "dagster.yaml"
    assert (ROOT / "dagster_home" / "dagster.yaml").read_text() == packaged.read_text()
