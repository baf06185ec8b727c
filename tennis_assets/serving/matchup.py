"""Everything that `predict` says about one match."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.serving.names import Directory, Player, best_fitting, by_prominence
from tennis_assets.serving.pricing import set_scores
from tennis_assets.serving.served import Models, finder_of

MOST_REASONS = 5
# A reason that moves the forecast by less than this is not worth a line.
SMALLEST_EFFECT = 0.001


def _reasons(forecast: pd.Series) -> list[dict[str, Any]]:
    """`effect` is how far `p_a` would fall without that group of evidence."""
    from tennis_assets.models.forecaster import GROUP_TITLES

    p_a = float(forecast["p_a"])
    logits = {
        group: float(forecast[f"logit_{group}"]) for group in GROUP_TITLES if f"logit_{group}" in forecast
    }
    effects = {group: p_a - p_a / (p_a + (1 - p_a) * float(np.exp(logit))) for group, logit in logits.items()}
    strongest = sorted(logits, key=lambda group: -abs(logits[group]))[:MOST_REASONS]
    return [
        {"reason": GROUP_TITLES[group], "logit": logits[group], "effect": effects[group]}
        for group in strongest
        if abs(effects[group]) >= SMALLEST_EFFECT
    ]


def _record(meetings: pd.DataFrame) -> dict[str, Any]:
    wins_a = int(meetings["a_won"].sum())
    rows = [
        {"date": f"{day:%Y-%m-%d}", "surface": surface, "a_won": bool(a_won)}
        for day, surface, a_won in meetings[["date", "surface", "a_won"]].to_numpy()
    ]
    return {"wins_a": wins_a, "wins_b": len(meetings) - wins_a, "meetings": rows}


def _warnings(directory: Directory, text: str, player: Player) -> Iterator[str]:
    others = [
        p.name for p in by_prominence(best_fitting(directory.fits(text))) if p.well_known and p != player
    ]
    if others:
        yield f"{text!r} was read as {player.name}, not {' or '.join(others[:3])}."
    if player.absence:
        yield player.absence


def matchup(
    models: Models, text_a: str, text_b: str, surface: str, best_of: int, day: date | None = None
) -> dict[str, Any]:
    """Plain values, ready for JSON."""
    tour, a, b = finder_of(models, coming=False).pair(text_a, text_b)
    model = models[tour]
    fixture = {"player_a": a.player_id, "player_b": b.player_id, "surface": surface, "best_of": best_of}
    forecast = model.forecast(pd.DataFrame([fixture | {"date": day}]), explain=True).iloc[0]
    p_a = float(forecast["p_a"])
    views = forecast.filter(regex="^p_").drop("p_a").dropna()
    provenance = model.provenance
    warnings = [*_warnings(model.directory, text_a, a), *_warnings(model.directory, text_b, b)]
    if day and pd.Timestamp(day) < provenance["data_to"]:
        warnings.append(f"The model has seen later results, so this is no forecast for {day:%Y-%m-%d}.")
    return {
        "tour": tour,
        "name_a": a.name,
        "name_b": b.name,
        **fixture,
        "p_a": p_a,
        "p_b": 1 - p_a,
        "fair_odds_a": 1 / p_a,
        "fair_odds_b": 1 / (1 - p_a),
        "set_scores": set_scores(np.array([p_a]), best_of).iloc[0].to_dict(),
        "models": {"ensemble": p_a} | {name.removeprefix("p_"): float(p) for name, p in views.items()},
        "reasons": _reasons(forecast),
        "head_to_head": _record(model.forecaster.head_to_head(a.player_id, b.player_id)),
        "warnings": warnings,
        **provenance,
        "data_to": f"{provenance['data_to']:%Y-%m-%d}",
    }
