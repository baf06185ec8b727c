"""The data quality page: coverage by source, level and season; what was set aside; doubtful players."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow.compute as pc
from markupsafe import Markup
from matplotlib.ticker import MaxNLocator

from tennis_assets.reports import labels
from tennis_assets.reports.charts import COLOURS, chart
from tennis_assets.reports.locations import coverage_path, report_path
from tennis_assets.reports.page import (
    MISSING,
    Block,
    Section,
    command,
    folded,
    link,
    note,
    render_sections,
    side_by_side,
    table,
)
from tennis_assets.reports.sheets import Layout, Sheet, cells, records
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_paths
from tennis_assets.store.parquet import read, read_paths, to_frame
from tennis_assets.store.tables.common import LEVELS, SOURCES
from tennis_assets.store.tables.history import COVERAGE, IDENTITIES, SET_ASIDE

MOST_LISTED = 200
DATA_DOCS = "data_docs/index.html"
SHARES = ("linked", "with_odds", "with_statistics")
COVERAGE_LAYOUT: Layout = {
    "played": ("Matches", ","),
    "linked": ("In another source", ".2%"),
    "with_odds": ("With odds", ".1%"),
    "with_statistics": ("With statistics", ".1%"),
    "last_date": ("Latest", "%Y-%m-%d"),
}
ROW_LAYOUT: Layout = {
    "rows_read": ("Read", ","),
    "rows_kept": ("Kept", ","),
    "rows_merged": ("Merged", ","),
    "rows_set_aside": ("Set aside", ","),
}
EVIDENCE_WORDS = {
    "alias": "an alias file",
    "matches": "shared matches",
    "opponent": "a shared match",
    "name": "name, era and rank",
    "own": "nothing: kept apart",
}


def _sheet(coverage: pd.DataFrame, keys: list[str], layout: Layout, caption: str = "") -> Markup:
    sums = dict.fromkeys(["played", *SHARES, *ROW_LAYOUT], "sum")
    totals = coverage.groupby(keys, observed=True, sort=False).agg(sums | {"last_date": "max"}).reset_index()
    totals[list(SHARES)] = totals[list(SHARES)].div(totals["played"], axis=0)
    rows = (
        {key.title(): labels.words(row[key]) for key in keys} | cells(row, layout) for row in records(totals)
    )
    return Sheet(caption, rows, labels=len(keys)).html


def _season_chart(coverage: pd.DataFrame, tour: str, simulated: bool) -> Markup:
    played = coverage.pivot_table("played", "season", "source", "sum")
    played = played.reindex(range(played.index.min(), played.index.max() + 1))
    with chart(f"{labels.words(tour)}: matches in each source.", simulated=simulated, left=0.85) as drawn:
        colours = dict(zip(SOURCES, COLOURS, strict=False))
        for source in played:
            drawn.axes.plot(
                played.index,
                played[source],
                marker="o",
                markersize=2.5,
                label=labels.words(source),
                color=colours.get(source),
            )
        drawn.axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        drawn.axes.yaxis.set_major_formatter("{x:,.0f}")
        drawn.axes.set(xlabel="Season", ylabel="Played matches", ylim=(0, None))
        drawn.axes.legend()
    return drawn.html


def _coverage_blocks(coverage: pd.DataFrame, simulated: bool) -> Iterator[Block]:
    if coverage.empty:
        yield command("No matches are stored yet:", "tennis-assets run --data PATH")
        return
    order = (*LEVELS, "unknown")
    coverage = coverage.assign(level=pd.Categorical(coverage["level"].fillna("unknown"), order))
    coverage = coverage.sort_values(["tour", "source", "level"], kind="stable")
    yield _sheet(coverage, ["source", "tour"], COVERAGE_LAYOUT, "Played matches")
    yield _sheet(coverage, ["source", "tour"], ROW_LAYOUT, "Rows: read = kept + merged + set aside")
    yield note("A match in several sources keeps one source's row, and the others are merged into it.")
    yield side_by_side(_season_chart(rows, tour, simulated) for tour, rows in coverage.groupby("tour"))
    for (tour, source), rows in coverage.groupby(["tour", "source"]):
        latest_first = rows.sort_values("season", ascending=False, kind="stable")
        blocks = [
            _sheet(rows, ["level"], COVERAGE_LAYOUT),
            _sheet(latest_first, ["season"], COVERAGE_LAYOUT),
            folded("Each level of each season", [_sheet(latest_first, ["season", "level"], COVERAGE_LAYOUT)]),
        ]
        yield folded(f"{labels.words(tour)}, {labels.words(source)}: by level and season", blocks)


def _listing(rows: pd.DataFrame, view: str) -> Iterator[Block]:
    yield table(rows.head(MOST_LISTED).rename(columns=labels.words), {"Rows": ","})
    if len(rows) > MOST_LISTED:
        yield note(
            f"These are {MOST_LISTED} of {len(rows):,}. The view {view} in tennis.duckdb has them all."
        )


def _set_aside_blocks(set_aside: pd.DataFrame) -> Iterator[Block]:
    if set_aside.empty:
        yield "No row was dropped or repaired, and the sources agree."
        return
    latest_first = set_aside.sort_values("season", ascending=False, kind="stable")
    # A reason reads "Kind: details", or quotes the cell that it is about.
    kind = latest_first["reason"].str.replace(r":.*| '.*'(?= |$)", "", regex=True)
    kinds = latest_first.groupby(["action", kind.rename("kind")])
    summary = kinds.agg(
        rows=("row", "size"), file=("file", "first"), row=("row", "first"), example=("reason", "first")
    )
    yield "Every row that was dropped, value that was repaired or blanked, and conflict between sources."
    for action, rows in (
        summary.sort_values("rows", ascending=False, kind="stable").reset_index().groupby("action")
    ):
        yield folded(
            f"{labels.words(action)}: {rows['rows'].sum():,}",
            _listing(rows.drop(columns="action"), "set_aside"),
        )
    conflicts = latest_first.loc[latest_first["action"] == "conflict", ["season", "file", "row", "reason"]]
    if len(conflicts):
        yield folded("The latest conflicts, one by one", _listing(conflicts, "set_aside"))


def doubtful_identities(home: Home) -> pd.DataFrame:
    """One row per spelling that more than one player fits, or that fits its player badly, latest first."""
    columns = ["tour", "season", "source", "spelling", "player_id", "name", "evidence", "candidates"]
    stored = read_paths(IDENTITIES, stored_paths(home, IDENTITIES), columns)
    rows = to_frame(stored.filter(pc.greater(pc.list_value_length(stored["candidates"]), 0)))
    taken_as = rows["name"] + " (" + rows["player_id"] + ")"
    rows = rows.assign(
        tour=rows["tour"].map(labels.words),
        source=rows["source"].map(labels.words),
        taken_as=taken_as,
        going_by=rows["evidence"].map(EVIDENCE_WORDS),
        other_candidates=[
            "; ".join(candidate for candidate in candidates if candidate != taken) or MISSING
            for candidates, taken in zip(rows["candidates"], taken_as, strict=True)
        ],
    )
    cases = rows.groupby(["spelling", "tour", "source", "taken_as", "going_by", "other_candidates"])["season"]
    cases = cases.agg(first_season="min", last_season="max").reset_index()
    return cases.sort_values("last_season", ascending=False, kind="stable")


def _identity_blocks(doubtful: pd.DataFrame) -> Iterator[Block]:
    if doubtful.empty:
        yield "Every name was settled by the evidence."
        return
    yield (
        f"Spellings in doubt: {len(doubtful):,}. Either several players fit, or the name is unlike that of "
        "the player it was taken as."
    )
    yield command(
        "To settle one, put the spelling and the right player's id in the inbox, as a CSV file headed",
        "alias,player,tour,first_season,last_season",
    )
    yield from _listing(doubtful, "identities")


def write_coverage(home: Home) -> Path:
    sections = [
        Section("coverage", "Coverage", _coverage_blocks(read(home, COVERAGE), home.simulated)),
        Section("set-aside", "Set aside", _set_aside_blocks(read(home, SET_ASIDE))),
        Section("doubtful", "Doubtful players", _identity_blocks(doubtful_identities(home))),
    ]
    opening = [link("Back to the report", report_path(home).name)]
    if (home.reports / DATA_DOCS).exists():
        opening.append(link("Each rule that the tables were checked against", DATA_DOCS))
    write_file(
        coverage_path(home),
        render_sections("What the data covers", sections, simulated=home.simulated, opening=opening),
    )
    return coverage_path(home)
