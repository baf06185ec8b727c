"""A home with two small invented tours and a champion for each, built without Dagster or MLflow."""

import json

import numpy as np
import pandas as pd

from tennis_assets.models.features.walk import walk_features
from tennis_assets.serving.bundle import bundle
from tennis_assets.serving.champions import COPY, champion_path
from tennis_assets.serving.names import directory_files
from tennis_assets.store import parquet
from tennis_assets.store.checkpoints import checkpoint_frame
from tennis_assets.store.tables.forecasts import FORECASTS
from tennis_assets.store.tables.history import EVIDENCE, IDENTITIES, MATCHES, PLAYERS
from tennis_assets_tests.invented import ladder

PLAYERS_PER_TOUR = 32
LAST_DAY = pd.Timestamp("2021-05-14")
GIVEN_NAMES = {"atp": "Tobin", "wta": "Wilma"}
# The strongest players, best first. The others are named after their number.
STARS = {
    "atp": ["Jorin Velmar", "Casimir Oduya", "Emil Quarrow", "Fabian Quarrow", "=Ivo <b>Marsh</b> [red]"],
    "wta": ["Ilka Żółwik", "Ansa Perrault", "Mirel Oduya"],
}


def player_names(tour):
    rest = (f"{GIVEN_NAMES[tour]} {tour.title()}field{n}" for n in range(len(STARS[tour]), PLAYERS_PER_TOUR))
    return {f"{tour}-{place}": name for place, name in enumerate([*STARS[tour], *rest])}


def tour_matches(tour):
    matches = ladder(PLAYERS_PER_TOUR, per_day=4, seed=len(STARS[tour]))
    ids = {f"p{PLAYERS_PER_TOUR - 1 - n}": f"{tour}-{n}" for n in range(PLAYERS_PER_TOUR)}
    for side in "ab":
        matches[f"player_{side}"] = matches[f"player_{side}"].map(ids)
        matches[f"name_{side}"] = matches[f"player_{side}"].map(player_names(tour))
    events = matches["surface"].map({"hard": "Northgate Open", "clay": "Redmere Cup", "grass": "Lawnside"})
    return matches.assign(tour=tour, match_id=tour + matches["match_id"], tournament=events)


def identities_of(matches, former_ids=None):
    sides = [matches[["tour", "season", f"player_{s}", f"name_{s}"]].to_numpy() for s in "ab"]
    rows = pd.DataFrame(np.vstack(sides), columns=["tour", "season", "player_id", "name"]).drop_duplicates()
    former = [(former_ids or {}).get(player_id, []) for player_id in rows["player_id"]]
    return rows.assign(
        source="tennis_data",
        spelling=rows["name"],
        former_ids=former,
        evidence=EVIDENCE[0],
        first_season=2020,
    )


def store(home, table, rows):
    for (tour, season), part in rows.groupby(["tour", "season"]):
        parquet.write(home, table, part, tour, season)


def store_matches(home, matches, former_ids=None):
    identities = identities_of(matches, former_ids)
    store(home, MATCHES, matches)
    store(home, IDENTITIES, identities)
    store(home, PLAYERS, identities.sort_values("season").drop_duplicates("player_id"))


def add_tour(home, tour):
    matches = tour_matches(tour)
    store_matches(home, matches)
    seasons = list(walk_features(matches, [2020, 2021]))
    skill = pd.concat(forecasts for _, _, forecasts, _ in seasons)
    store(home, FORECASTS, pd.concat([skill.assign(model="ensemble"), skill.assign(model="market", p_a=0.5)]))
    directory = directory_files(identities_of(matches), matches)
    files = bundle("ensemble", tour, 2021, False, {"skill": seasons[-1][3]}, directory)
    files["version.json"] = json.dumps({"version": 7, "run_id": "r"}).encode()
    rows = checkpoint_frame(files).assign(tour=tour, season=2021)
    parquet.write_arrow(champion_path(home, "ensemble", tour), parquet.to_arrow(COPY, rows))
