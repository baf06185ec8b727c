"""The one assembly point: the definitions of the home that `$DAGSTER_HOME` names."""

import dagster as dg

from tennis_assets.defs.automation import automation
from tennis_assets.defs.executors import executor
from tennis_assets.defs.factory import step_assets
from tennis_assets.defs.partitions import home_calendar
from tennis_assets.defs.pipeline import STEPS
from tennis_assets.settings import load_settings
from tennis_assets.store.home import Home


def build_definitions(home: Home) -> dg.Definitions:
    settings = load_settings(home)
    calendar = home_calendar(home, settings)
    assets = [step_assets(step, home, settings, calendar) for step in STEPS]
    return dg.Definitions.merge(dg.Definitions(assets, executor=executor(settings)), automation(home))


@dg.definitions
def defs() -> dg.Definitions:
    return build_definitions(Home.locate())
