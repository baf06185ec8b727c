"""Grouping on integer codes, which keeps a million rows quick and the results free of row order."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components


def codes(*columns: Any) -> np.ndarray:
    """One number per distinct combination, rising with the values. Null is a value, and comes first."""
    combined = np.zeros(len(columns[0]), dtype=np.int64)
    for column in map(np.asarray, columns):
        small = column.dtype.kind in "ib" and np.abs(column.astype(np.int64)).max(initial=0) < 2**21
        part = column.astype(np.int64) if small else pd.factorize(column, sort=True)[0]
        part -= part.min(initial=0)
        if combined.max(initial=0) > 2**38:
            combined = _dense(combined)
        combined = combined * (part.max(initial=0) + 1) + part
    return _dense(combined)


def _dense(numbers: np.ndarray) -> np.ndarray:
    if numbers.max(initial=0) > 16 * len(numbers):
        return pd.factorize(numbers, sort=True)[0]
    used = np.zeros(numbers.max(initial=0) + 1, dtype=bool)
    used[numbers] = True
    return (np.cumsum(used) - 1)[numbers]


def map_distinct(function: Callable[[str], Any], column: Any, dtype: Any = object) -> np.ndarray:
    """`function` of each text, called once per distinct one. Null is read as empty text."""
    part, distinct = pd.factorize(column)
    return np.fromiter(map(function, [*distinct, ""]), dtype=dtype, count=len(distinct) + 1)[part]


def first_rows(group: np.ndarray, *keys: Any, where: Any = None) -> np.ndarray:
    """Per group number, the position of the row that sorts first by `keys`; -1 if no row is in `where`."""
    order = np.lexsort([np.asarray(key) for key in reversed(keys)]) if keys else np.arange(len(group))
    if where is not None:
        order = order[np.asarray(where)[order]]
    first = np.full(group.max(initial=-1) + 1, len(order))
    np.minimum.at(first, group[order], np.arange(len(order)))
    return np.append(order, -1)[first]


def take(column: Any, positions: np.ndarray) -> np.ndarray:
    """The values at `positions`, and null at -1."""
    return pd.api.extensions.take(np.asarray(column), positions, allow_fill=True)


def commonest(group: np.ndarray, column: Any) -> np.ndarray:
    """Per group number, its most frequent value that is not null. A tie goes to the smallest."""
    value = pd.factorize(np.asarray(column), sort=True)[0]
    pair = pd.factorize(group * (value.max(initial=0) + 2) + value)[0]
    first = first_rows(pair)
    chosen = first_rows(group[first], -np.bincount(pair), value[first], where=value[first] >= 0)
    return take(column, np.append(first, -1)[chosen])


def per_group(group: np.ndarray, column: Any, how: str) -> np.ndarray:
    """For each row, the aggregate `how` of its group."""
    return pd.Series(np.asarray(column)).groupby(group).transform(how).to_numpy()


def components(size: int, one: Any, other: Any) -> np.ndarray:
    """For each of `size` items, the smallest item that the pairs connect it to."""
    pairs = (np.asarray(one, dtype=np.int64), np.asarray(other, dtype=np.int64))
    labels = connected_components(coo_array((np.ones(len(pairs[0])), pairs), shape=(size, size)), False)[1]
    return first_rows(labels)[labels]


def day_numbers(dates: Any) -> np.ndarray:
    """Days since 1970, as floats so that a blank is NaN."""
    return (np.asarray(dates, dtype="datetime64[D]") - np.datetime64(0, "D")) / np.timedelta64(1, "D")


def weekday(day: np.ndarray) -> np.ndarray:
    """0 is Monday."""
    return (day + 3) % 7


def as_dates(day: Any) -> np.ndarray:
    return np.asarray(day).astype(np.int64).astype("datetime64[D]").astype("datetime64[ns]")
