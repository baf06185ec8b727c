"""The weekly digest: one page per tour and week."""

from collections.abc import Iterator

import matplotlib.dates as dates
import numpy as np
import pandas as pd

from tennis_assets.reports.charts import chart
from tennis_assets.reports.labels import words
from tennis_assets.reports.page import Block, Section, folded, note, render_sections, side_by_side, table
from tennis_assets.serving.editions import BY_DEFAULT
from tennis_assets.serving.ratings import WEEK
from tennis_assets.serving.review import Review, scores
from tennis_assets.store.tables.common import TOUR_LEVELS
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

# Far down the list, ratings swing on a single result.
MOVERS_AMONG = 200
MOVERS = 8
LEADING = 20
FIXTURES_SHOWN = 64
MOST_FIXTURES = 1000
UPSETS = 5
# The off-season lasts about six weeks.
STALE_DAYS = 49


def _movers(review: Review) -> Iterator[Block]:
    rows = review.ratings.head(MOVERS_AMONG)
    rows = rows[rows["last_match"] >= pd.Timestamp(review.monday) - WEEK].dropna(subset="week_change")
    rows = rows.rename(
        columns={"name": "Player", "position": "Place", "rating": "Rating", "week_change": "Change"}
    )
    if rows.empty:
        yield f"The data has no match last week for any of the best {MOVERS_AMONG} players."
        return
    rows = rows[["Player", "Place", "Rating", "Change"]]
    sides = {
        "Up": rows[rows["Change"] > 0].nlargest(MOVERS, "Change"),
        "Down": rows[rows["Change"] < 0].nsmallest(MOVERS, "Change"),
    }
    formats = {"Rating": ".0f", "Change": "+.0f"}
    yield side_by_side(table(side, formats, caption) for caption, side in sides.items() if len(side))
    yield note(f"Change in rating over the week, among the best {MOVERS_AMONG} players.")


def _fixture_table(rows: pd.DataFrame) -> Block:
    favourite = rows["p_a"] >= 0.5
    guessed = rows["assumed"].astype(str).str.contains(BY_DEFAULT)

    def own(a: pd.Series, b: pd.Series) -> pd.Series:
        return a.where(favourite, b)

    shown = pd.DataFrame(
        {
            "Favourite": own(rows["name_a"], rows["name_b"]),
            "Against": own(rows["name_b"], rows["name_a"]),
            "Chance": own(rows["p_a"], 1 - rows["p_a"]),
            "Market": own(rows["p_market"], 1 - rows["p_market"]),
            "Date": rows["date"],
            "Event": rows["tournament"],
            "Surface": rows["surface"].mask(guessed, rows["surface"] + " (assumed)"),
            "In ledger": np.where(rows["basis"] == "issued", "yes", "no"),
        }
    )
    return table(shown.dropna(axis=1, how="all"), {"Chance": ".0%", "Market": ".0%"})


def _fixtures(review: Review) -> Iterator[Block]:
    rows = review.fixtures
    if rows.empty:
        yield "No fixtures had been listed. They come from a fixtures file in the inbox, or from a feed."
        return
    lesser = rows["level"].notna() & ~rows["level"].isin(TOUR_LEVELS)
    rows = rows.iloc[np.argsort(lesser.to_numpy(), kind="stable")]
    yield _fixture_table(rows[:FIXTURES_SHOWN])
    if len(rest := rows[FIXTURES_SHOWN:MOST_FIXTURES]):
        yield folded(f"{len(rest)} more", [_fixture_table(rest)])
    if len(rows) > MOST_FIXTURES:
        yield note(f"The view weekly_forecasts has all {len(rows):,}.")


def _score_table(matches: pd.DataFrame, caption: str) -> Block:
    rows = scores(matches).rename(index=str.title).reset_index()
    rows.columns = ["Model", "Matches", "Accuracy", "Brier", "Log loss"]
    return table(rows, {"Matches": ",", "Accuracy": ".1%", "Brier": ".4f", "Log loss": ".4f"}, caption)


