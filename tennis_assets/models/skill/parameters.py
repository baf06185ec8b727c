"""The skill filter's parameters. Skill is in logits, time in years, and a player ranked 100 is near 0."""

from importlib import resources

import numpy as np
from pydantic import BaseModel, ConfigDict, PositiveFloat


class SkillParameters(BaseModel):
    """The defaults are where fitting starts, and the centre of its prior. See `shipped_parameters`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    # A newcomer, by the level of the first match.
    debut_itf: float = -3.7
    debut_challenger: float = -2.8
    debut_qualifying: float = -2.7
    debut_team: float = -4.4
    debut_tour: float = -1.7
    debut_rank_weight: float = 1.2
    debut_variance: PositiveFloat = 2.4
    ranked_debut_variance: PositiveFloat = 0.48

    # The official rank as a noisy reading of skill, taken once an event.
    rank_slope: float = -0.89
    rank_curve: float = 0.03
    rank_youth: float = 0.16
    rank_precision: PositiveFloat = 0.05
    unseen_rank_precision: PositiveFloat = 1.8
    unseen_rank_change: float = -0.16
    unseen_points_change: float = 0.23

    # Expected change a year, by age, and a match, for a beginner.
    growth_at_16: float = 0.78
    growth_at_19: float = 0.38
    growth_at_22: float = 0.15
    growth_at_26: float = 0.02
    growth_at_30: float = -0.11
    growth_at_35: float = -0.24
    reversion: float = -0.03
    practice: float = 0.16
    tour_practice: float = 0.15

    # Growth when the age is unknown, by the rank at the first tour match.
    unaged_growth: float = 0.1
    early_debut_growth: float = 0.24
    promise_years: PositiveFloat = 2.5

    # Variance that lasting skill gains.
    drift: PositiveFloat = 0.032
    youth_drift: PositiveFloat = 0.095
    match_drift: PositiveFloat = 0.00031
    layoff_drift: PositiveFloat = 0.015
    unseen_drift: PositiveFloat = 0.04

    # States that fade towards zero.
    trend_variance: PositiveFloat = 0.0082
    trend_years: PositiveFloat = 0.65
    spell_variance: PositiveFloat = 0.071
    spell_years: PositiveFloat = 0.23
    form_variance: PositiveFloat = 0.073
    form_years: PositiveFloat = 0.019
    clay_variance: PositiveFloat = 0.067
    grass_variance: PositiveFloat = 0.048
    indoor_variance: PositiveFloat = 0.033
    stage_variance: PositiveFloat = 0.018
    surface_years: PositiveFloat = 39.0

    # How much of the clay state counts on each court. Clay minus outdoor hard is 1.
    clay_on_hard: float = -0.57
    clay_on_grass: float = -1.2
    clay_indoors: float = -0.06
    clay_by_pace: float = -0.19

    # What a lay-off, an injury or the way into a draw does to the states.
    layoff_skill: float = -0.01
    layoff_spell: float = -0.23
    layoff_form: float = -0.23
    hidden_layoff_top: float = 0.66
    layoff_youth: float = 0.14
    layoff_top: float = -0.17
    layoff_spell_variance: PositiveFloat = 0.053
    rest_spell: float = -0.05
    retired_spell: float = -0.13
    withdrew_spell: float = 0.02
    wild_card_skill: float = 0.01
    unseen_qualifier_spell: float = 0.18
    outsider_spell: float = 0.08
    earned_spell: float = 0.05

    # Advantages on the day.
    home: float = 0.15
    surface_practice: float = 0.12
    surface_share: float = 0.19
    power_by_pace: float = 0.46

    # The variance of each trait between players.
    opponent_level_trait: PositiveFloat = 0.011
    opponent_power_trait: PositiveFloat = 0.0044
    opponent_style_trait: PositiveFloat = 0.0013
    opponent_left_trait: PositiveFloat = 0.0018
    opponent_age_trait: PositiveFloat = 0.0018
    pace_trait: PositiveFloat = 0.0029
    home_trait: PositiveFloat = 0.0019
    load_trait: PositiveFloat = 0.0025
    form_trait: PositiveFloat = 0.0023
    rest_trait: PositiveFloat = 0.002
    spring_trait: PositiveFloat = 0.0023
    winter_trait: PositiveFloat = 0.0022
    trait_years: PositiveFloat = 15.0

    # The margin that a match shows, without and with serve statistics.
    games_weight: float = 6.8
    sets_weight: float = 0.09
    win_weight: float = 0.05
    points_weight: float = 12.0
    serve_weight: float = 0.31
    measured_games_weight: float = 1.1
    measured_win_weight: float = 0.17
    saturation: PositiveFloat = 0.034
    stage_margin: float = 0.03
    serving_margin: float = -0.12
    serving_games: float = 0.08
    company: float = 0.1
    itf_company: float = 0.19

    # Its noise: for 22 games, then as factors.
    noise: PositiveFloat = 2.6
    measured_noise: PositiveFloat = 2.4
    length_share: PositiveFloat = 0.93
    itf_noise: PositiveFloat = 0.99
    lower_noise: PositiveFloat = 0.88
    unfinished_noise: PositiveFloat = 1.5
    mismatch_noise: PositiveFloat = 0.017
    tail: PositiveFloat = 0.029

    # From a gap in skill to a probability.
    best_of_five_slope: float = 0.25
    stage_slope: float = 0.04
    serving_slope: float = -0.11
    caution: PositiveFloat = 0.37

    def as_record(self) -> np.ndarray:
        values = self.model_dump()
        return np.array([tuple(values.values())], [(name, "f8") for name in values])


def shipped_parameters(tour: str) -> SkillParameters:
    """What `tennis-assets fit-skill` found for one tour, on matches before the paper's test period."""
    return SkillParameters.model_validate_json((resources.files(__package__) / f"{tour}.json").read_bytes())
