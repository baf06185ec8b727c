"""What richer graphs and the pair term add to MagNet, on the seasons that its settings were chosen on."""

import sys

import pandas as pd

from tennis_assets.evaluation.scores import brier
from tennis_assets.models.magnet.settings import MagnetPlusSettings, MagnetSettings
from tennis_assets.models.magnet.walk import NETWORK_COLUMNS, walk_seasons
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.history import MATCHES

SEASONS = {"atp": (2017, 2019), "wta": (2018, 2021)}
VARIANTS = {
    "magnet": MagnetSettings(),
    "magnet_plus": MagnetPlusSettings(),
    "without the pair term": MagnetPlusSettings(cycle_rank=0),
    "with a prior 20 times weaker": MagnetPlusSettings(style_prior=0.5),
}


def main(home: Home) -> None:
    tours = {tour: read(home, MATCHES, tour, columns=NETWORK_COLUMNS) for tour in SEASONS}
    for label, settings in VARIANTS.items():
        rows = pd.concat(
            forecasts.merge(matches[["match_id", "a_won"]])
            for tour, matches in tours.items()
            for _, forecasts, _ in walk_seasons(matches, SEASONS[tour], settings, label)
        )
        print(f"{label}: {brier(rows['p_a'], rows['a_won']):.4f} on {len(rows):,} matches")


if __name__ == "__main__":
    main(Home.locate(sys.argv[1]))
