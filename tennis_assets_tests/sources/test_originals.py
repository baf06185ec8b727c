"""Importing, revising and withdrawing files."""

import gzip
import io
import shutil
import tarfile
from datetime import datetime
from itertools import permutations

import pandas as pd
import pytest

from tennis_assets.errors import UserError
from tennis_assets.sources.manifest import content_path, list_originals
from tennis_assets.sources.originals import (
    fixture_files,
    import_inbox,
    import_paths,
    inbox_signature,
    raw_partition,
    withdraw,
)
from tennis_assets.store.home import Home
from tennis_assets.store.tables.raw import RAW_SACKMANN, RAW_TENNIS_DATA
from tennis_assets_tests.commands import command
from tennis_assets_tests.sources.samples import (
    FIXTURES,
    SACKMANN,
    SACKMANN_PLAYERS,
    WORKBOOK,
    as_xlsx,
    as_zip,
    edited,
    save,
)

CORRECTED = edited(WORKBOOK, 0, Winner="Birch B.", Loser="Alder A.")
PARTIAL = "".join(WORKBOOK.splitlines(keepends=True)[:2])
CLONE = {
    "atp_matches_2024.csv": SACKMANN,
    "atp_players.csv": SACKMANN_PLAYERS,
    "atp_matches_doubles_2024.csv": "tourney_name,tourney_date,winner1_id,winner2_id\nElm,20240311,1,2\n",
    "atp_rankings_20s.csv": "ranking_date,rank,player,points\n20240311,12,100901,2725\n",
    "matches_data_dictionary.txt": "tourney_id\n- the event\n\ntourney_name\nsurface\n",
    "README.md": "The columns are\nplayer_id, tourney_name, tourney_date, winner_name, loser_name\n",
    "examples/query.py": "keys = ['', 'tourney_name', 'tourney_date', 'winner_name', 'score']\n",
    "logo.png": b"\x89PNG\r\n\x1a\n\0\0",
    ".git/HEAD": "ref",
    "~$2024.xlsx": b"\xff",
}


def workbook_rows(home):
    return raw_partition(home, RAW_TENNIS_DATA, "atp", 2024)


@pytest.mark.parametrize("name", ["2024.xls", "deep/er/résultats (1).txt", "no suffix"])
def test_a_file_is_found_under_any_name_and_kept_byte_for_byte(home, tmp_path, name):
    content = gzip.compress(WORKBOOK.encode())
    save(tmp_path / "data" / name, content)
    import_paths(home, [tmp_path / "data"])
    shutil.rmtree(tmp_path / "data")
    (original,) = list_originals(home)
    assert content_path(home, original.sha256).read_bytes() == content
    assert workbook_rows(home)["file"].tolist() == [name.rpartition("/")[2]] * 4


@pytest.mark.parametrize("zipped", [False, True])
def test_the_rest_of_a_cloned_folder_is_passed_over_in_one_line(home, tmp_path, zipped):
    for name, content in ({"clone.zip": as_zip(CLONE)} if zipped else CLONE).items():
        save(tmp_path / "data" / name, content)
    report = import_paths(home, [tmp_path / "data"])
    _, line = report.lines()
    assert len(report.passed_over) == len(CLONE) - 2
    assert "doubles (atp_matches_doubles_2024.csv)" in line and "rankings (atp_rankings_20s.csv)" in line
    files = set(raw_partition(home, RAW_SACKMANN, "atp", 2024)["file"])
    assert files == {"clone.zip/" * zipped + "atp_matches_2024.csv"}


def test_unreadable_files_are_named_and_harm_nothing(home, tmp_path):
    import_paths(home, [save(tmp_path / "2024.csv", WORKBOOK)])
    before = workbook_rows(home)
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.add(tmp_path / "2024.csv", "2024.csv")
    faulty = {
        "2024.xlsx": (as_xlsx(data=CORRECTED)[:900], "cut short"),
        "2024.csv.gz": (gzip.compress(CORRECTED.encode())[:-20], "cut short"),
        "2024.tar.gz": (tar.getvalue(), "not a text file"),
        "shopping.csv": ("item,price\nballs,9\n", "Row 1 has: item, price"),
    }
    for name, (content, _) in faulty.items():
        save(tmp_path / "data" / name, content)
    save(tmp_path / "data" / "z.csv", SACKMANN)
    report = import_paths(home, [tmp_path / "absent.csv", tmp_path / "data"])
    reasons = dict(report.refused)
    assert "No such file" in reasons.pop(str(tmp_path / "absent.csv"))
    assert all(cause in reasons[str(tmp_path / "data" / name)] for name, (_, cause) in faulty.items())
    assert [original.name for original in list_originals(home) if original.name != "2024.csv"] == ["z.csv"]
    pd.testing.assert_frame_equal(workbook_rows(home), before)


