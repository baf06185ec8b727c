"""A cold build, a refresh with the last weeks' results, and a run with nothing new."""

import os
import re
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.timing import time_command

HELD_BACK = pd.Timedelta(weeks=2)


def without_last_weeks(path: Path, target: Path) -> Path:
    """The file as it stood a fortnight before its last match."""
    rows = pd.read_excel(path) if path.suffix == ".xlsx" else pd.read_csv(path, dtype=str)
    days = pd.to_datetime(rows["Date" if "Date" in rows else "tourney_date"])
    rows[days <= days.max() - HELD_BACK].to_csv(target, index=False)
    saved = (days.max() - HELD_BACK).timestamp()
    os.utime(target, (saved, saved))
    return target


def main(data: Path, home: Path) -> None:
    files = sorted(path for path in data.rglob("*.*") if path.suffix != ".txt")
    last_season = max(re.findall(r"20\d\d", " ".join(path.name for path in files)))
    newest = [path for path in files if last_season in path.name]

    def run(paths: list[Path]) -> list[str]:
        return ["run", "--home", str(home), *(f"--data={path}" for path in paths)]

    with tempfile.TemporaryDirectory() as scratch:
        earlier = [
            without_last_weeks(path, Path(scratch) / f"{path.parent.name}_{path.name.split('.')[0]}.csv")
            for path in newest
        ]
        cold = time_command(*run([*(path for path in files if path not in newest), *earlier]))
    weekly = time_command(*run(newest))
    print(f"cold build: {cold}")
    print(f"refresh with {len(newest)} grown files: {weekly}")
    print(f"ratio: 1/{cold.seconds / weekly.seconds:.1f}")
    print(f"nothing new: {time_command(*run([]))}")
    print(f"nothing new, naming every file again: {time_command(*run([data]))}")
    (home / "benchmark.log").write_text(cold.output + weekly.output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
