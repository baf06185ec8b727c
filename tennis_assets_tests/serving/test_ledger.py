import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
import pytest

from tennis_assets.errors import UserError
from tennis_assets.serving import ledger
from tennis_assets.store import parquet
from tennis_assets.store.tables.weekly import ISSUED, LEDGER
from tennis_assets_tests.invented import matches_of
from tennis_assets_tests.serving.small_home import store_matches, tour_matches

BEFORE = datetime(2024, 5, 1, 9, tzinfo=UTC)
FORECAST = {
    "tour": "atp", "date": "2024-05-08", "round": None, "surface": "clay", "best_of": 3, "player_a": "ann",
    "player_b": "bo", "name_a": "Ann", "name_b": "Bo", "p_a": 0.7, "origin": "f.csv", "model": "ensemble-atp",
    "model_version": 3, "data_version": "abc", "data_to": pd.Timestamp("2024-04-28"),
}  # fmt: skip
SPLIT = {"ann-1": ["ann"], "ann-2": ["ann"]}
SWAPPED = {"player_a": "bo", "player_b": "ann", "name_a": "Bo", "name_b": "Ann"}


def issue(home, *changes, now=BEFORE):
    rows = pd.DataFrame([FORECAST | change for change in changes or [{}]]).astype({"date": "datetime64[ns]"})
    return ledger.record(home, rows, issue=True, now=now).tolist()


def results(home, *changes, former_ids=None):
    match = {"date": "2024-05-08", "player_a": "ann", "player_b": "bo", "name_a": "Ann", "name_b": "Bo"}
    store_matches(home, matches_of([match | change for change in changes or [{}]]), former_ids)


def settled(home, *columns):
    return parquet.conform(LEDGER, ledger.settle(home))[list(columns)].to_numpy().tolist()


def test_a_forecast_is_issued_once_and_settled_without_change(home):
    assert issue(home, {}, {"date": None}, SWAPPED) == ["issued", "undated", "repeated"]
    stored = {path: path.read_bytes() for path in ledger.issue_paths(home)}
    before = ledger.settle(home)
    assert settled(home, "outcome", "a_won", "in_time") == [["open", None, True]]
    assert issue(home, SWAPPED | {"p_a": 0.1, "date": "2024-05-09"}) == ["already issued"]
    results(home, {"a_won": False})
    assert issue(home) == ["played"]
    assert settled(home, "outcome", "a_won", "p_a", "model_version") == [["settled", False, 0.7, 3]]
    pd.testing.assert_frame_equal(ledger.settle(home)[ISSUED.names], before[ISSUED.names])
    assert {path: path.read_bytes() for path in ledger.issue_paths(home)} == stored


@pytest.mark.parametrize(
    ("change", "outcome", "a_won"),
    [
        (SWAPPED, "settled", False),
        ({"date": "2024-05-11"}, "settled", True),
        ({"date": "2024-05-06"}, "settled", True),
        ({"date": "2024-05-20"}, "open", None),
        ({"date": "2024-05-20", "earliest": pd.Timestamp("2024-05-06")}, "settled", True),
        ({"status": "retired"}, "settled", True),
        ({"status": "walkover"}, "void", None),
        ({"player_b": "cy", "name_b": "Cy"}, "open", None),
        ({"tour": "wta"}, "open", None),
    ],
)
def test_which_result_settles_a_forecast(home, change, outcome, a_won):
    issue(home)
    results(home, change)
    assert settled(home, "outcome", "a_won") == [[outcome, a_won]]


def test_a_match_in_late_december_is_found_in_the_next_season(home):
    issue(home, {"date": "2024-12-30"})
    results(home, {"date": "2024-12-30", "season": 2025})
    assert settled(home, "outcome") == [["settled"]]


