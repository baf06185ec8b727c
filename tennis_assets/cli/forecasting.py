"""`predict`, `draw`, `ratings` and `export`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from tennis_assets.cli.options import HomeOption, open_home
from tennis_assets.cli.wording import DAY_FORMATS, Surface, Tour
from tennis_assets.errors import UserError
from tennis_assets.store.home import Home


def _three_or_five(value: int | None) -> int | None:
    if value not in (None, 3, 5):
        raise typer.BadParameter("A match is best of 3 or best of 5.")
    return value


SurfaceOption = Annotated[
    Surface | None, typer.Option(case_sensitive=False, help="Default: the named event's, else hard.")
]
BestOfOption = Annotated[
    int | None, typer.Option(callback=_three_or_five, help="3 or 5. Default: the named event's, else 3.")
]
TourOption = Annotated[Tour | None, typer.Option(case_sensitive=False, help="Look in this tour only.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the output file if it exists.")]
FIXTURES_PANEL = "With --fixtures"


def predict(
    player_a: Annotated[str | None, typer.Argument(help="A name as you would type it, or an id.")] = None,
    player_b: Annotated[str | None, typer.Argument(help="The opponent.")] = None,
    surface: SurfaceOption = None,
    best_of: BestOfOption = None,
    tour: TourOption = None,
    date: Annotated[datetime | None, typer.Option(formats=DAY_FORMATS, help="The match's day.")] = None,
    fixtures: Annotated[
        Path | None,
        typer.Option(help="A CSV file or workbook of matches. The options above fill its blanks."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="Write the forecasts as .csv or .parquet.", rich_help_panel=FIXTURES_PANEL),
    ] = None,
    ledger: Annotated[
        bool, typer.Option(help="Put dated fixtures in the ledger, for good.", rich_help_panel=FIXTURES_PANEL)
    ] = True,
    kelly: Annotated[
        float, typer.Option(min=0, max=1, help="Fraction of the Kelly stake.", rich_help_panel=FIXTURES_PANEL)
    ] = 0.25,
    cap: Annotated[
        float,
        typer.Option(
            min=0, max=1, help="Largest stake, as a share of the bankroll.", rich_help_panel=FIXTURES_PANEL
        ),
    ] = 0.02,
    blend: Annotated[
        bool,
        typer.Option(
            "--blend", help="Take edges from the model blended with the odds.", rich_help_panel=FIXTURES_PANEL
        ),
    ] = False,
    as_json: JsonOption = False,
    overwrite: OverwriteOption = False,
    home: HomeOption = None,
) -> None:
    """Forecast a match between two players, or a file of fixtures."""
    if (player_a is not None if fixtures else player_b is None) or (out and not fixtures):
        raise UserError(
            'Give two names, as in: predict "Sinner" "Alcaraz", or else --fixtures FILE [--out FILE].'
        )
    from tennis_assets.cli import forecast_output as output
    from tennis_assets.serving.served import load_models

    folder = open_home(home)
    if fixtures:
        from tennis_assets.serving.export import check_target, write_frame
        from tennis_assets.serving.fixture_file import forecast_file
        from tennis_assets.serving.pricing import Staking

        if out:
            check_target(folder, out, overwrite=overwrite)
        given = {
            "surface": surface and surface.value,
            "best_of": best_of,
            "tour": tour and tour.value,
            "date": date,
        }
        rows = forecast_file(folder, fixtures, given, Staking(kelly, cap, blend), issue=ledger)
        if out:
            write_frame(rows, out, simulated=folder.simulated)
        output.show_fixtures(rows, as_json=as_json, written_to=out, simulated=folder.simulated)
        raise typer.Exit(int(rows["problem"].notna().any()))

    from tennis_assets.serving.matchup import matchup

    assert player_a is not None and player_b is not None
    models = load_models(folder, tour and tour.value)
    match = matchup(models, player_a, player_b, (surface or Surface.hard).value, best_of or 3, date)
    output.show_match(match, as_json=as_json, simulated=folder.simulated)


def draw(
    file: Annotated[Path, typer.Argument(help="The bracket, with one player, Bye or Qualifier a line.")],
    surface: SurfaceOption = None,
    best_of: BestOfOption = None,
    tour: TourOption = None,
    html: Annotated[Path | None, typer.Option(help="Also write the bracket as a page.")] = None,
    as_json: JsonOption = False,
    overwrite: OverwriteOption = False,
    home: HomeOption = None,
) -> None:
    """Each player's chance of reaching each round of a draw, and of the title."""
    from tennis_assets.cli import forecast_output as output
    from tennis_assets.serving.draws import forecast_draw
    from tennis_assets.serving.export import check_target
    from tennis_assets.serving.served import load_models
    from tennis_assets.sources.draws import read_draw

    folder = open_home(home)
    if html:
        check_target(folder, html, overwrite=overwrite, suffixes=(".html", ".htm"))
    bracket, models = read_draw(file), load_models(folder, tour and tour.value)
    forecast = forecast_draw(folder, models, bracket, surface and surface.value, best_of)
    if html:
        from tennis_assets.reports.bracket import render_bracket
        from tennis_assets.store.files import write_file

        write_file(html, render_bracket(forecast, simulated=folder.simulated))
    output.show_draw(forecast, as_json=as_json, written_to=html, simulated=folder.simulated)


