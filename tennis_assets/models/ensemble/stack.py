"""A fitted stack: a weight per input when lower levels are reported, and another when they are not."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from tennis_assets.store.checkpoints import Files
from tennis_assets.store.tables.champion import FEATURE_GROUPS

STACKED_MODELS = ("elo", "welo", "surface_elo", "bradley_terry", "magnet", "magnet_plus")
GROUPS = {
    **{group: list(features) for group, features in FEATURE_GROUPS.items()},
    "baselines": list(STACKED_MODELS[:4]),
    "graph_models": list(STACKED_MODELS[4:]),
}
INPUTS = [name for names in GROUPS.values() for name in names]
SUREST = 0.999
LARGEST_DISAGREEMENT = 2


def bounded_logit(p: np.ndarray) -> np.ndarray:
    return logit(np.clip(p, 1 - SUREST, SUREST))


def stack_inputs(features: pd.DataFrame, probabilities: pd.DataFrame) -> np.ndarray:
    """`INPUTS` as columns. Another model enters as its disagreement with `skill`, or 0 without a forecast."""
    others = bounded_logit(probabilities.reindex(columns=list(STACKED_MODELS)).to_numpy(float))
    disagreement = (others - features["skill"].to_numpy(float)[:, None]).clip(
        -LARGEST_DISAGREEMENT, LARGEST_DISAGREEMENT
    )
    return np.hstack([features[INPUTS[: -len(STACKED_MODELS)]].to_numpy(float), np.nan_to_num(disagreement)])


def market_inputs(logits: np.ndarray, p_market: np.ndarray) -> np.ndarray:
    market = bounded_logit(p_market)
    return np.column_stack([market, logits - market])


@dataclass(frozen=True)
class Stack:
    covered: np.ndarray
    silent: np.ndarray
    market: np.ndarray

    def terms(self, inputs: np.ndarray, coverage: np.ndarray) -> np.ndarray:
        """What each input adds to each match's logit."""
        return inputs * (self.silent + coverage[:, None] * (self.covered - self.silent))

    def logits(self, inputs: np.ndarray, coverage: np.ndarray) -> np.ndarray:
        return self.terms(inputs, coverage).sum(axis=1)

    def with_market(self, logits: np.ndarray, p_market: np.ndarray) -> np.ndarray:
        """`ensemble_market`, which is NaN where there is no price."""
        return expit((market_inputs(logits, p_market) * self.market).sum(axis=1))

    def to_files(self) -> Files:
        weights = {
            "covered": dict(zip(INPUTS, self.covered.tolist(), strict=True)),
            "silent": dict(zip(INPUTS, self.silent.tolist(), strict=True)),
            "market": self.market.tolist(),
        }
        return {"weights.json": json.dumps(weights, indent=1).encode()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Stack":
        weights = json.loads(files["weights.json"])
        covered, silent = (
            np.array([weights[part][name] for name in INPUTS]) for part in ("covered", "silent")
        )
        return cls(covered, silent, np.array(weights["market"]))


# Before any training the stack is the skill rating, and with a price it leans on the price.
SKILL_ALONE = np.array([float(name == "skill") for name in INPUTS])
UNTRAINED = Stack(SKILL_ALONE, SKILL_ALONE, np.array([1.0, 0.2]))
