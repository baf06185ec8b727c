"""The files inside a gzip or zip file."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from tennis_assets.errors import UserError
from tennis_assets.sources import limits

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"


@dataclass(frozen=True)
class Member:
    """`name` is empty for a file that is not in a zip archive."""

    name: str
    read: Callable[[], bytes]
    saved_at: datetime | None = None


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    # zipfile raises RuntimeError for a password, and NotImplementedError, a kind of it, for a rare method.
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise UserError(f"it is damaged, cut short or locked, and cannot be unpacked ({error}).") from error


def members(content: bytes) -> list[Member]:
    """A workbook is a zip file too, but counts as one member."""
    if content.startswith(ZIP):
        with unpacking():
            archive = zipfile.ZipFile(io.BytesIO(content))
        if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            return _zip_members(archive)
    return [Member("", partial(_gunzip, content))]


def _zip_members(archive: zipfile.ZipFile) -> list[Member]:
    entries = sorted((entry for entry in archive.infolist() if not entry.is_dir()), key=lambda e: e.filename)
    if len(entries) > limits.MAX_ARCHIVE_MEMBERS:
        raise UserError(f"it holds more than the limit of {limits.MAX_ARCHIVE_MEMBERS:,} files.")
    limits.check_size(sum(e.file_size for e in entries), limits.MAX_ARCHIVE_BYTES, "its unpacked size")
    return [Member(entry.filename, partial(_unzip, archive, entry), _time_of(entry)) for entry in entries]


def _time_of(entry: zipfile.ZipInfo) -> datetime | None:
    with suppress(ValueError):
        # Tools that record no time write 1980, the earliest that the format holds.
        if entry.date_time[0] > 1980:
            return datetime(*entry.date_time)
    return None


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    limits.check_size(entry.file_size, limits.MAX_FILE_BYTES, "its unpacked size")
    with unpacking(), archive.open(entry) as stream:
        return _gunzip(stream.read(entry.file_size + 1))


def _gunzip(content: bytes) -> bytes:
    if not content.startswith(GZIP):
        return content
    with unpacking(), gzip.open(io.BytesIO(content)) as stream:
        unpacked = stream.read(limits.MAX_FILE_BYTES + 1)
    limits.check_size(len(unpacked), limits.MAX_FILE_BYTES, "its unpacked size")
    return unpacked
