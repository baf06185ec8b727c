"""Betting backtests. A return is called a profit only if its interval excludes zero."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
from markupsafe import Markup
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from tennis_assets.evaluation.backtests import COMPARED_BOOKS
from tennis_assets.evaluation.betting import BANK, NAIVE_RULES, Strategy
from tennis_assets.models.classifiers import FOREST
from tennis_assets.reports import labels, published
from tennis_assets.reports.charts import COLOURS, GREY, MODEL_COLOURS, chart
from tennis_assets.reports.page import Block, command, folded, heading, note, side_by_side
from tennis_assets.reports.sheets import Cell, Layout, Sheet, cells, figure_list, records

EXPLANATION = (
    "A bet is placed where the model expects a positive return. A flat stake is one unit, and Kelly stakes "
    f"are shares of a notional bank that stays at {BANK} units. Returns are in percent of one unit. The 95% "
    "interval is of the return per match. It resamples whole tournaments, and takes no account of how many "
    "backtests were tried. Only a return whose interval excludes zero is called a profit or a loss, and "
    "that is at recorded prices with no limit on stakes."
)
CAUTIONS = {
    "best": "The best price of any book needs an account with each, and includes prices soon withdrawn.",
    "average": "No book offered the average price.",
    "kaggle": "Kaggle's file does not say who offered its prices.",
    "pinnacle_opening": "Opening prices can predate results that the forecast has seen.",
}
VERDICT_LAYOUT: Layout = {
    "per_match": ("Per match", "+z.1%"),
    "range": ("95% interval", str),
    "verdict": ("Verdict", str),
}
RETURN_LAYOUT: Layout = {
    **VERDICT_LAYOUT,
    "per_bet": ("Per bet", "+z.1%"),
    "per_unit": ("Per unit staked", "+z.1%"),
    "no_bet_share": ("No bet", ".0%"),
    "matches": ("Matches", ","),
}
RISK_LAYOUT: Layout = {
    "bets": ("Bets", ","),
    "net": ("Net, units", "+z,.1f"),
    "drawdown": ("Drawdown, units", ",.1f"),
    "sharpe": ("Sharpe ratio", "z.3f"),
    "without_best": ("Per match without the best bet", "+z.1%"),
}
PRICE_LAYOUT: Layout = {
    **VERDICT_LAYOUT,
    "no_bet_share": RETURN_LAYOUT["no_bet_share"],
    "sharpe": RISK_LAYOUT["sharpe"],
    "matches": RETURN_LAYOUT["matches"],
}
FLAT = str(Strategy())
BACKTEST_KEY = ["sample", "model", "book", "strategy"]
LINE_COLOURS = MODEL_COLOURS | dict(zip(COMPARED_BOOKS, COLOURS[1:], strict=False))
NAIVE_DASHES = dict(zip(NAIVE_RULES, ("--", ":", "-."), strict=True))


def _cells(row: dict, layout: Layout, theirs: Mapping[str, str] | None = None) -> dict[str, Cell]:
    return cells(labels.with_range(row, "+z.1%"), layout, theirs)


def terms(results: pd.DataFrame) -> str:
    """What the backtests of one sample and book were run on."""
    first = records(results)[0]
    caution = CAUTIONS.get(first["book"], "")
    scope = f"Odds from {first['book']} on {first['matches']:,} {first['sample']}"
    return f"{scope}; {first['settlement']}. {caution}".strip()


def terminal_sheets(results: pd.DataFrame) -> list[Sheet]:
    """One model's backtest beside the naive rules, narrow enough for a terminal."""
    lines = [{"": row["model"]} | _cells(row, VERDICT_LAYOUT) for row in records(results)]
    model = records(results)[0]
    details = {
        name: column
        for name, column in {**RETURN_LAYOUT, **RISK_LAYOUT}.items()
        if name not in VERDICT_LAYOUT
    }
    return [Sheet("Return", lines), figure_list(f"{model['model']}, {model['strategy']}", model, details)]


