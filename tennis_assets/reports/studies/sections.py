"""Each study's section: its stored results, or the command that makes them."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd
from markupsafe import Markup

from tennis_assets.reports.page import Block, Section, command, joined, note
from tennis_assets.reports.studies import (
    betting,
    classifiers,
    complementarity,
    contributions,
    intransitivity,
    robustness,
    selection,
)
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_paths
from tennis_assets.store.parquet import read
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.champion import CONTRIBUTIONS
from tennis_assets.store.tables.studies import STUDY_TABLES, TUNING_TRIALS


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    blocks: Callable[[Mapping[str, pd.DataFrame], bool], Iterable[Block]]
    # What the study needs, for a home in which it ran and found nothing to measure.
    needs: str = "the paper's sample"

    @property
    def tables(self) -> tuple[Table, ...]:
        return {**STUDY_TABLES, "contributions": (CONTRIBUTIONS,), "tuning": (TUNING_TRIALS,)}[self.name]

    @property
    def command(self) -> str:
        return "tennis-assets tune" if self.name == "tuning" else f"tennis-assets study {self.name}"


STUDIES = (
    Study("contributions", "What each source and feature adds", contributions.contribution_blocks),
    Study("intransitivity", "Intransitivity", intransitivity.intransitivity_blocks),
    Study("complementarity", "Complementarity", complementarity.complementarity_blocks, "more matches"),
    Study("calibration", "Brier decomposition", robustness.calibration_blocks, "forecasts"),
    Study("shrinkage", "Shrinkage", robustness.shrinkage_blocks),
    Study("ablation", "Ablation: Table 3", selection.ablation_blocks),
    Study("tuning", "Tuning", selection.tuning_blocks, "at least one finished trial"),
    Study("early_model", "The early model: Table 9", selection.early_model_blocks),
    Study("classifiers", "Classifiers", classifiers.classifier_blocks),
    Study("betting", "Betting", betting.betting_blocks, "odds from a named book"),
)


@cache
def _drawing_code() -> bytes:
    paths = sorted(Path(__file__).parents[1].rglob("*"))
    return b"".join(path.read_bytes() for path in paths if path.suffix in (".py", ".html"))


def _results(home: Home, study: Study) -> Iterator[Block]:
    tables = {table.name: read(home, table) for table in study.tables}
    first = tables[study.tables[0].name]
    if first.empty:
        yield command(f"There was nothing to measure. This needs {study.needs}; then run", study.command)
        return
    if "sample" in first and first["sample"].nunique() == 1:
        yield note(f"Measured on {first['sample'].iloc[0]}.")
    yield from study.blocks(tables, home.simulated)


def study_section(home: Home, study: Study) -> Section:
    """Charts are slow to draw and studies seldom change, so a section is kept until its tables do."""
    paths = [path for table in study.tables for path in stored_paths(home, table)]
    if len(paths) < len(study.tables):
        return Section(study.name, study.title, [command("Not run yet. To add it:", study.command)])
    inputs = [_drawing_code(), bytes([home.simulated]), *(path.read_bytes() for path in paths)]
    key = hashlib.sha256(b"".join(inputs)).hexdigest()
    kept = home.cache / "report" / f"{study.name}.txt"
    stored_key, _, html = (kept.read_bytes().decode() if kept.exists() else "").rpartition("\n")[::-1]
    if stored_key != key:
        html = joined(_results(home, study))
        write_file(kept, f"{html}\n{key}")
    return Section(study.name, study.title, [Markup(html)])
