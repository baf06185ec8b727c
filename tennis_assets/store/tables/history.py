"""The merged match history."""

from tennis_assets.store.schema import Column, Table, per_side
from tennis_assets.store.tables.common import (
    HEAVIEST_KG,
    LEVELS,
    LIGHTEST_KG,
    MATCH_ID,
    ROUNDS,
    SEASON,
    SERVE_STATISTICS,
    SHORTEST_CM,
    STANDING,
    STATUSES,
    SURFACES,
    TALLEST_CM,
    TOUR,
)

SCORED_SPLITS = ("validation", "test")
SPLITS = ("history", *SCORED_SPLITS)

MATCHES = Table(
    "matches",
    "One row per real match, whichever sources hold it. Side A is never chosen by who won.",
    (
        MATCH_ID,
        TOUR,
        SEASON,
        Column("date", "date", "The match's day, or an estimate where `day_known` is false.", required=True),
        Column("day_known", "bool", "Whether a source gives the day itself.", required=True),
        Column("earliest", "date", "The first day on which it can have been played.", required=True),
        Column("known_by", "date", "The day by which it had certainly been played.", required=True),
        Column("event_id", "text", "One edition of a tournament, qualifying included.", required=True),
        Column("tournament", "text", "The event's name.", required=True),
        Column("venue", "text", "The event's town in plain lower case, the same from year to year."),
        Column("level", "text", "The event's level.", required=True, values=LEVELS),
        Column("tour_level", "bool", "Whether this is a main-draw match above Challenger level.", True),
        Column("round", "text", "The round.", required=True, values=ROUNDS),
        Column("surface", "text", "The court surface. Models take an unknown one as hard.", values=SURFACES),
        Column("indoor", "bool", "Whether the court is indoors."),
        Column("best_of", "int", "Sets in a full-length match.", required=True, values=(3, 5)),
        *per_side(
            Column("player", "text", "`player_id` of {}.", required=True),
            Column("name", "text", "Name of {}.", required=True),
        ),
        Column("a_won", "bool", "Whether player A won.", required=True),
        Column("status", "text", "How the match ended.", required=True, values=STATUSES),
        Column("score", "text", "The score from player A's side."),
        *per_side(
            Column("sets", "int", "Completed sets won by {}.", low=0, high=3),
            Column("games", "int", "Games won by {}. A match tie-break counts as one.", low=0),
        ),
        Column("minutes", "int", "Duration.", low=1),
        *per_side(*STANDING, *SERVE_STATISTICS),
        Column("sources", "text_list", "The sources that hold the match.", required=True),
        Column("paper_split", "text", "Part of the MagNet paper's sample, or null.", values=SPLITS),
    ),
    key=("match_id",),
)

PLAYERS = Table(
    "players",
    "One row per player, stored in the season of their first match.",
    (
        Column("player_id", "text", "The player.", required=True),
        TOUR,
        SEASON,
        Column("name", "text", "The fullest name that a source gives.", required=True),
        Column("born", "date", "Date of birth."),
        Column("hand", "text", "Playing hand.", values=("right", "left")),
        Column("height_cm", "int", "Height.", low=SHORTEST_CM, high=TALLEST_CM),
        Column("weight_kg", "int", "Weight.", low=LIGHTEST_KG, high=HEAVIEST_KG),
        Column("country", "text", "Three-letter country code."),
    ),
    key=("player_id",),
)

ODDS = Table(
    "odds",
    "One row per match and book.",
    (
        MATCH_ID,
        TOUR,
        SEASON,
        Column("book", "text", "The bookmaker, or `average` or `best` over many.", required=True),
        *per_side(Column("odds", "float", "Decimal odds on {}.", required=True, low=1)),
    ),
    key=("match_id", "book"),
)

# Strongest first: the user's file, shared matches, a shared match under an unlike name, a like name
# with a near era and rank, and the source's own id or spelling alone.
EVIDENCE = ("alias", "matches", "opponent", "name", "own")

IDENTITIES = Table(
    "identities",
    "One row per way that a source refers to a player in a season. Their traits come from player files "
    "and earlier seasons.",
    (
        TOUR,
        SEASON,
        Column("source", "text", "The source.", required=True),
        Column("spelling", "text", "The name as the source writes it.", required=True),
        Column("source_id", "text", "The source's own id, as written."),
        Column("date", "date", "With `opponent`: the one match in which the spelling is this player."),
        Column(
            "opponent", "text", "The other player's spelling there. Null for the spelling's usual player."
        ),
        Column("player_id", "text", "The player.", required=True),
        Column("former_ids", "text_list", "Ids that the player has with fewer files imported."),
        Column("evidence", "text", "What the identification rests on.", required=True, values=EVIDENCE),
        Column(
            "candidates", "text_list", "In a doubtful case everyone who fits, as `name (id)`; else empty."
        ),
        Column("name", "text", "The player's name in `players`.", required=True),
        Column("first_season", "int", "The season of the player's first row in any source.", required=True),
        *(c for c in PLAYERS.columns if c.name in ("born", "hand", "height_cm", "weight_kg", "country")),
    ),
)

SET_ASIDE = Table(
    "set_aside",
    "One row per row dropped, value repaired or blanked, and conflict between sources.",
    (
        TOUR,
        SEASON,
        Column("file", "text", "The imported file.", required=True),
        Column("row", "int", "Row number in the file.", required=True),
        Column("action", "text", "What was done.", True, values=("dropped", "repaired", "conflict")),
        Column("reason", "text", "Why.", required=True),
    ),
)

MATCH_IDS = Table(
    "match_ids",
    "One row per id that a match has under any mix of the imported sources.",
    (TOUR, SEASON, Column("former_id", "text", "An id that the match may have had.", True), MATCH_ID),
)

FEED_FIXTURES = Table(
    "feed_fixtures",
    "One row per match that a source lists without a result.",
    (
        TOUR,
        SEASON,
        Column("date", "date", "The scheduled day.", required=True),
        *(c for c in MATCHES.columns if c.name in ("tournament", "level", "round", "surface", "best_of")),
        *(c for c in MATCHES.columns if c.name in ("player_a", "player_b", "name_a", "name_b")),
        *per_side(Column("odds", "float", "Latest decimal odds on {}.", low=1)),
    ),
)

COVERAGE = Table(
    "coverage",
    "One row per source and level in a season: what became of its rows.",
    (
        TOUR,
        SEASON,
        Column("source", "text", "The source.", required=True),
        Column("level", "text", "The level."),
        Column("rows_read", "int", "Rows in the raw tables.", required=True),
        Column("rows_kept", "int", "Rows that lead a match or a fixture.", required=True),
        Column("rows_merged", "int", "Rows merged into another row's match.", required=True),
        Column("rows_set_aside", "int", "Rows dropped.", required=True),
        Column("played", "int", "Played matches that the source holds.", required=True),
        Column("linked", "int", "Of those, the ones that another source holds too.", required=True),
        Column("with_odds", "int", "Of those played, the ones with odds.", required=True),
        Column("with_statistics", "int", "Of those played, the ones with serve statistics.", required=True),
        Column("last_date", "date", "The source's latest match."),
    ),
)

MERGED_TABLES = (MATCHES, ODDS, PLAYERS, SET_ASIDE, MATCH_IDS, FEED_FIXTURES, COVERAGE)
