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
    for column in columns:
        part, distinct = pd.factorize(column, sort=True)
        if combined.max(initial=0) > 2**40:
            combined = pd.factorize(combined, sort=True)[0]
        combined = combined * (len(distinct) + 1) + part + 1
    return pd.factorize(combined, sort=True)[0]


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
    pair = codes(group, column)
    return take(column, first_rows(group, -np.bincount(pair)[pair], pair, where=pd.notna(column)))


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
