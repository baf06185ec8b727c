"""A betting backtest (Cornman, Spellman and Wright, section 5). A flat stake is one unit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.evaluation.significance import CONFIDENCE

# Prices that nobody offered: summaries over many books, and Kaggle's unnamed one.
NOT_BOOKS = ("best", "average", "kaggle")
# An opening price is real, but was posted before results that the forecast has seen.
NEVER_DEFAULT = (*NOT_BOOKS, "pinnacle_opening")
ONE_SET_BOOKS = ("pinnacle", "pinnacle_opening", "betfair")
EXCHANGE_COMMISSION = {"betfair": 0.05}
RETIREMENT_WORDS = {
    "void": "retirements are void",
    "one_set": "retirements stand after one full set",
    "stand": "retirements stand",
}
# Kelly stakes are shares of a notional bank that stays the same size, so one bet cannot scale the rest.
BANK = 100
RESAMPLES = 4000
# A bootstrap of less than this is too unsteady to support a verdict.
MIN_BETS, MIN_EVENTS = 100, 20
# An interval that prints as reaching 0.0% is taken to include zero.
SHOWN_AS_ZERO = 0.0005
# Each backs player A where the first column is the lower, and player B where the second is.
NAIVE_RULES = {
    "every favourite": ("odds_a", "odds_b"),
    "every outsider": ("odds_b", "odds_a"),
    "every higher rank": ("rank_a", "rank_b"),
}
BET_COLUMNS = ["match_id", "date", "event_id", "a_won", "status", "sets_a", "sets_b", "rank_a", "rank_b"]


@dataclass(frozen=True)
class Strategy:
    """Bet where the expected return exceeds `edge`: one unit, or this fraction of the Kelly stake."""

    edge: float = 0.0
    kelly: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.edge < 1:
            raise UserError("The edge is a share of the stake, from 0 to under 1: write 5% as 0.05.")
        if self.kelly is not None and not 0 < self.kelly <= 1:
            raise UserError("The Kelly fraction must be above 0 and at most 1.")

    def __str__(self) -> str:
        stakes = "flat stakes" if self.kelly is None else f"{self.kelly:g} Kelly"
        return f"{stakes}, edge over {self.edge * 100:g}%" if self.edge else stakes


@dataclass(frozen=True)
class Settlement:
    """`retirements` is a key of `RETIREMENT_WORDS`."""

    retirements: str
    commission: float = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.commission < 1:
            raise UserError("The commission is a share of winnings, from 0 to under 1: write 5% as 0.05.")

    @classmethod
    def at(cls, book: str, retirements: str | None = None, commission: float | None = None) -> "Settlement":
        """What is assumed of a book, unless stated."""
        return cls(
            retirements or ("one_set" if book in ONE_SET_BOOKS else "void"),
            EXCHANGE_COMMISSION.get(book, 0.0) if commission is None else commission,
        )

    def __str__(self) -> str:
        fee = f"{self.commission * 100:g}% commission on winnings" if self.commission else "no commission"
        return f"{RETIREMENT_WORDS[self.retirements]}; {fee}"

    def winnings(self, rows: pd.DataFrame) -> np.ndarray:
        """What a winning unit earns on each side: a row per match, a column per player."""
        return (rows[["odds_a", "odds_b"]].to_numpy(float) - 1) * (1 - self.commission)

    def returns(self, rows: pd.DataFrame, stakes: np.ndarray) -> np.ndarray:
        won = rows["a_won"].to_numpy(bool)
        net = (stakes * np.where(np.column_stack([won, ~won]), self.winnings(rows), -1)).sum(axis=1)
        stands = (rows["status"] == "completed") | (self.retirements == "stand")
        if self.retirements == "one_set":
            stands |= rows["sets_a"] + rows["sets_b"] > 0
        return np.where(stands, net, 0.0)


def default_book(odds: pd.DataFrame) -> str | None:
    """The real book that priced the most of these matches, if any did."""
    counts = odds.loc[~odds["book"].isin(NEVER_DEFAULT), "book"].value_counts().sort_index()
    return str(counts.idxmax()) if len(counts) else None


def choose_stakes(p_a: np.ndarray, winnings: np.ndarray, strategy: Strategy) -> np.ndarray:
    """The stake on each side. At most one side is backed: the one with the higher expected return."""
    chances = np.column_stack([p_a, 1 - p_a])
    edges = chances * winnings - (1 - chances)
    backed = (edges > strategy.edge) & (np.arange(2) == edges.argmax(axis=1)[:, None])
    if strategy.kelly is None:
        return backed.astype(float)
    return strategy.kelly * BANK * np.divide(edges, winnings, out=np.zeros_like(edges), where=backed)


def naive_stakes(rows: pd.DataFrame) -> dict[str, np.ndarray]:
    """One unit on each match by a rule that needs no model. Equal odds or a missing rank mean no bet."""
    return {
        name: np.column_stack([rows[first] < rows[second], rows[second] < rows[first]]).astype(float)
        for name, (first, second) in NAIVE_RULES.items()
    }


def bootstrap_interval(returns: np.ndarray, events: pd.Series) -> tuple[float, float]:
    """The 95% percentile interval of the mean return, resampling whole tournaments with a fixed seed."""
    codes = pd.factorize(events)[0]
    totals, sizes = np.bincount(codes, returns), np.bincount(codes)
    if len(totals) < 2:
        return np.nan, np.nan
    draws = np.random.default_rng(0).integers(len(totals), size=(RESAMPLES, len(totals)))
    means = totals[draws].sum(axis=1) / sizes[draws].sum(axis=1)
    low, high = np.quantile(means, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)


def summarise(rows: pd.DataFrame, stakes: np.ndarray, returns: np.ndarray) -> dict[str, float | str]:
    """The figures of one row of `betting`, from matches in date order."""
    placed = stakes.any(axis=1)
    bets, net, running = int(placed.sum()), returns.sum(), np.concatenate([[0], returns.cumsum()])
    low, high = bootstrap_interval(returns, rows["event_id"])
    verdict = "profit" if low > SHOWN_AS_ZERO else "loss" if high < -SHOWN_AS_ZERO else "within chance"
    if bets < MIN_BETS or rows.loc[placed, "event_id"].nunique() < MIN_EVENTS:
        verdict = "too few bets"
    return {
        "matches": len(rows),
        "bets": bets,
        "no_bet_share": 1 - placed.mean(),
        "staked": stakes.sum(),
        "net": net,
        "per_match": returns.mean(),
        "low": low,
        "high": high,
        "per_bet": net / bets if bets else np.nan,
        "per_unit": net / stakes.sum() if bets else np.nan,
        "without_best": (net - returns[placed].max()) / len(rows) if bets else np.nan,
        "sharpe": returns.mean() / returns.std(ddof=1) if np.ptp(returns) else np.nan,
        "drawdown": (np.maximum.accumulate(running) - running).max(),
        "verdict": verdict,
    }


def backtest(
    matches: pd.DataFrame,
    odds: pd.DataFrame,
    models: list[str],
    book: str,
    strategies: tuple[Strategy, ...] = (Strategy(),),
    settlement: Settlement | None = None,
) -> dict[str, pd.DataFrame]:
    """Rows of `betting` and `betting_curves` for each model and strategy, then for the naive rules.

    `matches` has `BET_COLUMNS` and a column per model. All bet on the same matches: those that every
    model forecast and the book priced.
    """
    settlement = settlement or Settlement.at(book)
    prices = odds.loc[odds["book"] == book, ["match_id", "odds_a", "odds_b"]]
    rows = matches.dropna(subset=models).merge(prices, on="match_id").sort_values(["date", "match_id"])
    if rows.empty:
        books = ", ".join(sorted(odds["book"].unique())) or "none"
        raise UserError(
            f"{book!r} priced no match that was forecast in this period. Books with odds: {books}."
        )
    plans = {
        (model, str(strategy)): choose_stakes(rows[model].to_numpy(), settlement.winnings(rows), strategy)
        for model in models
        for strategy in strategies
    } | {(name, str(Strategy())): stakes for name, stakes in naive_stakes(rows).items()}
    summaries, curves = [], []
    for (model, plan), stakes in plans.items():
        returns = settlement.returns(rows, stakes)
        labels = {"model": model, "book": book, "strategy": plan}
        summaries.append({**labels, "settlement": str(settlement), **summarise(rows, stakes, returns)})
        daily = pd.Series(returns, index=rows["date"], name="total").groupby("date").sum()
        curves.append(daily.cumsum().reset_index().assign(**labels))
    return {"betting": pd.DataFrame(summaries), "betting_curves": pd.concat(curves, ignore_index=True)}
