"""How long forecasts take on a built home, beside the replay of the history that they avoid."""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_assets.cli.options import open_home
from tennis_assets.serving.ratings import current_ratings
from tennis_assets.serving.served import load_models
from tennis_assets.serving.tracking import connected
from tennis_assets.store.home import Home

REPEATS = 3
DRAW_SIZE = 128
FIXTURES = 10_000
PLAYERS = 500


def _cpu_seconds() -> float:
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(part.ru_utime + part.ru_stime for part in used)


def _timed(label: str, work: Callable[[], object], repeats: int = REPEATS) -> float:
    """Prints the median wall and CPU seconds, and returns the latter."""
    runs = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), _cpu_seconds()
        work()
        runs.append((time.perf_counter() - wall, _cpu_seconds() - cpu))
    wall, cpu = map(statistics.median, zip(*runs, strict=True))
    print(f"{label}: {wall:.2f} s, {cpu:.2f} CPU s")
    return cpu


def _command(root: Path, *arguments: object) -> None:
    line = [sys.executable, "-m", "tennis_assets", *map(str, arguments), "--home", str(root)]
    subprocess.run(line, check=True, stdout=subprocess.DEVNULL)


def _commands(home: Home, tour: str, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # This home has the champions and no tables, so there is no history to replay.
        bare, draw = Home(Path(scratch)).create(simulated=home.simulated), Path(scratch) / "draw.txt"
        shutil.copytree(home.champions, bare.champions)
        entries = [*names, *["Qualifier"] * DRAW_SIZE][:DRAW_SIZE]
        draw.write_text("\n".join(np.random.default_rng(0).permutation(entries)))
        predict = _timed("predict, cold start", partial(_command, bare.root, "predict", *names[:2]))
        page = ["--html", draw.with_suffix(".html"), "--overwrite"]
        _timed(
            f"draw of {DRAW_SIZE} with its page, cold start",
            partial(_command, bare.root, "draw", draw, *page),
        )
    replay = partial(_command, home.root, "ratings", "--tour", tour, "--as-of", pd.Timestamp.now().date())
    print(f"ratio to predict: {_timed('replay of one tour, cold start', replay, 1) / predict:.1f}x")


def _loaded_models(home: Home, tour: str, names: list[str]) -> None:
    rng = np.random.default_rng(0)
    a = rng.integers(len(names), size=FIXTURES)
    b = (a + rng.integers(1, len(names), size=FIXTURES)) % len(names)
    fixtures = pd.DataFrame(
        {
            "player_a": np.array(names)[a],
            "player_b": np.array(names)[b],
            "surface": rng.choice(["hard", "clay", "grass"], FIXTURES),
            "best_of": 3,
        }
    )
    for family in ("ensemble", "magnet"):
        with connected(home):
            import mlflow

            model = mlflow.pyfunc.load_model(f"models:/{family}-{tour}@champion")
        # Once only: a second call would find the names already looked up.
        _timed(f"{family}-{tour}, loaded, {FIXTURES:,} fixtures by name", partial(model.predict, fixtures), 1)


def main(home: Home) -> None:
    tour, model = next(iter(load_models(home).items()))
    names = current_ratings(model)["name"].drop_duplicates(keep=False).head(PLAYERS).tolist()
    if home.simulated:
        print("Simulated data.")
    _commands(home, tour, names)
    _loaded_models(home, tour, names)


if __name__ == "__main__":
    main(open_home(Path(sys.argv[1])))