def _upsets(matches: pd.DataFrame) -> Block:
    won = matches["a_won"]
    rows = pd.DataFrame(
        {
            "Winner": matches["name_a"].where(won, matches["name_b"]),
            "Loser": matches["name_b"].where(won, matches["name_a"]),
            "Ensemble": matches["ensemble"].where(won, 1 - matches["ensemble"]),
            "Market": matches["market"].where(won, 1 - matches["market"]),
            "Event": matches["tournament"],
        }
    )
    caption = "The least expected winners, and the chance that each was given"
    return table(rows.nsmallest(UPSETS, "Ensemble"), {"Ensemble": ".0%", "Market": ".0%"}, caption)


def _score(review: Review) -> Iterator[Block]:
    if review.last_week.empty:
        yield "The data has no tour-level result from last week."
    elif review.last_week["market"].isna().all():
        yield "Last week's results came without odds, so there is no market to compare with."
    if review.last_year.empty:
        return
    spans = {"Last week": review.last_week, f"The year to {review.data_to:%Y-%m-%d}": review.last_year}
    yield side_by_side(_score_table(rows, caption) for caption, rows in spans.items() if len(rows))
    yield note(
        "Walk-forward forecasts, each from earlier results only. Lower Brier and log loss are better. "
        "One week is too few matches to rank two forecasters."
    )
    upsets = review.last_week[(review.last_week["ensemble"] > 0.5) != review.last_week["a_won"]]
    if len(upsets):
        yield _upsets(upsets)


def _leaders(review: Review, simulated: bool) -> Iterator[Block]:
    with chart(
        "The leading players' ratings over a year, every fourth week.",
        simulated=simulated,
        size=(4.6, 4.2),
        left=0.5,
    ) as drawn:
        for _, history in review.leaders.groupby("position"):
            # A leading space keeps Matplotlib from hiding a label that starts with an underscore.
            drawn.axes.plot(history["date"], history["rating"], label=f" {history['name'].iloc[0][:28]}")
        low, high = drawn.axes.get_ylim()
        drawn.axes.set_ylim(low - 0.25 * (high - low), high)
        drawn.axes.xaxis.set_major_locator(dates.MonthLocator(bymonth=(1, 4, 7, 10)))
        drawn.axes.xaxis.set_major_formatter(dates.DateFormatter("%b %Y"))
        drawn.axes.legend(ncols=2, loc="lower center")
    titles = {"name": "Player", "rating": "Rating", "uncertainty": "\N{PLUS-MINUS SIGN}"}
    titles |= {surface: surface.title() for surface in GRAPH_SURFACES}
    rows = review.ratings.head(LEADING)[list(titles)].rename(columns=titles)
    yield side_by_side([drawn.html, table(rows, dict.fromkeys(list(rows)[1:], ".0f"))])


def _sources(review: Review) -> Iterator[Block]:
    rows = review.sources
    age = (pd.Timestamp(review.monday) - rows["last_date"]).dt.days
    shown = {
        "Source": rows["source"].map(words),
        "State": np.select([age <= 7, age <= STALE_DAYS], ["up to date", "quiet"], "stopped"),
        "Latest match": rows["last_date"],
        "Days before": age,
        "Matches last week": rows["last_week"],
    }
    yield table(pd.DataFrame(shown))
    yield note(f"Quiet is a week without a match, as in the off-season. Stopped is over {STALE_DAYS} days.")


def render_digest(review: Review, *, simulated: bool) -> str:
    title = f"{review.tour.upper()} digest: week of {review.monday.day} {review.monday:%B %Y}"
    if review.data_to is None:
        opening = [f"There are no {review.tour.upper()} results from before this week."]
        return render_sections(title, [], simulated=simulated, opening=opening)
    sections = [
        Section("movers", "Movers", _movers(review)),
        Section("fixtures", "Coming fixtures", _fixtures(review)),
        Section("score", "Last week against the market", _score(review)),
        *(
            [Section("leaders", "Leading players", _leaders(review, simulated))]
            if len(review.leaders)
            else []
        ),
        Section("sources", "Sources", _sources(review)),
    ]
    opening = [f"From results up to {review.data_to:%Y-%m-%d}."]
    return render_sections(title, sections, simulated=simulated, opening=opening)
