"""Tour x season and tour x week partitions, and how they depend on each other."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property

import dagster as dg

from tennis_assets.settings import Settings
from tennis_assets.sources.manifest import list_originals
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_seasons
from tennis_assets.store.schema import Grain
from tennis_assets.store.tables.common import TOURS
from tennis_assets.store.tables.history import MATCHES

# The first season of an empty home: where the odds workbooks begin.
FIRST_SEASON = 2000


@dataclass(frozen=True)
class Calendar:
    first_season: int
    last_season: int
    first_week: date

    @cached_property
    def seasons(self) -> dg.MultiPartitionsDefinition:
        years = dg.TimeWindowPartitionsDefinition(
            start=str(self.first_season),
            fmt="%Y",
            cron_schedule="0 0 1 1 *",
            end_offset=1 + max(self.last_season - today().year, 0),
        )
        return dg.MultiPartitionsDefinition({"season": years, "tour": dg.StaticPartitionsDefinition(TOURS)})

    @cached_property
    def weeks(self) -> dg.MultiPartitionsDefinition:
        mondays = dg.WeeklyPartitionsDefinition(
            start_date=self.first_week.isoformat(), day_offset=1, end_offset=1
        )
        return dg.MultiPartitionsDefinition({"tour": dg.StaticPartitionsDefinition(TOURS), "week": mondays})

    def partitions(self, grain: Grain) -> dg.MultiPartitionsDefinition | None:
        return None if grain == "whole" else self.seasons if grain == "season" else self.weeks

    def season_periods(self) -> list[str]:
        return [str(season) for season in range(self.first_season, max(self.last_season, today().year) + 1)]


def home_calendar(home: Home, settings: Settings) -> Calendar:
    """Seasons run from the first that the home ever held to the present."""
    seasons = [
        season for original in list_originals(home) for held in original.seasons.values() for season in held
    ]
    # Withdrawn seasons stay, so that their partitions are emptied.
    seasons += stored_seasons(home, MATCHES)
    return Calendar(
        min(seasons, default=FIRST_SEASON), max(seasons, default=FIRST_SEASON), settings.first_week
    )


def today() -> date:
    return datetime.now(UTC).date()


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def partition_key(grain: Grain, tour: str, period: str) -> dg.MultiPartitionKey:
    return dg.MultiPartitionKey({"tour": tour, grain: period})


def periods_by_tour(grain: Grain, keys: list[str]) -> dict[str, list[str]]:
    """Keys spell their dimensions in alphabetical order: `2024|atp`, but `atp|2024-06-03`."""
    periods: dict[str, list[str]] = {}
    for key in sorted(keys):
        parts = dict(zip(sorted(["tour", grain]), key.split("|"), strict=True))
        periods.setdefault(parts["tour"], []).append(parts[grain])
    return periods


def partition_mapping(upstream: Grain, downstream: Grain) -> dg.PartitionMapping | None:
    """A week maps to every season. A season maps to itself, though most need earlier ones too.

    With finer mappings a backfill takes a run per step, and Dagster minutes to plan each. Receipts track
    the true inputs.
    """
    return dg.AllPartitionMapping() if (upstream, downstream) == ("season", "week") else None
