"""The report: one offline page with every score and every study that has been run."""

from collections.abc import Iterator
from pathlib import Path

from tennis_assets.evaluation.samples import paper_test_forecasts, recent_forecasts
from tennis_assets.reports import performance
from tennis_assets.reports.issued import LEDGER_COLUMNS, ledger_blocks
from tennis_assets.reports.locations import coverage_path, report_path
from tennis_assets.reports.page import Section, command, link, render_sections
from tennis_assets.reports.studies.sections import STUDIES, study_section
from tennis_assets.reports.studies.table_4 import table_4_blocks
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.studies import SCORES
from tennis_assets.store.tables.weekly import LEDGER

BRACKETS = (
    "Figures in brackets are as published by Clegg and Cartlidge (arXiv 2510.20454v2) or, for the "
    "classifiers and betting, by Cornman, Spellman and Wright. They compare with ours only where the "
    "matches are the same"
)


def _sections(home: Home) -> Iterator[Section]:
    recent, simulated = recent_forecasts(home), home.simulated
    if recent.empty:
        yield Section(
            "scoreboard", "Scoreboard", [command("Nothing is forecast yet:", "tennis-assets run --data PATH")]
        )
    else:
        yield Section("scoreboard", "Scoreboard", performance.scoreboard_blocks(recent))
        yield Section("comparison", "Model against model", performance.comparison_blocks(recent, simulated))
        yield Section("curves", "Calibration", performance.calibration_blocks(recent, simulated))
        yield Section("seasons", "By season", performance.season_blocks(read(home, SCORES), simulated))
    yield Section("ledger", "Issued forecasts", ledger_blocks(read(home, LEDGER, columns=LEDGER_COLUMNS)))
    yield Section("table-4", "The paper's Table 4", table_4_blocks(paper_test_forecasts(home)))
    yield from (study_section(home, study) for study in STUDIES)


def write_report(home: Home) -> Path:
    opening = [
        BRACKETS + (", which simulated matches are not." if home.simulated else "."),
        link("What the data covers, and what was set aside", coverage_path(home).name),
    ]
    html = render_sections(
        "Tennis forecasts: the report", _sections(home), simulated=home.simulated, opening=opening
    )
    write_file(report_path(home), html)
    return report_path(home)
