"""The MagNet paper's Table 4."""

from collections.abc import Iterator

import pandas as pd

from tennis_assets.evaluation.scoreboard import model_scores
from tennis_assets.reports import labels, published
from tennis_assets.reports.page import MISSING, Block
from tennis_assets.reports.sheets import Sheet, beside

MODELS = (*published.TABLE_4_MODELS, "welo_magnet")


def _published(group: tuple[str, str]) -> dict[object, str]:
    keys = [
        "matches",
        *((model, name) for model in published.TABLE_4_MODELS for name in ("accuracy", "brier")),
    ]
    return dict(zip(keys, published.TABLE_4.get(group, "").split(), strict=False))


def table_4_blocks(test: pd.DataFrame) -> Iterator[Block]:
    """From `paper_test_forecasts`."""
    if test.empty:
        yield (
            "This home has none of the paper's test matches: top-tier events from February 2022 to October "
            "2025 with Pinnacle's odds. Importing the Tennis-Data workbooks from 2012 on gives them."
        )
        return
    cells = test.assign(surface=test["surface"].fillna("hard"))
    tours = test["tour"].unique()
    overall = model_scores(test).assign(tour="both" if len(tours) > 1 else tours[0], surface="all")
    scores = pd.concat([model_scores(cells, ("tour", "surface")), overall])
    yield (
        "The paper's sample and protocol: top-tier events only, with each graph frozen on its round's first "
        "day. The scoreboard's models also learn from lower tiers, so their scores differ."
    )
    for measure, caption, how in (("brier", "Brier score", ".4f"), ("accuracy", "Accuracy", ".3f")):
        rows = []
        for (tour, surface), group in scores.groupby(["tour", "surface"], sort=False):
            theirs, ours = _published((tour, surface)), group.set_index("model")[measure]
            rows.append(
                {
                    "Matches": f"{labels.words(tour)}, {surface}",
                    "Count": beside(group["matches"].max(), ",", theirs.get("matches")),
                }
                | {
                    model: beside(ours[model], how, theirs.get((model, measure)))
                    if model in ours
                    else MISSING
                    for model in MODELS
                }
            )
        yield Sheet(caption, rows).html
