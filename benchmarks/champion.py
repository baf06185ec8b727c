"""The ensemble's figures, from built homes: `python -m benchmarks.champion ALL WORKBOOKS CUT_OFF`.

ALL holds every source, WORKBOOKS only the season workbooks, and CUT_OFF no other file after 2024.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from tennis_assets.evaluation.contributions import backtest, stack_data
from tennis_assets.evaluation.scores import accuracy, brier, log_loss, murphy
from tennis_assets.evaluation.significance import brier_gains, clustered_mean, diebold_mariano
from tennis_assets.models.baselines import walk_baselines
from tennis_assets.models.ensemble.stack import GROUPS
from tennis_assets.models.features.walk import walk_features
from tennis_assets.models.forecaster import Forecaster
from tennis_assets.models.magnet.walk import walk_seasons
from tennis_assets.models.rows import side_by_side
from tennis_assets.models.skill.parameters import shipped_parameters
from tennis_assets.settings import load_settings
from tennis_assets.store.checkpoints import read_checkpoint
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.champion import ENSEMBLE_CHECKPOINTS
from tennis_assets.store.tables.common import SERVE_STATISTICS, TOUR_LEVELS, TOURS
from tennis_assets.store.tables.forecasts import FORECASTS
from tennis_assets.store.tables.history import MATCH_IDS, MATCHES

SEASON_AFTER_CUT = 2025
# A first round, quarter-finals and a Grand Slam's second week, all before the test period.
DAYS = pd.to_datetime(["2019-03-21", "2019-05-10", "2019-07-08"])
FOUR_COLUMNS = ["player_a", "player_b", "surface", "best_of"]
RESULT_COLUMNS = [
    "a_won", "status", "score", "minutes", "known_by",
    *(f"{name}_{side}" for name in ("sets", "games", *(c.name for c in SERVE_STATISTICS)) for side in "ab"),
]  # fmt: skip


def forecasts_of(home: Home) -> pd.DataFrame:
    columns = ["match_id", "tour", "season", "event_id", "a_won", "paper_split"]
    return side_by_side(read(home, MATCHES, columns=columns), read(home, FORECASTS))


def comparison(rows: pd.DataFrame, model: str, reference: str) -> str:
    gains = brier_gains(rows[model], rows[reference], rows["a_won"])
    gain = clustered_mean(gains, rows["event_id"])
    return (
        f"{model} gains {gain.mean:+.4f} on {reference} (95% interval {gain.low:+.4f} to {gain.high:+.4f}; "
        f"one-sided p {gain.p_value:.2g} by event, {diebold_mariano(gains):.2g} by match)"
    )


def scores(title: str, rows: pd.DataFrame, split: str) -> Iterator[str]:
    rows = rows[rows["paper_split"] == split]
    yield f"{title}: {len(rows):,} {split} matches"
    for model in ("welo", "skill", "ensemble", "market", "ensemble_market"):
        p, won = rows[model], rows["a_won"]
        by_tour = ", ".join(f"{tour} {brier(r[model], r['a_won']):.4f}" for tour, r in rows.groupby("tour"))
        yield (
            f"  {model:16} Brier {brier(p, won):.4f} ({by_tour}), log loss {log_loss(p, won):.4f}, "
            f"accuracy {accuracy(p, won):.3f}, reliability {murphy(p, won).reliability:.5f}"
        )
    yield f"  {comparison(rows, 'ensemble', 'market')}"
    yield f"  {comparison(rows, 'ensemble_market', 'market')}"


def after_the_cut(workbooks: pd.DataFrame, others: dict[str, Home]) -> Iterator[str]:
    """Side A can differ between homes, so every forecast is taken from the winner's side."""

    def winners(rows: pd.DataFrame, model: str) -> pd.Series:
        return rows[model].where(rows["a_won"], 1 - rows[model]).set_axis(rows["match_id"])

    season = workbooks[workbooks["season"] == SEASON_AFTER_CUT]
    rows = season.set_index("match_id")[["event_id"]].assign(
        a_won=True, workbooks=winners(season, "ensemble"), market=winners(season, "market")
    )
    for name, home in others.items():
        ids = read(home, MATCH_IDS, periods=[SEASON_AFTER_CUT]).set_index("former_id")["match_id"]
        rows[name] = ids.map(winners(forecasts_of(home), "ensemble"))
    rows = rows.dropna()
    yield f"{SEASON_AFTER_CUT}: {len(rows):,} priced matches that every home holds"
    for name in ("workbooks", *others, "market"):
        yield f"  {name:16} Brier {brier(rows[name], rows['a_won']):.4f}"
    yield f"  {comparison(rows, 'cut_off', 'workbooks')}"


