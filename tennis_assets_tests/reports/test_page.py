import pandas as pd
import pytest

from tennis_assets.reports import page
from tennis_assets.reports.charts import chart
from tennis_assets.reports.sheets import Sheet, beside
from tennis_assets_tests.reports.reading import Page

HOSTILE = '<script>alert("x")</script> $\\frac{$ {{ 7 * 7 }} & 王'


def drawn(label, simulated=False):
    with chart(label, simulated=simulated) as figure:
        figure.axes.plot([0, 1], [0, 1], "o-", label=label)
        figure.axes.legend()
    return figure.html


def test_text_stays_text_in_every_block():
    blocks = [
        HOSTILE,
        page.heading(HOSTILE),
        page.note(HOSTILE),
        page.command(HOSTILE, HOSTILE),
        page.folded(HOSTILE, [page.side_by_side([HOSTILE])]),
        page.table(pd.DataFrame({HOSTILE: [HOSTILE]}), caption=HOSTILE),
        page.tiles([(HOSTILE, HOSTILE, HOSTILE)]),
        Sheet(HOSTILE, [{HOSTILE: beside(HOSTILE, "", HOSTILE)}]).html,
        drawn(HOSTILE),
    ]
    read = Page(page.render_sections(HOSTILE, [page.Section("only", HOSTILE, blocks)], simulated=False))
    assert read.count("script") == 0
    assert read.sections["only"].count(HOSTILE) == 20


def test_cells_are_formatted_and_missing_ones_are_dashes():
    frame = pd.DataFrame({"day": pd.to_datetime(["2024-05-01", None]), "share": [0.256, None]})
    assert Page(page.table(frame, {"share": ".1%"})).rows[1:] == [["2024-05-01", "25.6%"], [page.MISSING] * 2]


def test_published_figures_get_their_own_column_and_an_unmeasured_column_is_left_out():
    rows = [{"Model": "elo", "Brier": beside(0.2171, ".4f", "0.217"), "Eta": beside(None, ".1%")}]
    assert Page(Sheet("", rows).html).rows == [["Model", "Brier", "paper"], ["elo", "0.2171", "0.217"]]


@pytest.mark.parametrize("simulated", [True, False])
def test_simulated_data_is_labelled_on_the_page_and_in_each_chart(simulated):
    assert ("Simulated data" in Page(drawn("line", simulated)).text) == simulated
    assert (
        "Simulated data" in Page(page.render_sections("Title", [], simulated=simulated)).text
    ) == simulated


def test_equal_charts_are_equal_bytes():
    assert drawn("line") == drawn("line")
