import pytest
from hypothesis import given
from hypothesis import strategies as st

from tennis_assets.matches.outcomes import judge
from tennis_assets.matches.scores import parse_score
from tennis_assets.store.tables.common import STATUSES

PIECES = [
    *"0123456789--  ()[]/:,;.",
    "6-4 ",
    "7-6(5) ",
    "4-6 ",
    "0-0 ",
    "10-8",
    "[10-8]",
    "RET",
    "W/O",
    "def",
    "٦",
]
SCORE_LIKE = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=200)
WON_SET = st.sampled_from([(6, 0), (6, 1), (6, 2), (6, 3), (6, 4), (7, 5), (7, 6)])


@pytest.mark.parametrize(
    ("text", "sets", "games", "ending"),
    [
        ("7-6(5) 6-7(10-12) 6-3", (2, 1), (19, 16), ""),
        ("6:4, 6/3", (2, 0), (12, 7), ""),
        ("6-4 3-6 [10-8]", (2, 1), (10, 10), ""),
        ("6-4 3-6 10-8", (2, 1), (10, 10), ""),
        ("6-4 3-6 1-0(7)", (2, 1), (10, 10), ""),
        ("6-4 3-6 6-7 7-6 70-68", (3, 2), (92, 91), ""),
        ("4-2 3-4(5) 4-1 4-3(2)", (3, 1), (15, 10), ""),
        ("6-4 5-4 RET", (1, 0), (11, 8), "retired"),
        ("6-4 1-0 Def.", (1, 0), (7, 4), "retired"),
        ("6-4 3-3 Played and abandoned", (1, 0), (9, 7), "unfinished"),
        ("0-0 RET", (0, 0), (0, 0), "walkover"),
        ("Walkover", (0, 0), (0, 0), "walkover"),
        ("BYE", (0, 0), (0, 0), "bye"),
        ("2-May", (0, 0), (0, 0), "unreadable"),
        ("6-4 6-4 6-4 6-4", (0, 0), (0, 0), "unreadable"),
        ("6-4 " * 100, (0, 0), (0, 0), "unreadable"),
    ],
)
def test_scores_as_sources_write_them(text, sets, games, ending):
    score = parse_score(text)
    assert (score.sets_won(), score.games(), score.ending) == (sets, games, ending)


def test_an_event_that_plays_out_the_last_set_counts_its_games():
    assert parse_score("6-4 3-6 10-8", long_sets=True).games() == (19, 18)


@given(st.lists(st.tuples(WON_SET, st.booleans()), min_size=1, max_size=3), st.sampled_from([" ", ", ", ";"]))
def test_any_real_score_is_read_back(sets, separator):
    games = [pair if won else pair[::-1] for pair, won in sets]
    score, won = parse_score(separator.join(f"{a}-{b}" for a, b in games)), sum(won for _, won in sets)
    assert score.games() == tuple(map(sum, zip(*games, strict=True)))
    assert score.sets_won() == (won, len(sets) - won)


@given(SCORE_LIKE, st.booleans())
def test_any_text_gives_a_score_that_can_be_written_from_either_side_or_a_named_ending(text, long_sets):
    score = parse_score(text, long_sets)
    assert score.ending in ("", "retired", "walkover", "unfinished", "bye", "unreadable")
    assert not (score.sets and score.ending in ("walkover", "bye", "unreadable"))
    assert parse_score(score.write(), long_sets).sets == score.sets
    assert parse_score(score.write(reverse=True), long_sets).games() == score.games()[::-1]


@given(
    SCORE_LIKE, st.sampled_from(["", "retired", "walkover"]), st.sampled_from([1, 2]), st.sampled_from([3, 5])
)
def test_no_text_gives_an_outcome_that_a_hard_rule_would_refuse(text, comment, winner, best_of):
    outcome = judge(text, comment, winner, best_of, False, False)
    assert outcome.status in (*STATUSES, "bye")
    assert not (outcome.sets_won > 3 or outcome.sets_lost > 3)
    assert not (outcome.status == "completed" and outcome.sets_won <= outcome.sets_lost)
    assert outcome.status != "walkover" or outcome.winner_score is None
