"""Taking one file's content into a home."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePath

from tennis_assets.errors import UserError
from tennis_assets.sources.manifest import READER_VERSION, Original, content_path, load_record, save_record
from tennis_assets.sources.selection import ImportReport, claims_to_be_table
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home


@dataclass(frozen=True)
class Arrival:
    """A file that the user `named` must hold data, and is restored if it was withdrawn.

    `reissued` content was published anew by a feed, so its time moves forward.
    """

    shown_as: str
    content: bytes
    modified: datetime
    named: bool = False
    reissued: bool = False

    @property
    def name(self) -> str:
        return PurePath(self.shown_as).name.encode(errors="replace").decode()


def take_in(home: Home, arrival: Arrival, report: ImportReport) -> None:
    """The caller holds the home's `originals` lock."""
    sha256 = hashlib.sha256(arrival.content).hexdigest()
    record = None
    # A damaged record is written anew.
    with suppress(UserError):
        record = load_record(home, sha256)
    if record is None:
        try:
            _take_new(home, sha256, arrival, report)
        except UserError as error:
            report.refused.append((arrival.shown_as, str(error)))
    elif record.withdrawn and not arrival.named:
        report.passed_over.append((arrival.shown_as, "withdrawn"))
    else:
        _take_known(home, record, arrival)
        (report.imported if record.withdrawn else report.known).append(arrival.shown_as)


def _take_known(home: Home, record: Original, arrival: Arrival) -> None:
    path = content_path(home, record.sha256)
    if not path.exists() or path.stat().st_size != len(arrival.content):
        write_file(path, arrival.content, durable=True)
    # A later copy of old content must not overrule the files that corrected it.
    saved_at = (max if arrival.reissued else min)(record.saved_at, arrival.modified)
    updated = replace(
        record,
        name=record.name if arrival.name == record.sha256 else min(record.name, arrival.name),
        saved_at=record.saved_at if record.states_time else saved_at,
        withdrawn=False,
        superseded_by=None if arrival.reissued else record.superseded_by,
    )
    if updated != record:
        save_record(home, updated)


def _take_new(home: Home, sha256: str, arrival: Arrival, report: ImportReport) -> None:
    # Notes in a data folder are met at every run, and reading them again would load pandas for nothing.
    memo = home.cache / f"raw-{READER_VERSION}" / f"{sha256}-{claims_to_be_table(arrival.name):d}.passed"
    if memo.exists() and not arrival.named and (reason := memo.read_text(errors="replace")):
        report.passed_over.append((arrival.shown_as, reason))
        return
    # pandas is loaded only when there is something to parse.
    from tennis_assets.sources.parsed import cache_parts
    from tennis_assets.sources.reading import read_parts

    outcome = ImportReport()
    parts = read_parts(arrival.content, arrival.name, outcome, arrival.shown_as, expected=arrival.named)
    report.add(outcome)
    if not parts:
        if outcome.passed_over and not outcome.refused:
            write_file(memo, outcome.passed_over[0][1])
        return
    if any(part.simulated is (not home.simulated) for part in parts):
        holds, keeps = ("real", "simulated") if home.simulated else ("simulated", "real")
        raise UserError(f"it holds {holds} data, and this home is for {keeps} data. Use another --home.")
    stated = [part.saved_at for part in parts if part.saved_at]
    states_time = len(stated) == len(parts)
    saved_at = max(stated) if states_time else arrival.modified
    rows = sum(len(part.rows) for part in parts)
    feeds = cache_parts(home, sha256, parts)
    # The record comes last: until it exists the file is not imported, and nothing refers to the rest.
    write_file(content_path(home, sha256), arrival.content, durable=True)
    save_record(home, Original(sha256, arrival.name, arrival.name, saved_at, states_time, rows, feeds))
    report.imported.append(arrival.shown_as)
