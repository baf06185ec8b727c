"""What every command shares."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tennis_assets.errors import UserError
from tennis_assets.store.home import Home

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home", help="The home folder. Default: $DAGSTER_HOME, else ./dagster_home.", show_default=False
    ),
]


def open_home(path: Path | None, *, create: bool = False) -> Home:
    """The home, with its stored paths mended if it has moved. Without `create` it must exist."""
    from tennis_assets.serving.tracking import follow_move

    home = Home.locate(path)
    if create:
        home.create()
    elif not home.marker():
        raise UserError(
            f"{home.root} holds no data yet. Name another home with --home, or start with "
            "`tennis-assets run --data PATH`."
        )
    os.environ["DAGSTER_HOME"] = str(home.root)
    follow_move(home)
    if home.catalogue.exists() and home.marker().get("tables_folder") != str(home.tables):
        from tennis_assets.defs.catalogue import ensure_catalogue

        ensure_catalogue(home)
    return home