def test_a_run_names_an_unreadable_file_without_a_traceback_and_fails(home):
    save(home.inbox / "2024.xlsx", as_xlsx(data=WORKBOOK)[:900])
    save(home.inbox / "players.csv", SACKMANN_PLAYERS)
    done = command("run", "--home", home.root, expect=1)
    output = " ".join((done.stdout + done.stderr).split())
    assert "2024.xlsx: it is damaged" in output and "Traceback" not in output
    assert [original.name for original in list_originals(home)] == ["players.csv"]


def test_files_are_ordered_by_when_they_were_saved_whatever_the_import_order(tmp_path):
    # The workbook was copied last, but states an earlier time than the others have.
    paths = [
        save(tmp_path / "old.xlsx", as_xlsx(datetime(2024, 4, 1), data=WORKBOOK), "2025-06-01"),
        save(tmp_path / "corrected.csv", CORRECTED, "2024-05-01"),
        save(tmp_path / "partial.csv", PARTIAL, "2024-06-01"),
    ]
    tables = []
    for number, order in enumerate(permutations(paths)):
        home = Home.locate(tmp_path / f"home{number}")
        import_paths(home, order)
        tables.append(workbook_rows(home))
        pd.testing.assert_frame_equal(tables[-1], tables[0])
    assert tables[0]["file"].tolist() == ["old.xlsx"] * 4 + ["corrected.csv"] * 4 + ["partial.csv"]
    assert tables[0]["saved_at"].dt.month.unique().tolist() == [4, 5, 6]


def test_a_later_copy_of_old_content_changes_nothing(home, tmp_path):
    import_paths(
        home, [save(tmp_path / "a.csv", WORKBOOK), save(tmp_path / "b.csv", CORRECTED, "2024-12-05")]
    )
    before = workbook_rows(home)
    report = import_paths(home, [tmp_path / "a.csv", save(tmp_path / "copy.csv", WORKBOOK, "2025-01-01")])
    assert (len(report.imported), len(report.known)) == (0, 2)
    pd.testing.assert_frame_equal(workbook_rows(home), before)


def test_a_withdrawn_file_stays_out_until_it_is_named_again(home):
    save(home.inbox / "right.csv", WORKBOOK)
    wrong = save(home.inbox / "wrong.csv", CORRECTED)
    import_inbox(home)
    before = workbook_rows(home)
    withdraw(home, "wrong.csv")
    assert import_inbox(home).passed_over == [(str(wrong), "withdrawn")]
    assert set(workbook_rows(home)["file"]) == {"right.csv"}
    with pytest.raises(UserError, match="already withdrawn"):
        withdraw(home, "wrong.csv")
    import_paths(home, [wrong])
    pd.testing.assert_frame_equal(workbook_rows(home), before)


def test_versions_of_one_name_are_withdrawn_by_path_or_hash(home, tmp_path):
    paths = [
        save(tmp_path / folder / "2024.csv", text) for folder, text in (("a", WORKBOOK), ("b", CORRECTED))
    ]
    import_paths(home, paths)
    with pytest.raises(UserError, match="could be any of these") as refusal:
        withdraw(home, "2024.csv")
    assert all(original.sha256[:12] in str(refusal.value) for original in list_originals(home))
    withdraw(home, paths[0])
    assert workbook_rows(home)["name_1"][0] == "Birch B."
    withdraw(home, list_originals(home)[0].sha256[:8])
    assert workbook_rows(home).empty


def test_a_damaged_cache_is_made_again_and_a_damaged_original_is_named(home, tmp_path):
    path = save(tmp_path / "2024.csv", WORKBOOK)
    import_paths(home, [path])
    before = workbook_rows(home)
    next(home.cache.rglob("*.parquet")).write_bytes(b"PAR1")
    pd.testing.assert_frame_equal(workbook_rows(home), before)
    shutil.rmtree(home.cache)
    content_path(home, list_originals(home)[0].sha256).write_text(WORKBOOK.lower())
    with pytest.raises(UserError, match=r"copy of 2024\.csv .* is missing or damaged"):
        workbook_rows(home)
    import_paths(home, [path])
    pd.testing.assert_frame_equal(workbook_rows(home), before)


def test_the_inbox_waits_for_a_file_to_finish_landing(home):
    save(home.inbox / "2024.xlsx.crdownload", WORKBOOK)
    assert inbox_signature(home, 0) == ""
    save(home.inbox / "week.csv", FIXTURES)
    assert inbox_signature(home, 3600) == "" and not import_inbox(home, 3600).imported
    landed = inbox_signature(home, 0)
    import_inbox(home)
    assert fixture_files(home)["player_a"][0] == "Anton Alder"
    save(home.inbox / "week.csv", FIXTURES, "2024-12-08")
    assert inbox_signature(home, 0) not in ("", landed)
