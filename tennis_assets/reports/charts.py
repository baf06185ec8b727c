"""Charts as inline SVG, sized for a phone. Text stays text, and equal data gives equal bytes."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
GREY = "#767676"
# A model keeps its colour from chart to chart.
MODEL_COLOURS = dict(
    zip(
        ("ensemble", "magnet", "welo", "ensemble_market", "welo_magnet", "skill", "market"),
        COLOURS,
        strict=True,
    )
)

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.usetex": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 9,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e8e8e8",
    "legend.edgecolor": "none",
    "legend.fontsize": 8,
    "lines.linewidth": 1.4,
    "lines.markersize": 3.5,
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


@dataclass
class Chart:
    """Draw on `axes` inside the `with` block. Afterwards `html` is the captioned figure."""

    axes: Axes
    html: Markup


@contextmanager
def chart(
    caption: str, *, simulated: bool, size: tuple[float, float] = (4.4, 3.3), left: float = 0.7
) -> Iterator[Chart]:
    """`size` and the `left` margin are in inches. Margins are fixed, as fitting them doubles the time."""
    width, height = size
    with mpl.rc_context(_STYLE | {"svg.hashsalt": caption}), warnings.catch_warnings():
        # The browser draws the text with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(figsize=size)
        figure.subplots_adjust(left / width, 0.5 / height, 1 - 0.15 / width, 1 - 0.22 / height)
        drawn = Chart(figure.add_subplot(), Markup())
        yield drawn
        if simulated:
            figure.text(0.99, 0.99, "Simulated data", ha="right", va="top", color="#b3261e", weight="bold")
        buffer = io.StringIO()
        figure.savefig(buffer, format="svg", metadata=_NO_METADATA)
    # Every chart numbers its groups alike, and a page's ids must differ.
    svg = re.sub(r'<g id="[^"]*"', "<g", buffer.getvalue().partition("<svg")[2])
    drawn.html = Markup(
        '<figure><svg role="img" aria-label="{0}"{1}<figcaption>{0}</figcaption></figure>'
    ).format(caption, Markup(svg))
