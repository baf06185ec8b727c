"""The feature table, the skill rating, the ensemble, and what each source and feature group adds."""

from tennis_assets.store.schema import Column, Table
from tennis_assets.store.tables.common import MATCH_ID, SEASON, SERVE_STATISTICS, TOUR
from tennis_assets.store.tables.forecasts import checkpoint_table, forecast_table

# Each is player A's value minus player B's, scaled to about one unit.
FEATURE_GROUPS = {
    "rating": {
        "skill": "The skill filter's logit.",
        "skill_extreme": "The logit, weighted by its own size.",
        "skill_best_of_five": "The logit, in a best of five.",
        "skill_stage": "The logit, weighted by the size of the event.",
        "skill_lower": "The logit, below tour level.",
        "skill_team": "The logit, in a team event.",
        "skill_opening": "The logit, in the players' first match of the event.",
        "skill_clay": "The logit, on clay.",
        "skill_grass": "The logit, on grass.",
        "skill_servers": "The logit, weighted by how much both players rely on serve.",
        "uncertainty": "Standard deviation of the rating.",
        "hindsight": "How recent opponents' ratings have moved since the meetings.",
        "elite": "Lasting skill beyond that of a top-30 player.",
    },
    "form": {
        "spell": "Form over months.",
        "form": "Form over weeks.",
        "trend": "The rating's own slope.",
        "movement": "The rating against its average of recent months.",
        "below_peak": "Distance below the career's best rating.",
        "recent_wins": "Wins in about the last month.",
        "clutch": "Wins beyond those that the points or games deserved.",
        "clutch_close": "The same, weighted by how even the match is.",
    },
    "surface": {
        "surface_skill": "The rating's offsets for this court.",
        "surface_practice": "Matches on the surface in about the last month.",
        "surface_share": "How much of the player's schedule is on the surface.",
        "surface_change": "First match after changing surface.",
        "grass_practice": "Recent matches on grass, on grass.",
    },
    "ranking": {
        "rank": "Minus the log of the official rank.",
        "rank_lower": "The same, below tour level.",
        "rank_stage": "The same, weighted by the size of the event.",
        "rank_points": "Log of the ranking points.",
        "rank_change": "Rise in rank since the last event.",
        "rank_newcomer": "Minus the log of the rank, weighted by how few recent matches there are.",
        "top_at_small_event": "A highly ranked player's first match at a small event.",
        "best_rank": "Minus the log of the best rank so far.",
    },
    "entry": {
        "qualifier": "Came through qualifying.",
        "wild_card": "Has a wild card.",
        "outsider": "Opens with a rank just outside the draw's usual cut-off, when qualifying is unreported.",
        "lucky_loser": "Is a lucky loser.",
        "protected_rank": "Entered on a protected rank.",
    },
    "experience": {
        "youth": "Years under 23.",
        "veteran": "Years over 29.",
        "veteran_best_of_five": "Years over 29, in a best of five.",
        "age_grass": "Age, on grass.",
        "climb": "Rise in rank a year since the first tour match, when the age is unknown.",
        "age_lower": "Youth, below tour level.",
        "experience": "Log of matches played.",
        "tour_experience": "Log of tour-level matches, at tour level.",
        "tour_experience_lower": "Log of tour-level matches, below tour level.",
        "big_stage": "The rating's offset for the size of the event.",
    },
    "workload": {
        "load_days": "Games in the last few days.",
        "load_weeks": "Games in the last few weeks.",
        "load_season": "Games in the last few months.",
        "activity": "Log of matches in about the last year.",
        "last_match_length": "Games in the previous round.",
        "long_last_match": "Games beyond 36 in the previous round.",
        "no_rest": "Played the previous round yesterday.",
        "rest_days": "Days since the previous round.",
        "event_load": "Games so far in the event, beyond those of ordinary matches.",
        "after_final": "Opens within days of playing a final.",
        "opening_match": "First match of the event.",
        "event_matches": "Matches so far in the event, qualifying included.",
        "quick_turnaround": "Opens within days of the last event.",
        "travelled": "Opens within a week of playing in another country.",
        "after_deep_run": "Went deep in last week's event.",
        "schedule_traits": "The player's own response to load, form and rest.",
        "break": "Log of the days off before the event.",
    },
    "fitness": {
        "layoff": "Length of an absence, on days when lower levels were reported.",
        "hidden_layoff": "Length of an absence, on days when they were not.",
        "busy_elsewhere": "The same, when ranking points rose meanwhile.",
        "rust": "Recent lay-offs, fading with each match.",
        "retired": "Retired from the last match.",
        "withdrew": "Gave a walkover since the last match.",
        "injuries": "Retirements and walkovers in about the last six months.",
    },
    "venue": {
        "home": "Plays in their own country.",
        "home_lower": "The same, below tour level.",
        "venue_record": "Margins beyond those expected at the venue's earlier events.",
        "country_record": "Margins beyond those expected by the player's compatriots in the host country.",
        "place_traits": "The player's own response to pace, playing at home and the time of year.",
        "venue_matches": "Log of matches at the venue's earlier events.",
    },
    "matchup": {
        "head_to_head": "Margins beyond those expected in earlier meetings.",
        "level_trait": "The player's own response to the opponent's level.",
        "style_traits": "The player's own response to the opponent's serve, hand and age.",
        "power": "Reliance on aces and first serves.",
        "power_grass": "The same, on grass.",
        "power_clay": "The same, on clay.",
        "power_underdog": "The same, weighted by the opponent's level.",
        "serve_style": "Serve skill minus return skill.",
        "serve_style_pace": "The same, weighted by the court's pace.",
        "serve_style_clay": "The same, on clay.",
        "serve_style_grass": "The same, on grass.",
        "height": "Height.",
        "height_pace": "Height, weighted by the court's pace.",
        "left_handed": "Left-handed.",
    },
}

