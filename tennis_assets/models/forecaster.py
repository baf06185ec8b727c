"""The champion as users get it: one season's checkpoints, ready to forecast unplayed matches."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_assets.errors import UserError
from tennis_assets.models.baselines import Baselines
from tennis_assets.models.ensemble.stack import GROUPS, INPUTS, UNTRAINED, Stack, stack_inputs
from tennis_assets.models.features.ratings import player_table, rating_table
from tennis_assets.models.features.state import SkillState
from tennis_assets.models.magnet.state import MagnetState
from tennis_assets.store.checkpoints import section
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

GROUP_TITLES = {
    "rating": "Skill rating",
    "form": "Recent form",
    "surface": "Surface",
    "ranking": "Official ranking",
    "entry": "Way into the draw",
    "experience": "Age and experience",
    "workload": "Rest and workload",
    "fitness": "Lay-offs and retirements",
    "venue": "Home and venue",
    "matchup": "Head-to-head and style",
    "baselines": "Elo and Bradley-Terry",
    "graph_models": "Graph models",
}


@dataclass(frozen=True)
class Forecaster:
    state: SkillState
    stack: Stack
    baselines: Baselines | None
    magnets: dict[str, MagnetState]

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Forecaster":
        """Each file's name starts `skill.`, `ensemble.`, `baseline.`, `magnet.` or `magnet_plus.`."""
        parts = {part: section(files, part) for part in {name.partition(".")[0] for name in files}}
        if "skill" not in parts:
            raise UserError("This model has no skill ratings. `tennis-assets run` builds them from results.")
        return cls(
            SkillState.from_files(parts["skill"]),
            Stack.from_files(parts["ensemble"]) if "ensemble" in parts else UNTRAINED,
            Baselines.from_files(parts["baseline"]) if "baseline" in parts else None,
            {name: MagnetState.from_files(parts[name]) for name in GROUPS["graph_models"] if name in parts},
        )

    @property
    def as_of(self) -> dt.date:
        """The day after the last result."""
        return pd.Timestamp(self.state.next_day, unit="D").date()

    @property
    def players(self) -> pd.DataFrame:
        return player_table(self.state)

    def ratings(self, day: dt.date | None = None) -> pd.DataFrame:
        return rating_table(self.state, day or self.as_of)

    def forecast(self, fixtures: pd.DataFrame, explain: bool = False) -> pd.DataFrame:
        """`p_a` and each model's `p_<model>`, from `player_a`, `player_b` (ids), `surface` and `best_of`.

        Context columns of `matches` are used if present and inferred if not. `p_market` adds
        `p_ensemble_market`, and `explain` adds a `logit_<group>` per `GROUP_TITLES`, which sum to the logit.
        """
        others = self.baselines.predict(fixtures) if self.baselines else {}
        others |= {name: magnet.predict(fixtures) for name, magnet in self.magnets.items()}
        features = self.state.features(fixtures)
        inputs, coverage = (
            stack_inputs(features, pd.DataFrame(others, features.index)),
            features["coverage"].to_numpy(),
        )
        logits = self.stack.logits(inputs, coverage)
        columns = {"p_a": expit(logits), "p_skill": expit(features["skill"].to_numpy())}
        columns |= {f"p_{model}": p for model, p in others.items()}
        if "p_market" in fixtures:
            prices = fixtures["p_market"].to_numpy(float, na_value=np.nan)
            columns["p_ensemble_market"] = self.stack.with_market(logits, prices)
        if explain:
            terms = self.stack.terms(inputs, coverage)
            columns |= {
                f"logit_{group}": terms[:, np.isin(INPUTS, names)].sum(axis=1)
                for group, names in GROUPS.items()
            }
        return pd.DataFrame(columns, fixtures.index)

    def head_to_head(self, a: str | None, b: str | None) -> pd.DataFrame:
        """Tour-level meetings, oldest first. `a_won` is from the side of `a`; carpet is listed as hard."""
        pair, log = self.state.players.get_indexer([a, b]), self.state.meetings.log
        between = (log["players"] == pair).all(axis=1) | (log["players"] == pair[::-1]).all(axis=1)
        met = log[between & log["tour_level"]]
        return pd.DataFrame(
            {
                "date": pd.to_datetime(met["day"], unit="D"),
                "surface": np.array(GRAPH_SURFACES)[met["surface"]],
                "a_won": met["a_won"] == (met["players"][:, 0] == pair[0]),
            }
        )
