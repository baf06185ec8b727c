"""Commands that question the stored forecasts: `compare`, `backtest` and `cycles`."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tennis_assets.cli.options import HomeOption, open_home
from tennis_assets.cli.wording import DAY_FORMATS, SIMULATED, Surface, Tour
from tennis_assets.errors import UserError
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home

if TYPE_CHECKING:
    from tennis_assets.reports.page import Block
    from tennis_assets.reports.sheets import Sheet

Retirements = StrEnum("Retirements", ["void", "one_set", "stand"])
Orientation = StrEnum("Orientation", ["matches", "sets", "games"])


def _show(home: Home, parts: Iterable["str | Sheet"]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if home.simulated:
        console.print(SIMULATED, style="bold red")
    for part in parts:
        if isinstance(part, str):
            console.print(part, end="\n\n")
            continue
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for column in part.columns:
            # Only words may wrap: a figure split over two lines is misread.
            figures = column.kind == "number"
            width = max(map(len, [*column.cells, *column.title.split()])) if figures else None
            table.add_column(Text(column.title), justify="right" if figures else "left", width=width)
        for row in zip(*(column.cells for column in part.columns), strict=True):
            table.add_row(*map(Text, row))
        console.print(part.caption, style="bold")
        console.print(table, "", crop=False)


def _save(home: Home, name: str, title: str, heading: str, blocks: Iterable["Block"]) -> None:
    from tennis_assets.reports.page import Section, render_sections

    path = home.reports / f"{name}.html"
    write_file(path, render_sections(title, [Section(name, heading, blocks)], simulated=home.simulated))
    typer.echo(f"Page: {path}")


def compare(
    model: Annotated[str, typer.Argument(help="The model that may add something, such as ensemble.")],
    reference: Annotated[str, typer.Argument(help="The model that it is added to, such as welo or market.")],
    paper: Annotated[bool, typer.Option("--paper", help="Use paper_forecasts instead of forecasts.")] = False,
    home: HomeOption = None,
) -> None:
    """Test whether one model knows anything that another does not, as in the MagNet paper's section 6."""
    from tennis_assets.evaluation.complementarity import compare_pair
    from tennis_assets.evaluation.samples import read_forecasts, study_sample
    from tennis_assets.reports.page import note
    from tennis_assets.reports.studies.complementarity import (
        EXPLANATION,
        pair_blocks,
        pair_sheets,
        plain_comparison,
        verdict,
    )
    from tennis_assets.store.tables.forecasts import FORECASTS, PAPER_FORECASTS

    opened = open_home(home)
    pair = model.strip().lower(), reference.strip().lower()
    sample = study_sample(opened)
    forecasts = read_forecasts(opened, sample.scored, PAPER_FORECASTS if paper else FORECASTS)
    tables = compare_pair(sample, forecasts, *pair)
    findings = [plain_comparison(tables["comparison"], sample.name), verdict(tables["encompassing"], pair)]
    gains, lists = pair_sheets(tables, pair)
    _show(opened, [*findings, *gains, *lists, EXPLANATION])
    blocks = [*findings, note(EXPLANATION), *pair_blocks(gains, lists)]
    _save(opened, "compare", "Model comparison", " against ".join(pair), blocks)


def backtest(
    model: Annotated[str, typer.Option(help="Whose forecasts to bet on.")] = "ensemble",
    book: Annotated[
        str | None, typer.Option(help="Whose odds to take. Default: the real book that priced most matches.")
    ] = None,
    since: Annotated[
        datetime | None,
        typer.Option(formats=DAY_FORMATS, help="First day. Default: early 2022, after all tuning."),
    ] = None,
    until: Annotated[datetime | None, typer.Option(formats=DAY_FORMATS, help="Last day.")] = None,
    tour: Annotated[Tour | None, typer.Option(case_sensitive=False, help="One tour only.")] = None,
    edge: Annotated[float, typer.Option(help="Bet only above this expected return, such as 0.05.")] = 0.0,
    kelly: Annotated[
        float | None, typer.Option(help="Stake this fraction of Kelly, such as 0.25. Default: one unit.")
    ] = None,
    retirements: Annotated[
        Retirements | None,
        typer.Option(
            case_sensitive=False, help="How they settle. Default: one_set at Pinnacle and Betfair, else void."
        ),
    ] = None,
    commission: Annotated[
        float | None, typer.Option(help="Share of winnings charged. Default: 0.05 at Betfair, else 0.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Replay betting on a model's forecasts at one book, beside three naive rules."""
    from tennis_assets.evaluation.backtests import backtest_model, read_period
    from tennis_assets.evaluation.betting import Settlement, Strategy, default_book
    from tennis_assets.reports.page import note
    from tennis_assets.reports.studies.betting import EXPLANATION, backtest_blocks, terminal_sheets, terms

    opened = open_home(home)
    strategy = Strategy(edge, kelly)
    period = read_period(opened, since.date() if since else None, until.date() if until else None, tour or "")
    book = book.strip().lower() if book else default_book(period.odds)
    if book is None:
        summaries = ", ".join(sorted(period.odds["book"].unique()))
        raise UserError(
            f"No single book priced these matches. Name one of these with --book: {summaries}."
            if summaries
            else "There are no odds for these matches. Import Tennis-Data workbooks or Valuebetennis files."
        )
    settlement = Settlement.at(book, retirements, commission)
    model = model.strip().lower()
    tables = backtest_model(period, model, book, strategy, settlement)
    results = tables["betting"]
    _show(opened, [terms(results), *terminal_sheets(results), EXPLANATION])
    blocks = backtest_blocks(results, tables["betting_curves"], opened.simulated)
    _save(opened, "backtest", "Betting backtest", f"{model} at {book}", [*blocks, note(EXPLANATION)])


def cycles(
    player_a: Annotated[str, typer.Argument(help="A name or id.")],
    player_b: Annotated[str, typer.Argument(help="A name or id.")],
    before: Annotated[
        datetime | None, typer.Option(formats=DAY_FORMATS, help="Count only matches before this day.")
    ] = None,
    by: Annotated[
        Orientation, typer.Option(case_sensitive=False, help="What a pair's leader has won more of.")
    ] = Orientation["matches"],
    surface: Annotated[
        Surface | None, typer.Option(case_sensitive=False, help="Count only matches on this surface.")
    ] = None,
    meetings: Annotated[int, typer.Option(min=1, help="Meetings that each pair of a cycle needs.")] = 1,
    home: HomeOption = None,
) -> None:
    """Draw the cycles through two players: A leads B, B leads a third player, and that player leads A."""
    from tennis_assets.reports.cycles import cycle_blocks, cycle_sheet, named_cycles

    opened = open_home(home)
    edges = named_cycles(opened, player_a, player_b, before, surface, by.value, meetings)
    scope = f"in tour-level {by.value}"
    scope += (f" on {surface}" if surface else "") + (f" before {before:%Y-%m-%d}" if before else "")
    if edges.empty:
        _show(
            opened,
            [
                f"There is no cycle {scope}. One of the two must lead the other, "
                "and trail someone whom the other leads."
            ],
        )
        return
    _show(opened, [f"Cycles {scope}: {len(edges) // 2}.", cycle_sheet(edges)])
    pair = f"{edges['leader'].iloc[0]} and {edges['trailer'].iloc[0]}"
    _save(opened, "cycles", "Intransitive cycles", pair, cycle_blocks(edges, scope, opened.simulated))
