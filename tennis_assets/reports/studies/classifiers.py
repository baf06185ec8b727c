"""Table 1 of Cornman, Spellman and Wright, and their analysis of the random forest."""

from collections.abc import Iterator, Mapping

import pandas as pd
from markupsafe import Markup

from tennis_assets.models.classifiers import KERNEL_LANDMARKS
from tennis_assets.reports import published
from tennis_assets.reports.charts import chart
from tennis_assets.reports.page import Block, heading, note, side_by_side
from tennis_assets.reports.reliability import calibration_chart
from tennis_assets.reports.sheets import Layout, Sheet, cells, records

TITLES = {
    "random_forest": "Random forest",
    "neural_network": "Network, 300 units",
    "svm_linear": "SVM, linear",
    "svm_rbf": "SVM, RBF",
    "svm_polynomial": "SVM, cubic",
    "logistic_l1": "Logistic, L1",
    "logistic_l2": "Logistic, L2",
}
VARIANTS = {True: "with odds", False: "without odds"}
ACCURACY_LAYOUT: Layout = {
    "five_fold": ("Five-fold", ".1%"),
    "time_ordered": ("Time-ordered", ".1%"),
    "training": ("Training", ".1%"),
    "brier": ("Brier", ".4f"),
}
PICK_LAYOUT: Layout = {"matches": ("Matches", ","), "accuracy": ("Right", ".1%")}
MOST_FEATURES = 10


def _variants(frame: pd.DataFrame) -> list[tuple[bool, pd.DataFrame]]:
    return [(bool(with_odds), rows) for with_odds, rows in frame.groupby("with_odds", sort=False)]


def _sheets(
    frame: pd.DataFrame, caption: str, key: str, layout: Layout, theirs: Mapping[str, Mapping[str, str]]
) -> Markup:
    """A table per variant. The paper has only the one with odds."""
    return side_by_side(
        Sheet(
            f"{caption}, {VARIANTS[with_odds]}",
            (
                {key.title(): TITLES.get(row[key], row[key])}
                | cells(row, layout, theirs[row[key]] if with_odds else None)
                for row in records(rows)
            ),
        ).html
        for with_odds, rows in _variants(frame)
    )


def _importance_chart(rows: pd.DataFrame, with_odds: bool, simulated: bool) -> Markup:
    top = rows.nlargest(MOST_FEATURES, "importance")[::-1]
    caption = f"The forest's leading features, {VARIANTS[with_odds]}. Bars show the spread over its trees."
    with chart(caption, simulated=simulated, left=1.9) as drawn:
        names = top["feature"].str.removeprefix("cornman_").str.replace("_", " ")
        drawn.axes.barh(names, top["importance"], xerr=top["spread"], error_kw={"linewidth": 0.7})
        drawn.axes.set(xlabel="Share of impurity removed", xlim=(0, None))
    return drawn.html


def classifier_blocks(tables: Mapping[str, pd.DataFrame], simulated: bool) -> Iterator[Block]:
    first = records(tables["classifiers"])[0]
    yield (
        f"Five-fold accuracy is over random folds of {first['training_matches']:,} training matches. "
        f"Time-ordered accuracy and the Brier score are on the {first['test_matches']:,} matches that "
        f"followed them. The paper has {published.CLASSIFIER_MATCHES}."
    )
    yield _sheets(tables["classifiers"], "Table 1", "model", ACCURACY_LAYOUT, published.CLASSIFIERS)
    yield note(
        f"The RBF and cubic SVMs use Nystroem kernel approximations with {KERNEL_LANDMARKS} landmarks, as "
        "exact ones are impractical at this size. Features are scaled and the network stops early, so those "
        "three models do not overfit as the paper's did."
    )
    yield heading("The random forest")
    yield _sheets(tables["forest_picks"], "Whom it picked", "picked", PICK_LAYOUT, published.FOREST_PICKS)
    curves = {VARIANTS[with_odds]: rows for with_odds, rows in _variants(tables["forest_calibration"])}
    yield side_by_side(
        [
            *(
                _importance_chart(rows, with_odds, simulated)
                for with_odds, rows in _variants(tables["forest_importances"])
            ),
            calibration_chart("The forest's calibration on the test matches.", curves, simulated=simulated),
        ]
    )
