"""A picture of the cycles through a pair of players, as in the MagNet paper's Figures 5 and 6."""

import textwrap
from collections.abc import Iterator
from datetime import datetime, timedelta

import pandas as pd
from markupsafe import Markup

from tennis_assets.errors import UserError
from tennis_assets.evaluation.intransitivity import with_names
from tennis_assets.evaluation.samples import tour_matches
from tennis_assets.graphs.triads import RECORD_COLUMNS, cycles_around
from tennis_assets.reports.charts import COLOURS, GREY, chart
from tennis_assets.reports.page import Block, folded, note
from tennis_assets.reports.sheets import Sheet, records
from tennis_assets.serving import names
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.history import IDENTITIES, PLAYERS

MOST_DRAWN = 4
LONGEST_NAME = 40


def named_cycles(
    home: Home,
    first: str,
    second: str,
    before: datetime | None,
    surface: str | None,
    orientation: str,
    min_meetings: int,
) -> pd.DataFrame:
    """`cycles_around` two players as a user names them, in their tour's tour-level matches."""
    matches = tour_matches(home, [*RECORD_COLUMNS, *names.MATCH_COLUMNS, "tour", "surface"])
    if matches.empty:
        raise UserError(f"{home.root} holds no tour-level match.")
    spellings = read(home, IDENTITIES, columns=[*names.IDENTITY_COLUMNS, "tour"])
    directories = {
        tour: names.Directory.from_files(names.directory_files(spellings[spellings["tour"] == tour], rows))
        for tour, rows in matches.groupby("tour")
    }
    (tour_a, found_a), (tour_b, found_b) = (names.find_player(directories, text) for text in (first, second))
    a, b = found_a.player_id, found_b.player_id
    if a == b or tour_a != tour_b:
        raise UserError("Name two different players of the same tour.")
    end = matches["known_by"].max().to_pydatetime() + timedelta(days=1)
    day = pd.Timestamp(max(min(before or end, end), matches["known_by"].min().to_pydatetime()))
    counted = matches[matches["surface"] == surface] if surface else matches
    edges = cycles_around(counted, a, b, day, orientation, min_meetings)
    return with_names(edges, read(home, PLAYERS, columns=["player_id", "name"]))


def cycle_sheet(edges: pd.DataFrame) -> Sheet:
    """From `cycles_around`, with names in place of ids."""
    pair, *others = records(edges)
    rows = [
        {
            "Third player": trails["trailer"],
            f"{pair['trailer']} leads them": f"{trails['won']}-{trails['lost']}",
            f"They lead {pair['leader']}": f"{leads['won']}-{leads['lost']}",
        }
        for trails, leads in zip(others[::2], others[1::2], strict=True)
    ]
    return Sheet(f"{pair['leader']} leads {pair['trailer']} {pair['won']}-{pair['lost']}", rows)


def _cycle_chart(edges: pd.DataFrame, caption: str, simulated: bool) -> Markup:
    """The pair faces each other across the middle, and third players stand above and below in turn."""
    pair, *others = records(edges.head(1 + 2 * MOST_DRAWN))
    heights = [(row // 2 + 1) * (-1) ** row for row in range(len(others) // 2)]
    nodes = [(pair["leader"], (-1, 0)), (pair["trailer"], (1, 0))]
    arrows = [(pair, 0, 1)]
    for height, trails, leads in zip(heights, others[::2], others[1::2], strict=True):
        arrows += [(trails, 1, len(nodes)), (leads, len(nodes), 0)]
        nodes.append((trails["trailer"], (0, height)))
    low, high = min(0, *heights), max(heights)
    with chart(caption, simulated=simulated, size=(4.4, 1.4 + 0.8 * (high - low)), left=0.15) as drawn:
        axes = drawn.axes
        axes.figure.subplots_adjust(bottom=0)
        axes.set(xlim=(-1.35, 1.35), ylim=(low - 0.4, high + 0.4))
        axes.set_axis_off()
        box = {"boxstyle": "round", "facecolor": "white", "edgecolor": GREY}
        boxes = [
            axes.text(
                *at, textwrap.fill(name[:LONGEST_NAME], 12), ha="center", va="center", bbox=box, zorder=2
            )
            for name, at in nodes
        ]
        # Arrows stop at the boxes, whose sizes are known once drawn, so the boxes lie below them.
        for edge, start, end in arrows:
            colour = COLOURS[edge is pair]
            ends = {"patchA": boxes[start].get_bbox_patch(), "patchB": boxes[end].get_bbox_patch()}
            style = {"arrowstyle": "-|>", "color": colour, "mutation_scale": 14, **ends}
            tail, head = nodes[start][1], nodes[end][1]
            axes.annotate("", head, tail, arrowprops=style)
            axes.text(
                (tail[0] + head[0]) / 2,
                (tail[1] + head[1]) / 2,
                f"{edge['won']}-{edge['lost']}",
                color=colour,
                ha="center",
                va="center",
                bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
                zorder=5,
            )
    return drawn.html


def cycle_blocks(edges: pd.DataFrame, scope: str, simulated: bool) -> Iterator[Block]:
    count = len(edges) // 2
    yield _cycle_chart(edges, f"An arrow points from the player who leads the record, {scope}.", simulated)
    if count > MOST_DRAWN:
        yield note(f"The {MOST_DRAWN} best evidenced of {count} cycles are drawn.")
    yield folded("Every cycle", [cycle_sheet(edges).html])
