"""A registered version as `mlflow.pyfunc.load_model` gives it."""

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.models.magnet.state import MagnetState
from tennis_assets.serving.bundle import model_card
from tennis_assets.serving.served import Served
from tennis_assets.store.checkpoints import Files, section
from tennis_assets.store.tables.common import SURFACES


class LoadedModel:
    """Takes `player_a`, `player_b` (names or ids), `surface` and `best_of`, and returns `p_a`."""

    def __init__(self, files: Files) -> None:
        self._served = Served(files)
        is_magnet = model_card(files)["family"] == "magnet"
        self._magnet = MagnetState.from_files(section(files, "magnet")) if is_magnet else None
        # Unpacking and compiling belong to the load, not to a server's first request.
        a, b, *_ = self._served.directory.names
        self.predict(pd.DataFrame({"player_a": [a], "player_b": [b], "surface": ["hard"]}))

    def predict(self, fixtures: pd.DataFrame) -> pd.DataFrame:
        rows = _checked(fixtures)
        for side in ("player_a", "player_b"):
            rows[side] = self._served.directory.resolve_many(rows[side])
        if (same := rows["player_a"] == rows["player_b"]).any():
            raise UserError(f"Row {same.idxmax()} names the same player twice.")
        if self._magnet:
            return pd.DataFrame({"p_a": self._magnet.predict(rows)}, fixtures.index)
        return self._served.forecast(rows).set_axis(fixtures.index)


def _checked(fixtures: pd.DataFrame) -> pd.DataFrame:
    if missing := [name for name in ("player_a", "player_b", "surface") if name not in fixtures]:
        raise UserError(f"The input lacks the columns {', '.join(missing)}.")
    rows = fixtures.reset_index(drop=True)
    given = rows.reindex(columns=["surface", "best_of", "date"])
    surface = given["surface"].astype(str).str.strip().str.lower()
    best_of = pd.to_numeric(given["best_of"], errors="coerce").mask(given["best_of"].isna(), 3)
    day = pd.to_datetime(given["date"], errors="coerce", format="ISO8601", utc=True)
    _require(given["surface"], surface.isin(SURFACES), f"one of {', '.join(SURFACES)}")
    _require(given["best_of"], best_of.isin((3, 5)), "3 or 5")
    _require(given["date"], day.notna() | given["date"].isna(), "YYYY-MM-DD")
    return rows.assign(surface=surface, best_of=best_of.astype(int), date=day.dt.tz_convert(None))


def _require(values: pd.Series, valid: pd.Series, wanted: str) -> None:
    if not valid.all():
        row = valid.idxmin()
        raise UserError(f"Row {row} has {values.name} {str(values[row])[:40]!r}. Use {wanted}.")
