"""How tours, models and statistics are named on a page."""

from typing import Any

from tennis_assets.reports.page import MISSING

TOURS = {"atp": "Men", "wta": "Women", "both": "Both"}
# Names that a capital first letter does not give.
PROPER_NAMES = {
    "grand_slam": "Grand Slam",
    "itf": "ITF",
    "tennis_data": "Tennis-Data",
    "sackmann": "Sackmann",
    "tennismylife": "TennisMyLife",
    "valuebetennis": "Valuebetennis",
}
REFERENCES = {"welo": "Weighted Elo", "market": "the market"}
MODELS = {
    "ensemble": "Ratings, graphs and context, stacked. Sees no odds.",
    "ensemble_market": "The ensemble combined with the market's price. Sees the odds.",
    "market": "Closing odds without the margin: Pinnacle's, else another book's.",
    "pinnacle": "Pinnacle's closing odds without the margin.",
    "skill": "State-space rating, from every level of match at hand.",
    "magnet": "The graph network of Clegg and Cartlidge.",
    "magnet_plus": "MagNet with a pair term, on richer graphs.",
    "welo_magnet": "Weighted Elo combined with MagNet.",
    "welo": "Weighted Elo: updates scaled by the share of games.",
    "elo": "Elo, with smaller steps as a player gains matches.",
    "surface_elo": "Elo with a rating per surface.",
    "bradley_terry": "Bradley-Terry strengths over two years.",
}


def words(name: object) -> str:
    """A stored name as a label: `tour_500` is "Tour 500" and `wta` is "Women"."""
    text = str(name).replace("_", " ")
    return (TOURS | PROPER_NAMES).get(str(name), text[:1].upper() + text[1:])


def p_value(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def with_range(row: dict[str, Any], how: str = "+z.4f") -> dict[str, Any]:
    """The row with its `low` and `high` as one text, `range`."""
    return row | {"range": interval(row["low"], row["high"], how)}


def interval(low: float, high: float, how: str = "+z.4f") -> str:
    return f"{low:{how}} to {high:{how}}" if low <= high else MISSING