CORNMAN_STANDING = ("rank", "rank_points", "age", "height_cm")
CORNMAN_AVERAGED = ("wins", *(column.name for column in SERVE_STATISTICS))
CORNMAN_WINDOWS = (5, 10, 20)
_CORNMAN = {
    **{f"cornman_{name}": f"`{name}`." for name in CORNMAN_STANDING},
    **{
        f"cornman_{name}_{window}": f"Mean `{name}` over the last {window} tour-level matches."
        for window in CORNMAN_WINDOWS
        for name in CORNMAN_AVERAGED
    },
    "cornman_head_to_head": "Wins in earlier tour-level meetings.",
    "cornman_head_to_head_surface": "Wins in earlier tour-level meetings on the surface.",
}
CORNMAN_FEATURES = list(_CORNMAN)

FEATURES = Table(
    "features",
    "One row per match and role: what was known before play, as player A's value minus player B's.",
    (
        MATCH_ID,
        TOUR,
        SEASON,
        Column(
            "role",
            "text",
            "`tour` is a played tour-level match. The others only train the ensemble: `lower` is a match "
            "just below the tour, and `rehearsal` is a tour-level match as it looks once lower levels stop.",
            required=True,
            values=("tour", "lower", "rehearsal"),
        ),
        Column("date", "date", "The match's day, as in `matches`.", required=True),
        Column("known_by", "date", "The day by which it had certainly been played.", required=True),
        Column("a_won", "bool", "The outcome, which is not a feature.", required=True),
        Column("coverage", "float", "Share of recent months with lower-level results.", True, low=0, high=1),
        *(
            Column(name, "float", description, required=True)
            for group in FEATURE_GROUPS.values()
            for name, description in group.items()
        ),
        *(Column(name, "float", description) for name, description in _CORNMAN.items()),
    ),
    key=("match_id", "role"),
)
SKILL_FORECASTS = forecast_table("skill_forecasts", "the state-space rating")
SKILL_CHECKPOINTS = checkpoint_table("skill_checkpoints", "the skill ratings, careers, meetings and venues")
ENSEMBLE_FORECASTS = forecast_table("ensemble_forecasts", "the ensemble, without and with the market's price")
ENSEMBLE_CHECKPOINTS = checkpoint_table("ensemble_checkpoints", "the ensemble's weights and loss curve")

CONTRIBUTIONS = Table(
    "contributions",
    "One row per tour, period and data source or feature group: what it adds to the ensemble.",
    (
        TOUR,
        Column(
            "period",
            "text",
            "A part of the paper's sample, or the latest seasons.",
            True,
            values=("validation", "test", "recent"),
        ),
        Column(
            "kind",
            "text",
            "Sources are added in turn; groups are left out one at a time.",
            True,
            values=("source", "feature_group"),
        ),
        Column("name", "text", "The source or group.", required=True),
        Column("matches", "int", "Matches scored, the same for every row of a tour and period.", True),
        Column("brier", "float", "Brier score with the sources so far, or without the group.", required=True),
        Column("gain", "float", "How much it lowers the Brier score. Null for the first source."),
        Column("low", "float", "Lower end of the gain's 95% interval, clustered by event."),
        Column("high", "float", "Upper end of that interval."),
    ),
    key=("tour", "period", "kind", "name"),
    grain="whole",
)

TABLES = (
    FEATURES,
    SKILL_FORECASTS,
    SKILL_CHECKPOINTS,
    ENSEMBLE_FORECASTS,
    ENSEMBLE_CHECKPOINTS,
    CONTRIBUTIONS,
)
