"""Cyclic triads, Table 7 and Figure 7."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from markupsafe import Markup

from tennis_assets.reports import labels, published
from tennis_assets.reports.charts import chart
from tennis_assets.reports.cycles import cycle_blocks
from tennis_assets.reports.page import Block, command, heading, note, side_by_side
from tennis_assets.reports.sheets import Layout, Sheet, beside, cells, records
from tennis_assets.store.tables.studies import ORIENTATIONS


def _rates(triads: pd.DataFrame) -> Sheet:
    keys = ["orientation", "min_meetings"]
    totals = triads.groupby([*keys, "tour"])[["cyclic", "transitive"]].sum()
    rates = (totals["cyclic"] / totals.sum(axis=1)).unstack().loc[list(ORIENTATIONS)]
    cyclic = triads.pivot(index="match_id", columns=keys, values="cyclic") > 0
    rows = []
    for (orientation, h), rate in rates.iterrows():
        by_matches = orientation == "matches"
        theirs = published.CYCLIC_RATES if by_matches and h == 1 else {}
        agreement = np.nan if by_matches else (cyclic[orientation, h] == cyclic["matches", h]).mean()
        quoted = published.ORIENTATION_AGREEMENT if h == 1 and not by_matches else None
        rows.append(
            {"Leader by": f"{orientation}, h = {h}"}
            | {labels.words(tour): beside(value, ".2%", theirs.get(tour)) for tour, value in rate.items()}
            | {
                "With a cycle": f"{cyclic[orientation, h].sum():,}",
                "Agreement": beside(agreement, ".1%", quoted),
            }
        )
    return Sheet("Share of triads that are cyclic", rows)


def _table_7(counts: pd.DataFrame) -> Sheet:
    shares = counts[["pairs", "matches"]] / counts[["pairs", "matches"]].sum()
    shares.loc[0, "pairs"] = np.nan
    layout: Layout = {"pairs": ("Pairs", ".1%"), "matches": ("Test matches", ".1%")}
    rows = [
        {"Meetings": f"{meetings}{'+' * (meetings == len(counts) - 1)}"}
        | cells(row, layout, published.TABLE_7[meetings])
        for meetings, row in enumerate(records(shares))
    ]
    totals = cells(
        counts.sum().to_dict(),
        {"pairs": ("Pairs", ","), "matches": ("Test matches", ",")},
        {"pairs": published.TABLE_7_PAIRS},
    )
    return Sheet("Table 7: how often players had met", [*rows, {"Meetings": "Count"} | totals])


def _figure_7(measured: pd.DataFrame, simulated: bool) -> Iterator[Markup]:
    edges = np.linspace(0, measured["i_star"].max(), 31)
    for surface, rows in measured.groupby("surface"):
        with chart(f"Figure 7: I* on {surface}.", simulated=simulated, size=(4.4, 2.6)) as drawn:
            for tour, values in rows.groupby("tour")["i_star"]:
                shares = np.histogram(values, edges)[0] / len(values)
                drawn.axes.stairs(shares, edges, label=labels.words(tour), linewidth=1.4)
            drawn.axes.set(xlabel="I*", ylabel="Share of matches")
            drawn.axes.legend()
        yield drawn.html


def _means(measured: pd.DataFrame) -> Sheet:
    rows = []
    groups = pd.concat([measured, measured.assign(surface="all")]).groupby(["tour", "surface"])
    for (tour, surface), values in groups["i_star"]:
        count, mean = published.FIGURE_7.get((tour, surface), (None, None))
        rows.append(
            {
                "Matches": f"{labels.words(tour)}, {surface}",
                "Count": beside(len(values), ",", count),
                "Mean I*": beside(values.mean(), ".2f", mean),
            }
        )
    return Sheet("Matches whose players have an edge in the graph", rows)


def intransitivity_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    yield (
        "A triad is a match's two players and a common opponent, each pair having met at least h times. It "
        "is cyclic if A leads B, B leads C and C leads A, and transitive if it fits an order."
    )
    yield side_by_side([_rates(tables["triads"]).html, _table_7(tables["meeting_counts"]).html])
    yield note(
        "With a cycle: test matches that have at least one. Agreement: how often that verdict is the same "
        "as when the leader is the player who won more matches."
    )
    measured = tables["intransitivity"].query("i_star > 0").fillna({"surface": "hard"})
    if len(measured):
        yield heading("The Hodge measure")
        yield (
            "I* is the cyclic part of the dominance scores around a match over their transitive part, "
            "weighted by the pair's own evidence. It follows the paper's Appendix C. The authors' code "
            "builds another matrix, so their means do not compare with ours."
        )
        yield side_by_side([_means(measured).html, *_figure_7(measured, simulated)])
    example = tables["cycle_example"]
    if len(example):
        yield heading("The test match with the best evidenced cycles")
        yield from cycle_blocks(example, f"before {example['before'].iloc[0]:%Y-%m-%d}", simulated)
        yield command("For any other pair:", 'tennis-assets cycles "A" "B"')
