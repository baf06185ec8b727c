"""The steps that end the reading of every file of results."""

from typing import Any

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.sources.levels import with_names
from tennis_assets.sources.seasons import event_seasons
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tours import matching

# Two names with a slash between, which the slash of a closing HTML tag is not.
PAIR = r"^[^/<>=]+/[^/<>=]+$"


def finish_results(
    sheet: Sheet, columns: dict[str, Any], event: list[str], default_level: str | None = None
) -> pd.DataFrame:
    """Add the season and provenance, and reject rows that are no singles match.

    `event` lists the columns that tell one event from another.
    """
    frame = pd.DataFrame(columns, index=sheet.rows, copy=False)
    sheet.reject(sheet.cut_short, "the file ends in the middle of it")
    sheet.reject(frame["name_1"].isna() | frame["name_2"].isna(), "a player's name is blank")
    sheet.reject(matching(frame["name_1"], PAIR) & matching(frame["name_2"], PAIR), "it is a doubles match")
    sheet.require_some()
    if frame["tournament"].isna().all():
        raise UserError("no row names its tournament.")
    level = with_names(frame["level"], frame["tournament"])
    season = event_seasons(frame, ["tour", *event])
    columns = columns | {"level": level.where(level.notna(), default_level), "season": season}
    return pd.DataFrame(columns | sheet.provenance(), index=sheet.rows, copy=False)
