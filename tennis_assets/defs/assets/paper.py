"""The MagNet paper's own sample and protocol, and the studies that retrain its network."""

import json

import dagster as dg
import pandas as pd

from tennis_assets.defs.steps import Built, Step, Window, Work, at_once, by_season
from tennis_assets.serving.tracking import connected, experiment_id, log_record, run_url, sqlite_uri
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.forecasts import PAPER_FORECASTS, PAPER_SAMPLE
from tennis_assets.store.tables.history import MATCHES, ODDS, PLAYERS
from tennis_assets.store.tables.studies import ABLATION, EARLY_MODEL, TUNING_TRIALS

WHOLE_SAMPLE = {PAPER_SAMPLE: Window.ALL}


def sample(work: Work, season: int) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.samples import SAMPLE_COLUMNS
    from tennis_assets.models.market import with_pinnacle

    matches = work.read(MATCHES, season, SAMPLE_COLUMNS)
    return {PAPER_SAMPLE: with_pinnacle(matches.dropna(subset="paper_split"), work.read(ODDS, season))}


def forecasts(work: Work) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.paper import paper_forecasts

    return {PAPER_FORECASTS: paper_forecasts(work.read(PAPER_SAMPLE), work.settings.magnet)}


def ablation(work: Work) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.ablation import ablation, with_attributes

    return {
        ABLATION: ablation(with_attributes(work.read(PAPER_SAMPLE), work.read(PLAYERS)), work.settings.magnet)
    }


def early_model(work: Work) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.ablation import early_model

    return {EARLY_MODEL: early_model(work.read(PAPER_SAMPLE))}


def tuning(work: Work) -> list[Built]:
    from tennis_assets.evaluation.tuning import Search, choice

    settings = work.settings.tuning
    search = Search(work.read(PAPER_SAMPLE), settings.storage or sqlite_uri(work.home.root / "tuning.db"))
    if not settings.trials:
        return [Built("", {TUNING_TRIALS: search.trials()})]
    search.run(settings.trials, settings.workers)
    trials = search.trials()
    with connected(work.home) as client:
        experiment = experiment_id(client, work.home, "tuning")
        run_id = client.create_run(experiment, run_name=search.name).info.run_id
        series = {name: column.tolist() for name, column in trials.filter(like="brier_").items()}
        log_record(client, run_id, json.loads(choice(trials)["params"]), series)
        client.log_table(run_id, trials, "trials.json")
        client.set_terminated(run_id)
    link = dg.MetadataValue.url(run_url(work.home, experiment, run_id))
    return [Built("", {TUNING_TRIALS: trials}, {"mlflow_run": link})]


SEASON_STEPS = (Step((PAPER_SAMPLE,), "paper", by_season(sample), {MATCHES: Window.SAME, ODDS: Window.SAME}),)
STEPS = (
    Step((PAPER_FORECASTS,), "paper", at_once(forecasts), WHOLE_SAMPLE, section="magnet", kinds=("pytorch",)),
)
TUNING = Step(
    (TUNING_TRIALS,), "studies", tuning, WHOLE_SAMPLE, section="tuning", kinds=("optuna",), on_request=True
)
STUDY_STEPS = (
    Step(
        (ABLATION,),
        "studies",
        at_once(ablation),
        WHOLE_SAMPLE | {PLAYERS: Window.ALL},
        section="magnet",
        kinds=("pytorch",),
        on_request=True,
    ),
    Step((EARLY_MODEL,), "studies", at_once(early_model), WHOLE_SAMPLE, kinds=("pytorch",), on_request=True),
    TUNING,
)
