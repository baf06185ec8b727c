"""Each quick command and study on a built home, from a cold start."""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import time_command, time_python
from tennis_assets.defs.pipeline import STUDIES
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.forecasts import PAPER_SAMPLE


def main(home: Home) -> None:
    os.environ["DAGSTER_HOME"] = str(home.root)
    players = read(home, PAPER_SAMPLE, columns=["player_a", "player_b"]).iloc[-1]
    print(f"--help: {time_command('--help')}")
    load = "from tennis_assets.definitions import defs; defs().get_repository_def().load_all_definitions()"
    print(f"code location: {time_python('-c', load)}")
    with tempfile.TemporaryDirectory() as scratch:
        commands = {
            "run, nothing new": ["run"],
            "ratings": ["ratings"],
            "ratings --as-of": ["ratings", "--as-of", "2022-06-01"],
            "export matches": ["export", "matches", Path(scratch) / "matches.csv"],
            "export ensemble-atp": ["export", "ensemble-atp", Path(scratch) / "model"],
            "compare": ["compare", "ensemble", "market"],
            "backtest": ["backtest"],
            "cycles": ["cycles", *players],
            **{f"study {name}": ["study", name] for name in STUDIES},
        }
        for label, arguments in commands.items():
            print(f"{label}: {time_command(*arguments)}", flush=True)


if __name__ == "__main__":
    main(Home.locate(sys.argv[1]))
