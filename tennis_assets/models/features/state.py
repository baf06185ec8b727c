"""Everything that the features need from the past, as a checkpoint."""

import io
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.lib.recfunctions import repack_fields

from tennis_assets.errors import UserError
from tennis_assets.models.features.context import match_features
from tennis_assets.models.features.fixtures import encode_fixtures, opening_events
from tennis_assets.models.features.meetings import MEETING, Meetings
from tennis_assets.models.skill.careers import CAREER, MEMORY_DAYS, careers_before
from tennis_assets.models.skill.kalman import Prospects, run_filter
from tennis_assets.models.skill.parameters import SkillParameters
from tennis_assets.models.skill.states import RATING
from tennis_assets.models.skill.surroundings import Surroundings
from tennis_assets.store.checkpoints import Files, pack_arrays, unpack_arrays

# The next season can open before this one's last result.
SEASON_OVERLAP_DAYS = 60


@dataclass(frozen=True)
class SkillState:
    """`careers` and `ratings` end with a blank row, which an unknown player's position of -1 selects."""

    parameters: SkillParameters
    players: pd.Index
    careers: np.ndarray
    ratings: np.ndarray
    surroundings: Surroundings
    meetings: Meetings

    @classmethod
    def of(
        cls,
        parameters: SkillParameters,
        players: pd.Index,
        careers: np.ndarray,
        ratings: np.ndarray,
        surroundings: Surroundings,
        meetings: np.ndarray,
    ) -> "SkillState":
        """A copy of a replay's state without the players whom it would forget on their return."""
        last_day = careers["day"][careers["matches"] > 0].max(initial=-(2**30))
        recent = careers["day"] >= last_day - MEMORY_DAYS - SEASON_OVERLAP_DAYS
        kept = np.flatnonzero((careers["matches"] > 0) & (recent | careers["notable"]))
        kept = kept[np.argsort(players[kept])]
        numbers, meetings = np.zeros(len(players), "i4"), meetings.copy()
        numbers[kept] = np.arange(len(kept))
        meetings["players"] = numbers[meetings["players"]]
        kept_careers, kept_ratings = np.zeros(len(kept) + 1, CAREER), np.zeros(len(kept) + 1, RATING)
        kept_careers[:-1], kept_ratings[:-1] = careers.take(kept), ratings.take(kept)
        return cls(
            parameters,
            players[kept],
            kept_careers,
            kept_ratings,
            surroundings,
            Meetings(meetings),
        )

    @property
    def next_day(self) -> int:
        return int(self.careers["day"][:-1].max()) + 1

    @cached_property
    def _openings(self) -> np.ndarray:
        return opening_events(self.careers, self.next_day)

    def preview(self, fixtures: pd.DataFrame) -> Prospects:
        """Run the replay's own loops on copies of the players."""
        players = np.column_stack([self.players.get_indexer(fixtures[f"player_{side}"]) for side in "ab"])
        last_seen = self.careers.take(players)
        rows, sides = encode_fixtures(fixtures, last_seen, self._openings, self.next_day)
        self.surroundings.describe(rows)
        copies = np.arange(players.size, dtype="i4").reshape(-1, 2)
        sides["player"] = copies
        careers = careers_before(last_seen.ravel(), rows, sides, learn=False)
        ratings = self.ratings.take(players.ravel())
        outlooks, logits = run_filter(
            ratings, rows, copies, careers, self.parameters.as_record(), learn=False
        )
        return Prospects(rows, players % len(self.careers), careers, outlooks, logits)

    def features(self, fixtures: pd.DataFrame) -> pd.DataFrame:
        return match_features(self.preview(fixtures), self.meetings)

    def to_files(self) -> Files:
        arrays = {
            "players": np.char.encode(self.players.to_numpy(str)),
            # Packed, because padding bytes would make equal states give different files.
            "careers": repack_fields(self.careers),
            "ratings": self.ratings,
            "meetings": self.meetings.log,
        }
        pooled = {
            f"{name}.parquet": frame.to_parquet(index=False)
            for name, frame in vars(self.surroundings).items()
        }
        return {
            "parameters.json": self.parameters.model_dump_json().encode(),
            "state.npz": pack_arrays(arrays),
            **pooled,
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "SkillState":
        arrays = unpack_arrays(files["state.npz"])
        layouts = {"careers": CAREER, "ratings": RATING, "meetings": MEETING}
        if any(arrays[name].dtype.names != layout.names for name, layout in layouts.items()):
            raise UserError("Another release built these skill ratings. `tennis-assets run` rebuilds them.")
        return cls(
            SkillParameters.model_validate_json(files["parameters.json"]),
            pd.Index(np.char.decode(arrays["players"]), dtype=object),
            arrays["careers"].astype(CAREER),
            arrays["ratings"].astype(RATING),
            Surroundings(
                *(pd.read_parquet(io.BytesIO(files[f"{f.name}.parquet"])) for f in fields(Surroundings))
            ),
            Meetings(arrays["meetings"]),
        )
