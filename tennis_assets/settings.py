"""A home's `settings.yaml`. It holds only what differs from the defaults."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from tennis_assets.errors import UserError
from tennis_assets.models.magnet.settings import EARLY_MODEL, MagnetPlusSettings, MagnetSettings
from tennis_assets.models.skill.parameters import SkillParameters
from tennis_assets.sources.feeds.settings import FeedSettings
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class SkillSettings(Section):
    """Parameters from `tennis-assets fit-skill`. A tour without any uses the shipped ones."""

    atp: SkillParameters | None = None
    wta: SkillParameters | None = None


class TuningSettings(Section):
    # The search runs until it holds this many trials. With 0 the asset only reports those already made.
    trials: int = 0
    workers: int = 2
    storage: str | None = None


class CelerySettings(Section):
    # With a Redis URL, the steps of runs from the UI go to workers.
    broker: str | None = None
    # A step that has not finished by then is given to another worker, so this must exceed the longest.
    redeliver_seconds: int = 1800


class Settings(Section):
    magnet: MagnetSettings = MagnetSettings()
    magnet_plus: MagnetPlusSettings = MagnetPlusSettings()
    skill: SkillSettings = SkillSettings()
    feeds: FeedSettings = FeedSettings()
    tuning: TuningSettings = TuningSettings()
    first_week: date = date(2024, 1, 1)
    failure_webhook: str | None = None
    celery: CelerySettings = CelerySettings()

    @field_validator("magnet", mode="before")
    @classmethod
    def _preset(cls, value: object) -> object:
        return EARLY_MODEL if value == "early" else value

    def replace(self, section: str, values: Mapping[str, Any]) -> "Settings":
        stored = self.model_dump()
        return _validated(stored | {section: stored[section] | dict(values)}, "The run's config")


def _validated(values: object, origin: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise UserError(f"{origin} is not valid. {'; '.join(faults)}") from error


def load_settings(home: Home) -> Settings:
    try:
        values = yaml.safe_load(home.settings.read_bytes()) if home.settings.exists() else None
    except yaml.YAMLError as error:
        raise UserError(f"{home.settings} is not valid YAML. {error}") from error
    return _validated(values or {}, str(home.settings))


def save_section(home: Home, section: str, values: Mapping[str, Any]) -> None:
    """The file is written anew, which drops its comments, so one that has any is kept beside it."""
    settings = load_settings(home).replace(section, values)
    if home.settings.exists() and b"#" in (earlier := home.settings.read_bytes()):
        write_file(home.settings.with_suffix(".previous.yaml"), earlier, durable=True)
    write_file(home.settings, yaml.safe_dump(settings.model_dump(exclude_defaults=True)), durable=True)
