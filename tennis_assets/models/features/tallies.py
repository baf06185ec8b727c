"""Totals over earlier days, by key, for any day that is asked about."""

import numpy as np

DAY_BITS = 18


def _stamps(keys: np.ndarray, days: np.ndarray | int) -> np.ndarray:
    return (keys.astype(np.int64) << DAY_BITS) + days + 2 ** (DAY_BITS - 1)


class Tally:
    """`values` are whole numbers, a column per quantity, so a total is exact whatever else is listed."""

    def __init__(self, keys: np.ndarray, days: np.ndarray, values: np.ndarray) -> None:
        self.keys, numbers = np.unique(keys, return_inverse=True)
        stamps = _stamps(numbers, days)
        order = np.argsort(stamps, kind="stable")
        self.stamps = stamps[order]
        self.totals = np.pad(values[order].astype(np.int64), ((1, 0), (0, 0))).cumsum(axis=0)

    def before(self, keys: np.ndarray, days: np.ndarray, last: int | None = None) -> np.ndarray:
        """Each key's totals from strictly earlier days, over all its entries or the `last` few."""
        numbers = np.searchsorted(self.keys, keys)
        listed = np.searchsorted(self.keys, keys, side="right") > numbers
        start = np.searchsorted(self.stamps, numbers << DAY_BITS)
        end = np.where(listed, np.searchsorted(self.stamps, _stamps(numbers, days)), start)
        return self.totals[end] - self.totals[start if last is None else np.maximum(start, end - last)]


def paired(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One key from two numbers below 2^31."""
    return (first.astype(np.int64) << 31) + second


def from_both_sides(values: np.ndarray) -> np.ndarray:
    """A's value and then its negative for B, match by match, to go with `players.ravel()`."""
    return np.column_stack([values, -values]).ravel()
