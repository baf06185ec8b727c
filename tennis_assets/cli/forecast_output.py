"""Forecasts and ratings on the terminal, as tables or JSON."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
import typer
from rich.cells import cell_len

from tennis_assets.cli.wording import SIMULATED
from tennis_assets.serving.knockout import percent

if TYPE_CHECKING:
    from tennis_assets.serving.draws import DrawForecast

MEETINGS_SHOWN = 5
LONGEST_CELL = 40
MOST_ROWS_NAMED = 12


def _say(text: str = "", *, aside: bool = False, bold: bool = False) -> None:
    """Plain text, with no markup or control characters. An aside goes to standard error."""
    shown = "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)
    typer.secho(shown, err=aside, bold=bold or None)


def _table(rows: pd.DataFrame, formats: Mapping[str, str]) -> None:
    """Columns named in `formats` are set to the right, and empty ones are left out. No figure is ever cut."""
    columns = []
    for name, values in rows.dropna(axis=1, how="all").items():
        how = formats.get(name, "")
        cells = [name, *("" if pd.isna(value) else format(value, how)[:LONGEST_CELL] for value in values)]
        width = max(map(cell_len, cells))
        gaps = (" " * (width - cell_len(cell)) for cell in cells)
        columns.append([gap + cell if how else cell + gap for cell, gap in zip(cells, gaps, strict=True)])
    header, *lines = ("  ".join(cells).replace("\n", " ").rstrip() for cells in zip(*columns, strict=True))
    _say(header, bold=True)
    _say("\n".join(lines))


def _json_rows(rows: pd.DataFrame, simulated: bool) -> None:
    days = {name: rows[name].dt.strftime("%Y-%m-%d") for name in rows.select_dtypes("datetime")}
    typer.echo(
        rows.assign(**days, simulated=simulated).to_json(orient="records", indent=2, double_precision=15)
    )


def _footer(provenances: list[Mapping[str, Any]], simulated: bool, *, aside: bool = False) -> None:
    for made in provenances:
        day = pd.Timestamp(made["data_to"])
        _say(
            f"{made['model']} version {made['model_version']}, from results up to {day:%Y-%m-%d}.",
            aside=aside,
        )
    if simulated:
        _say(SIMULATED, aside=aside)


def show_match(match: Mapping[str, Any], *, as_json: bool, simulated: bool) -> None:
    if as_json:
        typer.echo(json.dumps({**match, "simulated": simulated}, indent=2))
        return
    a, b = match["name_a"], match["name_b"]
    _say(f"{a} v {b}: {match['tour'].upper()}, {match['surface']}, best of {match['best_of']}\n", bold=True)
    scores = list(match["set_scores"].items())
    half = len(scores) // 2
    sides = {
        "Player": [a, b],
        "Id": [match["player_a"], match["player_b"]],
        "Wins": [match["p_a"], match["p_b"]],
        "Fair odds": [match["fair_odds_a"], match["fair_odds_b"]],
        **{score: [chance, scores[-1 - i][1]] for i, (score, chance) in enumerate(scores[:half])},
    }
    _table(pd.DataFrame(sides), dict.fromkeys(["Wins", *match["set_scores"]], ".1%") | {"Fair odds": ".2f"})
    _say()
    _table(pd.DataFrame(match["models"].items(), columns=["Model", f"{a} wins"]), {f"{a} wins": ".1%"})
    if match["reasons"]:
        _say()
        reasons = [
            (r["reason"], a if r["effect"] > 0 else b, 100 * abs(r["effect"])) for r in match["reasons"]
        ]
        _table(pd.DataFrame(reasons, columns=["Main reasons", "Favours", "Points"]), {"Points": ".1f"})
    record = match["head_to_head"]
    _say(f"\nHead to head: {a} {record['wins_a']}, {b} {record['wins_b']}", bold=True)
    for meeting in record["meetings"][: -MEETINGS_SHOWN - 1 : -1]:
        _say(f"{meeting['date']}  {meeting['surface']:<5}  {a if meeting['a_won'] else b} won")
    _say("\n".join(["", *match["warnings"]]))
    _footer([match], simulated)


def _fixture_table(rows: pd.DataFrame) -> None:
    backed = (rows["stake_a"] > 0) + 2 * (rows["stake_b"] > 0)
    shown = {
        "Row": rows["row"],
        "Date": rows["date"].dt.strftime("%Y-%m-%d"),
        "Player A": rows["name_a"],
        "Player B": rows["name_b"],
        "Surface": rows["surface"],
        "Sets": rows["best_of"],
        "A wins": rows["p_a"],
        "Fair A": rows["fair_odds_a"],
        "Fair B": rows["fair_odds_b"],
        "Edge A": rows["edge_a"],
        "Edge B": rows["edge_b"],
        "Stake": rows[["stake_a", "stake_b"]].sum(axis=1, min_count=1),
        "On": backed.map({1: "A", 2: "B", 3: "both"}),
        "Ledger": rows["standing"],
    }
    formats = {"Row": ".0f", "Sets": ".0f", "A wins": ".1%", "Fair A": ".2f", "Fair B": ".2f", "Stake": ".2%"}
    _table(pd.DataFrame(shown), formats | dict.fromkeys(["Edge A", "Edge B"], "+.1%"))


def _rows(numbers: pd.Series) -> str:
    if len(numbers) > MOST_ROWS_NAMED:
        return f"{len(numbers):,} rows"
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def show_fixtures(rows: pd.DataFrame, *, as_json: bool, written_to: Path | None, simulated: bool) -> None:
    usable = rows[rows["problem"].isna()]
    if as_json:
        _json_rows(rows, simulated)
    elif len(usable) and not written_to:
        _fixture_table(usable)
        _say()
    remarks = [
        *(f"Assumed for {_rows(part['row'])}: {text}." for text, part in usable.groupby("assumed")),
        *(f"{_rows(part['row']).capitalize()}: {text}" for text, part in usable.groupby("notes", sort=False)),
    ]
    if issued := (usable["standing"] == "issued").sum():
        remarks.append(f"Added {issued:,} to the ledger.")
    if (usable["standing"] == "played").any():
        remarks.append("A played match is already in the data, so its figure is no forecast.")
    if usable[["stake_a", "stake_b"]].gt(0).any(axis=None):
        remarks.append(
            "An edge is the model's opinion. `tennis-assets backtest` shows how such bets have fared."
        )
    if written_to:
        remarks.append(f"Wrote {len(rows):,} rows to {written_to}.")
    for remark in remarks:
        _say(remark, aside=as_json)
    made = usable[["model", "model_version", "data_to"]].drop_duplicates().to_dict("records")
    _footer(made, simulated, aside=as_json)
    for row, problem in rows.set_index("row")["problem"].dropna().items():
        _say(f"Row {row} has no forecast: {problem}", aside=True)


def show_draw(forecast: "DrawForecast", *, as_json: bool, written_to: Path | None, simulated: bool) -> None:
    rows = forecast.chances()
    if as_json:
        _json_rows(rows, simulated)
    else:
        title = forecast.title or "Draw"
        _say(f"{title}: {forecast.tour.upper()}, {forecast.surface}, best of {forecast.best_of}\n", bold=True)
        rounds = {f"p_{name.lower()}": name for name in (*forecast.rounds[1:], "Title")}
        titles = {"position": "Line", "player": "Player", "seed": "Seed"} | rounds
        formats = dict.fromkeys(rounds.values(), "s") | {"Line": "d", "Seed": "d"}
        rows[list(rounds)] = rows[list(rounds)].map(percent)
        _table(rows[list(titles)].rename(columns=titles), formats)
        _say()
    for warning in forecast.warnings:
        _say(warning, aside=as_json)
    _footer([forecast.provenance], simulated, aside=as_json)
    if written_to:
        _say(f"Wrote the bracket to {written_to}.", aside=as_json)


def show_ratings(tables: Mapping[str, pd.DataFrame], *, as_json: bool, simulated: bool) -> None:
    if as_json:
        _json_rows(pd.concat([rows.assign(tour=tour) for tour, rows in tables.items()]), simulated)
        return
    figures = {"rating": "Rating", "uncertainty": "+/-", "hard": "Hard", "clay": "Clay", "grass": "Grass"}
    titles = {"position": "#", "name": "Player", **figures, "movement": "Recent", "last_match": "Last match"}
    formats = dict.fromkeys(["#", *figures.values()], ".0f") | {"Recent": "+z.0f", "Last match": "%Y-%m-%d"}
    for tour, rows in tables.items():
        _say(f"{tour.upper()} ratings, from results up to {rows['data_to'].iloc[0]:%Y-%m-%d}", bold=True)
        _table(rows[list(titles)].rename(columns=titles), formats)
        _say()
    _footer([], simulated)
