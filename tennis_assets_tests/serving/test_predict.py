import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tennis_assets.errors import UserError
from tennis_assets.serving.editions import completed
from tennis_assets.serving.ledger import read_issued
from tennis_assets.serving.pricing import Staking, set_scores, with_prices
from tennis_assets_tests.invented import matches_of
from tennis_assets_tests.serving.small_home import LAST_DAY, store_matches, tour_matches


def test_independent_sets_give_the_textbook_scores():
    assert set_scores(np.array([0.648]), 3, spread=0).iloc[0].to_dict() == pytest.approx(
        {"2-0": 0.36, "2-1": 0.288, "1-2": 0.192, "0-2": 0.16}, abs=1e-5
    )


@pytest.mark.parametrize("best_of", [3, 5])
def test_set_scores_add_up_to_the_forecast(best_of):
    p_a = np.array([1e-9, 0.1, 0.5, 0.83, 1.0])
    scores, half = set_scores(p_a, best_of).to_numpy(), best_of // 2 + 1
    assert scores[:, :half].sum(axis=1) == pytest.approx(p_a)
    assert scores.sum(axis=1) == pytest.approx(1)
    assert scores[2, 0] > set_scores(p_a, best_of, spread=0).iloc[2, 0]


def test_edge_and_capped_fractional_kelly_by_hand():
    rows = pd.DataFrame({"p_a": [0.55, 0.8, 0.5], "odds_a": [1.9, 2.0, np.nan], "odds_b": [1.9, 1.8, 2.1]})
    priced = with_prices(rows, Staking(kelly=0.25, cap=0.02))
    assert priced["edge_a"].tolist() == pytest.approx([0.045, 0.6, np.nan], nan_ok=True)
    assert priced["stake_a"].tolist() == pytest.approx([0.0125, 0.02, np.nan], nan_ok=True)
    assert priced["stake_b"].tolist() == pytest.approx([0, 0, 0.25 * 0.05 / 1.1])
    blended = with_prices(rows.assign(p_ensemble_market=0.51), Staking(kelly=0.25, cap=0.02, blend=True))
    assert blended.loc[1, ["fair_odds_a", "edge_a", "stake_a"]].tolist() == pytest.approx([1.25, 0.02, 0.005])


def test_one_match(run):
    match = json.loads(run("predict", "velmar", "Atpfield30", "--surface", "Clay", "--json").stdout)
    swapped = json.loads(run("predict", "Atpfield30", "Velmar J.", "--surface", "clay", "--json").stdout)
    longer = json.loads(
        run("predict", "velmar", "Atpfield30", "--surface=clay", "--best-of=5", "--json").stdout
    )
    assert 0.8 < match["p_a"] < longer["p_a"]
    assert swapped["p_a"] == pytest.approx(1 - match["p_a"])
    assert match["fair_odds_a"] == pytest.approx(1 / match["p_a"])
    assert (match["name_a"], match["data_to"]) == ("Jorin Velmar", f"{LAST_DAY:%Y-%m-%d}")
    assert match["reasons"][0]["effect"] > 0
    matches = tour_matches("atp")
    met = matches[matches[["player_a", "player_b"]].isin(["atp-0", "atp-30"]).all(axis=1)]
    wins = ((met["player_a"] == "atp-0") == met["a_won"]).sum()
    assert (match["head_to_head"]["wins_a"], match["head_to_head"]["wins_b"]) == (wins, len(met) - wins)


def test_years_without_data_are_not_taken_for_a_lay_off(run):
    now, later = (
        run("predict", "velmar", "Emil Quarrow", "--json", *more) for more in ([], ["--date=2031-01-01"])
    )
    assert json.loads(now.stdout)["p_a"] == json.loads(later.stdout)["p_a"]


def test_a_past_date_is_not_passed_off_as_a_forecast(run):
    shown = run("predict", "velmar", "Emil Quarrow", "--date=2020-06-01").stdout
    assert "no forecast for 2020-06-01" in shown


def test_names_are_shown_as_text_and_simulated_data_is_labelled(run, served):
    assert "Simulated" not in run("predict", "velmar", "atp-4").stdout
    served.mark(simulated=True)
    shown = run("predict", "velmar", "atp-4").stdout
    assert "Jorin Velmar v =Ivo <b>Marsh</b> [red]" in shown
    assert "Simulated data" in shown
    assert json.loads(run("predict", "velmar", "atp-4", "--json").stdout)["simulated"] is True


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["velmar", "Ilka Żółwik"], "man against a woman"),
        (["velmar", "quarrow"], "Fabian Quarrow.*Emil Quarrow"),
        (["velmar"], "two names"),
        (["velmar", "--fixtures", "f.csv"], "two names"),
    ],
)
def test_refusals(run, arguments, message):
    with pytest.raises(UserError, match=message):
        run("predict", *arguments)


FIXTURES = """player_a,player_b,surface,tournament,odds_a,odds_b
velmar,Atpfield20,clay,,1.5,2.6
velmar,quarrow,clay,,,
Żółwik,perrault,,redmere cup,,
velmar,Żółwik,hard,,,
atp-4,Emil Quarrow,,@SUM(A1),,
velmar,Emil Quarrow,ice,,,
"""


