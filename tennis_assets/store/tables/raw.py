"""Raw tables: every row of every imported file, typed, in the file's own player order."""

from dataclasses import replace

from tennis_assets.store.schema import Column, Table, per_side
from tennis_assets.store.tables.common import (
    LEVELS,
    SEASON,
    SERVE_STATISTICS,
    SOURCES,
    STANDING,
    SURFACES,
    TOUR,
    TOURS,
)

BOOKS = (
    "pinnacle", "pinnacle_opening", "bet365", "betfair", "average", "best", "betandwin", "centrebet",
    "expekt", "ladbrokes", "gamebookers", "interwetten", "sportingbet", "stan_james", "unibet", "kaggle",
)  # fmt: skip

PROVENANCE = (
    Column("file", "text", "Name of the imported file.", required=True),
    Column(
        "file_id",
        "text",
        "SHA-256 of the file, then a number for its later sheets or members.",
        required=True,
    ),
    Column("saved_at", "timestamp", "When the file was saved, in UTC. The newer file wins.", required=True),
    Column("row", "int", "Row number in the file, as a spreadsheet shows it.", required=True),
    Column("rejected", "text", "Why the row cannot be used at all, or null."),
    Column("notes", "text", "Cells that were repaired or blanked, one note a line, or null."),
)

RESULT_COLUMNS = (
    *PROVENANCE,
    Column("source", "text", "Who compiled the row.", required=True, values=SOURCES),
    TOUR,
    SEASON,
    Column("event_key", "text", "The source's own number or id for the event."),
    Column("tournament", "text", "The event's name."),
    Column("location", "text", "The event's town."),
    Column("level", "text", "The event's level.", values=LEVELS),
    Column("tier", "text", "The level in the source's own words."),
    Column("draw_size", "int", "Players in the main draw."),
    Column("date", "date", "The date as written: the match's day or the event's first day."),
    Column("round", "text", "A round as in `matches`, or 1 to 4 where the source counts from the first."),
    Column("surface", "text", "The court surface.", values=SURFACES),
    Column("indoor", "bool", "Whether the court is indoors."),
    Column("best_of", "int", "Sets in a full-length match."),
    Column("winner", "int", "Which player won, 1 or 2. Null for a fixture.", values=(1, 2)),
    Column("score", "text", "The score from player 1's side, as written."),
    Column("comment", "text", "How the source says it ended: completed, retired, walkover or scheduled."),
    Column("minutes", "int", "Duration."),
    *per_side(
        Column("name", "text", "Name of {} as written."),
        Column("source_id", "text", "The source's own id for {}."),
        *STANDING,
        *SERVE_STATISTICS,
        sides="12",
    ),
)


def _results(name: str, origin: str, books: tuple[str, ...] = ()) -> Table:
    prices = (Column(f"odds_{book}", "float", f"Decimal odds on {{}} at `{book}`.") for book in books)
    return Table(name, f"One row per row of {origin}.", (*RESULT_COLUMNS, *per_side(*prices, sides="12")))


RAW_TENNIS_DATA = _results(
    "raw_tennis_data",
    "a Tennis-Data results and odds workbook",
    tuple(book for book in BOOKS if book not in ("pinnacle_opening", "kaggle")),
)
RAW_KAGGLE = _results("raw_kaggle", "Kaggle's reshaping of the Tennis-Data workbooks", ("kaggle",))
RAW_SACKMANN = _results("raw_sackmann", "a match file in Jeff Sackmann's layout")
RAW_TENNISMYLIFE = _results("raw_tennismylife", "a TennisMyLife match file")
RAW_VALUEBETENNIS = _results("raw_valuebetennis", "a Valuebetennis file", ("pinnacle", "pinnacle_opening"))
RAW_RESULTS = (RAW_TENNIS_DATA, RAW_KAGGLE, RAW_SACKMANN, RAW_TENNISMYLIFE, RAW_VALUEBETENNIS)

RAW_PLAYERS = Table(
    "raw_players",
    "One row per row of a player file: Sackmann's, TennisMyLife's or the user's own.",
    (
        *PROVENANCE,
        Column("source", "text", "Who compiled the row.", required=True, values=(*SOURCES, "user")),
        Column("tour", "text", "The tour, where the file tells it.", values=TOURS),
        Column("source_id", "text", "The source's own id for the player."),
        Column("name", "text", "The name as written, given name first where the file splits it."),
        Column("born", "date", "Date of birth."),
        Column("hand", "text", "Playing hand.", values=("right", "left")),
        Column("height_cm", "int", "Height."),
        Column("weight_kg", "int", "Weight."),
        Column("country", "text", "Three-letter country code."),
    ),
    grain="whole",
)

RAW_ALIASES = Table(
    "raw_aliases",
    "One row per row of the user's alias files: a spelling, and the player it stands for.",
    (
        *PROVENANCE,
        Column("alias", "text", "A name as some source writes it."),
        Column("player", "text", "Another name of the same player, or their `player_id`."),
        Column("tour", "text", "The tour that the row applies to. Null is both.", values=TOURS),
        Column("first_season", "int", "First season that the row applies to."),
        Column("last_season", "int", "Last season that the row applies to."),
    ),
    grain="whole",
)

# Read from the originals when needed, and not stored as a table.
FIXTURE_FILES = Table(
    "fixtures",
    "One row per row of the user's fixtures files.",
    (
        *(replace(column, required=False) for column in PROVENANCE),
        *per_side(Column("player", "text", "Name of {} as typed.")),
        Column("date", "date", "The scheduled day."),
        Column("tour", "text", "Men's or women's tour.", values=TOURS),
        *(
            column
            for column in RESULT_COLUMNS
            if column.name in ("tournament", "level", "round", "surface", "indoor", "best_of")
        ),
        *per_side(Column("odds", "float", "Decimal odds on {}.", low=1)),
    ),
    grain="whole",
)

TABLES = (*RAW_RESULTS, RAW_PLAYERS, RAW_ALIASES)
