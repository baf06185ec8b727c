"""Graphs, model checkpoints, registered versions and forecasts."""

from tennis_assets.store.schema import Column, Table
from tennis_assets.store.tables.common import MATCH_ID, MODEL, P_A, SEASON, TOUR
from tennis_assets.store.tables.history import MATCHES

GRAPH_SURFACES = ("hard", "clay", "grass")
BOOK = Column("book", "text", "The book whose odds the model used, if any.")


def forecast_table(name: str, models: str) -> Table:
    columns = (MATCH_ID, TOUR, SEASON, MODEL, P_A, BOOK)
    return Table(
        name, f"One row per played tour-level match and model: {models}.", columns, ("match_id", "model")
    )


def checkpoint_table(name: str, contents: str) -> Table:
    """A model is a few small files. As rows of a partition they are replaced and checked like any table."""
    return Table(
        name,
        f"One row per file of {contents}, as they stand after the season's last result.",
        (
            TOUR,
            SEASON,
            Column("file", "text", "The file's name.", required=True),
            Column("content", "bytes", "JSON, text, Parquet or NumPy arrays; never a pickle.", required=True),
        ),
        key=("tour", "season", "file"),
    )


def _graph(surface: str) -> Table:
    return Table(
        f"{surface}_graph",
        f"One row per edge of the {surface}-court dominance graph after the season's last result.",
        (
            TOUR,
            SEASON,
            Column("dominant", "text", "The player with the larger share of games.", required=True),
            Column("dominated", "text", "The other player.", required=True),
            Column("dominance", "float", "The dominant player's weighted share.", True, low=0.5, high=1),
            Column("evidence", "float", "The meetings' summed weight after decay.", required=True, low=0),
        ),
        key=("tour", "season", "dominant", "dominated"),
    )


def _versions(family: str) -> Table:
    return Table(
        f"{family}_models",
        f"One row per season with a version of `{family}-atp` or `{family}-wta` in the MLflow registry.",
        (
            TOUR,
            SEASON,
            Column("name", "text", "The registered model.", required=True),
            Column("version", "int", "Its version.", required=True),
            Column("run_id", "text", "The MLflow run that holds the training record.", required=True),
            Column("data_version", "text", "Hash of the data and settings behind it.", required=True),
        ),
        key=("tour", "season"),
    )


GRAPHS = {surface: _graph(surface) for surface in GRAPH_SURFACES}

BASELINE_FORECASTS = forecast_table("baseline_forecasts", "the Elo family and Bradley-Terry")
BASELINE_CHECKPOINTS = checkpoint_table("baseline_checkpoints", "the Elo and Bradley-Terry ratings")
MARKET_FORECASTS = forecast_table("market_forecasts", "Shin's probabilities from the odds")
MAGNET_FORECASTS = forecast_table("magnet_forecasts", "the paper's MagNet")
MAGNET_CHECKPOINTS = checkpoint_table("magnet_checkpoints", "MagNet's weights, graphs and loss curve")
MAGNET_PLUS_FORECASTS = forecast_table("magnet_plus_forecasts", "MagNet with a pair term on richer graphs")
MAGNET_PLUS_CHECKPOINTS = checkpoint_table("magnet_plus_checkpoints", "`magnet_plus`'s weights and graphs")
FORECASTS = forecast_table("forecasts", "every model, walk-forward, from all the data at hand")

DIRECTORIES = checkpoint_table("directories", "the look-up of players by name")
MAGNET_MODELS = _versions("magnet")
ENSEMBLE_MODELS = _versions("ensemble")

CHAMPIONS = Table(
    "champions",
    "One row per registered model: the newest version, and whether it took the `champion` alias.",
    (
        TOUR,
        Column("name", "text", "The registered model.", required=True),
        Column("candidate", "int", "The newest version.", required=True),
        Column("champion", "int", "The version that serves."),
        Column("refusal", "text", "Why the candidate was refused, or null."),
    ),
    key=("name",),
    grain="whole",
)

_SAMPLE_COLUMNS = (
    "match_id tour season date earliest known_by event_id tournament level tour_level round surface best_of "
    "player_a player_b a_won status sets_a sets_b games_a games_b serve_points_a serve_points_b first_won_a "
    "first_won_b second_won_a second_won_b paper_split"
)
PAPER_SAMPLE = Table(
    "paper_sample",
    "One row per match of the MagNet paper's sample, with Pinnacle's probability.",
    (
        *(column for column in MATCHES.columns if column.name in _SAMPLE_COLUMNS.split()),
        Column("pinnacle", "float", "Shin's probability for player A from Pinnacle's odds.", low=0, high=1),
    ),
    key=("match_id",),
)
PAPER_FORECASTS = Table(
    "paper_forecasts",
    "One row per validation or test match of the paper's sample and model, under the paper's protocol.",
    (MATCH_ID, TOUR, SEASON, MODEL, P_A),
    key=("match_id", "model"),
    grain="whole",
)
