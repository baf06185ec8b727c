"""The search over Table 2's space, with each tour's validation Brier score as an objective (section 4.4)."""

import hashlib
import json
import multiprocessing
from typing import Any

import optuna
import pandas as pd
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution
from optuna.trial import TrialState

from tennis_assets.errors import UserError
from tennis_assets.evaluation.paper import validation_briers
from tennis_assets.models.magnet.settings import MagnetSettings

SPACE: dict[str, BaseDistribution] = {
    "chebyshev_order": CategoricalDistribution([1, 2, 3]),
    "hidden": CategoricalDistribution([16, 32, 64, 128]),
    "layers": CategoricalDistribution([1, 2]),
    "activation": CategoricalDistribution([False, True]),
    "q": FloatDistribution(0.10, 0.25),
    "signal": CategoricalDistribution(["games", "sets", "points"]),
    "min_dominance_percentile": FloatDistribution(0, 0.5),
    "decay": FloatDistribution(0, 2.5),
    "max_edge_age": FloatDistribution(0, 8),
    "hard_clay": FloatDistribution(0, 0.5),
    "hard_grass": FloatDistribution(0, 0.5),
    "clay_grass": FloatDistribution(0, 0.5),
    "learning_rate": FloatDistribution(1e-4, 3e-2, log=True),
}
DONE = (TrialState.COMPLETE,)


class Search:
    """Holds no test match. Its study is named after its data, so a later search on it resumes."""

    def __init__(self, sample: pd.DataFrame, storage: str) -> None:
        self.sample, self.storage = sample[sample["paper_split"] != "test"], storage
        self.tours = sorted(self.sample.loc[self.sample["paper_split"] == "validation", "tour"].unique())
        content = pd.util.hash_pandas_object(self.sample, index=False).to_numpy().tobytes()
        self.name = f"magnet-{hashlib.sha256(content).hexdigest()[:12]}"

    def _study(self) -> optuna.Study:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        directions = [optuna.study.StudyDirection.MINIMIZE] * len(self.tours)
        study = optuna.create_study(
            study_name=self.name, storage=self.storage, directions=directions, load_if_exists=True
        )
        # The published configuration is the first trial, for comparison.
        study.enqueue_trial(MagnetSettings().model_dump(include=set(SPACE)), skip_if_exists=True)
        return study

    def work(self, trials: int, worker: int = 0) -> None:
        """Add trials until the study has this many. Any number of processes may do so at once."""
        study = self._study()
        study.sampler = optuna.samplers.TPESampler(seed=1000 * len(study.trials) + worker)
        parent = multiprocessing.parent_process()
        while len(study.get_trials(False, DONE)) < trials and (worker == 0 or (parent and parent.is_alive())):
            trial = study.ask(SPACE)
            briers = validation_briers(self.sample, MagnetSettings(**trial.params))["brier"]
            study.tell(trial, briers[self.tours].tolist())

    def run(self, trials: int, workers: int) -> None:
        if not self.tours:
            raise UserError("Tuning needs the paper's validation period: odds workbooks for 2018 to 2022.")
        if len(self._study().get_trials(False, DONE)) >= trials:
            return
        spawn = multiprocessing.get_context("spawn")
        others = [spawn.Process(target=self.work, args=(trials, worker)) for worker in range(1, workers)]
        for process in others:
            process.start()
        try:
            self.work(trials)
            for process in others:
                process.join()
        finally:
            for process in others:
                process.kill()

    def trials(self) -> pd.DataFrame:
        if not self.tours:
            return pd.DataFrame()
        study = self._study()
        front = {trial.number for trial in study.best_trials}
        return pd.DataFrame(
            {
                "trial": trial.number,
                **{f"brier_{tour}": value for tour, value in zip(self.tours, trial.values, strict=True)},
                "pareto": trial.number in front,
                "hops": trial.params["chebyshev_order"] * trial.params["layers"],
                "seconds": trial.duration.total_seconds() if trial.duration else None,
                "params": json.dumps(trial.params, sort_keys=True),
            }
            for trial in study.get_trials(False, DONE)
        )


def choice(trials: pd.DataFrame) -> dict[str, Any]:
    """The trial with the lowest mean of the tours' scores, which is on the Pareto front."""
    return trials.loc[trials.filter(like="brier_").mean(axis=1).idxmin()].to_dict()
