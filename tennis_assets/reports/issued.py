"""The report's section on the ledger, which is scored apart from every backtest."""

from collections.abc import Iterator

import pandas as pd

from tennis_assets.evaluation.scores import accuracy, brier
from tennis_assets.reports.page import Block, command, note
from tennis_assets.reports.sheets import Layout, Sheet, cells

LEDGER_COLUMNS = ["outcome", "in_time", "p_a", "p_market", "a_won"]
LAYOUT: Layout = {
    "matches": ("Settled", ","),
    "brier": ("Brier", ".4f"),
    "accuracy": ("Accuracy", ".1%"),
    "priced": ("With odds", ","),
    "brier_priced": ("Brier on those", ".4f"),
    "brier_market": ("Market's Brier", ".4f"),
}


def _figures(settled: pd.DataFrame) -> dict[str, float]:
    priced = settled.dropna(subset="p_market")
    return {
        "matches": len(settled),
        "brier": brier(settled["p_a"], settled["a_won"]),
        "accuracy": accuracy(settled["p_a"], settled["a_won"]),
        "priced": len(priced),
        "brier_priced": brier(priced["p_a"], priced["a_won"]),
        "brier_market": brier(priced["p_market"], priced["a_won"]),
    }


def ledger_blocks(ledger: pd.DataFrame) -> Iterator[Block]:
    if ledger.empty:
        yield command(
            "No forecast has been issued yet. Put a fixtures file in the inbox, then:", "tennis-assets run"
        )
        return
    counts = ledger["outcome"].value_counts()
    yield (
        "Forecasts as they were issued, which no rebuild changes: "
        f"{', '.join(f'{counts.get(outcome, 0):,} {outcome}' for outcome in ('settled', 'open', 'void'))}."
    )
    settled = ledger[ledger["outcome"] == "settled"]
    groups = {"In time": settled[settled["in_time"]], "Late": settled[~settled["in_time"]]}
    yield Sheet(
        "", ({"Issued": name} | cells(_figures(rows), LAYOUT) for name, rows in groups.items() if len(rows))
    ).html
    if len(groups["Late"]):
        yield note(
            "A late forecast was issued after its match, as in a replay. It is no evidence of foresight."
        )
