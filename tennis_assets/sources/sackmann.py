"""Match files in Jeff Sackmann's layout, which TennisMyLife also uses. Player 1 is the winner."""

import re
from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.sources import vocabulary
from tennis_assets.sources.layouts import Layout
from tennis_assets.sources.levels import OFF_TOUR, tier_level
from tennis_assets.sources.results import finish_results
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.text import keyword
from tennis_assets.sources.tabular.values import identifier, positive, rounded
from tennis_assets.sources.tours import matching, tell_tour
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.common import ROUNDS
from tennis_assets.store.tables.raw import RAW_SACKMANN, RAW_TENNISMYLIFE

STATISTICS = {
    "aces": "ace", "double_faults": "df", "serve_points": "svpt", "first_in": "1stIn", "first_won": "1stWon",
    "second_won": "2ndWon", "serve_games": "SvGms", "break_points_saved": "bpSaved",
    "break_points_faced": "bpFaced",
}  # fmt: skip
ENTRY = re.compile("[A-Z]{1,3}")
# TennisMyLife gives men the ATP's own ids, and women numbers. Of Sackmann's, only men's begin with 1.
ATP_ID, NUMBER, MENS_NUMBER = "^[a-z][a-z0-9]{3}$", r"^\d+$", r"^1\d{5}$"


def _entry(text: str) -> str:
    code = keyword(text).upper()
    if not ENTRY.fullmatch(code):
        raise ValueError(text)
    return "ALT" if code in ("A", "AL") else code


def _player_columns(sheet: Sheet, player: str) -> dict[str, pd.Series]:
    # Some files write a wild card or a qualifier where the seed belongs.
    entry = sheet.read(f"{player}_entry", _entry)
    misplaced = sheet.read(f"{player}_seed", lambda text: text if ENTRY.fullmatch(text) else None)
    return {
        "name": sheet.text(f"{player}_name"),
        "source_id": sheet.read(f"{player}_id", identifier),
        "rank": sheet.whole(f"{player}_rank", positive),
        "rank_points": sheet.whole(f"{player}_rank_points", rounded),
        "seed": sheet.whole(f"{player}_seed", lambda text: None if ENTRY.fullmatch(text) else positive(text)),
        "entry": entry.where(entry.notna(), misplaced),
        "age": sheet.decimal(f"{player}_age"),
        "hand": sheet.read(f"{player}_hand", vocabulary.HAND),
        "height_cm": sheet.whole(f"{player}_ht", vocabulary.height_cm),
        "country": sheet.read(f"{player}_ioc", vocabulary.country),
        **{name: sheet.whole(f"{player[0]}_{suffix}") for name, suffix in STATISTICS.items()},
    }


def _either_id(columns: dict[str, Any], pattern: str) -> np.ndarray:
    return matching(columns["source_id_1"], pattern) | matching(columns["source_id_2"], pattern)


def _tour(sheet: Sheet, file_name: str, columns: dict[str, Any], atp_ids: np.ndarray) -> Any:
    key, tier, name = columns["event_key"], columns["tier"], columns["tournament"]
    mens_numbers = _either_id(columns, MENS_NUMBER)
    mens_format = matching(tier, "^[AM]$") | (columns["best_of"] == 5).to_numpy()
    # A bare -M- would not do: the ids of women's team ties hold it too.
    men = (
        atp_ids
        | matching(key, "-M-(FU|SA|ITF)-")
        | matching(name, r"^Davis Cup|\bCH$")
        | (mens_numbers & mens_format)
    )
    women = matching(key, "-W-") | matching(tier, r"^(P|PM|I|W|CC|T\d|WTA.*)$")
    women |= matching(name, r"^(Fed|BJK) Cup|^WTA\b")
    slam = (columns["level"] == "grand_slam") & columns["round"].isin(("R128", "R64", "R32", "R16", "F"))
    likely = None
    if mens_numbers.mean() > 0.5 or (columns["best_of"][slam] == 5).any():
        likely = "atp"
    elif (columns["best_of"][slam] == 3).any() or ("indoor" in sheet and _either_id(columns, NUMBER).all()):
        likely = "wta"
    return tell_tour(sheet, file_name, men, women, likely)


def _level(text: str) -> Any:
    return None if keyword(text) in OFF_TOUR else tier_level(text)


def read_sackmann(sheet: Sheet, file_name: str) -> tuple[Table, pd.DataFrame]:
    columns: dict[str, Any] = {
        "event_key": sheet.text("tourney_id"),
        "tournament": sheet.text("tourney_name"),
        "level": sheet.read("tourney_level", _level),
        "tier": sheet.read("tourney_level", identifier),
        "draw_size": sheet.whole("draw_size", positive),
        "date": sheet.dates("tourney_date"),
        "round": sheet.read("round", vocabulary.ROUND),
        "surface": sheet.read("surface", vocabulary.surface),
        "indoor": sheet.read("indoor", vocabulary.INDOOR),
        "best_of": sheet.whole("best_of", vocabulary.BEST_OF),
        "winner": 1,
        "score": sheet.text("score"),
        "minutes": sheet.whole("minutes", vocabulary.minutes),
    }
    for side, player in enumerate(("winner", "loser"), 1):
        columns |= {f"{name}_{side}": values for name, values in _player_columns(sheet, player).items()}
    off_tour = sheet.read("tourney_level", keyword).isin(OFF_TOUR)
    sheet.reject(off_tour, "it is an exhibition, junior or team-league match")
    sheet.reject(
        sheet.text("best_of").isin(ROUNDS), "it lacks a cell, so later ones are under the wrong header"
    )
    # Premier 5 events share the code P with smaller ones, and show in the event's id.
    columns["level"] = columns["level"].mask(matching(columns["event_key"], "-W-P5-"), "tour_1000")
    atp_ids = _either_id(columns, ATP_ID)
    tennismylife = "indoor" in sheet or atp_ids.mean() > 0.5
    columns["source"] = "tennismylife" if tennismylife else "sackmann"
    columns["tour"] = _tour(sheet, file_name, columns, atp_ids)
    frame = finish_results(sheet, columns, ["event_key", "tournament"])
    return RAW_TENNISMYLIFE if tennismylife else RAW_SACKMANN, frame


SACKMANN = Layout(
    "a match file in Sackmann's layout",
    read_sackmann,
    required=("tourney_name", "tourney_date", "winner_name", "loser_name", "score", "round"),
    spellings={"tourney_id": "tournament_id", "tourney_level": "tournament_level"},
)
