"""Vocabularies and columns that several tables share."""

from tennis_assets.store.schema import Column

# The rank that stands in for a player who has none.
UNRANKED = 1500
TOURS = ("atp", "wta")
SOURCES = ("tennis_data", "sackmann", "tennismylife", "valuebetennis")
SURFACES = ("hard", "clay", "grass", "carpet")
# `tour` is a tour event whose tier no source states.
TOUR_LEVELS = ("grand_slam", "finals", "tour_1000", "tour_500", "tour_250", "tour", "olympics", "team")
LEVELS = (*TOUR_LEVELS, "challenger", "itf")
QUALIFYING_ROUNDS = ("Q1", "Q2", "Q3", "Q4")
# In playing order. RR is a group or a team tie, BR a third-place match.
ROUNDS = (*QUALIFYING_ROUNDS, "R128", "R64", "R32", "RR", "R16", "QF", "SF", "BR", "F")
PLAYED = ("completed", "retired", "unfinished")
STATUSES = (*PLAYED, "walkover")
# A figure outside these is a slip, and is blanked.
SHORTEST_CM, TALLEST_CM = 120, 230
LIGHTEST_KG, HEAVIEST_KG = 30, 160
YOUNGEST, OLDEST = 10, 80

TOUR = Column("tour", "text", "Men's or women's tour.", required=True, values=TOURS)
SEASON = Column("season", "int", "The season. Events that start in late December open the next.", True)
MATCH_ID = Column("match_id", "text", "The match, as in `matches`.", required=True)
MODEL = Column("model", "text", "The forecaster.", required=True)
P_A = Column("p_a", "float", "Probability that player A wins.", required=True, low=0, high=1)

SERVE_STATISTICS = (
    Column("aces", "int", "Aces served by {}.", low=0),
    Column("double_faults", "int", "Double faults by {}.", low=0),
    Column("serve_points", "int", "Points served by {}.", low=0),
    Column("first_in", "int", "First serves that {} put in.", low=0),
    Column("first_won", "int", "First-serve points won by {}.", low=0),
    Column("second_won", "int", "Second-serve points won by {}.", low=0),
    Column("serve_games", "int", "Games served by {}.", low=0),
    Column("break_points_saved", "int", "Break points saved by {}.", low=0),
    Column("break_points_faced", "int", "Break points faced by {}.", low=0),
)
STANDING = (
    Column("rank", "int", "Official rank of {} when the event began.", low=1),
    Column("rank_points", "int", "Ranking points of {} when the event began.", low=0),
    Column("seed", "int", "Seeding of {}.", low=1),
    Column("entry", "text", "How {} entered: Q, WC, LL, PR, SE, ALT and so on. Null is direct or unknown."),
    Column("age", "float", "Age of {} in years."),
    Column("hand", "text", "Playing hand of {}.", values=("right", "left")),
    Column("height_cm", "int", "Height of {}."),
    Column("country", "text", "Three-letter country code of {}."),
)
