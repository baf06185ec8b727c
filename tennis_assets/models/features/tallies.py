"""Totals over earlier days, by key, for any day that is asked about."""

import numpy as np
import pandas as pd

DAY_BITS = 18


def _stamps(keys: np.ndarray, days: np.ndarray | int) -> np.ndarray:
    return (keys.astype(np.int64) << DAY_BITS) + days + 2 ** (DAY_BITS - 1)


class Tally:
    """`values` are whole numbers, a column per quantity, so a total is exact whatever else is listed."""

    def __init__(self, keys: np.ndarray, days: np.ndarray, values: np.ndarray) -> None:
        numbers, distinct = pd.factorize(keys)
        self.keys = pd.Index(distinct)
        stamps = _stamps(numbers, days)
        self.order = np.argsort(stamps, kind="stable")
        self.stamps = stamps[self.order]
        self.starts = np.append(0, np.bincount(numbers).cumsum())
        self.totals = np.pad(values[self.order].astype(np.int64), ((1, 0), (0, 0))).cumsum(axis=0)

    def _span(self, keys: np.ndarray, days: np.ndarray, last: int | None) -> tuple[np.ndarray, np.ndarray]:
        """A key that is not listed is numbered -1, which sorts before every entry."""
        numbers = self.keys.get_indexer(keys)
        start, end = self.starts[numbers.clip(0)], np.searchsorted(self.stamps, _stamps(numbers, days))
        return start if last is None else np.maximum(start, end - last), end

    def before(self, keys: np.ndarray, days: np.ndarray, last: int | None = None) -> np.ndarray:
        """Each key's totals from strictly earlier days, over all its entries or the `last` few."""
        start, end = self._span(keys, days, last)
        return self.totals[end] - self.totals[start]

    def latest(self, keys: np.ndarray, days: np.ndarray, last: int) -> tuple[np.ndarray, np.ndarray]:
        """The `last` few entries themselves: a position in `keys`, and the entry's position as given."""
        start, end = self._span(keys, days, last)
        asked, steps = np.nonzero(np.arange(last) < (end - start)[:, None])
        return asked, self.order[start[asked] + steps]


def paired(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One key from two numbers below 2^31."""
    return (first.astype(np.int64) << 31) + second


def from_both_sides(values: np.ndarray) -> np.ndarray:
    """A's value and then its negative for B, match by match, to go with `players.ravel()`."""
    return np.column_stack([values, -values]).ravel()