def test_ids_may_change_after_issue(home):
    issue(home, {}, {"date": "2024-06-08"})
    # One player is found by a former id and the other by name. The new ids sort the other way round.
    renamed = {"player_a": "a-17", "name_a": "Bo", "player_b": "z-42", "name_b": "Ann Full"}
    results(home, renamed, former_ids={"z-42": ["ann"]})
    assert settled(home, "outcome", "a_won", "player_a") == [["settled", False, "ann"], ["open", None, "ann"]]
    assert issue(home, renamed | {"date": "2024-06-08"}) == ["already issued"]


def test_an_id_that_was_split_is_settled_by_the_bearer_who_played(home):
    issue(home)
    other = {"player_a": "ann-1", "player_b": "cy", "name_b": "Cy"}
    results(home, other | {"a_won": True}, {"player_a": "ann-2", "a_won": False}, former_ids=SPLIT)
    assert settled(home, "outcome", "a_won") == [["settled", False]]
    assert issue(home, {}, {"date": "2024-06-08"}) == ["played", "issued"]


def test_a_group_match_and_the_final_are_two(home):
    group, final = {"round": "RR"}, {"round": "F", "date": "2024-05-11"}
    issue(home, group)
    results(home, group)
    assert issue(home, final, now=BEFORE.replace(day=10)) == ["issued"]
    assert settled(home, "outcome") == [["settled"], ["open"]]
    results(home, group | {"a_won": True}, final | {"a_won": False})
    assert settled(home, "a_won") == [[True], [False]]


def test_a_rematch_after_the_datas_end_is_a_new_match(home):
    issue(home)
    results(home)
    seen = {"data_to": pd.Timestamp("2024-05-08")}
    assert issue(home, seen | {"date": "2024-05-09"}) == ["played"]
    assert issue(home, seen | {"date": "2024-05-10"}, now=BEFORE.replace(day=9)) == ["issued"]
    assert settled(home, "outcome") == [["settled"], ["open"]]


def test_one_result_settles_only_the_nearer_of_two_forecasts(home):
    issue(home, {"date": "2024-05-04"}, {"date": "2024-05-09"})
    results(home)
    assert settled(home, "outcome") == [["open"], ["settled"]]


@pytest.mark.parametrize(
    ("day", "played", "late", "in_time"),
    [(8, "2024-05-08", False, True), (9, "2024-05-08", True, False), (8, "2024-05-06", False, False)],
)
def test_a_forecast_after_the_event_is_flagged(home, day, played, late, in_time):
    issue(home, now=datetime(2024, 5, day, 12, tzinfo=UTC))
    results(home, {"date": played})
    assert settled(home, "outcome", "late", "in_time") == [["settled", late, in_time]]


def test_racing_writers_issue_once(home):
    with ThreadPoolExecutor(4) as pool:
        standings = sorted(standing for (standing,) in pool.map(lambda _: issue(home), range(4)))
    assert standings == ["already issued"] * 3 + ["issued"]


def test_a_damaged_file_is_named_and_nothing_is_issued_over_it(home):
    issue(home)
    (path,) = ledger.issue_paths(home)
    path.chmod(0o644)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(UserError, match=f"{path.name} is damaged"):
        issue(home)
    assert ledger.issue_paths(home) == [path]


def test_predict_issues_dated_fixtures(run, served):
    last = tour_matches("atp").iloc[-1]
    Path("f.csv").write_text(
        "date,player_a,player_b\n2099-01-05,velmar,oduya\n,velmar,Emil Quarrow\n"
        f"{last['date']:%Y-%m-%d},{last['player_b']},{last['player_a']}\n"
    )

    def standings(*more):
        return [
            row["standing"] for row in json.loads(run("predict", "--fixtures=f.csv", "--json", *more).stdout)
        ]

    assert standings("--no-ledger") == ["not issued", "undated", "played"]
    assert not ledger.issue_paths(served)
    assert standings() == ["issued", "undated", "played"]
    assert standings() == ["already issued", "undated", "played"]
    columns = ["name_b", "model", "model_version", "outcome", "late", "assumed"]
    assert parquet.read(served, LEDGER)[columns].to_numpy().tolist() == [
        ["Casimir Oduya", "ensemble-atp", 7, "open", False, "hard by default"]
    ]
