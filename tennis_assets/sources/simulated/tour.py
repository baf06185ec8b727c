"""Writing the simulated tour as the files that a user would collect."""

import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from tennis_assets.errors import UserError
from tennis_assets.sources.simulated.formats import as_player_file, as_sackmann, as_tennis_data
from tennis_assets.sources.simulated.population import Population
from tennis_assets.sources.simulated.season import FEWEST_PLAYERS, play_season
from tennis_assets.store.files import replacing
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, TOURS

SEASONS = range(2020, 2024)
PLAYERS = 128
LOWER_FILES = {"atp": "qual_chall", "wta": "qual_itf"}


def simulate(
    tour: str, seed: int, seasons: Sequence[int], players: int
) -> Iterator[tuple[Population, pd.DataFrame]]:
    """Each season's matches, with the players as they stand at its end. No season depends on later ones."""
    if players < FEWEST_PLAYERS or not seasons:
        raise UserError(f"A simulated tour needs a season and at least {FEWEST_PLAYERS} players.")
    first, *later = sorted(set(seasons))
    population = Population(tour, players, first, np.random.default_rng([seed, TOURS.index(tour)]))
    yield population, play_season(population)
    for season in later:
        population.new_season(season)
        yield population, play_season(population)


def write_csv(path: Path, frame: pd.DataFrame, season: int) -> Path:
    """Dated at the season's end, because a file's time is part of its raw rows."""
    options = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
    with replacing(path) as temporary:
        pyarrow.csv.write_csv(
            pa.Table.from_pandas(frame, preserve_index=False, nthreads=1), temporary, options
        )
        saved = datetime(season, 12, 1, tzinfo=UTC).timestamp()
        os.utime(temporary, (saved, saved))
    return path


def write_simulated_tour(
    folder: Path | str,
    *,
    seed: int = 0,
    seasons: Sequence[int] = SEASONS,
    players: int = PLAYERS,
    tours: Sequence[str] = TOURS,
) -> list[Path]:
    """Write Tennis-Data files, Sackmann's tour and lower-level files, and a player file for each tour.

    A season has about 1,000 tour matches. `players` is how many are active on each tour, and sets the
    size of the lower level: each adds about 20 matches a season.
    """
    folder, paths = Path(folder), []
    for tour in tours:
        for population, matches in simulate(tour, seed, seasons, players):
            season, people = population.season, population.players
            lower = (matches["tier"] == "lower") | matches["round"].isin(QUALIFYING_ROUNDS)
            sackmann = as_sackmann(matches, people, tour, season)
            bookmaker = np.random.default_rng([seed, TOURS.index(tour), season])
            files = {
                f"tennis-data/{tour}_{season}": as_tennis_data(matches[~lower], people, tour, bookmaker),
                f"sackmann/{tour}_matches_{season}": sackmann[~lower],
                f"sackmann/{tour}_matches_{LOWER_FILES[tour]}_{season}": sackmann[lower],
            }
            paths += [write_csv(folder / f"{name}.csv", frame, season) for name, frame in files.items()]
        paths.append(write_csv(folder / f"sackmann/{tour}_players.csv", as_player_file(people), season))
    return paths
