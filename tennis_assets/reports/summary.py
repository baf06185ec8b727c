"""The report's opening: how good the forecasts are, in a few figures and the scoreboard."""

from collections.abc import Iterator

import pandas as pd

from tennis_assets.evaluation.samples import headline, model_columns
from tennis_assets.evaluation.scoreboard import gains_over, model_scores
from tennis_assets.evaluation.scores import accuracy, brier
from tennis_assets.reports import labels
from tennis_assets.reports.page import Block, note, tiles
from tennis_assets.reports.sheets import Layout, Sheet, cells, records

LEADING = {"ensemble": "The ensemble", "welo": "Weighted Elo", "market": "The market"}
SCORE_LAYOUT: Layout = {
    "brier": ("Brier", ".4f"),
    "accuracy": ("Accuracy", ".1%"),
    "log_loss": ("Log loss", ".4f"),
    "matches": ("Matches", ",.0f"),
}


def _standing(shared: pd.DataFrame, reference: str) -> str:
    (gain,) = records(gains_over(shared[["event_id", "a_won", "ensemble", reference]], reference))
    relation = "ahead of" if gain["low"] > 0 else "behind" if gain["high"] < 0 else "not shown to differ from"
    return f"{relation} {labels.REFERENCES[reference]}"


def _leading_figures(rows: pd.DataFrame) -> Iterator[Block]:
    """The ensemble between its two yardsticks, on the matches that all three forecast."""
    models = [model for model in LEADING if model in model_columns(rows)]
    shared = rows.dropna(subset=models)
    if "ensemble" not in models or len(models) < 2 or shared.empty:
        return
    briers = {model: brier(shared[model], shared["a_won"]) for model in models}
    figures = [
        (LEADING[model], f"{score:.4f}", f"Brier; {accuracy(shared[model], shared['a_won']):.1%} right")
        for model, score in briers.items()
    ]
    if len(models) == len(LEADING) and (gap := briers["welo"] - briers["market"]) > 0:
        closed = (briers["welo"] - briers["ensemble"]) / gap
        figures.append(("Gap closed", f"{closed:z.0%}", "from Weighted Elo to the market"))
    yield tiles(figures)
    standings = " and is ".join(_standing(shared, reference) for reference in models[1:])
    yield f"On {len(shared):,} matches the ensemble, which sees no odds, is {standings}, at 95% confidence."


def scoreboard_blocks(recent: pd.DataFrame) -> Iterator[Block]:
    name, rows = headline(recent)
    scores = records(model_scores(rows).sort_values(["brier", "model"]))
    yield from _leading_figures(rows)
    lines = (
        {"Model": row["model"]}
        | cells(row, SCORE_LAYOUT)
        | {"What it is": labels.MODELS.get(row["model"], "")}
        for row in scores
    )
    yield Sheet(f"Scored on {name}", lines, remarks=1).html
    latest = recent.groupby("tour")["date"].max()
    yield note(
        "Each forecast was made from earlier results only. The Brier score is the mean squared error of the "
        "probability: lower is better, and a coin toss scores 0.25. Latest result: "
        f"{'; '.join(f'{labels.words(tour).lower()}, {day:%Y-%m-%d}' for tour, day in latest.items())}."
    )
    if len({row["matches"] for row in scores}) > 1:
        yield note("These models cover different matches. The next section compares them on the same ones.")
