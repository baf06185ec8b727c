"""The stack's inputs. Each changes sign when the players swap, and is scaled to about one unit."""

import numpy as np
import pandas as pd

from tennis_assets.models.features.meetings import Meetings
from tennis_assets.models.skill.kalman import Prospects
from tennis_assets.models.skill.records import LUCKY_LOSER, PROTECTED, QUALIFIER, TEAM, WILD_CARD
from tennis_assets.models.skill.states import CLAY, FORM, GRASS, INDOOR, SKILL, SPELL, STAGE, TRAITS

DECIMALS = 4


def _gap(values: np.ndarray) -> np.ndarray:
    return values[:, 0].astype(float) - values[:, 1]


def _known_gap(values: np.ndarray) -> np.ndarray:
    """Zero unless both are known. Heights are on record mostly for players who later did well."""
    return _gap(values) * (values > 0).all(axis=1)


def match_features(prospects: Prospects, meetings: Meetings) -> pd.DataFrame:
    """The columns of `FEATURE_GROUPS`, and `coverage`, for played and unplayed matches alike."""
    rows, players, c, outlooks, logits = prospects
    parts, power = outlooks["parts"], 30 * c["power"]
    traits = dict(zip(TRAITS, np.moveaxis(outlooks["traits"], -1, 0), strict=True))
    clay, grass, lower = rows["surface"] == 1, rows["surface"] == 2, ~rows["tour_level"]
    opening = c["event_matches"] == 0
    rank, style, height = -_gap(c["log_rank"]), 10 * _gap(c["style"]), _known_gap(c["height_cm"]) / 20
    young, old = _gap(np.clip(23 - c["age"], 0, 7)) / 5, _gap(np.clip(c["age"] - 29, 0, 10)) / 5
    against_style = np.sum([traits[f"opponent_{name}"] for name in ("power", "style", "left", "age")], axis=0)
    climb = (c["debut_log_rank"] - c["log_rank"]) / (c["tour_years"] + 2)
    venue_record, venue_weight = meetings.at_venue(rows, players)
    features = {
        "skill": logits,
        "skill_extreme": logits * np.minimum(np.abs(logits), 4) / 4,
        "skill_best_of_five": logits * rows["best_of_five"],
        "skill_stage": logits * np.maximum(rows["stage"], 0),
        "skill_lower": logits * lower,
        "skill_team": logits * (rows["tier"] == TEAM),
        "skill_opening": logits * opening.mean(axis=1),
        "skill_clay": logits * clay,
        "skill_grass": logits * grass,
        "skill_servers": logits * 10 * c["style"].sum(axis=1),
        "uncertainty": 3 * _gap(np.sqrt(outlooks["variance"])),
        "hindsight": 8 * _gap(meetings.hindsight(rows, players)),
        "elite": _gap(np.maximum(parts[..., SKILL] - 1, 0)),
        "spell": 2 * _gap(parts[..., SPELL]),
        "form": 4 * _gap(parts[..., FORM]),
        "trend": 4 * _gap(outlooks["trend"]),
        "movement": 2 * _gap(parts[..., SKILL] + parts[..., SPELL] - outlooks["trailing"]),
        "below_peak": _gap(np.minimum(outlooks["peak"] - parts[..., SKILL], 1.5)),
        "recent_wins": _gap(np.log1p(c["recent_wins"])),
        "clutch": 10 * _gap(c["clutch"]),
        "clutch_close": 15 * _gap(c["clutch"]) * np.exp(-(logits**2)),
        "surface_skill": _gap(parts[..., CLAY] + parts[..., GRASS] + parts[..., INDOOR]),
        "surface_practice": _gap(c["surface_practice"]),
        "surface_share": _gap(c["surface_share"]),
        "surface_change": _gap(c["surface_change"] * opening),
        "grass_practice": _gap(c["surface_practice"]) * grass,
        "rank": rank,
        "rank_lower": rank * lower,
        "rank_stage": rank * np.maximum(rows["stage"], 0),
        "rank_points": _known_gap(c["log_points"]),
        "rank_change": -_gap(np.clip(c["rank_change"], -1, 1)),
        "rank_newcomer": -_gap(c["log_rank"] / (1 + c["activity"] / 5)) * 3,
        "top_at_small_event": _gap(np.maximum(-1 - c["log_rank"], 0) * opening) * (rows["stage"] <= 0),
        "best_rank": -_gap(c["best_log_rank"]),
        "qualifier": _gap(c["entry"] == QUALIFIER),
        "wild_card": _gap(c["entry"] == WILD_CARD),
        "outsider": _gap(c["outsider"] * opening),
        "lucky_loser": _gap(c["entry"] == LUCKY_LOSER),
        "protected_rank": _gap(c["entry"] == PROTECTED),
        "youth": young,
        "veteran": old,
        "veteran_best_of_five": old * rows["best_of_five"],
        "age_grass": (old - young) * grass,
        "climb": 4 * _gap(climb * ~c["age_known"] * (c["tour_matches"] > 0)),
        "age_lower": (young - old) * lower,
        "experience": _gap(np.log1p(np.minimum(c["matches"], 300))),
        "tour_experience": _gap(np.log1p(c["tour_matches"])) / 2 * ~lower,
        "tour_experience_lower": _gap(np.log1p(c["tour_matches"])) / 2 * lower,
        "big_stage": 4 * _gap(parts[..., STAGE]),
        "load_days": _gap(c["load_days"]) / 30,
        "load_weeks": _gap(c["load_weeks"]) / 100,
        "load_season": _gap(c["load_season"]) / 300,
        "activity": _gap(np.log1p(c["activity"])),
        "last_match_length": _gap(np.clip(c["last_games"] - 22, -10, 30) * ~opening) / 15,
        "long_last_match": _gap(np.clip(c["last_games"] - 36, 0, 30) * ~opening) / 15,
        "no_rest": _gap((c["idle"] <= 1) & ~opening),
        "rest_days": _gap(np.minimum(c["idle"], 3) * ~opening),
        "event_load": _gap(c["event_games"] - 22 * c["event_matches"]) / 20,
        "after_final": 2 * _gap(c["after_final"] * opening),
        "opening_match": _gap(opening),
        "event_matches": _gap(np.minimum(c["event_matches"], 5)) / 2,
        "quick_turnaround": _gap(np.clip(5 - c["break_days"], 0, 4) * opening * (c["matches"] > 0)) / 3,
        "travelled": _gap(c["moved"] * (c["break_days"] <= 6) * opening),
        "after_deep_run": _gap(np.clip(c["previous_run"] - 2, 0, 4) * (c["break_days"] <= 10)) / 3,
        "schedule_traits": 4 * _gap(traits["load"] + traits["form"] + traits["rest"]),
        "break": _gap(np.log1p(np.minimum(c["break_days"], 60) / 7)),
        "layoff": _gap(c["layoff"]),
        "hidden_layoff": _gap(c["hidden_layoff"]),
        "busy_elsewhere": _gap(c["hidden_layoff"] * (c["points_change"] > 0.02)),
        "rust": _gap(np.minimum(c["rust"], 3)),
        "retired": _gap(c["retired"]),
        "withdrew": _gap(c["withdrew"]),
        "injuries": _gap(np.minimum(c["injuries"], 3)),
        "home": _gap(c["home"]),
        "home_lower": _gap(c["home"]) * lower,
        "venue_record": 12 * _gap(venue_record),
        "country_record": 12 * _gap(meetings.abroad(rows, c["country"])),
        "place_traits": 4 * _gap(traits["pace"] + traits["home"] + traits["spring"] + traits["winter"]),
        "venue_matches": _gap(np.log1p(3 * venue_weight)) / 2,
        "head_to_head": 12 * meetings.against(rows, players),
        "level_trait": 4 * _gap(traits["opponent_level"]),
        "style_traits": 4 * _gap(against_style),
        "power": _gap(power),
        "power_grass": _gap(power) * grass,
        "power_clay": _gap(power) * clay,
        "power_underdog": _gap(power * outlooks["level"][:, ::-1]),
        "serve_style": style,
        "serve_style_pace": style * rows["pace"] / 2,
        "serve_style_clay": style * clay,
        "serve_style_grass": style * grass,
        "height": height,
        "height_pace": height * (rows["usual_serve_rate"] > 0) * (rows["pace"] / 2 + grass - clay),
        "left_handed": _gap(c["left"]),
        "coverage": rows["coverage"],
    }
    return pd.DataFrame(features, dtype=float).round(DECIMALS) + 0.0