def _curve_chart(curves: pd.DataFrame, shown: pd.DataFrame, by: str, caption: str, simulated: bool) -> Markup:
    with chart(caption, simulated=simulated, size=(4.4, 3.6), left=0.8) as drawn:
        axes = drawn.axes
        axes.axhline(0, color=GREY, linewidth=1)
        for label, curve in shown[BACKTEST_KEY].merge(curves).groupby(by, sort=False):
            style: dict[str, Any] = {"color": LINE_COLOURS.get(label, COLOURS[0])}
            if label in NAIVE_DASHES:
                style = {"color": GREY, "linestyle": NAIVE_DASHES[label], "linewidth": 0.9}
            axes.plot(curve["date"], curve["total"], label=label, **style)
        locator = AutoDateLocator(minticks=2, maxticks=6)
        axes.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
        axes.set_ylabel("Units won less units lost")
        axes.legend()
    return drawn.html


def _book_chart(results: pd.DataFrame, curves: pd.DataFrame, simulated: bool) -> Markup:
    """Each model's first strategy, beside the naive rules."""
    first = records(results)[0]
    caption = f"Running total at {first['book']} with {first['strategy']}, on {first['sample']}."
    return _curve_chart(curves, results.drop_duplicates("model"), "model", caption, simulated)


def _book_tables(results: pd.DataFrame) -> Iterator[Block]:
    yield terms(results)
    for caption, layout in (("Returns", RETURN_LAYOUT), ("Risk", RISK_LAYOUT)):
        rows = (
            {"Model": row["model"], "Strategy": row["strategy"]} | _cells(row, layout)
            for row in records(results)
        )
        yield Sheet(caption, rows, labels=2).html


def backtest_blocks(results: pd.DataFrame, curves: pd.DataFrame, simulated: bool) -> list[Block]:
    """Backtests of one sample at one book."""
    return [*_book_tables(results), _book_chart(results, curves, simulated)]


def _price_blocks(results: pd.DataFrame, curves: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    """Backtests of one sample at several books. Its first model and first book lead."""
    model, book = results["model"].iloc[0], results["book"].iloc[0]
    flat = results[results["strategy"] == FLAT]
    leading = flat[flat["model"] == model]
    blind = flat[flat["model"] == "every outsider"].set_index("book")["per_match"]
    first = records(leading)[0]
    yield (
        f"At {book}, {model} returns {first['per_match']:+z.1%} a match with flat stakes. "
        f"Verdict: {first['verdict']}."
    )
    rows = (
        {"Price": row["book"]}
        | _cells(row, PRICE_LAYOUT, published.BETTING if model == FOREST else None)
        | {"Every outsider": f"{blind[row['book']]:+z.1%}"}
        for row in records(leading)
    )
    yield Sheet(f"{model} with flat stakes, on {results['sample'].iloc[0]}", rows).html
    cautions = (CAUTIONS[name] for name in leading["book"] if name in CAUTIONS)
    yield note(
        " ".join(["The last column backs every outsider at the same price, with no model.", *cautions])
    )
    yield side_by_side(
        [
            _curve_chart(curves, leading, "book", f"Running total of {model} at each price.", simulated),
            _book_chart(results[results["book"] == book], curves, simulated),
        ]
    )
    for name, at_book in results.groupby("book", sort=False):
        yield folded(f"Every strategy and naive rule at {name}", _book_tables(at_book))


def betting_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    yield EXPLANATION
    for _, results in tables["betting"].groupby("sample", sort=False):
        if results["model"].iloc[0] == FOREST:
            yield heading("The paper's random forest, at each price")
            yield (
                "The odds are among its features. The paper does not say whose prices it took, so the same "
                "forecasts are settled at each. A few long shots decide the return, so it also moves with "
                "the forest's random seed, which the interval leaves out."
            )
        else:
            yield heading("Our models, at each price")
        yield from _price_blocks(results, tables["betting_curves"], simulated)
    yield command("For any other model, book or period:", "tennis-assets backtest --help")
