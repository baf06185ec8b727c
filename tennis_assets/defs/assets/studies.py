"""The papers' analyses of the stored matches and forecasts. Each is built on request."""

from collections.abc import Callable

import pandas as pd

from tennis_assets.defs.steps import Step, Window, Work, at_once
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.champion import FEATURES
from tennis_assets.store.tables.forecasts import FORECASTS, PAPER_FORECASTS, PAPER_SAMPLE
from tennis_assets.store.tables.history import MATCHES, ODDS, PLAYERS
from tennis_assets.store.tables.studies import STUDY_TABLES

Results = dict[str, pd.DataFrame]


def _intransitivity(work: Work) -> Results:
    from tennis_assets.evaluation.intransitivity import intransitivity_study
    from tennis_assets.evaluation.samples import study_sample

    players = work.read(PLAYERS, columns=["player_id", "name"])
    return intransitivity_study(study_sample(work.home), players, work.settings.magnet)


def _shrinkage(work: Work) -> Results:
    from tennis_assets.evaluation.intransitivity import shrinkage_study
    from tennis_assets.evaluation.samples import study_sample

    return shrinkage_study(study_sample(work.home), work.settings.magnet)


def _complementarity(work: Work) -> Results:
    from tennis_assets.evaluation.complementarity import complementarity_study
    from tennis_assets.evaluation.samples import study_forecasts

    return complementarity_study(*study_forecasts(work.home))


def _calibration(work: Work) -> Results:
    from tennis_assets.evaluation.calibration import calibration_study
    from tennis_assets.evaluation.samples import study_forecasts

    return calibration_study(*study_forecasts(work.home))


def _classifiers(work: Work) -> Results:
    from tennis_assets.evaluation.backtests import read_experiment
    from tennis_assets.evaluation.classification import classifiers_study

    return classifiers_study(read_experiment(work.home))


def _betting(work: Work) -> Results:
    from tennis_assets.evaluation.backtests import betting_study

    return betting_study(work.home)


def _study(name: str, run: Callable[[Work], Results], kind: str, *needs: Table, section: str = "") -> Step:
    def build(work: Work) -> dict[Table, pd.DataFrame]:
        results = run(work)
        return {table: results[table.name] for table in STUDY_TABLES[name]}

    inputs = dict.fromkeys((MATCHES, *needs), Window.ALL)
    return Step(
        STUDY_TABLES[name],
        "studies",
        at_once(build),
        inputs,
        section,
        kinds=(kind,),
        on_request=True,
        version=3,
    )


STEPS = (
    _study("intransitivity", _intransitivity, "numpy", PAPER_SAMPLE, PLAYERS, section="magnet"),
    _study("shrinkage", _shrinkage, "scipy", PAPER_SAMPLE, section="magnet"),
    _study("complementarity", _complementarity, "statsmodels", PAPER_SAMPLE, PAPER_FORECASTS, FORECASTS),
    _study("calibration", _calibration, "numpy", PAPER_SAMPLE, PAPER_FORECASTS, FORECASTS),
    _study("classifiers", _classifiers, "scikitlearn", FEATURES, ODDS),
    _study("betting", _betting, "scikitlearn", FEATURES, ODDS, FORECASTS),
)
