"""The files of a registered version, and the forecaster that they make."""

import hashlib
import json
from collections.abc import Mapping

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.serving.names import Directory
from tennis_assets.store.checkpoints import Files, section
from tennis_assets.store.tables.common import SURFACES


def bundle(
    family: str, tour: str, season: int, simulated: bool, checkpoints: Mapping[str, Files], directory: Files
) -> Files:
    """`model.json` describes the version. Its `data_version` is a hash of all the other files."""
    files = directory | {
        f"{part}.{name}": content for part, held in checkpoints.items() for name, content in held.items()
    }
    digest = hashlib.sha256(f"{family} {tour} {season}".encode())
    for name in sorted(files):
        digest.update(name.encode() + files[name])
    card = {
        "name": f"{family}-{tour}",
        "family": family,
        "tour": tour,
        "season": season,
        "simulated": simulated,
    }
    return files | {"model.json": json.dumps(card | {"data_version": digest.hexdigest()[:24]}).encode()}


def model_card(files: Mapping[str, bytes]) -> dict:
    return json.loads(files["model.json"])


class BundledModel:
    """Takes `player_a`, `player_b` (names or ids), `surface` and `best_of`, and returns `p_a`."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.directory = Directory.from_files(files)
        if model_card(files)["family"] == "magnet":
            from tennis_assets.models.magnet.state import MagnetState

            magnet = MagnetState.from_files(section(files, "magnet"))
            self._forecast = lambda rows: pd.DataFrame({"p_a": magnet.predict(rows)}, index=rows.index)
        else:
            from tennis_assets.models.forecaster import Forecaster

            self._forecast = Forecaster.from_files(files).forecast

    def predict(self, fixtures: pd.DataFrame) -> pd.DataFrame:
        if missing := [name for name in ("player_a", "player_b", "surface") if name not in fixtures]:
            raise UserError(f"The input lacks the columns {', '.join(missing)}.")
        rows = fixtures.reset_index(drop=True)
        rows["surface"] = _one_of(rows["surface"].astype(str).str.strip().str.lower(), SURFACES)
        best_of = rows.get("best_of", pd.Series(3, rows.index, name="best_of"))
        rows["best_of"] = _one_of(pd.to_numeric(best_of.fillna(3), errors="coerce"), (3, 5)).astype(int)
        for side in ("player_a", "player_b"):
            rows[side] = self.directory.resolve_many(rows[side])
        if (same := rows["player_a"] == rows["player_b"]).any():
            raise UserError(f"Row {same.idxmax()} names the same player twice.")
        return self._forecast(rows).set_axis(fixtures.index)


def _one_of(values: pd.Series, allowed: tuple) -> pd.Series:
    if (wrong := ~values.isin(allowed)).any():
        choices = ", ".join(map(str, allowed))
        raise UserError(
            f"Row {wrong.idxmax()} has {values.name} {values[wrong].iloc[0]}. Use one of {choices}."
        )
    return values
