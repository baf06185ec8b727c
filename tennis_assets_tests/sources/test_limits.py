import gzip
import io
import re
import zipfile

import openpyxl
import pytest

from tennis_assets.sources import limits
from tennis_assets.sources.manifest import list_originals
from tennis_assets.sources.originals import import_paths
from tennis_assets_tests.sources.samples import WORKBOOK, as_xlsx, as_zip, edited, read, refusal, save


def reason_for(home, path):
    ((_, reason),) = import_paths(home, [path]).refused
    assert not list_originals(home)
    return reason


def test_a_large_file_is_refused_unread(home, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as sparse:
        sparse.truncate(10**11)
    assert "over the limit of 250 MB" in reason_for(home, tmp_path / "huge.csv")


@pytest.mark.parametrize(
    "pack",
    [
        lambda large: gzip.compress(large),
        lambda large: as_zip({"a.csv": large}),
        lambda large: as_zip({"a.csv.gz": gzip.compress(large)}),
        lambda large: as_zip({"[Content_Types].xml": "", "xl/sharedStrings.xml": large}),
        lambda large: as_zip({f"{number}.csv": large[:900_000] for number in range(5)}),
    ],
    ids=["gzip", "zip", "gzip in zip", "workbook", "whole archive"],
)
def test_a_small_file_that_unpacks_large_is_refused(home, tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", limits.MEGABYTE)
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", 4 * limits.MEGABYTE)
    path = save(tmp_path / "small.zip", pack(b"0" * 2 * limits.MEGABYTE))
    assert "its unpacked size is over the limit" in reason_for(home, path)


def test_an_archive_of_too_many_files_is_refused(home, tmp_path):
    path = save(tmp_path / "many.zip", as_zip({str(number): "" for number in range(2001)}))
    assert "limit of 2,000 files" in reason_for(home, path)


def test_a_table_of_too_many_columns_or_too_long_a_cell_is_refused():
    assert "over the limit of 1,000 columns" in refusal(WORKBOOK + "," * 1000 + "\n")
    assert "row 3 has a cell over the limit" in refusal(edited(WORKBOOK, 1, Winner="x" * 1001))


def with_far_corner(**attributes):
    """A workbook with a cell far from its data, which does not declare its range."""
    workbook = openpyxl.load_workbook(io.BytesIO(as_xlsx(data=WORKBOOK)))
    for name, value in attributes.items():
        setattr(workbook.active["XFD1048576"], name, value)
    workbook.save(stream := io.BytesIO())
    with zipfile.ZipFile(stream) as saved:
        return as_zip({name: re.sub(rb"<dimension .*?>", b"", saved.read(name)) for name in saved.namelist()})


def test_a_stray_value_in_a_far_corner_is_refused_but_formatting_there_is_not():
    assert "1,048,576 rows and 16,384 columns" in refusal(with_far_corner(value="x"))
    assert len(read(with_far_corner(number_format="0.00"))) == 4
