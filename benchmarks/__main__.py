"""`python -m benchmarks DATA [FOLDER]`: the speed figures. The homes that it builds stay in FOLDER."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import time_command


def benchmark(name: str, *arguments: Path) -> None:
    print(f"\n== {name}", *(argument.name for argument in arguments), flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)


def main(data: Path, folder: Path) -> None:
    demo, full = folder / "demo", folder / "full"
    print(f"demo, on simulated data: {time_command('demo', '--home', demo)}")
    homes = [demo]
    if data.is_dir():
        benchmark("refresh", data, full)
        homes.append(full)
    else:
        print(f"There are no real files in {data}, so every figure is for simulated data.")
    benchmark("magnet", homes[-1])
    benchmark("skill_filter")
    for name in ("serving", "ui_backfill", "commands"):
        for home in reversed(homes):
            benchmark(name, home)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else scratch))
