"""Betting backtests. A return is called a profit only if its interval excludes zero."""

from collections.abc import Iterator, Mapping

import pandas as pd
from markupsafe import Markup
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from tennis_assets.evaluation.betting import BANK, NAIVE_RULES, Strategy
from tennis_assets.models.classifiers import FOREST
from tennis_assets.reports import labels, published
from tennis_assets.reports.charts import GREY, chart
from tennis_assets.reports.page import Block, folded, heading, note
from tennis_assets.reports.sheets import Layout, Sheet, cells, records

EXPLANATION = (
    "A bet is placed where the model expects a positive return. A flat stake is one unit, and Kelly stakes "
    f"are shares of a fixed bank of {BANK} units. Returns are in percent of one unit. The 95% interval "
    "resamples whole tournaments, and takes no account of how many backtests were tried."
)
CAUTIONS = {
    "best": "The best price of any book needs an account with each, and includes prices soon withdrawn.",
    "average": "No book offered the average price.",
    "kaggle": "Kaggle's file does not say who offered its prices.",
    "pinnacle_opening": "Opening prices can predate results that the forecast has seen.",
}
RESULT_LAYOUT: Layout = {
    "per_match": ("Per match", "+z.1%"),
    "range": ("95% interval", str),
    "verdict": ("Verdict", str),
}
DETAIL_LAYOUT: Layout = {
    "per_bet": ("Per bet", "+z.1%"),
    "per_unit": ("Per unit staked", "+z.1%"),
    "without_best": ("Per match, best bet left out", "+z.1%"),
    "no_bet_share": ("No bet", ".0%"),
    "sharpe": ("Sharpe ratio", "z.3f"),
    "drawdown": ("Drawdown, units", ",.1f"),
    "net": ("Net, units", "+z,.1f"),
    "bets": ("Bets", ","),
    "matches": ("Matches", ","),
}
FLAT = str(Strategy())


def _cells(row: dict, theirs: Mapping[str, str] | None = None) -> dict[str, str]:
    return cells(labels.with_range(row, "+z.1%"), {**RESULT_LAYOUT, **DETAIL_LAYOUT}, theirs)


def terms(results: pd.DataFrame) -> str:
    """What the backtests of one sample and book were run on."""
    first = records(results)[0]
    caution = CAUTIONS.get(first["book"], "")
    scope = f"Odds from {first['book']} on {first['matches']:,} {first['sample']}"
    return f"{scope}; {first['settlement']}. {caution}".strip()


def figure_sheet(results: pd.DataFrame) -> Sheet:
    """A column per backtest, which suits a terminal."""
    columns = {row["model"]: _cells(row) for row in records(results)}
    return Sheet(
        f"Staking: {results['strategy'].iloc[0]}", records(pd.DataFrame(columns).reset_index(names=""))
    )


def _result_sheet(results: pd.DataFrame) -> Sheet:
    return Sheet(
        "",
        ({"Model": row["model"], "Strategy": row["strategy"]} | _cells(row) for row in records(results)),
        labels=2,
    )


def _curve_chart(curves: pd.DataFrame, by: str, caption: str, simulated: bool) -> Markup:
    with chart(caption, simulated=simulated) as drawn:
        drawn.axes.axhline(0, color=GREY, linewidth=1)
        for label, curve in curves.groupby(by, sort=False):
            style = {"linestyle": ":", "linewidth": 1} if label in NAIVE_RULES else {}
            drawn.axes.plot(curve["date"], curve["total"], label=label, **style)
        locator = AutoDateLocator(minticks=2, maxticks=6)
        drawn.axes.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
        drawn.axes.set_ylabel("Units won less units lost")
        drawn.axes.legend()
    return drawn.html


def backtest_blocks(results: pd.DataFrame, curves: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    """Backtests of one sample at one book. The chart shows each model's first strategy."""
    yield terms(results)
    yield _result_sheet(results).html
    shown = curves.merge(results.drop_duplicates("model")[["sample", "model", "book", "strategy"]])
    yield _curve_chart(
        shown,
        "model",
        f"Running total at {results['book'].iloc[0]}, {results['strategy'].iloc[0]}.",
        simulated,
    )


def _paper_blocks(results: pd.DataFrame, curves: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    theirs = results[(results["model"] == FOREST) & (results["strategy"] == FLAT)]
    yield heading("The paper's set-up, at each price")
    yield (
        "Their random forest, with the odds among its features, bets one unit on "
        f"{results['sample'].iloc[0]}. The paper does not say whose prices it took. The forecasts are the "
        "same in each row; only the price differs."
    )
    rows = (
        {"Price": row["book"]} | _cells(row, published.BETTING if row["book"] == "best" else None)
        for row in records(theirs)
    )
    yield Sheet("", rows).html
    yield from (note(CAUTIONS[book]) for book in theirs["book"] if book in CAUTIONS)
    shown = curves.merge(theirs[["sample", "model", "book", "strategy"]])
    yield _curve_chart(shown, "book", "The forest's running total at each price.", simulated)
    for book, rows_at_book in results.groupby("book", sort=False):
        yield folded(
            f"Other strategies and naive rules at {book}",
            [terms(rows_at_book), _result_sheet(rows_at_book).html],
        )


def betting_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    yield EXPLANATION
    for _, results in tables["betting"].groupby("sample", sort=False):
        if (results["model"] == FOREST).any():
            yield from _paper_blocks(results, tables["betting_curves"], simulated)
        else:
            yield heading("Our models, at a book that takes bets")
            yield from backtest_blocks(results, tables["betting_curves"], simulated)
