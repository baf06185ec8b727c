"""`MagNet_link_prediction` called as its documentation shows: the reference for speed and for the tests."""

from collections.abc import Sequence

import numpy as np
import torch

from tennis_assets.models.magnet.inputs import GraphInput, Labels
from tennis_assets.models.magnet.training import Network

Arguments = tuple[torch.Tensor, ...]


def _arguments(graph: GraphInput, u: np.ndarray, v: np.ndarray) -> Arguments:
    """The library's inputs, asking for each pair in both orders."""
    real = torch.from_numpy(graph.features)
    edges = torch.from_numpy(np.vstack([graph.source, graph.target]))
    pairs = torch.from_numpy(np.column_stack([np.concatenate([u, v]), np.concatenate([v, u])]))
    return real, torch.zeros_like(real), edges, pairs, torch.from_numpy(graph.weight)


class StockNetwork(Network):
    def tensors(self, surfaces: Sequence[Labels]) -> list[tuple[Arguments, torch.Tensor]]:
        """One label per set. Class 0 means that the player named first won it."""
        inputs = []
        for labels in surfaces:
            sets = np.concatenate([labels.sets_u, labels.sets_v]).astype(int)
            winners = np.repeat(np.concatenate([labels.u, labels.v]), sets)
            losers = np.repeat(np.concatenate([labels.v, labels.u]), sets)
            inputs.append(
                (_arguments(labels.graph, winners, losers), torch.arange(2).repeat_interleave(len(winners)))
            )
        return inputs

    def stock_loss(self, inputs: list[tuple[Arguments, torch.Tensor]]) -> torch.Tensor:
        self.model.train()
        losses = [
            torch.nn.functional.nll_loss(self.model(*arguments), classes) for arguments, classes in inputs
        ]
        return torch.stack(losses).mean()

    def train(self, surfaces: Sequence[Labels], epochs: int) -> None:
        inputs = self.tensors(surfaces)
        for _ in range(epochs):
            self.step(self.stock_loss(inputs))

    def forecast_sets(self, graph: GraphInput, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        self.model.eval()
        with torch.no_grad():
            forward, reverse = (
                self.model(*_arguments(graph, graph.nodes_of(a), graph.nodes_of(b))).exp().chunk(2)
            )
        return ((forward[:, 0] + reverse[:, 1]) / 2).numpy()
