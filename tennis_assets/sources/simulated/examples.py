"""A fixtures file and a draw for the week after the simulated tour's last result."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_assets.sources.simulated.formats import quoted_odds
from tennis_assets.sources.simulated.season import seeded_order, true_chance
from tennis_assets.sources.simulated.tour import PLAYERS, SEASONS, simulate, write_csv
from tennis_assets.store.files import write_file
from tennis_assets.store.tables.common import TOURS

EVENT = "Simulated Invitational"
FIXTURES_A_TOUR, MARGIN = 4, 0.04
# The last places of a draw of 16: two qualifiers, and byes for the top two seeds.
NAMED, UNNAMED = 12, ("Qualifier", "Qualifier", "Bye", "Bye")
SEEDS = 4


def write_examples(
    folder: Path | str,
    *,
    seed: int = 0,
    seasons: Sequence[int] = SEASONS,
    players: int = PLAYERS,
    tours: Sequence[str] = TOURS,
) -> tuple[Path, Path]:
    """The paths of the fixtures and the draw, for `write_simulated_tour` with the same arguments."""
    fixtures, leaders = [], []
    for tour in tours:
        *_, (population, matches) = simulate(tour, seed, seasons, players)
        names = (population.players["given"] + " " + population.players["surname"]).to_numpy()
        leaders.append(names[population.ranking[:NAMED]])
        pairs = population.ranking[seeded_order(2 * FIXTURES_A_TOUR)].reshape(-1, 2)
        chance = true_chance(population.edge(pairs, "Hard"), best_of=3)
        days = matches["date"].max() + pd.to_timedelta(2 + np.arange(len(pairs)) // 2, "D")
        columns = {
            "date": days.strftime("%Y-%m-%d"),
            "tournament": EVENT,
            "tour": tour,
            "surface": "hard",
            "best_of": 3,
            "player_a": names[pairs[:, 0]],
            "player_b": names[pairs[:, 1]],
            "odds_a": quoted_odds(chance, MARGIN),
            "odds_b": quoted_odds(1 - chance, MARGIN),
        }
        fixtures.append(pd.DataFrame(columns))
    entries = [f"{name} [{i}]" if i <= SEEDS else name for i, name in enumerate([*leaders[0], *UNNAMED], 1)]
    draw = Path(folder) / "draw.txt"
    write_file(draw, "\n".join([f"# {EVENT}", *(entries[i] for i in seeded_order(len(entries))), ""]))
    return write_csv(Path(folder) / "fixtures.csv", pd.concat(fixtures), max(seasons)), draw
