"""Experiments behind docs/papers.md's explanations of where our figures differ from the published ones.

python -m benchmarks.paper_differences HOME
"""

import sys
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from tennis_assets.evaluation.backtests import read_experiment, read_odds
from tennis_assets.evaluation.betting import BET_COLUMNS, Settlement, backtest
from tennis_assets.evaluation.classification import Experiment
from tennis_assets.evaluation.samples import study_sample
from tennis_assets.graphs.triads import count_triads
from tennis_assets.models.classifiers import FOREST, build_classifier
from tennis_assets.store.home import Home

# An exact kernel SVM is practical on this many matches.
SUBSAMPLE = 8000
SEEDS = 5
LONG_SHOT = 10


def cyclic_rates(home: Home) -> None:
    sample = study_sample(home)
    facts, counts = count_triads(sample.matches, sample.test)
    triads = counts.xs(("matches", 1), axis=1, level=["orientation", "min_meetings"])
    for name, rows in {"every match": triads, "matches with a leader": triads[facts["lead"] != 0]}.items():
        totals = rows.groupby(sample.test["tour"]).sum()
        rates = totals["cyclic"] / totals.sum(axis=1)
        print(f"Cyclic share, {name}:", ", ".join(f"{tour} {rate:.2%}" for tour, rate in rates.items()))


def overfitting(experiment: Experiment) -> None:
    training, test = experiment.training.tail(SUBSAMPLE), experiment.test
    past, later = (np.nan_to_num(experiment.design(rows, True)) for rows in (training, test))
    scale = np.maximum(past.std(axis=0), 1e-9)
    unstopped = build_classifier("neural_network")
    unstopped[-1].set_params(early_stopping=False, n_iter_no_change=1000, max_iter=600)
    for name, model, divisor in (
        ("Exact RBF SVM, unscaled features", SVC(gamma="auto"), 1),
        ("Exact RBF SVM, scaled features", SVC(gamma="auto"), scale),
        ("Approximate RBF SVM", build_classifier("svm_rbf"), 1),
        ("Network, 600 epochs", unstopped, 1),
        ("Network, stopped early", build_classifier("neural_network"), 1),
    ):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.fit(past / divisor, training["a_won"])
        print(
            f"{name}: training {model.score(past / divisor, training['a_won']):.1%}, "
            f"time-ordered {model.score(later / divisor, test['a_won']):.1%}"
        )


def returns_by_seed(home: Home, experiment: Experiment) -> None:
    odds = read_odds(home, experiment.test)
    short = odds[odds[["odds_a", "odds_b"]].max(axis=1) <= LONG_SHOT]
    for seed in range(SEEDS):
        forest = build_classifier(FOREST)
        forest[-1].set_params(random_state=seed)
        forest.fit(experiment.design(experiment.training, True), experiment.training["a_won"])
        p_a = forest.predict_proba(experiment.design(experiment.test, True))[:, 1]
        rows = experiment.test[BET_COLUMNS].assign(forest=p_a)
        returns = {
            name: backtest(rows, prices, ["forest"], book, settlement=Settlement("stand"))["betting"][
                "per_match"
            ][0]
            for name, book, prices in (
                ("best", "best", odds),
                ("pinnacle", "pinnacle", odds),
                (f"pinnacle without odds over {LONG_SHOT}", "pinnacle", short),
            )
        }
        print(f"Forest, seed {seed}:", ", ".join(f"{name} {value:+.1%}" for name, value in returns.items()))


def main() -> None:
    home = Home.locate(sys.argv[1] if len(sys.argv) > 1 else None)
    cyclic_rates(home)
    if experiment := read_experiment(home):
        overfitting(experiment)
        returns_by_seed(home, experiment)


if __name__ == "__main__":
    main()
