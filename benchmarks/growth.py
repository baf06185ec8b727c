"""How a cold build grows from one tour's share of the full data to ten times that. Simulated data."""

import tempfile
from pathlib import Path

from benchmarks.timing import time_command
from tennis_assets.sources.simulated.tour import write_simulated_tour
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.history import MATCHES, PLAYERS

SEASONS = range(2000, 2026)
# With this many active players a tour plays about half a million matches in those seasons.
ACTIVE_PLAYERS = 950


def main() -> None:
    costs = []
    for factor in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            files, home = Path(scratch) / "files", Home(Path(scratch) / "home").create(simulated=True)
            write_simulated_tour(files, seasons=SEASONS, players=factor * ACTIVE_PLAYERS, tours=["atp"])
            costs.append(time_command("run", "--home", home.root, "--data", files))
            matches, players = (len(read(home, table, columns=["season"])) for table in (MATCHES, PLAYERS))
        print(f"{matches:,} simulated matches, {players:,} players: {costs[-1]}", flush=True)
        print(costs[-1].output.partition("\n\n")[0], flush=True)
    small, large = costs
    print(f"CPU time grew {large.cpu_seconds / small.cpu_seconds:.1f}x")
    print(f"memory grew {large.gigabytes / small.gigabytes:.1f}x")


if __name__ == "__main__":
    main()
