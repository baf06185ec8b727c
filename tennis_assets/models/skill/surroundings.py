"""What is pooled over players: whether lower levels are being reported, and each venue's country and pace."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from tennis_assets.models.skill.records import TEAM, WILD_CARD

# A level is fully reported on a day when this many of its results became known in the three weeks before.
FULL_REPORT, REPORT_DAYS = 80, 21
COVERAGE_DAYS = 90
FIRST_DAY = int(np.datetime64("1870-01-01").astype(int))
PRIOR_MATCHES = 25
PRIOR_SERVE_RATE = 0.6
SEASON_FADE = 0.7


def season_eve(season: int) -> np.datetime64:
    """A result known before this day precedes every match of the season."""
    return np.datetime64(f"{season - 1:04d}-12-15")


def _reported(days: np.ndarray, results: np.ndarray, length: int) -> np.ndarray:
    """Per day, from 0 to `FULL_REPORT`: the results that became known in the weeks before it."""
    known = np.bincount(days - FIRST_DAY + 1, results, length).cumsum()
    return np.minimum(known - np.pad(known, (REPORT_DAYS, 0))[: len(known)], FULL_REPORT)


def _set_clocks(reports: pd.DataFrame, rows: np.ndarray) -> None:
    """Count the days on which the tour stood still, and those on which it alone was reported.

    Only results known before a match's earliest day are read. Whole numbers keep the sums exact.
    """
    today, whole_day = rows["earliest"] - FIRST_DAY, FULL_REPORT**2
    tour, lower = (
        _reported(reports["day"].to_numpy(), reports[level].to_numpy(), today.max(initial=0) + 1)
        for level in ("tour", "lower")
    )
    for name, daily in (
        ("still_days", FULL_REPORT - tour),
        ("silent_days", tour * (1 - lower / FULL_REPORT)),
    ):
        daily = np.rint(daily * FULL_REPORT)
        rows[name] = (daily.cumsum()[today] + daily[today] * (rows["day"] - rows["earliest"])) / whole_day
    running, covered = FULL_REPORT * tour.cumsum(), (tour * lower).cumsum()
    since = np.searchsorted(running, running[today] - COVERAGE_DAYS * whole_day)
    rows["coverage"] = (covered[today] - covered[since]) / np.maximum(running[today] - running[since], 1)


def _no_rows(*names: str) -> pd.DataFrame:
    return pd.DataFrame({name: np.zeros(0, "i4") for name in names})


def _at(values: pd.Series, keys: np.ndarray, default: float) -> np.ndarray:
    return np.append(values.to_numpy(), default)[values.index.get_indexer(keys)]


@dataclass
class Surroundings:
    """Venues are learnt from earlier seasons only. A court is a venue and a surface."""

    reports: pd.DataFrame = field(default_factory=lambda: _no_rows("day", "tour", "lower"))
    wild_cards: pd.DataFrame = field(default_factory=lambda: _no_rows("venue", "country", "count"))
    courts: pd.DataFrame = field(
        default_factory=lambda: _no_rows("venue", "surface", "matches", "indoor", "measured", "serve_rate")
    )

    def report(self, rows: np.ndarray) -> None:
        levels = pd.DataFrame(
            {"day": rows["known_by"], "tour": rows["tour_level"], "lower": ~rows["tour_level"]}
        )
        self.reports = pd.concat(
            [self.reports, levels.groupby("day", as_index=False).sum()], ignore_index=True
        )

    def describe(self, rows: np.ndarray) -> None:
        """Fill in each match's coverage, host country, pace and, where it is not stated, roof."""
        _set_clocks(self.reports, rows)
        rows["host"] = _at(self._hosts(), rows["venue"], 0)
        totals = self.courts.groupby("surface").sum().reindex(range(3), fill_value=0)
        overall = (totals["serve_rate"].sum() + PRIOR_SERVE_RATE) / (totals["measured"].sum() + 1)
        usual = ((totals["serve_rate"] + overall) / (totals["measured"] + 1)).to_numpy()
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
        invited = (
            (sides["entry"] == WILD_CARD) & (sides["country"] != 0) & (usable & (rows["venue"] != 0))[:, None]
        )
        cards = {
            "venue": rows["venue"][invited.nonzero()[0]],
            "country": sides["country"][invited],
            "count": 1,
        }
        self.wild_cards = _added(self.wild_cards, pd.DataFrame(cards), ["venue", "country"])
        played = pd.DataFrame({name: rows[name][usable] for name in ("venue", "surface", "indoor")})
        rate = (rows["serve_rate"].astype(float) - serve_bias)[usable]
        played = played.assign(matches=1, measured=np.isfinite(rate) * 1, serve_rate=np.nan_to_num(rate))
        self.courts = _added(self.courts, played, ["venue", "surface"])


def _added(totals: pd.DataFrame, new: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    faded = totals.set_index(keys) * SEASON_FADE
    return faded.add(new.groupby(keys).sum().astype(float), fill_value=0).reset_index()
