import pandas as pd
import pytest

from tennis_assets.evaluation.scoreboard import scoreboard


@pytest.mark.parametrize(("later", "briers"), [(999, [0.04]), (1000, [0.04, 0.16])])
def test_enough_matches_after_the_papers_period_get_a_board_of_their_own(later, briers):
    test = pd.DataFrame({"date": ["2025-10-16"] * 10, "paper_split": "test", "elo": 0.8})
    since = pd.DataFrame({"date": ["2026-03-01"] * later, "paper_split": None, "elo": 0.6})
    recent = pd.concat([test, since], ignore_index=True).astype({"date": "datetime64[ns]"}).assign(a_won=True)
    board = scoreboard(recent, recent.head(0))
    assert board["brier"].tolist() == pytest.approx(briers)
    assert board["sample"].is_unique
