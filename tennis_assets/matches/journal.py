"""The record of what was dropped, repaired or disputed: the `set_aside` table."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

NO_OPPONENT = "No opponent: a bye, or a player without a name"


class Journal:
    """A reason reads `Kind of fault: details`."""

    def __init__(self) -> None:
        self._entries: list[tuple[str, int, str, str]] = []
        self._dropped: list[tuple[str, str | None]] = []

    def note(self, action: str, rows: pd.DataFrame, where: Any, reason: str, **details: Any) -> None:
        """Record the rows in `where`. `reason` is a format string over the columns in `details`."""
        at = np.flatnonzero(where)
        if len(at):
            values = {name: np.asarray(column)[at] for name, column in details.items()}
            reasons = (reason.format(**{name: values[name][i] for name in values}) for i in range(len(at)))
            self.add(action, rows["file"].to_numpy()[at], rows["row"].to_numpy()[at], reasons)

    def add(self, action: str, files: Iterable[str], rows: Iterable[int], reasons: Iterable[str]) -> None:
        self._entries += [
            (file, row, action, why) for file, row, why in zip(files, rows, reasons, strict=True)
        ]

    def drop(self, rows: pd.DataFrame, where: Any, reason: str, **details: Any) -> pd.DataFrame:
        """The rows that stay."""
        self.note("dropped", rows, where, reason, **details)
        self._dropped += zip(
            *(rows[name].to_numpy()[np.asarray(where)] for name in ("source", "written_level")), strict=True
        )
        return rows[~np.asarray(where)].reset_index(drop=True) if np.any(where) else rows

    def dropped(self) -> pd.DataFrame:
        return pd.DataFrame(self._dropped, columns=["source", "level"])

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(sorted(self._entries), columns=["file", "row", "action", "reason"])