def test_bad_rows_cost_no_others(run):
    Path("f.csv").write_text(FIXTURES)
    result = run("predict", "--fixtures", "f.csv", "--json")
    rows = pd.DataFrame(json.loads(result.stdout)).set_index("row")
    assert result.exit_code == 1
    assert rows.index[rows["p_a"].notna()].tolist() == [2, 4, 6]
    assert [line.split()[1] for line in result.stderr.splitlines() if "no forecast:" in line] == [
        "3",
        "5",
        "7",
    ]
    alone = json.loads(run("predict", "velmar", "Atpfield20", "--surface", "clay", "--json").stdout)
    assert rows.loc[2, "p_a"] == pytest.approx(alone["p_a"])
    assert rows.loc[2, ["edge_a", "stake_a"]].tolist() == pytest.approx([1.5 * alone["p_a"] - 1, 0.02])
    assert rows.loc[[4, 6], "assumed"].tolist() == ["clay, as at the last edition", "hard by default"]


@pytest.mark.parametrize("more", [[], ["--json"], ["--out", "o.csv"], ["--out", "o.parquet"]])
def test_a_file_of_strangers_is_reported_row_by_row(run, more):
    Path("f.csv").write_text("player_a,player_b\nnobody,no one\n")
    result = run("predict", "--fixtures", "f.csv", *more)
    assert result.exit_code == 1
    assert "Row 2 has no forecast: Unknown player 'nobody'" in result.stderr


def test_options_fill_only_blanks(run):
    Path("f.csv").write_text("player_a,player_b,surface\nvelmar,oduya,clay\nvelmar,oduya,\n")
    rows = json.loads(
        run("predict", "--fixtures", "f.csv", "--surface=grass", "--best-of=5", "--json").stdout
    )
    assert [(row["surface"], row["best_of"]) for row in rows] == [("clay", 5), ("grass", 5)]


def test_mistyped_odds_draw_no_stake_and_stay_out_of_the_ledger(run, served):
    Path("f.csv").write_text(
        "date,player_a,player_b,odds_a,odds_b\n"
        "2021-05-17,velmar,atp-20,185,2.05\n2021-05-17,atp-5,atp-21,1.85,2.05\n2021-05-17,atp-6,atp-22,9,\n"
    )
    slip, sound, one_sided = json.loads(run("predict", "--fixtures", "f.csv", "--json").stdout)
    assert slip["p_a"] > 0.5 and (slip["odds_a"], slip["stake_a"]) == (None, None)
    assert "185 and 2.05" in slip["notes"]
    assert (sound["notes"], sound["odds_a"], one_sided["odds_a"]) == (None, 1.85, 9)
    assert read_issued(served)["p_market"].notna().tolist() == [False, True, False]


def test_a_played_match_gets_no_stake(run):
    last = tour_matches("atp").iloc[-1]
    pair = f"{last['player_a']},{last['player_b']},2.6,2.6"
    Path("f.csv").write_text(
        f"date,player_a,player_b,odds_a,odds_b\n{LAST_DAY:%F},{pair}\n2021-05-17,{pair}\n"
    )
    played, rematch = json.loads(run("predict", "--fixtures", "f.csv", "--json").stdout)
    assert (played["standing"], played["edge_a"], played["stake_b"]) == ("played", None, None)
    assert rematch["standing"] == "issued" and max(rematch["stake_a"], rematch["stake_b"]) == 0.02


@pytest.mark.parametrize(
    ("tournament", "surface", "best_of"),
    [
        ("Roland-Garros 2022 Men's Singles", "clay", 5),
        ("ATP Lawnside", "grass", 3),
        ("tarn", "grass", 3),
        ("M15 Tarn", "hard", 3),
    ],
)
def test_an_events_last_edition_fills_the_blanks(home, tournament, surface, best_of):
    events = pd.DataFrame(
        [
            ("2021-06-01", "French Open", "grand_slam", "clay"),
            ("2020-05-01", "Lawnside Classic", "tour_250", "clay"),
            ("2021-05-01", "Lawnside Open", "tour_250", "grass"),
        ],
        columns=["date", "tournament", "level", "surface"],
    )
    store_matches(home, matches_of(events.assign(player_a="a", player_b="b", venue="tarn")))
    rows = pd.DataFrame({"tournament": [tournament]}).assign(
        surface=None, level=None, best_of=None, round=None
    )
    assert completed(home, "atp", rows).loc[0, ["surface", "best_of"]].tolist() == [surface, best_of]


def test_the_output_file_holds_no_formulas_and_is_not_overwritten(run):
    Path("f.csv").write_text(FIXTURES)
    run("predict", "--fixtures", "f.csv", "--out", "o.csv")
    rows = pd.read_csv("o.csv").set_index("row")
    assert rows.loc[6, ["name_a", "tournament"]].tolist() == ["'=Ivo <b>Marsh</b> [red]", "'@SUM(A1)"]
    assert rows.loc[2, "edge_b"] < 0
    with pytest.raises(UserError, match="already exists"):
        run("predict", "--fixtures", "f.csv", "--out", "o.csv")
