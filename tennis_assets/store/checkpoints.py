"""A model's state as a few named files, none of them a pickle."""

import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.schema import Table

Files = dict[str, bytes]


def pack_arrays(arrays: Mapping[str, np.ndarray]) -> bytes:
    """An `.npz` file. Text arrays must have a NumPy string type, not `object`."""
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack_arrays(content: bytes) -> dict[str, np.ndarray]:
    with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
        return dict(arrays)


def checkpoint_frame(files: Mapping[str, bytes]) -> pd.DataFrame:
    return pd.DataFrame(sorted(files.items()), columns=["file", "content"])


def read_checkpoint(home: Home, table: Table, tour: str, season: int) -> Files:
    """Empty if the season has no model."""
    rows = read(home, table, tour, [season])
    return dict(zip(rows["file"], rows["content"], strict=True))


def read_folder(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}


def section(files: Mapping[str, bytes], prefix: str) -> Files:
    """The files named `<prefix>.<name>`, by name."""
    return {
        name.partition(".")[2]: content for name, content in files.items() if name.startswith(f"{prefix}.")
    }
