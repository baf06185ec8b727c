"""The champion of each tour, as commands and the weekly run use it."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.serving.bundle import model_card
from tennis_assets.serving.champions import champion_path, load_champion
from tennis_assets.serving.names import Directory
from tennis_assets.serving.pairing import Finder
from tennis_assets.store.checkpoints import Files
from tennis_assets.store.home import Home
from tennis_assets.store.tables.common import TOURS

if TYPE_CHECKING:
    from tennis_assets.models.forecaster import Forecaster

FAMILY = "ensemble"
# A gap longer than an off-season is data that is missing, not time that the players took off.
LONGEST_BREAK = pd.Timedelta(weeks=10)


class Served:
    """Each part is unpacked on first use, so that a look at the other tour's names costs little."""

    def __init__(self, files: Files) -> None:
        self._files = files

    @cached_property
    def directory(self) -> Directory:
        return Directory.from_files(self._files)

    @cached_property
    def forecaster(self) -> "Forecaster":
        from tennis_assets.models.forecaster import Forecaster

        return Forecaster.from_files(self._files)

    def forecast(self, fixtures: pd.DataFrame, *, explain: bool = False) -> pd.DataFrame:
        """A `date` before the data's end, or long after it, counts as the day after the last result."""
        start, days = pd.Timestamp(self.forecaster.as_of), pd.to_datetime(fixtures["date"])
        days = days.where(days.between(start, start + LONGEST_BREAK), start)
        return self.forecaster.forecast(fixtures.assign(date=days), explain=explain)

    @property
    def provenance(self) -> dict[str, Any]:
        card = model_card(self._files)
        return {
            "model": card["name"],
            "model_version": json.loads(self._files["version.json"])["version"],
            "data_version": card["data_version"],
            "data_to": pd.Timestamp(self.forecaster.as_of) - pd.Timedelta(days=1),
        }


Models = Mapping[str, Served]


def finder_of(models: Models, *, coming: bool) -> Finder:
    return Finder({tour: model.directory for tour, model in models.items()}, coming=coming)


def served_tours(home: Home) -> list[str]:
    return [tour for tour in TOURS if champion_path(home, FAMILY, tour).exists()]


def load_models(home: Home, tour: str | None = None) -> Models:
    """The champion of `tour`, or of each tour that has one."""
    tours = [tour] if tour else served_tours(home)
    if not tours:
        raise UserError(f"{home.root} has no model yet. Build one with `tennis-assets run --data PATH`.")
    return {tour: Served(load_champion(home, FAMILY, tour)) for tour in tours}
