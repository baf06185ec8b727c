"""Importing and withdrawing files, and reading raw tables from the originals that a home keeps."""

import hashlib
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from tennis_assets.errors import UserError
from tennis_assets.sources import limits
from tennis_assets.sources.intake import Arrival, take_in
from tennis_assets.sources.manifest import READER_VERSION, Original, feeding, list_originals, save_record
from tennis_assets.sources.selection import ImportReport, claims_to_be_table, files_in
from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import FIXTURE_FILES

if TYPE_CHECKING:
    import pandas as pd

SHORTEST_HASH = 6


def import_paths(home: Home, paths: Iterable[Path | str], *, simulated: bool = False) -> ImportReport:
    """Import files and folders. A faulty file is reported and stops no other.

    `simulated` makes an empty home a home for simulated data. Naming a withdrawn file restores it.
    """
    report = ImportReport()
    home.create(simulated=simulated)
    with home.lock("originals"):
        if simulated and not home.simulated:
            if list_originals(home, withdrawn=True):
                raise UserError(f"{home.root} holds real data. Give simulated data another --home.")
            home.mark(simulated=True)
        for path in (Path(path).expanduser() for path in paths):
            if path.is_dir():
                for file in files_in(path, report, skip=home.root):
                    _import_file(home, file, report)
            else:
                _import_file(home, path, report, named=True)
        _upgrade_records(home)
    return report


def _import_file(home: Home, path: Path, report: ImportReport, *, named: bool = False) -> None:
    try:
        content = limits.read_within_limit(path)
    except UserError as error:
        if named or claims_to_be_table(path.name):
            report.refused.append((str(path), str(error)))
        else:
            report.passed_over.append((str(path), "not tennis data"))
        return
    modified = datetime.fromtimestamp(path.stat().st_mtime, UTC).replace(tzinfo=None)
    take_in(home, Arrival(str(path), content, modified, named=named), report)


def _upgrade_records(home: Home) -> None:
    for original in list_originals(home):
        if original.reader_version != READER_VERSION:
            from tennis_assets.sources.parsed import parse_again

            feeds = parse_again(home, original)
            save_record(home, replace(original, feeds=feeds, reader_version=READER_VERSION))


def _settled(home: Home, settled_seconds: float, report: ImportReport) -> dict[Path, tuple[int, int]]:
    """The inbox's files that have not changed for a while, with their sizes and times."""
    settled = {}
    for path in files_in(home.inbox, report) if home.inbox.is_dir() else ():
        with suppress(FileNotFoundError):
            status = path.stat()
            # A copy can keep an old modification time while it is written, but not an old change time.
            if not settled_seconds or time.time() - status.st_ctime >= settled_seconds:
                settled[path] = status.st_size, status.st_mtime_ns
            else:
                report.passed_over.append((str(path), "still arriving"))
    return settled


def import_inbox(home: Home, settled_seconds: float = 0) -> ImportReport:
    """Import what has finished landing in the inbox. The files stay where they are."""
    report = ImportReport()
    with home.lock("originals"):
        for path in _settled(home, settled_seconds, report):
            _import_file(home, path, report)
        _upgrade_records(home)
    return report


def inbox_signature(home: Home, settled_seconds: float) -> str:
    """Changes when a file has finished landing or has gone. Empty when the inbox holds no such file."""
    settled = _settled(home, settled_seconds, ImportReport())
    listing = [(path.relative_to(home.inbox).as_posix(), *facts) for path, facts in settled.items()]
    return hashlib.sha256(ascii(listing).encode()).hexdigest() if listing else ""


def withdraw(home: Home, name_or_hash: str | Path) -> Original:
    """Take a file's rows out of every table, by its path, its name or the start of its hash."""
    wanted, path = str(name_or_hash), Path(name_or_hash).expanduser()
    with home.lock("originals"):
        live = list_originals(home)
        found = []
        if path.is_file():
            with path.open("rb") as stream:
                sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
            found = [original for original in live if original.sha256 == sha256]
        found = found or [
            original
            for original in live
            if wanted in (original.name, original.read_as)
            or (len(wanted) >= SHORTEST_HASH and original.sha256.startswith(wanted.lower()))
        ]
        if not found:
            raise UserError(f"No imported file has the name or hash {wanted}, or it is already withdrawn.")
        if len(found) > 1:
            candidates = "".join(f"\n  {original.describe()}" for original in found)
            raise UserError(f"{wanted} could be any of these. Give its hash or its path:{candidates}")
        withdrawn = replace(found[0], withdrawn=True)
        save_record(home, withdrawn)
    return withdrawn


def raw_partition(home: Home, table: Table, tour: str = "", season: int | None = None) -> "pd.DataFrame":
    """Every live original's rows for one tour and season, or for a whole table, oldest file first."""
    from tennis_assets.sources.parsed import rows_of

    return rows_of(home, feeding(list_originals(home), table.name, tour, season), table, tour, season)


def fixture_files(home: Home) -> "pd.DataFrame":
    """The rows of every imported fixtures file, oldest file first."""
    return raw_partition(home, FIXTURE_FILES)
