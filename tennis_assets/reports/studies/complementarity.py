"""The encompassing tests: Tables 5, 6 and 8, and section 6.4."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from tennis_assets.evaluation.complementarity import MARKETS, PAPER_PAIR
from tennis_assets.graphs.triads import MIN_MEETINGS
from tennis_assets.models.combination import MIN_MATCHES
from tennis_assets.reports import labels, published
from tennis_assets.reports.page import Block, command, heading, note, side_by_side
from tennis_assets.reports.sheets import Cell, Layout, Sheet, cells, figure_list, records

EXPLANATION = (
    "The reference is recalibrated alone (Equation 5) and together with the model (Equation 6), both on the "
    "validation matches. The gain is the fall in Brier score on the test matches, and eta is the share of "
    "the gap to the market that it closes. p is the one-sided Diebold-Mariano test; the interval and the "
    "clustered p let the matches of one tournament err together."
)

_TRIAD_KINDS = ("intransitive", "transitive")
SUBSETS = {
    "The whole test": {
        "all": "All",
        "atp": "Men",
        "wta": "Women",
        "no_cycle": "No cycle",
        "record_conflict": "Favourite trails the record",
    },
    "Table 6: by common opponents": {
        "no_common_opponents": "None in common",
        "no_triad": "Some, no triad",
        "transitive_h1": "Transitive",
        "intransitive_h1": "Intransitive",
    },
    "Table 8: by evidence and orientation": {
        f"{kind}_h{h}": f"{kind.title()}, h = {h}" for h in MIN_MEETINGS for kind in _TRIAD_KINDS
    }
    | {f"{kind}_h1_{by}": f"{kind.title()}, {by}" for by in ("sets", "games") for kind in _TRIAD_KINDS},
}
GAIN_LAYOUT: Layout = {
    "matches": ("Matches", ","),
    "gain": ("Gain", "z.4f"),
    "range": ("95% interval", str),
    "eta": ("Eta", "z.1%"),
    "p_value": ("p", labels.p_value),
    "p_clustered": ("p, clustered", labels.p_value),
}
FIT_LAYOUT: Layout = {
    "brier_raw": ("Brier of the reference", ".4f"),
    "brier_recalibrated": ("Recalibrated", ".4f"),
    "brier_combined": ("Combined with the model", ".4f"),
    "slope": ("Reference's slope alone, a1", ".3f"),
    "weight": ("Model's weight, b2", ".3f"),
}
CORRECTNESS_LAYOUT: Layout = {
    "both_right": ("Both right", ","),
    "only_model_right": ("Only the model right", ","),
    "only_reference_right": ("Only the reference right", ","),
    "both_wrong": ("Both wrong", ","),
    "statistic": ("McNemar's chi-squared", ".2f"),
    "p_value": ("p", labels.p_value),
}
CONFLICT_LAYOUT: Layout = {
    "conflicts": ("Reference's favourite trails the record", ",.0f"),
    "share_intransitive": ("Share that are intransitive", ".1%"),
    "rate_intransitive": ("Rate among intransitive", ".1%"),
    "rate_transitive": ("Rate among transitive", ".1%"),
    "p_association": ("p of that, with controls", labels.p_value),
    "leader_won": ("Won by the record's leader", ".1%"),
    "model_with_leader": ("Model sides with the leader", ".1%"),
    "p_record_validation": ("p of the record, validation", labels.p_value),
    "p_record_test": ("p of the record, test", labels.p_value),
}


def _gain_cells(row: dict, quote: bool) -> dict[str, Cell]:
    theirs = published.ENCOMPASSING.get((row["model"], row["reference"], row["subset"])) if quote else None
    return cells(labels.with_range(row, "z.4f"), GAIN_LAYOUT, theirs)


def _of_pair(frame: pd.DataFrame, pair: Sequence[str]) -> list[dict]:
    return records(frame[(frame["model"] == pair[0]) & (frame["reference"] == pair[1])])


def _subset_sheets(subsets: Mapping[str, dict], quote: bool) -> list[Sheet]:
    return [
        Sheet(
            caption,
            (
                {"Subset": title} | _gain_cells(subsets[name], quote)
                for name, title in titles.items()
                if name in subsets
            ),
        )
        for caption, titles in SUBSETS.items()
        if subsets.keys() & titles.keys()
    ]


def pair_sheets(
    tables: Mapping[str, pd.DataFrame], pair: Sequence[str], *, quote: bool = False
) -> tuple[list[Sheet], list[Sheet]]:
    """One pair's gains by subset, and its short lists of figures. `quote` adds the paper's."""
    subsets = {row["subset"]: row for row in _of_pair(tables["encompassing"], pair)}
    conflicts = {row["measure"]: row["value"] for row in _of_pair(tables["record_conflicts"], pair)}
    correctness = _of_pair(tables["correctness"], pair)[0]
    lists = (
        ("Equations 5 and 6", subsets.get("all"), FIT_LAYOUT, published.ENCOMPASSING[*PAPER_PAIR, "all"]),
        ("Table 5: who picked the winner", correctness, CORRECTNESS_LAYOUT, published.TABLE_5),
        (
            "Section 6.4: conflicts with the head-to-head record",
            conflicts,
            CONFLICT_LAYOUT,
            published.CONFLICTS,
        ),
    )
    return _subset_sheets(subsets, quote), [
        figure_list(caption, row, layout, theirs if quote else None)
        for caption, row, layout, theirs in lists
        if row
    ]


def pair_blocks(gains: list[Sheet], lists: list[Sheet]) -> list[Block]:
    return [*(sheet.html for sheet in gains), side_by_side(sheet.html for sheet in lists)]


def verdict(encompassing: pd.DataFrame, pair: Sequence[str]) -> str:
    whole = [row for row in _of_pair(encompassing, pair) if row["subset"] == "all"]
    if not whole:
        return f"Equations 5 and 6 need {MIN_MATCHES} validation matches that both models forecast."
    (row,) = whole
    finding = "adds to" if row["low"] > 0 else "is not shown to add to"
    return (
        f"{row['model']} {finding} {row['reference']}: the two together score {row['brier_combined']:.4f}, "
        f"against {row['brier_recalibrated']:.4f} for {row['reference']} recalibrated alone. The 95% "
        f"interval of the gain is {labels.interval(row['low'], row['high'])}."
    )


def plain_comparison(comparison: pd.DataFrame, sample: str) -> str:
    (row,) = records(comparison)
    return (
        f"On {row['matches']:,} matches ({sample}), {row['model']} has a Brier score of {row['brier']:.4f} "
        f"and {row['reference']} of {row['brier'] + row['mean']:.4f}: a gain of {row['mean']:+z.4f} (95% "
        f"interval {labels.interval(row['low'], row['high'])})."
    )


def _other_pairs(encompassing: pd.DataFrame) -> Sheet:
    titles = {"all": "all", "intransitive_h1": "intransitive", "no_cycle": "no cycle"}
    rows = [
        {"Pair": f"{row['model']} added to {row['reference']}", "Subset": titles[row["subset"]]}
        | _gain_cells(row, True)
        for row in records(encompassing)
        if (row["model"], row["reference"]) != PAPER_PAIR
        and row["subset"] in (titles if row["reference"] in MARKETS else ["all"])
    ]
    return Sheet("Other models, and the market", rows, labels=2)


def complementarity_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    if _of_pair(tables["correctness"], PAPER_PAIR):
        yield verdict(tables["encompassing"], PAPER_PAIR)
        yield note(EXPLANATION)
        yield heading("MagNet (the model) added to Weighted Elo (the reference)")
        yield from pair_blocks(*pair_sheets(tables, PAPER_PAIR, quote=True))
    yield _other_pairs(tables["encompassing"]).html
    yield command("For any other pair:", "tennis-assets compare MODEL REFERENCE")
