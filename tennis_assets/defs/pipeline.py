"""Every step, each after the steps that it needs."""

from tennis_assets.defs.assets import evaluation, history, models, paper, registry, sources, studies, weekly
from tennis_assets.defs.steps import Step
from tennis_assets.store.tables.studies import REPORT, STUDY_TABLES

STEPS: tuple[Step, ...] = (
    *sources.STEPS,
    *history.STEPS,
    *models.STEPS,
    *evaluation.SEASON_STEPS,
    *registry.SEASON_STEPS,
    *paper.SEASON_STEPS,
    *paper.STEPS,
    *registry.PROMOTION_STEPS,
    *weekly.STEPS,
    *paper.STUDY_STEPS,
    *studies.STEPS,
    *models.STUDY_STEPS,
    *evaluation.REPORT_STEPS,
)
TABLES = {table.name: table for step in STEPS for table in step.tables}
_STUDY_NAMES = {tables[0]: name for name, tables in STUDY_TABLES.items()}
STUDIES = {
    _STUDY_NAMES.get(step.tables[0], step.name): step
    for step in STEPS
    if step.on_request and step is not paper.TUNING
}


def with_report(*steps: Step) -> list[Step]:
    return [*steps, *(step for step in STEPS if REPORT in step.tables)]