def ratings(
    tour: TourOption = None,
    surface: Annotated[
        Surface | None, typer.Option(case_sensitive=False, help="Order by this surface.")
    ] = None,
    as_of: Annotated[
        datetime | None, typer.Option(formats=DAY_FORMATS, help="Use only the results before this day.")
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="Players per tour. 0 lists all who are active.")] = 20,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """The best players, overall and by surface, with uncertainty and recent movement."""
    from tennis_assets.cli import forecast_output as output
    from tennis_assets.serving.ratings import current_ratings, ordered, ratings_as_of
    from tennis_assets.serving.served import load_models
    from tennis_assets.store.tables.common import TOURS

    folder = open_home(home)
    if as_of:
        from tennis_assets.settings import load_settings

        skill, tours = load_settings(folder).skill, [tour.value] if tour else TOURS
        tables = {name: ratings_as_of(folder, name, as_of.date(), getattr(skill, name)) for name in tours}
    else:
        tables = {
            name: current_ratings(model) for name, model in load_models(folder, tour and tour.value).items()
        }
    tables = {
        name: ordered(rows, surface and surface.value, top) for name, rows in tables.items() if len(rows)
    }
    if not tables:
        raise UserError(f"{folder.root} has no results from before {as_of:%Y-%m-%d}.")
    output.show_ratings(tables, as_json=as_json, simulated=folder.simulated)


def _is_model(name: str) -> bool:
    return name.removeprefix("models:/").startswith(("ensemble-", "magnet-"))


def _export_model(home: Home, name: str, folder: Path | None) -> str:
    from tennis_assets.serving.registry import export_model

    folder = folder or Path(name.removeprefix("models:/").replace("/", "-"))
    export_model(home, name, folder)
    return f"Wrote the model to {folder}. Load it with mlflow.pyfunc.load_model."


def export(
    name: Annotated[
        str | None,
        typer.Argument(
            help="A view, or a model such as ensemble-atp or magnet-wta@season-2024. Omit to list views."
        ),
    ] = None,
    path: Annotated[
        Path | None,
        typer.Argument(help="A .csv or .parquet file, or a model's new folder. Default: NAME.csv or NAME."),
    ] = None,
    overwrite: OverwriteOption = False,
    home: HomeOption = None,
) -> None:
    """Write a view as CSV or Parquet, or a registered model as a folder."""
    from tennis_assets.serving.export import export_view, list_views

    folder = open_home(home)
    if name is None:
        typer.echo("\n".join(f"{view:<24} {about}" for view, about in list_views(folder).items()))
        return
    if _is_model(name):
        message = _export_model(folder, name, path)
    else:
        path = path or Path(f"{name}.csv")
        message = f"Wrote {export_view(folder, name, path, overwrite=overwrite):,} rows to {path}."
    typer.echo(message + (" The data is simulated." if folder.simulated else ""))
