"""MagNet's walk-forward over the paper's test period: the fast path against the stock library."""

import sys
import time

import numpy as np

from benchmarks.stock_magnet import StockNetwork
from tennis_assets.evaluation.paper import walk_targets
from tennis_assets.models.magnet.settings import MagnetSettings
from tennis_assets.models.magnet.training import Network
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.forecasts import PAPER_SAMPLE


def main(home: Home) -> None:
    tours = [matches for _, matches in read(home, PAPER_SAMPLE).groupby("tour")]
    seconds = {}
    for label, network in {"fast path": Network, "stock library": StockNetwork}.items():
        # Untimed, so that neither pays for torch's first call.
        walk_targets(tours[0], tours[0].tail(1), MagnetSettings(initial_epochs=1), network)
        start, errors = time.process_time(), []
        for sample in tours:
            test = sample[sample["paper_split"] == "test"]
            errors.append(walk_targets(sample, test, MagnetSettings(), network) - test["a_won"].to_numpy())
        seconds[label] = time.process_time() - start
        print(f"{label}: {seconds[label]:.1f} CPU s, Brier {np.mean(np.concatenate(errors) ** 2):.4f}")
    print(f"ratio: {seconds['stock library'] / seconds['fast path']:.1f}x")


if __name__ == "__main__":
    main(Home.locate(sys.argv[1]))
