"""What is pooled over players: the flow of results, and each venue's country, pace and entry cut-off."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from tennis_assets.models.skill.records import ITF, TEAM, WILD_CARD
from tennis_assets.models.skill.reporting import set_clocks
from tennis_assets.store.tables.common import UNRANKED

PRIOR_MATCHES = 25
PRIOR_SERVE_RATE, PRIOR_POWER = 0.6, 0.1
# About this share of a draw gets in on rank.
DIRECT_SHARE = 0.75
SEASON_FADE = 0.7


def season_eve(season: int) -> np.datetime64:
    """A result known before this day precedes every match of the season."""
    return np.datetime64(f"{season - 1:04d}-12-15")


def _no_rows(*names: str) -> pd.DataFrame:
    return pd.DataFrame({name: np.zeros(0, "i8") for name in names})


def _at(values: pd.Series, keys: np.ndarray, default: float) -> np.ndarray:
    return np.append(values.to_numpy(), default)[values.index.get_indexer(keys)]


def _by_surface(totals: pd.Series, counts: pd.Series, prior: float) -> np.ndarray:
    overall = (totals.sum() + prior) / (counts.sum() + 1)
    return ((totals + overall) / (counts + 1)).to_numpy()


def _draws(rows: np.ndarray) -> np.ndarray:
    """A town can hold events of several sizes. Events without a venue are pooled by size."""
    return rows["venue"].astype("i8") * 16 + np.rint(4 * rows["stage"]).astype("i8")


@dataclass
class Surroundings:
    """Venues are learnt from earlier seasons only. A court is a venue and a surface."""

    reports: pd.DataFrame = field(default_factory=lambda: _no_rows("day", "tour", "lower"))
    wild_cards: pd.DataFrame = field(default_factory=lambda: _no_rows("venue", "country", "count"))
    courts: pd.DataFrame = field(
        default_factory=lambda: _no_rows(
            "venue", "surface", "matches", "indoor", "measured", "serve_rate", "powered", "power"
        )
    )
    draws: pd.DataFrame = field(default_factory=lambda: _no_rows("draw", "editions", "cut_off"))

    def report(self, rows: np.ndarray) -> None:
        levels = pd.DataFrame(
            {"day": rows["known_by"], "tour": rows["tour_level"], "lower": ~rows["tour_level"]}
        )
        self.reports = pd.concat(
            [self.reports, levels.groupby("day", as_index=False).sum()], ignore_index=True
        )

    def describe(self, rows: np.ndarray) -> None:
        """Fill in each match's coverage, host country, pace, cut-off and, where it is not stated, roof."""
        set_clocks(self.reports, rows)
        rows["host"] = _at(self._hosts(), rows["venue"], 0)
        totals = self.courts.groupby("surface").sum().reindex(range(3), fill_value=0)
        usual = _by_surface(totals["serve_rate"], totals["measured"], PRIOR_SERVE_RATE)
        rows["usual_power"] = _by_surface(totals["power"], totals["powered"], PRIOR_POWER)[rows["surface"]]
        draws = self.draws.set_index("draw")
        rows["cut_off"] = _at(draws["cut_off"] / draws["editions"], _draws(rows), 0)
        courts = self.courts[self.courts["venue"] != 0]
        courts = courts.set_index(courts["venue"].astype("i8") * 3 + courts["surface"])
        excess = courts["serve_rate"] - usual[courts["surface"]] * courts["measured"]
        court = rows["venue"].astype("i8") * 3 + rows["surface"]
        pace = _at(excess / (courts["measured"] + PRIOR_MATCHES), court, 0)
        rows["usual_serve_rate"], rows["pace"] = usual[rows["surface"]] + pace, 100 * pace
        roofed = _at(courts["indoor"] / courts["matches"], court, 0)
        rows["indoor"] = np.where(np.isnan(rows["indoor"]), roofed, rows["indoor"])

    def _hosts(self) -> pd.Series:
        """Most wild cards go to home players."""
        counts = self.wild_cards
        leading = counts[counts["count"] > counts.groupby("venue")["count"].transform("sum") / 2]
        return leading.set_index("venue")["country"]

    def learn(self, rows: np.ndarray, sides: np.ndarray, serve_bias: np.ndarray, season: int) -> None:
        """Take in a finished season. `serve_bias` is the part of each serve rate that the players explain."""
        usable = (
            (rows["known_by"] < season_eve(season + 1).astype(int)) & rows["played"] & (rows["tier"] != TEAM)
        )
        self.wild_cards = _added(self.wild_cards, _wild_cards(rows, sides, usable), ["venue", "country"])
        self.courts = _added(self.courts, _courts(rows, serve_bias)[usable], ["venue", "surface"])
        main_draw = usable & rows["tour_level"]
        self.draws = _added(self.draws, _cut_offs(rows[main_draw], sides[main_draw]), ["draw"])


def _wild_cards(rows: np.ndarray, sides: np.ndarray, usable: np.ndarray) -> pd.DataFrame:
    invited = (
        (sides["entry"] == WILD_CARD) & (sides["country"] != 0) & (usable & (rows["venue"] != 0))[:, None]
    )
    venues = rows["venue"][invited.nonzero()[0]]
    return pd.DataFrame({"venue": venues, "country": sides["country"][invited], "count": 1})


def _courts(rows: np.ndarray, serve_bias: np.ndarray) -> pd.DataFrame:
    # ITF statistics come and go with the source, and would shift what is usual for every other court.
    ignored = np.where(rows["tier"] == ITF, np.nan, 0)
    rate, power = rows["serve_rate"] + ignored - serve_bias, rows["power"].mean(axis=1) + ignored
    return pd.DataFrame({name: rows[name] for name in ("venue", "surface", "indoor")}).assign(
        matches=1,
        measured=np.isfinite(rate) * 1,
        serve_rate=np.nan_to_num(rate),
        powered=np.isfinite(power) * 1,
        power=np.nan_to_num(power),
    )


def _cut_offs(rows: np.ndarray, sides: np.ndarray) -> pd.DataFrame:
    """On the scale of a career's `log_rank`."""
    ranks = np.where(sides["rank"] > 0, sides["rank"], UNRANKED).astype(float).ravel()
    entrants = pd.DataFrame(
        {"draw": _draws(rows).repeat(2), "player": sides["player"].ravel(), "cut_off": np.log(ranks / 100)}
    ).drop_duplicates(["draw", "player"])
    return entrants.groupby("draw", as_index=False)["cut_off"].quantile(DIRECT_SHARE).assign(editions=1)


def _added(totals: pd.DataFrame, new: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    faded = totals.assign(**{name: totals[name] * SEASON_FADE for name in totals if name not in keys})
    return pd.concat([faded, new.astype(faded.dtypes)]).groupby(keys, as_index=False).sum()
