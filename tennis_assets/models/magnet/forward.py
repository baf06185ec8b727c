"""MagNet's forward pass (Appendix A), written once for NumPy arrays and torch tensors.

A complex signal on n nodes is a real array of 2n rows: the real parts, then the imaginary. Weights are named
as in the library's `MagNet_link_prediction`.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit

from tennis_assets.models.magnet.settings import MagnetSettings

Array = Any
Weights = Mapping[str, Array]
# One projection moves every node, so the same prior would hold it far more loosely than a player's own style.
SHARED_STYLE = 0.05


def magnetic_operator(
    source: np.ndarray, target: np.ndarray, weight: np.ndarray, nodes: int, q: float
) -> sparse.coo_array:
    """The rescaled magnetic Laplacian of Equations 8 to 11, with the largest eigenvalue taken as 2.

    It is Hermitian, so this real form of it is symmetric.
    """
    degree = np.bincount(source, weight, nodes) + np.bincount(target, weight, nodes)
    size = (-weight / np.sqrt(degree[source] * degree[target])).astype(np.float32)
    phase = (2 * np.pi * q * weight).astype(np.float32)
    real, imaginary = size * np.cos(phase), size * np.sin(phase)
    source, target = source.astype(np.int32), target.astype(np.int32)
    rows = [source, source + nodes, source + nodes, source]
    columns = [target, target + nodes, target, target + nodes]
    values = [real, real, imaginary, -imaginary]
    return sparse.coo_array(
        (np.concatenate(values * 2), (np.concatenate(rows + columns), np.concatenate(columns + rows))),
        shape=(2 * nodes, 2 * nodes),
    )


def chebyshev_terms(propagate: Callable[[Array], Array], signal: Array, order: int) -> list[Array]:
    """T_0 to T_K of Equation 12, applied to a signal."""
    terms = [signal, propagate(signal)]
    while len(terms) <= order:
        terms.append(2 * propagate(terms[-1]) - terms[-2])
    return terms


def linear_layers(settings: MagnetSettings) -> int:
    """How many layers come before the first activation."""
    return 1 if settings.activation else settings.layers


def propagated_basis(operator: sparse.sparray, features: np.ndarray, settings: MagnetSettings) -> np.ndarray:
    """All the propagation of the linear layers, which does not depend on the weights. Ones carry the bias."""
    basis = np.vstack([features, np.zeros_like(features)]).astype(np.float32)
    for _ in range(linear_layers(settings)):
        terms = chebyshev_terms(operator.__matmul__, basis, settings.chebyshev_order)
        basis = np.hstack([*terms, np.ones((len(basis), 1), np.float32)])
    return basis


def embed(
    basis: Array,
    propagate: Callable[[Array], Array],
    weights: Weights,
    settings: MagnetSettings,
    xp: Any = np,
) -> Array:
    """Equation 13, unwound: a row per node, with its real channels and then its imaginary ones."""
    coefficients = None
    for layer in range(linear_layers(settings)):
        filters = weights[f"Chebs.{layer}.weight"]
        filters = filters if coefficients is None else coefficients @ filters
        coefficients = xp.vstack([filters.reshape(-1, settings.hidden), weights[f"Chebs.{layer}.bias"]])
    signal = basis @ coefficients
    if settings.activation:
        signal = _complex_relu(signal)
        for layer in range(1, settings.layers):
            terms = xp.hstack(chebyshev_terms(propagate, signal, settings.chebyshev_order))
            filters = weights[f"Chebs.{layer}.weight"].reshape(-1, settings.hidden)
            signal = _complex_relu(terms @ filters + weights[f"Chebs.{layer}.bias"])
    return signal.reshape(2, -1, settings.hidden).swapaxes(0, 1).reshape(-1, 2 * settings.hidden)


def _complex_relu(signal: Array) -> Array:
    parts = signal.reshape(2, -1, signal.shape[1])
    return (parts * (parts[0] >= 0)).reshape(signal.shape)


def head(weights: Weights) -> tuple[Array, Array]:
    """Equation 14 as one logit: a column for the node named first, one for the second, and a bias."""
    matrix, bias = weights["linear.weight"], weights["linear.bias"]
    # The library's pair embedding is (real, imaginary) x (first, second) x channels.
    return (matrix[0] - matrix[1]).reshape(2, 2, -1).swapaxes(1, 2).reshape(-1, 2), bias[0] - bias[1]


def styles(embedding: Array, players: Array, weights: Weights) -> Array:
    """Each node's point in the planes of the pair term: part from the graph, part the player's own.

    The last row of styles is shared by player -1 and by everyone who came after the network was made.
    """
    own = weights["player_style"]
    return SHARED_STYLE * embedding @ weights["style_projection"] + own[players.clip(max=len(own) - 1)]


def pair_term(first: Array, second: Array) -> Array:
    """The area that two styles span. It changes sign with the order, and it can hold a cycle."""
    rank = first.shape[1] // 2
    return (first[:, :rank] * second[:, rank:] - first[:, rank:] * second[:, :rank]).sum(1)


def set_probability(
    embedding: np.ndarray, players: np.ndarray, u: np.ndarray, v: np.ndarray, weights: Weights
) -> np.ndarray:
    """Equation 15: the chance that node `u` wins a set against node `v`, averaged over both orders."""
    columns, bias = head(weights)
    score = (embedding @ columns).astype(float)
    cycle = 0.0
    if "player_style" in weights:
        style = styles(embedding, players, weights).astype(float)
        cycle = pair_term(style[u], style[v])
    forward = expit(score[u, 0] + score[v, 1] + bias + cycle)
    reverse = expit(score[v, 0] + score[u, 1] + bias - cycle)
    return 0.5 + (forward - reverse) / 2
