"""The report: one offline page with every score and every study that has been run."""

from collections.abc import Iterator
from pathlib import Path

from tennis_assets.evaluation.samples import paper_test_forecasts, recent_forecasts
from tennis_assets.reports import performance
from tennis_assets.reports.issued import LEDGER_COLUMNS, ledger_blocks
from tennis_assets.reports.locations import coverage_path, report_path
from tennis_assets.reports.page import Section, command, link, note, render_sections
from tennis_assets.reports.studies.sections import (
    BETTING_PAPER,
    MAGNET_PAPER,
    OURS,
    studies_to_run,
    study_sections,
)
from tennis_assets.reports.studies.table_4 import table_4_blocks
from tennis_assets.reports.summary import scoreboard_blocks
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.studies import SCORES
from tennis_assets.store.tables.weekly import LEDGER

PAPERS = (
    "The MagNet paper is by Clegg and Cartlidge (arXiv 2510.20454v2), and the betting paper by Cornman, "
    "Spellman and Wright."
)
QUOTED = 'A column headed "paper" holds their figure, which compares with ours only on the same matches.'
NOT_QUOTED = "Their figures are left out, as simulated matches cannot be compared with them."


def _sections(home: Home) -> Iterator[Section]:
    recent, simulated = recent_forecasts(home), home.simulated
    if recent.empty:
        start = command("Nothing is forecast yet:", "tennis-assets run --data PATH")
        yield Section("scoreboard", "Scoreboard", [start], OURS)
    else:
        for anchor, title, blocks in (
            ("scoreboard", "Scoreboard", scoreboard_blocks(recent)),
            ("comparison", "Model against model", performance.comparison_blocks(recent, simulated)),
            ("curves", "Calibration", performance.calibration_blocks(recent, simulated)),
            ("seasons", "By season", performance.season_blocks(read(home, SCORES), simulated)),
        ):
            yield Section(anchor, title, blocks, OURS)
    ledger = read(home, LEDGER, columns=LEDGER_COLUMNS)
    yield Section("ledger", "Issued forecasts", ledger_blocks(ledger), OURS)
    yield from study_sections(home, OURS)
    yield Section("table-4", "Table 4", table_4_blocks(paper_test_forecasts(home)), MAGNET_PAPER)
    yield from study_sections(home, MAGNET_PAPER)
    yield from study_sections(home, BETTING_PAPER)
    yield from studies_to_run(home)


def write_report(home: Home) -> Path:
    opening = [
        note(f"{PAPERS} {NOT_QUOTED if home.simulated else QUOTED}"),
        link("What the data covers, and what was set aside", coverage_path(home).name),
    ]
    html = render_sections("Tennis forecasts", _sections(home), simulated=home.simulated, opening=opening)
    write_file(report_path(home), html)
    return report_path(home)
