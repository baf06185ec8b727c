"""The stated result of each awkward file and revision, and links between real sources."""

import pandas as pd
import pytest

from tennis_assets.sources.originals import import_paths
from tennis_assets_tests.matches.files import history_of, merge_paths

RESULT = ["match_id", "date", "round", "player_a", "player_b", "a_won", "score", "surface"]


@pytest.fixture(scope="module")
def merged(shared_data):
    """The history of files named by their folder and name. A season's workbook is `atp/2014`."""
    histories = {}

    def path(name):
        folders = (shared_data, shared_data / "history", shared_data / "history" / "tennis-data")
        (found,) = (each for folder in folders for each in folder.glob(f"{name}.*"))
        return found

    def merge(tour, *names):
        if names not in histories:
            histories[names] = merge_paths(map(path, names), tour)
        return histories[names]

    return merge


def test_us_dates_give_the_same_matches_and_days(merged):
    resaved, original = merged("wta", "awkward/wta_2018_us_dates"), merged("wta", "wta/2018")
    pd.testing.assert_frame_equal(resaved.matches[RESULT], original.matches[RESULT])


def test_one_events_extract_adds_and_removes_no_match(merged):
    extract = "awkward/atp_wimbledon_2014_ddmmyy"
    assert len(merged("atp", extract).matches) == 127
    both, original = merged("atp", extract, "atp/2014"), merged("atp", "atp/2014")
    pd.testing.assert_frame_equal(both.matches[RESULT], original.matches[RESULT])


def test_a_resaved_workbook_has_the_same_matches(merged):
    both, original = merged("atp", "awkward/atp_2012_resaved_as_xlsx", "atp/2012"), merged("atp", "atp/2012")
    pd.testing.assert_frame_equal(both.matches[RESULT[:3]], original.matches[RESULT[:3]])
    assert both.coverage["rows_merged"].sum() == len(original.matches)


def test_kaggles_rows_are_the_workbooks_matches(merged):
    assert len(merged("atp", "awkward/kaggle_atp_tennis").matches) == 1499
    both, original = merged("atp", "awkward/kaggle_atp_tennis", "atp/2013"), merged("atp", "atp/2013")
    pd.testing.assert_frame_equal(both.matches[RESULT], original.matches[RESULT])


def test_refused_files_leave_the_history_as_it_was(merged, shared_data, home):
    names = ("atp_pipe_spanish_no_date", "tml_2025_atp_quali_corrupt", "atp_wimbledon_2014_ddmmyy")
    assert len(import_paths(home, [shared_data / "awkward" / f"{name}.csv" for name in names]).refused) == 2
    pd.testing.assert_frame_equal(history_of(home).matches, merged("atp", f"awkward/{names[2]}").matches)


@pytest.mark.parametrize("season", ["atp/2024", "wta/2024", "atp/2025", "wta/2025"])
def test_earlier_saves_of_a_workbook_change_nothing_in_the_final_one(merged, shared_data, season):
    tour = season[:3]
    saves = [f"revisions/{p.stem}" for p in shared_data.glob(f"revisions/{season.replace('/', '_')}_*")]
    assert saves
    revised, final = merged(tour, season, *saves), merged(tour, season)
    pd.testing.assert_frame_equal(revised.matches[RESULT], final.matches[RESULT])
    if season == "wta/2024":
        assert len(revised.reasons("Surface corrected")) == 61


def test_two_winners_are_corrected_under_the_same_ids(merged):
    before = merged("atp", "revisions/atp_2025_saved_2025-11-16").matches
    both = before.merge(merged("atp", "atp/2025").matches, on=["match_id", "player_a", "player_b"])
    assert len(both) == len(before)
    assert (both["a_won_x"] != both["a_won_y"]).sum() == 2


def test_the_swapped_group_match_of_the_2024_finals_is_the_one_disputed_there(merged):
    linked = merged("atp", "atp/2024", "sackmann/atp_matches_2024")
    finals = linked.matches[linked.matches["level"] == "finals"].merge(
        merged("atp", "atp/2024").matches, on="match_id"
    )
    assert len(finals) == 15
    (swapped,) = finals[finals["a_won_x"] != finals["a_won_y"]].itertuples()
    assert swapped.round_x == "RR"
    assert linked.reasons(f"Winner disputed: {swapped.name_a_x if swapped.a_won_x else swapped.name_b_x} won")


@pytest.mark.parametrize(("tour", "season"), [("atp", 2025), ("wta", 2021)])
def test_workbook_matches_are_linked_to_sackmanns(merged, tour, season):
    coverage = merged(tour, f"{tour}/{season}", f"sackmann/{tour}_matches_{season}").coverage
    workbook = coverage[coverage["source"] == "tennis_data"]
    assert workbook["linked"].sum() >= 0.995 * workbook["played"].sum() > 2000


def test_tennismylife_adds_no_copy_of_a_match_or_a_player(merged):
    files = ("atp/2025", "sackmann/atp_matches_2025")
    without, added = merged("atp", *files), merged("atp", *files, "tennismylife/2025")
    new = added.matches[~added.matches["match_id"].isin(without.matches["match_id"])]
    assert len(added.matches) - len(without.matches) == len(new) <= 1
    assert set(added.players["player_id"]) - set(without.players["player_id"]) <= {
        *new["player_a"],
        *new["player_b"],
    }
