"""`study`, `tune` and `fit-skill`: the slow work that runs only on request."""

import json
from datetime import datetime
from typing import Annotated

import typer

from tennis_assets.cli.building import build
from tennis_assets.cli.options import HomeOption, open_home
from tennis_assets.cli.wording import DAY_FORMATS
from tennis_assets.errors import UserError
from tennis_assets.reports.locations import report_path


def study(
    name: Annotated[str, typer.Argument(help="A study, or `all`. An unknown name lists them.")],
    home: HomeOption = None,
) -> None:
    """Run one of the papers' studies on the built tables, and add it to the report."""
    from tennis_assets.defs.pipeline import STUDIES, with_report
    from tennis_assets.settings import load_settings

    key = name.lower().replace("-", "_")
    if key not in (*STUDIES, "all"):
        raise UserError(f"There is no study called {name}. Choose from {', '.join(STUDIES)} or all.")
    place = open_home(home)
    print("Running the study. The slowest take about three minutes.", flush=True)
    failed = build(
        place,
        load_settings(place),
        with_report(*(step for study, step in STUDIES.items() if key in (study, "all"))),
    )
    print(f"Report: {report_path(place)}")
    raise typer.Exit(failed)


def tune(
    trials: Annotated[
        int, typer.Option(min=1, max=100_000, help="Stop when the search holds this many.")
    ] = 250,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes that run trials.")] = 2,
    apply: Annotated[bool, typer.Option("--apply", help="Write the best trial to settings.yaml.")] = False,
    home: HomeOption = None,
) -> None:
    """Search MagNet's settings on the paper's validation period. A later call resumes the search."""
    from tennis_assets.defs.assets.paper import TUNING
    from tennis_assets.defs.pipeline import with_report
    from tennis_assets.evaluation.tuning import choice
    from tennis_assets.settings import load_settings, save_section
    from tennis_assets.store.parquet import read

    place = open_home(home)
    print(f"Searching until there are {trials} trials. Ctrl-C keeps those that have finished.", flush=True)
    if build(
        place,
        load_settings(place).replace("tuning", {"trials": trials, "workers": workers}),
        with_report(TUNING),
    ):
        raise typer.Exit(1)
    results = read(place, TUNING.tables[0]).dropna(axis="columns", how="all")
    best = choice(results)
    print(f"Validation Brier scores after {len(results)} trials{' on simulated data' * place.simulated}:")
    for label, trial in {
        "Published settings": results.iloc[0],
        f"Best (trial {best['trial']})": best,
    }.items():
        print(f"  {label}:", ", ".join(f"{c[6:]} {trial[c]:.4f}" for c in results.filter(like="brier_")))
    print(best["params"])
    if apply:
        save_section(place, "magnet", json.loads(best["params"]))
        print(f"Written to {place.settings}. The next run rebuilds what depends on it.")


def fit_skill(
    until: Annotated[
        datetime | None,
        typer.Option(formats=DAY_FORMATS, help="The last day to fit on. Default: 2022-02-21."),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Fit the skill rating's parameters to this home's matches, and write them to settings.yaml."""
    from tennis_assets.models.features.walk import MATCH_COLUMNS
    from tennis_assets.models.skill import fitting
    from tennis_assets.settings import save_section
    from tennis_assets.store.parquet import read
    from tennis_assets.store.tables.common import TOURS
    from tennis_assets.store.tables.history import MATCHES

    place = open_home(home)
    last_day = until.date() if until else fitting.LAST_FITTING_DAY
    if last_day > fitting.LAST_FITTING_DAY:
        print(f"Scores up to {last_day} will no longer be out of sample.")
    for tour in TOURS:
        matches = read(place, MATCHES, tour, columns=MATCH_COLUMNS)
        if len(matches):
            print(f"Fitting {tour} on matches up to {last_day}.", flush=True)
            save_section(
                place,
                "skill",
                {tour: fitting.fit_skill(matches, last_day, allow_test_period=True).model_dump()},
            )
    print(f"Written to {place.settings}. The next run rebuilds what depends on it.")
