"""The home's Dagster instance, opened for a process that records thousands of events.

The stock SQLite storage makes an engine, connects and syncs the disk several times per event, which took
longer than building the tables. These classes write the same files through connections that stay open.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import dagster as dg
import sqlalchemy
from dagster._core.instance.config import dagster_instance_config
from dagster._core.instance.ref import InstanceRef
from dagster._core.storage.event_log.sqlite.sqlite_event_log import INDEX_SHARD_NAME, SqliteEventLogStorage
from dagster._core.storage.runs.sqlite.sqlite_run_storage import SqliteRunStorage

from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home

# Capturing stdout costs two helper processes a run, and these runs print to the terminal anyway.
NO_CAPTURE = {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}


def _engine(url: str, synchronous: str = "NORMAL", **options: Any) -> sqlalchemy.Engine:
    engine = sqlalchemy.create_engine(url, connect_args={"timeout": 60}, **options)
    # With a write-ahead log, NORMAL can lose the last events in a power cut but cannot damage the file.
    pragma = f"PRAGMA synchronous = {synchronous}"
    sqlalchemy.event.listen(engine, "connect", lambda link, _: link.execute(pragma))
    return engine


_shared_engine = cache(_engine)


class OpenEventLog(SqliteEventLogStorage):
    _run_shard: tuple[str, sqlalchemy.Engine] | None = None
    _blank_shard = b""

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> "OpenEventLog":
        return cls(inst_data=inst_data, **config_value)

    def _run_engine(self, shard: str) -> sqlalchemy.Engine:
        if self._run_shard is None or self._run_shard[0] != shard:
            if self._run_shard:
                self._run_shard[1].dispose()
            url, path = self.conn_string_for_shard(shard), Path(self.path_for_shard(shard))
            if path.exists():
                self._initdb(_engine(url, poolclass=sqlalchemy.NullPool))
            elif self._blank_shard:
                write_file(path, self._blank_shard)
            else:
                # Each run has its own file. Copying a blank one saves reading every migration again.
                self._initdb(_engine(url, "OFF", poolclass=sqlalchemy.NullPool))
                self._blank_shard = path.read_bytes()
            self._run_shard = shard, _engine(url)
        return self._run_shard[1]

    @contextmanager
    def _connect(self, shard: str) -> Iterator[sqlalchemy.Connection]:
        with self._db_lock:
            index = shard == INDEX_SHARD_NAME
            engine = _shared_engine(self.conn_string_for_shard(shard)) if index else self._run_engine(shard)
            with engine.begin() as connection:
                yield connection


class OpenRunStorage(SqliteRunStorage):
    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Any:
        return cls.from_local(inst_data=inst_data, **config_value)

    @contextmanager
    def connect(self) -> Iterator[sqlalchemy.Connection]:
        with _shared_engine(self._conn_string).begin() as connection:
            yield connection


@cache
def instance_of(home: Home) -> dg.DagsterInstance:
    overrides: dict[str, Any] = {"compute_logs": NO_CAPTURE}
    configured, _ = dagster_instance_config(str(home.root))
    if not {"storage", "run_storage", "event_log_storage"} & set(configured):
        for name, storage, folder in (
            ("run_storage", OpenRunStorage, "history"),
            ("event_log_storage", OpenEventLog, "history/runs"),
        ):
            overrides[name] = {
                "module": __name__,
                "class": storage.__name__,
                "config": {"base_dir": str(home.root / folder)},
            }
    with home.lock("instance"):
        return dg.DagsterInstance.from_ref(InstanceRef.from_dir(str(home.root), overrides=overrides))
