import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

from tennis_assets.errors import UserError
from tennis_assets.evaluation.classification import PAPER_SETUP, classifiers_study, forest_picks, prepare
from tennis_assets.models.classifiers import build_classifier
from tennis_assets_tests.evaluation.league import league, league_features, league_odds


def experiment(matches, odds=None):
    return prepare(matches, league_features(matches), league_odds(matches) if odds is None else odds)


def test_their_split_is_used_where_the_home_has_it():
    men = league(2000, start="2014-06-01", days=1400)
    found = experiment(pd.concat([men, league(500, tour="wta", start="2014-06-01", days=1400)]))
    assert found.name == PAPER_SETUP
    assert len(found.training) == (men["season"] < 2016).sum()
    assert len(found.test) == men["date"].between("2016-01-01", "2017-09-30").sum()


def test_any_other_home_is_split_by_time_and_needs_no_odds():
    matches = league(1000, tour="wta")
    found = experiment(matches, league_odds(matches).head(0))
    assert found.training["date"].max() < found.test["date"].min()
    assert len(found.test) == pytest.approx(100, abs=5)
    assert found.odds_features == []


def test_a_missing_price_is_taken_from_the_other_books():
    matches = league(1000)
    odds = league_odds(matches)
    test = experiment(
        matches, odds.query("book != 'pinnacle' or season == 2021 or match_id == 'atp-00999'")
    ).test[:-1]
    np.testing.assert_allclose(
        test["odds_pinnacle"], test[["odds_best", "odds_average", "odds_bet365"]].mean(axis=1)
    )


def test_a_book_that_closed_before_the_test_matches_is_no_feature():
    matches = league(1000)
    odds = league_odds(matches).query("book != 'pinnacle' or season == 2021")
    assert experiment(matches, odds).odds_features == ["odds_average", "odds_bet365", "odds_best"]


def test_too_few_matches_are_refused():
    with pytest.raises(UserError, match="at least 600"):
        classifiers_study(experiment(league(300)))


@pytest.mark.parametrize(("name", "kernel"), [("svm_rbf", "rbf"), ("svm_polynomial", "poly")])
def test_the_kernel_approximations_pick_as_the_exact_svm_does(name, kernel):
    points = np.random.default_rng(0).normal(size=(900, 3))
    labels = points[:, 0] * points[:, 1] > 0
    exact = SVC(kernel=kernel, coef0=1).fit(points[:600], labels[:600]).predict(points[600:])
    assert build_classifier(name).fit(points[:600], labels[:600]).score(points[600:], exact) > 0.95


def test_the_error_table_by_hand():
    test = pd.DataFrame(
        {
            "rank_a": [1, 9, 9, np.nan],
            "rank_b": 5,
            "odds": [-1, -1, 1, 1],
            "a_won": [True, False, False, True],
        }
    )
    picks = forest_picks(test, np.array([0.7, 0.6, 0.2, 0.9]), ["odds"])
    assert picks.to_numpy().tolist() == [
        ["higher ranked", 2, 1],
        ["lower ranked", 1, 0],
        ["favourite", 3, 2 / 3],
        ["outsider", 1, 1],
    ]
