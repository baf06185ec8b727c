"""The skill filter's parameters. Skill is in logits, time in years, and a player ranked 100 is near 0."""

from importlib import resources

import numpy as np
from pydantic import BaseModel, ConfigDict, PositiveFloat


class SkillParameters(BaseModel):
    """The defaults are where fitting starts, and the centre of its prior. See `shipped_parameters`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    # A newcomer, by the level of the first match.
    debut_itf: float = -4.0
    debut_challenger: float = -2.8
    debut_qualifying: float = -2.3
    debut_team: float = -4.0
    debut_tour: float = -1.2
    debut_rank_weight: float = 1.0
    debut_variance: PositiveFloat = 2.0
    ranked_debut_variance: PositiveFloat = 0.3

    # The official rank as a noisy reading of skill, taken once an event.
    rank_slope: float = -0.75
    rank_curve: float = -0.05
    rank_youth: float = 0.2
    rank_precision: PositiveFloat = 0.02
    unseen_rank_precision: PositiveFloat = 3.0
    unseen_rank_change: float = -0.1
    unseen_points_change: float = 0.1

    # Expected change a year, by age, and a match, for a beginner.
    growth_at_16: float = 0.5
    growth_at_19: float = 0.25
    growth_at_22: float = 0.08
    growth_at_26: float = -0.03
    growth_at_30: float = -0.1
    growth_at_35: float = -0.2
    reversion: float = 0.0
    youth_reversion: float = 0.0
    practice: float = 0.0
    tour_practice: float = 0.0
    unseen_growth: float = 0.0

    # Variance that lasting skill gains.
    drift: PositiveFloat = 0.04
    youth_drift: PositiveFloat = 0.1
    match_drift: PositiveFloat = 0.0005
    layoff_drift: PositiveFloat = 0.02
    unseen_drift: PositiveFloat = 0.05

    # States that fade towards zero.
    trend_variance: PositiveFloat = 0.01
    trend_years: PositiveFloat = 1.0
    spell_variance: PositiveFloat = 0.04
    spell_years: PositiveFloat = 0.25
    form_variance: PositiveFloat = 0.04
    form_years: PositiveFloat = 0.025
    clay_variance: PositiveFloat = 0.15
    grass_variance: PositiveFloat = 0.08
    indoor_variance: PositiveFloat = 0.02
    stage_variance: PositiveFloat = 0.02
    surface_years: PositiveFloat = 25.0

    # How much of the clay state counts on each court. Clay minus outdoor hard is 1.
    clay_on_hard: float = -0.4
    clay_on_grass: float = -0.9
    clay_indoors: float = -0.1
    clay_by_pace: float = 0.0

    # What a lay-off, an injury or the way into a draw does to the states.
    layoff_skill: float = -0.05
    layoff_spell: float = -0.25
    layoff_form: float = -0.05
    hidden_layoff_spell: float = -0.03
    hidden_layoff_top: float = 0.6
    layoff_youth: float = 0.1
    layoff_top: float = -0.05
    layoff_spell_variance: PositiveFloat = 0.03
    rest_spell: float = 0.0
    retired_spell: float = -0.1
    withdrew_spell: float = -0.05
    wild_card_skill: float = 0.0
    unseen_qualifier_spell: float = 0.1

    # Advantages on the day.
    home: float = 0.15
    surface_practice: float = 0.05
    surface_share: float = 0.1

    # The margin that a match shows, without and with serve statistics.
    games_weight: float = 5.5
    sets_weight: float = 0.0
    win_weight: float = 0.3
    points_weight: float = 10.0
    aces_weight: float = 0.0
    measured_games_weight: float = 1.0
    measured_win_weight: float = 0.3
    saturation: PositiveFloat = 0.02
    unfinished_win_weight: float = 0.0
    stage_margin: float = 0.0
    itf_margin: float = 0.0
    serving_margin: float = 0.0
    serving_games: float = 0.2
    company: float = 0.0
    itf_company: float = 0.0

    # Its noise: for 22 games, then as factors.
    noise: PositiveFloat = 1.6
    measured_noise: PositiveFloat = 1.3
    length_share: PositiveFloat = 0.5
    itf_noise: PositiveFloat = 1.0
    lower_noise: PositiveFloat = 1.0
    unfinished_noise: PositiveFloat = 2.0
    mismatch_noise: PositiveFloat = 0.03
    tail: PositiveFloat = 0.03

    # From a gap in skill to a probability.
    best_of_five_slope: float = 0.2
    stage_slope: float = 0.05
    lower_slope: float = 0.0
    serving_slope: float = -0.1
    caution: PositiveFloat = 0.3

    def as_record(self) -> np.ndarray:
        values = self.model_dump()
        return np.array([tuple(values.values())], [(name, "f8") for name in values])


def shipped_parameters(tour: str) -> SkillParameters:
    """What `fit_skill` found on every level of one tour, from matches before the paper's test period."""
    return SkillParameters.model_validate_json((resources.files(__package__) / f"{tour}.json").read_bytes())
