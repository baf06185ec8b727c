"""Each study's section: its stored results, or the command that makes them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from tennis_assets.reports.page import Block, Section, command, note
from tennis_assets.reports.studies import (
    betting,
    classifiers,
    complementarity,
    contributions,
    intransitivity,
    robustness,
    selection,
)
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_paths
from tennis_assets.store.parquet import read
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.champion import CONTRIBUTIONS
from tennis_assets.store.tables.studies import STUDY_TABLES, TUNING_TRIALS

OURS, MAGNET_PAPER, BETTING_PAPER = "Our forecasts", "MagNet paper", "Betting paper"


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    blocks: Callable[[Mapping[str, pd.DataFrame], bool], Iterable[Block]]
    # What the study needs, for a home in which it ran and found nothing to measure.
    needs: str = "more matches"
    part: str = MAGNET_PAPER

    @property
    def tables(self) -> tuple[Table, ...]:
        return {**STUDY_TABLES, "contributions": (CONTRIBUTIONS,), "tuning": (TUNING_TRIALS,)}[self.name]

    @property
    def command(self) -> str:
        return "tennis-assets tune" if self.name == "tuning" else f"tennis-assets study {self.name}"

    def has_run(self, home: Home) -> bool:
        return all(stored_paths(home, table) for table in self.tables)


STUDIES = (
    Study("contributions", "Sources and features", contributions.contribution_blocks, part=OURS),
    Study("calibration", "Brier decomposition", robustness.calibration_blocks, "forecasts"),
    Study("intransitivity", "Intransitivity", intransitivity.intransitivity_blocks),
    Study("complementarity", "Complementarity", complementarity.complementarity_blocks),
    Study("ablation", "Ablation", selection.ablation_blocks, "odds workbooks for 2018 to 2022"),
    Study("tuning", "Tuning", selection.tuning_blocks, "at least one finished trial"),
    Study(
        "early_model", "Early model", selection.early_model_blocks, "men's odds workbooks up to 2024 or later"
    ),
    Study("shrinkage", "Shrinkage", robustness.shrinkage_blocks),
    Study("classifiers", "Classifiers", classifiers.classifier_blocks, part=BETTING_PAPER),
    Study("betting", "Betting", betting.betting_blocks, "odds from a named book", BETTING_PAPER),
)


def _results(home: Home, study: Study) -> Iterator[Block]:
    tables = {table.name: read(home, table) for table in study.tables}
    first = tables[study.tables[0].name]
    if first.empty:
        yield command(f"There was nothing to measure. This needs {study.needs}; then run", study.command)
        return
    if "sample" in first and first["sample"].nunique() == 1:
        yield note(f"Measured on {first['sample'].iloc[0]}.")
    yield from study.blocks(tables, home.simulated)


def study_sections(home: Home, part: str) -> list[Section]:
    return [
        Section(study.name, study.title, _results(home, study), part)
        for study in STUDIES
        if study.part == part and study.has_run(home)
    ]


def studies_to_run(home: Home) -> Iterator[Section]:
    lines = [command(f"{study.title}:", study.command) for study in STUDIES if not study.has_run(home)]
    if lines:
        opening = "These run on request, and each adds a section to this page."
        yield Section("not-run", "Studies to run", [opening, *lines], "Not run yet")
