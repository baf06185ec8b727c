"""The experiments of Cornman, Spellman and Wright on their classifiers (sections 4 and 6)."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.evaluation.scores import accuracy, brier, calibration_curve
from tennis_assets.models.classifiers import FOREST, KERNEL_LANDMARKS, NAMES, SEED, build_classifier
from tennis_assets.models.market import BOOK_ORDER
from tennis_assets.store.tables.champion import CORNMAN_FEATURES

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

# Their data: men's matches with odds from 2001, tested on 2016 and on 2017 up to September.
FIRST_SEASON, FIRST_TEST_SEASON, LAST_DAY = 2001, 2016, pd.Timestamp("2017-09-30")
PAPER_SETUP = "men's matches of 2016 to September 2017"
TEST_SHARE = 0.1
MOST_MATCHES = 50_000
FOLDS = 5
MIN_TRAINING = 3 * KERNEL_LANDMARKS


@dataclass(frozen=True)
class Experiment:
    name: str
    training: pd.DataFrame
    test: pd.DataFrame
    odds_features: list[str]

    def features(self, with_odds: bool) -> list[str]:
        return [*CORNMAN_FEATURES, *(self.odds_features if with_odds else [])]

    def design(self, rows: pd.DataFrame, with_odds: bool) -> np.ndarray:
        return rows[self.features(with_odds)].to_numpy(np.float32)

    def fit(self, name: str, with_odds: bool) -> "Pipeline":
        return build_classifier(name).fit(self.design(self.training, with_odds), self.training["a_won"])


def odds_differences(odds: pd.DataFrame) -> pd.DataFrame:
    """A column per book, sharpest first: the log of A's odds less the log of B's."""
    gaps = odds.assign(gap=np.log(odds["odds_a"] / odds["odds_b"])).pivot(
        index="match_id", columns="book", values="gap"
    )
    return gaps[[book for book in BOOK_ORDER if book in gaps]].add_prefix("odds_")


def prepare(matches: pd.DataFrame, features: pd.DataFrame, odds: pd.DataFrame) -> Experiment | None:
    """Their matches and split, or else the latest with the last tenth as the test. None if too few."""
    rows = matches.merge(features[["match_id", *CORNMAN_FEATURES]], on="match_id").sort_values(
        ["date", "match_id"]
    )
    gaps = odds_differences(odds[odds["match_id"].isin(rows["match_id"])])
    if len(gaps) * (1 - TEST_SHARE) >= MIN_TRAINING:
        rows = rows.join(gaps, on="match_id", how="inner")
    theirs = rows[(rows["tour"] == "atp") & (rows["season"] >= FIRST_SEASON) & (rows["date"] <= LAST_DAY)]
    later = theirs["season"] >= FIRST_TEST_SEASON
    if later.any() and (~later).sum() >= MIN_TRAINING:
        name, training, test = PAPER_SETUP, theirs[~later], theirs[later]
    else:
        rows = rows.tail(MOST_MATCHES)
        test = rows[rows["date"] >= rows["date"].quantile(1 - TEST_SHARE)]
        training = rows.drop(test.index)
        if len(training) < MIN_TRAINING:
            return None
        name = f"later matches from {test['date'].min():%Y-%m-%d} to {test['date'].max():%Y-%m-%d}"
    books = [
        book for book in gaps if all(book in part and part[book].notna().any() for part in (training, test))
    ]
    if not books:
        return Experiment(name, training, test, [])
    # Books come and go. Where one gave no price, zero would claim an even match, so the others stand in.
    training, test = (
        part.fillna(dict.fromkeys(books, part[list(gaps)].mean(axis=1))) for part in (training, test)
    )
    return Experiment(name, training, test, books)


def forest_picks(test: pd.DataFrame, p_a: np.ndarray, odds_features: list[str]) -> pd.DataFrame:
    """How often the forest was right, by the kind of player it picked."""
    side = np.sign(p_a - 0.5)
    gaps = {("higher ranked", "lower ranked"): test["rank_a"] - test["rank_b"]}
    if odds_features:
        gaps["favourite", "outsider"] = test[odds_features].mean(axis=1)
    rows = []
    for (stronger, weaker), gap in gaps.items():
        for picked, chosen in ((stronger, side * gap < 0), (weaker, side * gap > 0)):
            rows.append((picked, chosen.sum(), accuracy(p_a[chosen], test.loc[chosen, "a_won"])))
    return pd.DataFrame(rows, columns=["picked", "matches", "accuracy"])


def _forest_tables(experiment: Experiment, forest: "Pipeline", with_odds: bool) -> dict[str, pd.DataFrame]:
    p_a = forest.predict_proba(experiment.design(experiment.test, with_odds))[:, 1]
    importances = pd.DataFrame(
        {
            "feature": experiment.features(with_odds),
            "importance": forest[-1].feature_importances_,
            "spread": np.std([tree.feature_importances_ for tree in forest[-1].estimators_], axis=0),
        }
    )
    return {
        "forest_importances": importances.sort_values("importance", ascending=False, kind="stable"),
        "forest_calibration": calibration_curve(p_a, experiment.test["a_won"], np.linspace(0, 1, 11)),
        "forest_picks": forest_picks(experiment.test, p_a, experiment.odds_features),
    }


def _assess(experiment: Experiment, name: str, with_odds: bool) -> dict[str, pd.DataFrame]:
    from sklearn.model_selection import KFold, cross_val_score

    past, later = (experiment.design(rows, with_odds) for rows in (experiment.training, experiment.test))
    past_won, later_won = experiment.training["a_won"], experiment.test["a_won"]
    fitted = experiment.fit(name, with_odds)
    folds = KFold(FOLDS, shuffle=True, random_state=SEED)
    figures = {
        "model": name,
        "sample": experiment.name,
        "features": past.shape[1],
        "training_matches": len(past),
        "test_matches": len(later),
        "training": fitted.score(past, past_won),
        "five_fold": cross_val_score(
            build_classifier(name), past, past_won, cv=folds, error_score="raise"
        ).mean(),
        "time_ordered": fitted.score(later, later_won),
        "brier": brier(fitted.predict_proba(later)[:, 1], later_won)
        if hasattr(fitted, "predict_proba")
        else np.nan,
    }
    tables = {"classifiers": pd.DataFrame([figures])}
    if name == FOREST:
        tables |= _forest_tables(experiment, fitted, with_odds)
    return {table: frame.assign(with_odds=with_odds) for table, frame in tables.items()}


def classifiers_study(experiment: Experiment | None) -> dict[str, pd.DataFrame]:
    if experiment is None:
        raise UserError(f"The classifiers need at least {MIN_TRAINING} tour-level matches to train on.")
    variants = (True, False) if experiment.odds_features else (False,)
    results = [_assess(experiment, name, with_odds) for with_odds in variants for name in NAMES]
    return {
        table: pd.concat([result[table] for result in results if table in result]) for table in results[0]
    }
