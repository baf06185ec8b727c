"""What the network is given: a graph with node features, and set results as labels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from tennis_assets.graphs.dominance import DominanceHistory, Graph
from tennis_assets.models.magnet.settings import MagnetSettings
from tennis_assets.store.tables.common import UNRANKED

ATTRIBUTES = ("height_cm", "weight_kg", "age", "left_handed")
FEATURE_COUNTS = {"degrees": 2, "attributes": 2 + len(ATTRIBUTES), "rich": 6, "constant": 2, "random": 4}


@dataclass(frozen=True)
class GraphInput:
    """Only players with an edge are nodes. Node 0, whose player is -1, stands for everybody else."""

    players: np.ndarray
    source: np.ndarray
    target: np.ndarray
    weight: np.ndarray
    features: np.ndarray

    def nodes_of(self, players: np.ndarray) -> np.ndarray:
        position = np.searchsorted(self.players, players) % len(self.players)
        return np.where(self.players[position] == players, position, 0)


@dataclass(frozen=True)
class Labels:
    """Matches on one surface as the sets that each node won, with the graph from before them."""

    graph: GraphInput
    u: np.ndarray
    v: np.ndarray
    sets_u: np.ndarray
    sets_v: np.ndarray


def at_levels(matches: pd.DataFrame, settings: MagnetSettings) -> pd.Series:
    """Which matches feed the graph."""
    lower = {"tour": False, "challenger": matches["level"] != "itf", "all": True}[settings.levels]
    return matches["tour_level"] | lower


class NetworkHistory(DominanceHistory):
    settings: MagnetSettings

    def __init__(self, matches: pd.DataFrame, settings: MagnetSettings) -> None:
        super().__init__(matches, settings)
        self._sets = self.matches[["sets_a", "sets_b"]].fillna(0).to_numpy(np.float32)
        self._labelled = np.flatnonzero(self.matches["tour_level"].to_numpy(bool) & self._sets.any(axis=1))

    def graph_input(self, day: int, surface: int) -> GraphInput:
        graph = self.graph(day, surface)
        present = np.zeros(len(self.players) + 1, bool)
        present[0] = present[graph.dominant + 1] = present[graph.dominated + 1] = True
        players, node = np.flatnonzero(present) - 1, np.cumsum(present)[1:] - 1
        source, target = node[graph.dominant], node[graph.dominated]
        features = self._features(graph, source, target, players, day).astype(np.float32)
        kind = self.settings.edge_weights
        weight = np.ones(len(source)) if kind == "uniform" else graph.dominance
        if kind == "evidence":
            weight = weight * graph.evidence / (graph.evidence + 0.5)
        kept = slice(0 if kind == "none" else None)
        return GraphInput(players, source[kept], target[kept], weight[kept].astype(np.float32), features)

    def labels(self, day: int) -> list[Labels]:
        """The latest matches known before `day`, by block and surface, with the graph before the block."""
        known = int(np.searchsorted(self._labelled, self.count_before(day)))
        size = min(round(known * self.settings.label_share), self.settings.max_labels)
        batches = []
        for block in np.array_split(self._labelled[known - size : known], self.settings.label_blocks):
            for surface in np.unique(self.surface[block]):
                graph = self.graph_input(self.known_by[block[0]], surface)
                rows = block[self.surface[block] == surface]
                u, v = graph.nodes_of(self.a[rows]), graph.nodes_of(self.b[rows])
                batches.append(Labels(graph, u, v, *self._sets[rows].T))
        return batches

    def _features(
        self, graph: Graph, source: np.ndarray, target: np.ndarray, players: np.ndarray, day: int
    ) -> np.ndarray:
        kind, nodes = self.settings.node_features, len(players)
        if kind == "constant":
            return np.ones((nodes, FEATURE_COUNTS[kind]))
        if kind == "random":
            return np.random.default_rng(self.settings.seed).normal(size=(players[-1] + 2, 4))[players + 1]
        degrees = np.column_stack(
            [np.bincount(source, minlength=nodes), np.bincount(target, minlength=nodes)]
        )
        if kind == "degrees":
            return _unit_columns(degrees)
        known = self._latest_attributes(players, day)
        if kind == "attributes":
            return _unit_columns(np.column_stack([degrees, known.fillna(known.median()).fillna(0)]))
        edge = (graph.dominance - 0.5) * graph.evidence
        margin = np.bincount(source, edge, nodes) - np.bincount(target, edge, nodes)
        evidence = np.bincount(source, graph.evidence, nodes) + np.bincount(target, graph.evidence, nodes)
        standing = np.log(UNRANKED / known["rank"].fillna(UNRANKED)) / 4
        youth = (25 - known["age"].fillna(25)) / 10
        return np.column_stack([np.log1p(degrees) / 3, 10 * margin / (evidence + 4), margin, standing, youth])

    @cached_property
    def _attributes(self) -> pd.DataFrame:
        """A row per player and match, sorted by a key of the two so that one search finds the latest."""
        names = ATTRIBUTES if self.settings.node_features == "attributes" else ("rank", "age")
        matches = self.matches
        if "left_handed" in names:
            matches = matches.assign(
                **{
                    f"left_handed_{side}": matches[f"hand_{side}"].map({"left": 1, "right": 0})
                    for side in "ab"
                }
            )
        values = [
            matches.reindex(columns=[f"{name}_{side}" for name in names]).to_numpy(float) for side in "ab"
        ]
        keys = np.concatenate([self.a, self.b]) * len(matches) + np.tile(np.arange(len(matches)), 2)
        return pd.DataFrame(np.vstack(values), index=keys, columns=names).sort_index()

    def _latest_attributes(self, players: np.ndarray, day: int) -> pd.DataFrame:
        latest = (
            self._attributes.index.searchsorted(players[1:] * len(self.matches) + self.count_before(day)) - 1
        )
        values = self._attributes.to_numpy()
        return pd.DataFrame(
            np.vstack([np.full(values.shape[1], np.nan), values[latest]]), columns=self._attributes.columns
        )


def _unit_columns(features: np.ndarray) -> np.ndarray:
    return features / np.maximum(np.linalg.norm(features, axis=0), 1e-12)
