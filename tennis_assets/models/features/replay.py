"""A replay of careers, ratings and meetings that can give its features and its state at any point."""

from collections.abc import Iterator, Sequence
from copy import copy, deepcopy

import numpy as np
import pandas as pd

from tennis_assets.models.features.context import match_features
from tennis_assets.models.features.meetings import MEETING, Meetings, meetings_of, worth_keeping
from tennis_assets.models.features.state import SkillState
from tennis_assets.models.skill.kalman import Prospects, run_filter
from tennis_assets.models.skill.parameters import SkillParameters
from tennis_assets.models.skill.replay import CareerReplay, History, near_tour
from tennis_assets.models.skill.states import RATING


class FeatureReplay:
    """Filters a history one stretch at a time. `features` and `state` describe the latest stretch."""

    def __init__(self, players: pd.Index, parameters: SkillParameters) -> None:
        self.players, self.parameters = players, parameters
        self.replay = CareerReplay(len(players))
        self.ratings = np.zeros(len(players), RATING)
        self.meetings = np.zeros(0, MEETING)

    def branch(self) -> "FeatureReplay":
        """A copy that can go on with other matches."""
        other = copy(self)
        other.replay, other.ratings = deepcopy(self.replay), self.ratings.copy()
        return other

    def stretches(self, season: History, stops: Sequence[int] = ()) -> Iterator[History]:
        record = self.parameters.as_record()
        self.meetings = worth_keeping(self.meetings, season.seasons[0])
        for part, careers in self.replay.play(season, stops):
            outlooks, logits = run_filter(self.ratings, part.rows, part.numbers, careers, record, learn=True)
            kept = (part.rows["played"] & part.rows["tour_level"]) | near_tour(part.rows, careers)
            arrays = (part.rows, part.numbers, careers, outlooks, logits)
            self._latest = Prospects(*(values.compress(kept, axis=0) for values in arrays))
            self._positions = part.positions[kept]
            # As the season's matches saw them, before its end adds what it taught about the venues.
            self._surroundings = copy(self.replay.surroundings)
            self.meetings = np.concatenate([self.meetings, meetings_of(self._latest)])
            yield part

    def play(self, season: History) -> None:
        for _ in self.stretches(season):
            pass

    def features(self, tour_role: str) -> pd.DataFrame:
        """Indexed by position in the matches."""
        features = match_features(self._latest, Meetings(self.meetings))
        features["role"] = np.where(self._latest.rows["tour_level"], tour_role, "lower")
        return features.set_axis(self._positions)

    def state(self) -> SkillState:
        careers, surroundings = self.replay.careers, self._surroundings
        return SkillState.of(
            self.parameters, self.players, careers, self.ratings, surroundings, self.meetings
        )
