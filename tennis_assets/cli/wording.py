"""The choices and phrases that several commands share."""

from enum import StrEnum

DAY_FORMATS = ["%Y-%m-%d"]
SIMULATED = "Simulated data: every player and result is invented."


class Tour(StrEnum):
    atp = "atp"
    wta = "wta"


class Surface(StrEnum):
    hard = "hard"
    clay = "clay"
    grass = "grass"
    carpet = "carpet"
