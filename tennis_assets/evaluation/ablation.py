"""Table 3's ablation and Appendix B's early model (Clegg and Cartlidge)."""

from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.evaluation.paper import validation_briers, walk_targets
from tennis_assets.evaluation.scores import score_by
from tennis_assets.models.magnet.settings import EARLY_MODEL, MagnetSettings

# The paper does not print its tier weights or asymmetric transfers, so those two rows use plausible ones.
VARIANTS: dict[str, dict[str, Any]] = {
    "full": {},
    "no_graph": {"edge_weights": "none", "node_features": "random", "layers": 1},
    "no_age_limit": {"max_edge_age": 100},
    "one_layer": {"layers": 1},
    "no_degree_features": {"node_features": "constant"},
    "no_cross_surface": {"hard_clay": 0, "hard_grass": 0, "clay_grass": 0},
    "no_edge_weights": {"edge_weights": "uniform"},
    "no_direction": {"q": 0},
    "static_attributes": {"node_features": "attributes"},
    "tier_weights": {"finals_weight": 0.9, "tour_1000_weight": 0.8, "other_weight": 0.6},
    "asymmetric_transfer": {"clay_hard": 0.25, "grass_hard": 0.45, "grass_clay": 0.15},
    "sets_signal": {"signal": "sets"},
    "points_signal": {"signal": "points"},
    "pair_term": {"cycle_rank": 2},
}
# One seed's luck is as large as the smaller effects.
SEEDS = 3
EARLY_START = "2023-10-31"
EARLY_ENDS = {"original": "2024-09-08", "extended": "2025-06-08"}


def with_attributes(sample: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """Each player's height, weight, hand and age, from the `players` table."""
    for side in "ab":
        known = players.set_index("player_id").reindex(sample[f"player_{side}"]).set_axis(sample.index)
        known["age"] = (sample["date"] - known["born"]).dt.days / 365.25
        sample = sample.assign(
            **{f"{name}_{side}": known[name] for name in ("height_cm", "weight_kg", "hand", "age")}
        )
    return sample


def ablation(sample: pd.DataFrame, settings: MagnetSettings) -> pd.DataFrame:
    """Each variant's validation Brier score, pooled over the tours and averaged over seeds."""
    rows = []
    for variant, changes in VARIANTS.items():
        seeds = range(settings.seed, settings.seed + SEEDS)
        runs = pd.concat(
            validation_briers(sample, settings.model_copy(update=changes | {"seed": s})) for s in seeds
        )
        if runs.empty:
            return pd.DataFrame()
        brier = np.average(runs["brier"], weights=runs["matches"])
        rows.append({"variant": variant, "matches": runs["matches"].sum() // SEEDS, "brier": brier})
    table = pd.DataFrame(rows)
    return table.assign(change=table["brier"] - table["brier"][0])


def early_model(sample: pd.DataFrame) -> pd.DataFrame:
    """Table 9. The early model saw men's matches alone, and of the 500s only the two on grass."""
    sample = sample[
        (sample["tour"] == "atp") & ((sample["level"] != "tour_500") | (sample["surface"] == "grass"))
    ]
    targets = sample[sample["date"].between(EARLY_START, EARLY_ENDS["extended"])]
    if targets.empty:
        return pd.DataFrame()
    rows = targets.assign(p_a=walk_targets(sample, targets, EARLY_MODEL))
    rows = pd.concat(rows[rows["date"] <= end].assign(period=period) for period, end in EARLY_ENDS.items())
    return score_by(pd.concat([rows, rows.assign(surface="all")]), ["period", "surface"])
