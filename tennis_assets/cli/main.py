"""`tennis-assets`. Commands import their libraries when they run, so that `--help` answers at once."""

import sys
from collections.abc import Callable

import typer

from tennis_assets.cli import analysis, building, forecasting, research, servers
from tennis_assets.errors import user_message
from tennis_assets.process import prepare_process

app = typer.Typer(
    help="Tennis results, ratings and forecasts as Dagster assets.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
COMMANDS: dict[str, tuple[Callable[..., None], ...]] = {
    "Build": (building.demo, building.run, building.withdraw, servers.ui),
    "Forecast": (forecasting.predict, forecasting.draw, forecasting.ratings, forecasting.export),
    "Research": (
        research.study,
        research.tune,
        research.fit_skill,
        analysis.compare,
        analysis.backtest,
        analysis.cycles,
    ),
}
for panel, commands in COMMANDS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


def main() -> None:
    prepare_process()
    try:
        app()
    except Exception as error:
        if message := user_message(error):
            sys.exit(f"Error: {message}")
        raise
