"""`demo`, `run` and `withdraw`."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tennis_assets.cli.options import HomeOption, open_home
from tennis_assets.errors import UserError
from tennis_assets.store.home import Home

if TYPE_CHECKING:
    from tennis_assets.defs.steps import Step
    from tennis_assets.settings import Settings
    from tennis_assets.sources.selection import ImportReport

PROTOCOLS = {
    "forecasts": "Each forecast uses all earlier results in the home.",
    "paper_forecasts": "Each forecast uses only the paper's sample, under its protocol.",
}


def show(line: str) -> None:
    typer.echo(line)


def build(home: Home, settings: "Settings", steps: "Sequence[Step] | None" = None) -> bool:
    """Build what is stale, showing progress. True if anything failed."""
    from tennis_assets.defs.refresh import refresh

    start = time.monotonic()
    tally = refresh(home, settings, show, steps)
    for error in tally.errors:
        typer.echo(f"Error in {error}", err=True)
    if tally.partitions:
        show(f"Partitions built: {tally.partitions}, in {time.monotonic() - start:.0f} s.")
    elif not tally.errors:
        show("Everything is up to date. Nothing was built.")
    return bool(tally.errors)


def _show_scoreboard(home: Home) -> None:
    from rich.console import Console
    from rich.table import Table

    from tennis_assets.reports.locations import report_path
    from tennis_assets.store.parquet import read
    from tennis_assets.store.tables.studies import SCOREBOARD

    for (protocol, sample), rows in read(home, SCOREBOARD).groupby(["protocol", "sample"], sort=False):
        table = Table("model", box=None)
        for heading in ("matches", "accuracy", "Brier", "log loss"):
            table.add_column(heading, justify="right")
        for row in rows.itertuples():
            table.add_row(
                row.model,
                f"{row.matches:,}",
                f"{row.accuracy:.1%}",
                f"{row.brier:.4f}",
                f"{row.log_loss:.4f}",
            )
        show(f"\n{'SIMULATED DATA. ' * home.simulated}Scoreboard: {sample}\n{PROTOCOLS[protocol]}")
        Console().print(table)
    if report_path(home).exists():
        show(f"\nReport: {report_path(home)}")


def _finish(home: Home, report: "ImportReport") -> None:
    from tennis_assets.settings import load_settings
    from tennis_assets.sources.manifest import list_originals

    for line in report.lines():
        show(line)
    try:
        if not any(original.seasons for original in list_originals(home, withdrawn=True)):
            raise UserError(
                f"There are no results to build from. Pass --data PATH, or put files in {home.inbox}."
            )
        failed = build(home, load_settings(home))
        if report.imported or not report.refused:
            _show_scoreboard(home)
    finally:
        # Last, where they are not lost among the progress lines.
        for line in report.refusals():
            typer.echo(line, err=True)
    raise typer.Exit(failed or bool(report.refused))


def run(
    data: Annotated[
        list[Path] | None, typer.Option(help="A file or folder to import. Repeat for more.")
    ] = None,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download from the feeds. See their terms first.")
    ] = False,
    home: HomeOption = None,
) -> None:
    """Import files and the inbox, then build what is stale."""
    from tennis_assets.settings import load_settings
    from tennis_assets.sources.feeds.settings import FEED_NAMES
    from tennis_assets.sources.originals import import_inbox, import_paths

    place = open_home(home, create=True)
    feeds = load_settings(place).feeds
    show("Importing.")
    report = import_paths(place, data or [])
    report.add(import_inbox(place))
    if names := feeds.enabled or (FEED_NAMES if fetch else ()):
        from tennis_assets.sources.feeds.fetch import fetch_feeds

        show(f"Fetching from {' and '.join(names)}.")
        report.add(fetch_feeds(place, feeds, names))
    _finish(place, report)


def demo(home: HomeOption = None) -> None:
    """Build everything on a simulated tour. It needs no data and no network."""
    from tennis_assets.sources.originals import import_paths
    from tennis_assets.sources.simulated.examples import write_examples
    from tennis_assets.sources.simulated.tour import write_simulated_tour

    place = open_home(home, create=True)
    with tempfile.TemporaryDirectory() as folder:
        write_simulated_tour(Path(folder))
        report = import_paths(place, [folder], simulated=True)
    fixtures, draw = write_examples(place.root / "examples")
    report.add(import_paths(place, [fixtures]))
    show(f"The players and results are simulated. Example fixtures and a draw are in {draw.parent}.")
    _finish(place, report)


def withdraw(
    file: Annotated[str, typer.Argument(help="An imported file's path or name, or the start of its hash.")],
    home: HomeOption = None,
) -> None:
    """Take an imported file's rows out of every table. `run --data FILE` restores them."""
    from tennis_assets.settings import load_settings
    from tennis_assets.sources import originals

    place = open_home(home)
    show(f"Withdrew {originals.withdraw(place, file).describe()}")
    raise typer.Exit(build(place, load_settings(place)))
