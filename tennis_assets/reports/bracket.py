"""A draw as an HTML bracket."""

from dataclasses import dataclass

import numpy as np

from tennis_assets.reports.page import render, table
from tennis_assets.serving.draws import DrawForecast
from tennis_assets.serving.knockout import percent

CONTENDERS = 2


@dataclass(frozen=True)
class Contender:
    name: str
    seed: int | None
    chance: str
    bye: bool


def _places(forecast: DrawForecast, played: int) -> list[list[Contender]]:
    """Each place in the round after `played`, with the players likeliest to fill it."""
    lines = forecast.lines.astype(object).where(forecast.lines.notna(), None).to_dict("records")
    chances = forecast.reach[played]
    places = []
    for block in np.arange(len(lines)).reshape(-1, 1 << played):
        likeliest = [i for i in sorted(block, key=lambda i: -chances[i])[:CONTENDERS] if chances[i] > 0]
        places.append(
            [
                Contender(
                    lines[i]["player"],
                    lines[i]["seed"],
                    percent(chances[i]) if len(likeliest) > 1 else "",
                    lines[i]["kind"] == "bye",
                )
                for i in likeliest
            ]
        )
    return places


def render_bracket(forecast: DrawForecast, *, simulated: bool) -> str:
    names = [*forecast.rounds, "Title"]
    chances = forecast.chances().set_index("player").filter(regex="^p_").set_axis(names, axis=1)
    chances = chances.iloc[:, 1:].rename_axis("Player").reset_index()
    return render(
        "bracket.html",
        title=forecast.title or f"{forecast.tour.upper()} draw",
        simulated=simulated,
        forecast=forecast,
        rounds=[(name, _places(forecast, played)) for played, name in enumerate(names)],
        chances=table(chances, dict.fromkeys(names[1:], percent)),
    )
