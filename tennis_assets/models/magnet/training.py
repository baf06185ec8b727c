"""Training the library's `MagNet_link_prediction` on a fast path."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch_geometric_signed_directed.nn.directed import MagNet_link_prediction

from tennis_assets.models.magnet.forward import (
    embed,
    head,
    magnetic_operator,
    pair_term,
    propagated_basis,
    styles,
)
from tennis_assets.models.magnet.inputs import FEATURE_COUNTS, GraphInput, Labels
from tennis_assets.models.magnet.settings import MagnetSettings
from tennis_assets.models.magnet.state import forecast_sets

# Styles start near zero but not at it, where the pair term has no gradient.
STYLE_SCALE = 0.05


class _SymmetricProduct(torch.autograd.Function):
    """A product with a symmetric sparse matrix, whose gradient is the same product."""

    @staticmethod
    def forward(context: Any, signal: torch.Tensor, operator: sparse.sparray) -> torch.Tensor:
        context.operator = operator
        return torch.from_numpy(operator @ signal.detach().numpy())

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return torch.from_numpy(context.operator @ gradient.numpy()), None


class Batch:
    """The surfaces' graphs as one graph of separate parts, with each match in both player orders."""

    def __init__(self, surfaces: Sequence[Labels], settings: MagnetSettings) -> None:
        graphs = [labels.graph for labels in surfaces]
        offsets = np.cumsum([0, *(len(graph.players) for graph in graphs)])

        def joined(nodes: Sequence[np.ndarray]) -> np.ndarray:
            return np.concatenate([part + offset for part, offset in zip(nodes, offsets, strict=False)])

        self.operator = magnetic_operator(
            joined([graph.source for graph in graphs]),
            joined([graph.target for graph in graphs]),
            np.concatenate([graph.weight for graph in graphs]),
            offsets[-1],
            settings.q,
        ).tocsr()
        basis = propagated_basis(self.operator, np.vstack([graph.features for graph in graphs]), settings)
        players = np.concatenate([graph.players for graph in graphs])
        u, v = joined([labels.u for labels in surfaces]), joined([labels.v for labels in surfaces])
        first = np.concatenate([u, v])
        if not settings.activation or settings.layers == 1:
            # Nothing is propagated any more, so only the labelled nodes matter.
            nodes, first = np.unique(first, return_inverse=True)
            basis, players = basis[np.concatenate([nodes, nodes + offsets[-1]])], players[nodes]
        self.basis, self.players = torch.from_numpy(basis), torch.from_numpy(players)
        self.first, self.second = torch.from_numpy(first), torch.from_numpy(np.roll(first, len(u)))

        # One label per set is the same as one per match, weighted by its sets. Surfaces count equally.
        sets = [labels.sets_u + labels.sets_v for labels in surfaces]
        won = np.concatenate([labels.sets_u for labels in surfaces]) / np.concatenate(sets)
        # A block can hold a handful of matches on one surface, so with blocks every set counts equally.
        weight = np.concatenate(sets if settings.label_blocks > 1 else [n / n.sum() for n in sets])
        weight = weight / (2 * weight.sum())
        self.target = torch.from_numpy(np.concatenate([won, 1 - won])).float()
        self.weight = torch.from_numpy(np.tile(weight, 2)).float()

    def propagate(self, signal: torch.Tensor) -> torch.Tensor:
        return _SymmetricProduct.apply(signal, self.operator)


class Network:
    """One tour's network and its optimiser, which is never reset."""

    def __init__(self, settings: MagnetSettings, players: int) -> None:
        # The tensors are small, and one thread gives the same sums on any machine load.
        torch.set_num_threads(1)
        self.settings = settings
        with torch.random.fork_rng():
            torch.manual_seed(settings.seed)
            self.model = MagNet_link_prediction(
                num_features=FEATURE_COUNTS[settings.node_features],
                hidden=settings.hidden,
                q=settings.q,
                K=settings.chebyshev_order,
                activation=settings.activation,
                layer=settings.layers,
                dropout=settings.dropout,
            )
        groups: list[dict[str, Any]] = [{"params": list(self.model.parameters())}]
        self.parameters: dict[str, torch.Tensor] = dict(self.model.named_parameters())
        if settings.cycle_rank:
            rows = {"style_projection": 2 * settings.hidden, "player_style": players + 1}
            for stream, (name, count) in enumerate(rows.items()):
                start = np.random.default_rng([settings.seed, stream]).normal(
                    0, STYLE_SCALE, (count, 2 * settings.cycle_rank)
                )
                start[-1] = 0
                self.parameters[name] = torch.tensor(start, dtype=torch.float32, requires_grad=True)
            groups.append({"params": [self.parameters[name] for name in rows]})
        self.optimiser = torch.optim.Adam(
            groups, settings.learning_rate, weight_decay=settings.weight_decay, fused=True
        )
        self.noise = torch.Generator().manual_seed(settings.seed)
        self.losses: list[float] = []
        self.weights: dict[str, np.ndarray] = {}

    def logits(self, batch: Batch, dropout: float) -> torch.Tensor:
        """The log odds that the first player wins a set.

        Dropout on the pair embedding reaches the loss only through this sum of many terms, so it is drawn as
        one normal variable with exactly the sum's mean and variance (Wang and Manning, 2013).
        """
        embedding = embed(batch.basis, batch.propagate, self.parameters, self.settings, torch)
        columns, bias = head(self.parameters)

        def pair_sum(scores: torch.Tensor) -> torch.Tensor:
            as_first, as_second = scores.unbind(1)
            return as_first.index_select(0, batch.first) + as_second.index_select(0, batch.second)

        logits = pair_sum(embedding @ columns) + bias
        if self.settings.cycle_rank:
            style = styles(embedding, batch.players, self.parameters)
            u, v = (style.index_select(0, nodes) for nodes in batch.first.chunk(2))
            cycle = pair_term(u, v)
            logits = logits + torch.cat([cycle, -cycle])
        if dropout:
            variance = pair_sum(embedding.square() @ columns.square()) * (dropout / (1 - dropout))
            logits = logits + (variance + 1e-12).sqrt() * torch.randn(len(logits), generator=self.noise)
        return logits

    def loss(self, batch: Batch, dropout: float) -> torch.Tensor:
        return torch.nn.functional.binary_cross_entropy_with_logits(
            self.logits(batch, dropout), batch.target, batch.weight, reduction="sum"
        )

    def train(self, surfaces: Sequence[Labels], epochs: int) -> None:
        batch = Batch(surfaces, self.settings)
        for group in self.optimiser.param_groups[1:]:
            # A prior counts once, however many matches the mean loss is taken over.
            group["weight_decay"] = self.settings.style_prior / sum(len(labels.u) for labels in surfaces)
        for _ in range(epochs):
            self.step(self.loss(batch, self.settings.dropout))
        self.weights = {name: tensor.detach().numpy().copy() for name, tensor in self.parameters.items()}

    def step(self, loss: torch.Tensor) -> None:
        self.optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(
            self.parameters.values(), self.settings.gradient_clip, error_if_nonfinite=True, foreach=True
        )
        self.optimiser.step()
        self.losses.append(loss.item())

    def forecast_sets(self, graph: GraphInput, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return forecast_sets(graph, a, b, self.weights, self.settings)
