"""Bringing a home up to date. Each stale stretch of partitions becomes one Dagster run."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby

from filelock import Timeout

from tennis_assets.defs.catalogue import ensure_catalogue
from tennis_assets.defs.instance import instance_of
from tennis_assets.defs.partitions import Calendar, home_calendar, monday_of, today
from tennis_assets.defs.pipeline import STEPS
from tennis_assets.defs.runs import fail_abandoned_runs, materialise
from tennis_assets.defs.staleness import is_stale
from tennis_assets.defs.steps import Step, Work
from tennis_assets.process import prepare_process
from tennis_assets.settings import Settings
from tennis_assets.sources.manifest import list_originals
from tennis_assets.store.home import Home
from tennis_assets.store.layout import period_of, stored_paths

Progress = Callable[[str], None]


@dataclass
class Tally:
    partitions: int = 0
    errors: list[str] = field(default_factory=list)
    # Tables whose step failed, by tour. What needs them is left as it was.
    broken: set[tuple[str, str]] = field(default_factory=set)

    def add(self, other: "Tally") -> None:
        self.partitions += other.partitions
        self.errors += other.errors
        self.broken |= other.broken


def _periods(home: Home, step: Step, tour: str, calendar: Calendar) -> list[str]:
    if step.grain != "week":
        return calendar.season_periods() if step.grain == "season" else [""]
    # Earlier weeks stand as they were built. Those missed since the last one are caught up.
    monday, built = monday_of(today()), stored_paths(home, step.tables[0], tour)
    first = min(monday, date.fromisoformat(period_of(built[-1])) + timedelta(weeks=1)) if built else monday
    weeks = (first + timedelta(weeks=count) for count in range((monday - first).days // 7 + 1))
    return [week.isoformat() for week in weeks if week >= calendar.first_week]


def _stale_stretches(step: Step, work: Work, calendar: Calendar) -> Iterator[list[str]]:
    periods = _periods(work.home, step, work.tour, calendar)
    for stale, stretch in groupby(periods, lambda period: is_stale(step, work, period)):
        if stale:
            yield list(stretch)


def _build(names: Sequence[str], work: Work, broken: set[tuple[str, str]], progress: Progress) -> Tally:
    tally, calendar = Tally(broken=set(broken)), home_calendar(work.home, work.settings)
    for step in (step for step in STEPS if step.name in names):
        lost = {name for tour, name in tally.broken if not work.tour or tour in ("", work.tour)}
        waiting = any(table.name in lost for table in step.needs)
        # An unpartitioned table that waits is still whole, so the steps after it can use it.
        failed = waiting and step.grain != "whole"
        for stretch in () if waiting else list(_stale_stretches(step, work, calendar)):
            start = time.monotonic()
            result = materialise(step, work, calendar, stretch)
            span = "-".join(dict.fromkeys([stretch[0], stretch[-1]]))
            label = " ".join(filter(None, [step.name, work.tour, span]))
            progress(f"{'Failed' if result.error else 'Built'} {label} ({time.monotonic() - start:.1f} s)")
            for warning in result.warnings:
                progress(f"  Check: {warning}")
            tally.partitions += 0 if result.blocking else len(stretch)
            tally.errors += [f"{label}: {result.error}"] if result.error else []
            failed |= result.blocking
        if failed:
            tally.broken |= {(work.tour, table.name) for table in step.tables}
    return tally


def _follow_parent() -> None:
    """The second process ends with the first, however that ends."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    prepare_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def refresh(home: Home, settings: Settings, progress: Progress, steps: Sequence[Step] | None = None) -> Tally:
    """Build what is stale, with a process per tour. `progress` must be a module-level function."""
    try:
        lock = home.lock("refresh").acquire(blocking=False)
    except Timeout:
        progress("Waiting for another run on this home to finish.")
        lock = home.lock("refresh").acquire()
    with lock:
        fail_abandoned_runs(instance_of(home), refreshes=True)
        ensure_catalogue(home)
        return _refresh(home, settings, progress, steps or [step for step in STEPS if not step.on_request])


def _refresh(home: Home, settings: Settings, progress: Progress, steps: Sequence[Step]) -> Tally:
    tally = Tally()
    # A tour whose files were withdrawn stays, so that its partitions are emptied.
    tours = sorted({tour for original in list_originals(home, withdrawn=True) for tour in original.seasons})
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        for whole, stage in groupby(steps, lambda step: step.grain == "whole"):
            members = list(stage)
            names, calendar = [step.name for step in members], home_calendar(home, settings)
            works = [Work(home, settings, tour, refreshing=True) for tour in ([""] if whole else tours)]
            works = [
                work for work in works if any(any(_stale_stretches(step, work, calendar)) for step in members)
            ]
            others = [pool.submit(_build, names, work, tally.broken, progress) for work in works[1:]]
            for part in [
                *(_build(names, work, tally.broken, progress) for work in works[:1]),
                *(other.result() for other in others),
            ]:
                tally.add(part)
    except BaseException:
        for process in multiprocessing.active_children():
            process.kill()
        raise
    finally:
        pool.shutdown(wait=False)
    return tally
