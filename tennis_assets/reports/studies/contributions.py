"""What each data source and feature group adds to the ensemble."""

from collections.abc import Iterator, Mapping

import pandas as pd

from tennis_assets.reports import labels
from tennis_assets.reports.page import Block, folded, heading, side_by_side
from tennis_assets.reports.sheets import Layout, Sheet, cells, records

KINDS = {"source": "Source added", "feature_group": "Group left out"}
LAYOUT: Layout = {"gain": ("It adds", "+z.4f"), "range": ("95% interval", str), "brier": ("Brier", ".4f")}


def _sheets(rows: pd.DataFrame) -> Iterator[Block]:
    for kind, title in KINDS.items():
        yield side_by_side(
            Sheet(
                f"{labels.words(tour)}, {part['matches'].iloc[0]:,} matches",
                (
                    {title: labels.words(row["name"])} | cells(labels.with_range(row), LAYOUT)
                    for row in records(part)
                ),
            ).html
            for tour, part in rows[rows["kind"] == kind].groupby("tour")
        )


def contribution_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    yield (
        "Sources are added in turn, and feature groups are left out one at a time. What each adds is the "
        "fall in the ensemble's Brier score that it brings, with an interval clustered by tournament. A "
        "group is left out of the stack only, so it adds little where the skill rating knows the same."
    )
    for period, rows in tables["contributions"].groupby("period"):
        if period == "validation":
            yield folded("On the validation matches", _sheets(rows))
        else:
            yield heading(f"On the {period} matches")
            yield from _sheets(rows)
