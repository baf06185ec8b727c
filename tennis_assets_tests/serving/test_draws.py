import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tennis_assets.errors import UserError
from tennis_assets.serving.knockout import reach_probabilities

DRAW = "# The <i>Cup</i>\nvelmar [1]\nBye\nAtpfield9\nQualifier\nEmil Quarrow\natp-4\nQ\noduya [2]\n"


def random_beats(size, rng):
    logits = rng.normal(size=(size, size)) + 2 * rng.normal(size=size)
    return 1 / (1 + np.exp(logits - logits.T))


def test_four_players_by_hand():
    beats = np.array([[0.5, 0.6, 0.7, 0.8], [0.4, 0.5, 0.5, 0.5], [0.3, 0.5, 0.5, 0.9], [0.2, 0.5, 0.1, 0.5]])
    title = reach_probabilities(beats, np.zeros(4))[-1]
    assert title[0] == pytest.approx(0.6 * (0.9 * 0.7 + 0.1 * 0.8))


@pytest.mark.parametrize("size", [2, 16, 128])
def test_each_round_sums_to_its_places_and_matches_a_simulation(size):
    rng, runs = np.random.default_rng(size), 40_000
    beats, rounds_won = random_beats(size, rng), np.zeros(size, int)
    if size > 2:
        rounds_won[[1, 2, 9]] = 2, 1, 1
    reach = reach_probabilities(beats, rounds_won)
    left = np.tile(np.arange(size), (runs, 1))
    for played, exact in enumerate(reach[1:]):
        a, b = left[:, ::2], left[:, 1::2]
        a_wins = (rng.random(a.shape) < beats[a, b]) & (rounds_won[b] <= played) | (rounds_won[a] > played)
        left = np.where(a_wins, a, b)
        seen = np.bincount(left.ravel(), minlength=size) / runs
        assert exact.sum() == pytest.approx(left.shape[1])
        assert (np.abs(seen - exact) <= 4.5 * np.sqrt(exact * (1 - exact) / runs) + 2 / runs).all()


def chances(run, text, *more):
    Path("draw.txt").write_text(text)
    return pd.DataFrame(json.loads(run("draw", "draw.txt", "--surface", "clay", "--json", *more).stdout))


def test_byes_and_qualifiers(run):
    rows = chances(run, DRAW)
    assert rows[["p_qf", "p_sf", "p_f", "p_title"]].sum().tolist() == pytest.approx([7, 4, 2, 1])
    assert rows["p_title"].is_monotonic_decreasing
    by_line = rows.set_index("position")
    assert by_line.loc[1, ["player", "seed", "p_sf"]].tolist() == ["Jorin Velmar", 1, 1]
    assert by_line.loc[8, "player"] == "Casimir Oduya"
    assert by_line.loc[7, "player"] == "Qualifier"
    assert 0 < by_line.loc[7, "p_sf"] < 0.5


def test_a_final_is_the_match_forecast(run):
    match = json.loads(
        run("predict", "velmar", "atp-3", "--surface", "clay", "--best-of", "5", "--json").stdout
    )
    rows = chances(run, "velmar\natp-3\n", "--best-of", "5").set_index("player")
    assert rows.loc["Jorin Velmar", "p_title"] == pytest.approx(match["p_a"])


def test_the_title_gives_the_surface_unless_an_option_does(run):
    Path("draw.txt").write_text("# Redmere Cup 2022\nvelmar\natp-3\n")
    assert "ATP, clay, best of 3" in (shown := run("draw", "draw.txt").stdout)
    assert "Assumed: clay, as at the last edition." in shown
    assert "ATP, grass, best of 3" in run("draw", "draw.txt", "--surface", "grass").stdout


def test_results_so_far(run):
    rows = chances(run, DRAW + "Atpfield9 d. Velmar 6-4 6-4\nOduya d. Qualifier\nQuarrow d. atp-4\n")
    rows = rows.set_index("position")
    assert rows.loc[[1, 3, 4], "p_f"].tolist() == [0, 1, 0]
    assert rows.loc[[5, 6, 7, 8], "p_sf"].tolist() == [1, 0, 0, 1]
    assert rows["p_title"].sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DRAW + "Velmar d. Atpfield9\nAtpfield9 d. Oduya\n", "Line 11.*contradicts"),
        (DRAW + "Velmar d. Oduya\nAtpfield9 d. Emil Quarrow\n", "Line 11.*contradicts"),
        (DRAW + "Velmar d. Atpfield20\n", "Line 10.*not in the draw"),
        (DRAW + "Velmar d. Qualifier\n", "Line 10.*cannot tell"),
        (DRAW.replace("Atpfield9", "Jorin Velmar"), "Line 4.*already on line 2"),
        ("velmar v Jorin Velmar\n", "Line 1.*already on line 1"),
        (DRAW.replace("Atpfield9", "perrault"), "Line 4.*not on the ATP tour"),
        (DRAW.replace("Atpfield9", "nobody").replace("Emil ", ""), "Line 4: Unknown.*\nLine 6.*ambiguous"),
    ],
)
def test_faults_name_their_line(run, text, message):
    with pytest.raises(UserError, match=message):
        chances(run, text)


def test_the_page_keeps_names_as_text(run):
    Path("draw.txt").write_text(DRAW)
    shown = run("draw", "draw.txt", "--html", "draw.html").stdout
    page = Path("draw.html").read_text()
    assert "The <i>Cup</i>" in shown
    assert "The &lt;i&gt;Cup" in page and "&lt;b&gt;Marsh" in page
    assert "<b>" not in page and "<i>" not in page
    assert page.count('class="place"') == 8 + 4 + 2 + 1
