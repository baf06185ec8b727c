"""A trained network with the graphs that it forecasts from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from tennis_assets.graphs.results import surface_codes
from tennis_assets.models.magnet.forward import (
    Weights,
    embed,
    magnetic_operator,
    propagated_basis,
    set_probability,
)
from tennis_assets.models.magnet.inputs import GraphInput
from tennis_assets.models.magnet.settings import MagnetSettings
from tennis_assets.models.sets import match_probability
from tennis_assets.store.checkpoints import Files, pack_arrays, unpack_arrays
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES


def forecast_sets(
    graph: GraphInput, a: np.ndarray, b: np.ndarray, weights: Weights, settings: MagnetSettings
) -> np.ndarray:
    """The chance that player `a` wins a set. A network with no weights yet says one half."""
    if not weights:
        return np.full(len(a), 0.5)
    operator = magnetic_operator(graph.source, graph.target, graph.weight, len(graph.players), settings.q)
    embedding = embed(
        propagated_basis(operator, graph.features, settings), operator.__matmul__, weights, settings
    )
    return set_probability(embedding, graph.players, graph.nodes_of(a), graph.nodes_of(b), weights)


@dataclass(frozen=True)
class MagnetState:
    settings: MagnetSettings
    players: pd.Index
    graphs: list[GraphInput]
    weights: Weights
    losses: list[float]

    def predict(self, fixtures: pd.DataFrame) -> np.ndarray:
        """`p_a` from `player_a`, `player_b` (ids), `surface` and `best_of`."""
        a, b = (self.players.get_indexer(fixtures[side]) for side in ("player_a", "player_b"))
        surfaces, p_set = surface_codes(fixtures["surface"]), np.empty(len(fixtures))
        for surface in np.unique(surfaces):
            rows = surfaces == surface
            p_set[rows] = forecast_sets(self.graphs[surface], a[rows], b[rows], self.weights, self.settings)
        return match_probability(p_set, fixtures["best_of"].to_numpy())

    def to_files(self) -> Files:
        graphs = {
            f"{surface}_{name}": values
            for surface, graph in zip(GRAPH_SURFACES, self.graphs, strict=True)
            for name, values in vars(graph).items()
        }
        return {
            "weights.npz": pack_arrays(self.weights),
            "graphs.npz": pack_arrays(graphs | {"players": np.array(self.players, dtype=bytes)}),
            "training.json": json.dumps({"params": self.settings.model_dump(), "loss": self.losses}).encode(),
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "MagnetState":
        training, arrays = json.loads(files["training.json"]), unpack_arrays(files["graphs.npz"])
        return cls(
            MagnetSettings(**training["params"]),
            pd.Index(arrays["players"].astype(str)),
            [
                GraphInput(*(arrays[f"{surface}_{f.name}"] for f in fields(GraphInput)))
                for surface in GRAPH_SURFACES
            ],
            unpack_arrays(files["weights.npz"]),
            training["loss"],
        )
