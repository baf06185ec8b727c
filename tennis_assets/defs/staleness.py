"""Which partitions are stale. A receipt records the hashes that went into a partition and came out."""

import hashlib
import json
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tennis_assets.defs.steps import Step, Work, window_paths
from tennis_assets.store.files import write_file
from tennis_assets.store.layout import partition_path
from tennis_assets.store.parquet import column_bytes

RELEASE = version("tennis-assets")


def file_hash(path: Path, ignored_columns: tuple[str, ...] = ()) -> str:
    """Empty for a file that does not exist."""
    if not path.exists():
        return ""
    status = path.stat()
    return _content_hash(path, ignored_columns, status.st_ino, status.st_mtime_ns, status.st_size)


@cache
def _content_hash(path: Path, ignored_columns: tuple[str, ...], *identity: int) -> str:
    content = column_bytes(path, ignored_columns) if ignored_columns else path.read_bytes()
    return hashlib.sha256(content).hexdigest()[:24]


def stamp(step: Step, work: Work, period: str) -> str:
    """A hash of the code's version, the settings and every input of one partition."""
    inputs = {
        f"{table.name}/{path.name}": file_hash(path, step.ignores)
        for table, window in step.needs.items()
        for path in window_paths(work.home, table, window, work.tour, period)
    }
    settings = getattr(work.settings, step.section).model_dump() if step.section else None
    outside = step.outside(work.home, work.tour, period) if step.outside else None
    facts = json.dumps([RELEASE, step.version, settings, outside, inputs], sort_keys=True, default=str)
    return hashlib.sha256(facts.encode()).hexdigest()[:24]


def _receipt(step: Step, work: Work, period: str, input_stamp: str) -> bytes:
    outputs = [partition_path(work.home, table, work.tour, period) for table in step.tables]
    outputs += step.files(work.home, work.tour, period) if step.files else []
    return " ".join([input_stamp, *map(file_hash, outputs)]).encode()


def _receipt_path(step: Step, work: Work, period: str) -> Path:
    return partition_path(work.home, step.tables[0], work.tour, period).with_suffix(".receipt")


def record(step: Step, work: Work, period: str, input_stamp: str) -> None:
    write_file(_receipt_path(step, work, period), _receipt(step, work, period, input_stamp))


def is_stale(step: Step, work: Work, period: str) -> bool:
    """True if an input changed, or an output is missing or is no longer what was written."""
    path = _receipt_path(step, work, period)
    return not path.exists() or path.read_bytes() != _receipt(step, work, period, stamp(step, work, period))
