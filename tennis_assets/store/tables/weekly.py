"""The ledger of issued forecasts, and each week's ratings, forecasts and digest."""

from dataclasses import replace

from tennis_assets.store.schema import Column, Table, per_side
from tennis_assets.store.tables.common import P_A, TOUR
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES
from tennis_assets.store.tables.history import MATCHES

OUTCOMES = ("open", "settled", "void")

WEEK = Column("week", "date", "The week's Monday.", required=True)
_FIXTURE = (
    Column("date", "date", "The fixture's day, as it was listed."),
    Column("tournament", "text", "The event, as it was listed."),
    Column("level", "text", "The event's level."),
    Column("round", "text", "The round, as it was listed."),
    Column("surface", "text", "The surface that the forecast is for.", required=True),
    *(c for c in MATCHES.columns if c.name in ("best_of", "player_a", "player_b", "name_a", "name_b")),
    P_A,
    *per_side(Column("odds", "float", "Decimal odds on {} that came with the fixture.", low=1)),
    Column("p_market", "float", "Shin's probability for player A from those odds.", low=0, high=1),
    Column("assumed", "text", "What the fixture left out and how it was filled in, or null."),
    Column("origin", "text", "The fixtures file, or `feed`.", required=True),
)

STANDINGS = ("issued", "not issued", "repeated", "played", "undated", "unusable")
FIXTURE_FORECASTS = Table(
    "fixture_forecasts",
    "One row per fixture in the imported files and the feeds, with the champion's present forecast.",
    (
        replace(TOUR, required=False),
        *(replace(column, required=False) for column in _FIXTURE),
        Column("row", "int", "Row number in the fixtures file."),
        Column("listed", "timestamp", "When that file was saved, in UTC."),
        Column("standing", "text", "Whether it is in the ledger, or why not.", True, STANDINGS),
        Column("problem", "text", "Why an unusable fixture has no forecast."),
    ),
    grain="whole",
)

# The rows of the files in `<home>/ledger`. Those files are the record, and are not rebuilt.
ISSUED = Table(
    "issued",
    "One row per forecast as it was issued.",
    (
        Column("forecast_id", "text", "The forecast.", required=True),
        Column("issued_at", "timestamp", "When it was issued, in UTC.", required=True),
        Column("late", "bool", "Whether it was issued after the fixture's day had ended.", required=True),
        TOUR,
        *(replace(column, required=True) if column.name == "date" else column for column in _FIXTURE),
        Column("model", "text", "The registered model.", required=True),
        Column("model_version", "int", "Its version.", required=True),
        Column("data_version", "text", "Hash of the data and settings behind that version.", required=True),
        Column("data_to", "date", "The last result that the version had seen.", required=True),
    ),
    key=("forecast_id",),
    grain="whole",
)

LEDGER = Table(
    "ledger",
    "One row per forecast as it was issued, with its result once that has arrived.",
    (
        *ISSUED.columns,
        Column("outcome", "text", "`open` until a result arrives; `void` for a walkover.", True, OUTCOMES),
        Column("match_id", "text", "The match, as in `matches`, whose sides may be the other way round."),
        Column("played_on", "date", "The match's `date` in `matches`."),
        Column("a_won", "bool", "Whether this row's player A won. Null unless settled."),
        Column("in_time", "bool", "False if `late`, or if the match was over before the day of issue.", True),
    ),
    key=("forecast_id",),
    grain="whole",
)

WEEKLY_RATINGS = Table(
    "weekly_ratings",
    "One row per week and player with a match in the data's last year, from the results before its Monday.",
    (
        TOUR,
        WEEK,
        Column("position", "int", "Place by overall rating.", required=True, low=1),
        Column("player_id", "text", "The player.", required=True),
        Column("name", "text", "The player's name.", required=True),
        Column("rating", "float", "Overall skill, on an Elo-like scale.", required=True),
        *(Column(surface, "float", f"Skill on {surface} courts.") for surface in GRAPH_SURFACES),
        Column("uncertainty", "float", "Standard deviation of the rating.", low=0),
        Column("movement", "float", "The rating's recent change."),
        Column("week_change", "float", "Change since the Monday before. Null for a newcomer."),
        Column("matches", "int", "Matches behind the rating.", low=0),
        Column("last_match", "date", "The player's latest match."),
        Column("rank", "int", "Official rank at that match.", low=1),
    ),
    key=("tour", "week", "player_id"),
    grain="week",
)

WEEKLY_LEADERS = Table(
    "weekly_leaders",
    "One row per week, leading player and fourth Monday of the year before: the history of their rating.",
    (
        TOUR,
        WEEK,
        *(column for column in WEEKLY_RATINGS.columns if column.name in ("position", "player_id", "name")),
        Column("date", "date", "An earlier Monday.", required=True),
        Column("rating", "float", "The player's rating on that Monday.", required=True),
    ),
    key=("tour", "week", "player_id", "date"),
    grain="week",
)

WEEKLY_FORECASTS = Table(
    "weekly_forecasts",
    "One row per week and coming fixture.",
    (
        TOUR,
        WEEK,
        Column(
            "basis",
            "text",
            "`issued` is a row of the ledger; `champion` is the serving model on a fixture outside it.",
            required=True,
            values=("issued", "champion"),
        ),
        *_FIXTURE,
    ),
    grain="week",
)

WEEKLY_DIGEST = Table(
    "weekly_digest",
    "One row per week: its digest page and the page's headline figures.",
    (
        TOUR,
        WEEK,
        Column("page", "text", "The page's path within the home.", required=True),
        Column("data_to", "date", "The last result before the Monday."),
        Column("fixtures", "int", "Coming fixtures with a forecast.", required=True, low=0),
        Column("scored", "int", "Last week's matches with a forecast and a price.", required=True, low=0),
        Column("brier", "float", "The ensemble's Brier score on those.", low=0, high=1),
        Column("market_brier", "float", "The market's Brier score on those.", low=0, high=1),
    ),
    key=("tour", "week"),
    grain="week",
)

TABLES = (FIXTURE_FORECASTS, LEDGER, WEEKLY_RATINGS, WEEKLY_LEADERS, WEEKLY_FORECASTS, WEEKLY_DIGEST)
