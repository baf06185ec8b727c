from tennis_assets.evaluation.contributions import CONTRIBUTION_COLUMNS, contributions
from tennis_assets.models.ensemble.stack import GROUPS
from tennis_assets.store.parquet import conform
from tennis_assets.store.tables.champion import CONTRIBUTIONS
from tennis_assets_tests.models.circuit import circuit, informed


def test_planted_information_is_credited_to_its_source_and_its_group():
    matches = circuit().assign(rank_a=None, rank_b=None).astype({"rank_a": float, "rank_b": float})
    rows = contributions(matches[CONTRIBUTION_COLUMNS], informed(matches, "magnet"))
    rows = conform(CONTRIBUTIONS, rows).set_index("name")
    assert list(rows.index) == ["workbooks", "tour_statistics", "qualifying_and_challengers", *GROUPS]
    assert set(rows["period"]) == {"recent"} and rows["matches"].nunique() == 1
    assert rows.loc["qualifying_and_challengers", "gain"] > 0
    assert rows["gain"].idxmax() == "graph_models" and rows.loc["baselines", "gain"] == 0


def test_no_tour_matches_give_no_rows():
    matches = circuit()
    assert contributions(matches[~matches["tour_level"]], informed(matches, "magnet")).empty