def forecaster_on(home: Home, tour: str, past: pd.DataFrame, season: int) -> Forecaster:
    """The model that a run on the `past` alone would register. The stack reads earlier seasons only."""
    settings = load_settings(home)
    parts = {
        "skill": next(walk_features(past, [season], getattr(settings.skill, tour)))[-1],
        "baseline": next(walk_baselines(past, [season]))[-1],
        "ensemble": read_checkpoint(home, ENSEMBLE_CHECKPOINTS, tour, season),
    }
    for model in GROUPS["graph_models"]:
        parts[model] = next(walk_seasons(past, [season], getattr(settings, model), model))[-1]
    return Forecaster.from_files(
        {f"{part}.{name}": content for part, files in parts.items() for name, content in files.items()}
    )


def next_day(home: Home, stored: pd.Series) -> Iterator[str]:
    yield "A model that has seen only earlier days, against the backtest's probability"
    for tour in TOURS:
        matches = read(home, MATCHES, tour, range(DAYS.year.max() + 1))
        for day in DAYS:
            model = forecaster_on(home, tour, matches[matches["date"] < day], day.year)
            today = matches[(matches["date"] == day) & matches["day_known"]].set_index("match_id")
            today = today[today.index.isin(stored.index)]
            full, four = (
                (model.forecast(fixtures)["p_a"] - stored[today.index]).abs()
                for fixtures in (today.drop(columns=RESULT_COLUMNS), today[FOUR_COLUMNS])
            )
            yield (
                f"  {tour} {day:%Y-%m-%d}, {len(today)} matches: at most {full.max():.1e} apart with their "
                f"context; with four columns {four.mean():.4f} on average, at most {four.max():.4f}"
            )


def held_back(home: Home) -> Iterator[str]:
    """If estimated days let later results in, the score would collapse without them.

    An event's own qualifying is certainly over before its main draw, so it stays where it is.
    """
    parts = []
    for tour in TOURS:
        matches = read(home, MATCHES, tour)
        parameters = getattr(load_settings(home).skill, tour) or shipped_parameters(tour)
        scored, no_others = matches[matches["paper_split"] == "test"], read(home, FORECASTS, tour, [])
        qualifying = matches["level"].isin(TOUR_LEVELS) & ~matches["tour_level"]
        undated, certain = ~matches["day_known"] & ~qualifying, matches["known_by"] + pd.Timedelta(days=1)
        late = {name: matches[name].mask(undated, certain) for name in ("date", "earliest", "known_by")}
        histories = {"as_dated": matches, "held_back": matches.assign(**late)}
        parts.append(
            scored.assign(
                **{
                    name: backtest(stack_data(history, no_others, parameters), scored)
                    for name, history in histories.items()
                }
            )
        )
    rows = pd.concat(parts)
    yield "Test matches, without the other models, when undated results wait until they were certainly played"
    for name in ("as_dated", "held_back"):
        yield f"  {name:16} Brier {brier(rows[name], rows['a_won']):.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homes", type=Path, nargs=3, metavar="HOME")
    everything, workbooks, cut_off = map(Home.locate, parser.parse_args().homes)
    all_rows, workbook_rows = forecasts_of(everything), forecasts_of(workbooks)
    for section in (
        scores("All sources", all_rows, "validation"),
        scores("All sources", all_rows, "test"),
        scores("Workbooks only", workbook_rows, "validation"),
        scores("Workbooks only", workbook_rows, "test"),
        after_the_cut(workbook_rows, {"cut_off": cut_off, "all_sources": everything}),
        next_day(everything, all_rows.set_index("match_id")["ensemble"]),
        held_back(everything),
    ):
        for line in section:
            print(line, flush=True)


if __name__ == "__main__":
    main()
