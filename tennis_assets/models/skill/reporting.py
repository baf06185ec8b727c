"""Whether the tour and the lower levels were being reported, which tells silence from absence."""

import numpy as np
import pandas as pd

# A level is fully reported on a day when this many of its results became known in the three weeks before.
FULL_REPORT, REPORT_DAYS = 80, 21
COVERAGE_DAYS = 90
FIRST_DAY = int(np.datetime64("1870-01-01").astype(int))


def _reported(days: np.ndarray, results: np.ndarray, length: int) -> np.ndarray:
    """Per day, from 0 to `FULL_REPORT`: the results that became known in the weeks before it."""
    known = np.bincount(days - FIRST_DAY + 1, results, length).cumsum()
    return np.minimum(known - np.pad(known, (REPORT_DAYS, 0))[: len(known)], FULL_REPORT)


def set_clocks(reports: pd.DataFrame, rows: np.ndarray) -> None:
    """Count the days on which the tour stood still, and those on which it alone was reported.

    Only results known before a match's earliest day are read. Whole numbers keep the sums exact.
    """
    today, whole_day = rows["earliest"] - FIRST_DAY, FULL_REPORT**2
    tour, lower = (
        _reported(reports["day"].to_numpy(), reports[level].to_numpy(), today.max(initial=0) + 1)
        for level in ("tour", "lower")
    )
    for name, daily in (
        ("still_days", FULL_REPORT - tour),
        ("silent_days", tour * (1 - lower / FULL_REPORT)),
    ):
        daily = np.rint(daily * FULL_REPORT)
        rows[name] = (daily.cumsum()[today] + daily[today] * (rows["day"] - rows["earliest"])) / whole_day
    running, covered = FULL_REPORT * tour.cumsum(), (tour * lower).cumsum()
    since = np.searchsorted(running, running[today] - COVERAGE_DAYS * whole_day)
    rows["coverage"] = (covered[today] - covered[since]) / np.maximum(running[today] - running[since], 1)
