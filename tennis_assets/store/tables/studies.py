"""Scores, and the results of the two papers' studies."""

from dataclasses import replace

from tennis_assets.store.schema import Column, Table
from tennis_assets.store.tables.common import LEVELS, MATCH_ID, MODEL, SEASON, SURFACES, TOUR

ORIENTATIONS = ("matches", "sets", "games")

MATCH_COUNT = Column("matches", "int", "Matches scored.", required=True, low=0)
ACCURACY = Column("accuracy", "float", "Share of matches won by the model's favourite.", low=0, high=1)
BRIER = Column("brier", "float", "Mean squared error of the probability.", low=0, high=1)
LOG_LOSS = Column("log_loss", "float", "Mean of minus the log of the winner's probability.", low=0)
SURFACE = Column("surface", "text", "The court surface.", values=SURFACES)
SAMPLE = Column("sample", "text", "Which matches were used, in words.", required=True)
REFERENCE = Column("reference", "text", "The forecaster that `model` is set against.", required=True)
ORIENTATION = Column("orientation", "text", "What a pair's leader won more of.", True, values=ORIENTATIONS)
MIN_MEETINGS = Column("min_meetings", "int", "Meetings that each pair of a triad needs: h.", True, low=1)
WITH_ODDS = Column("with_odds", "bool", "Whether the odds were among the features.", required=True)
MEASURE = Column("measure", "text", "What was measured.", required=True)
VALUE = Column("value", "float", "Its value, or null where there are too few matches.")


def _whole(name: str, description: str, key: str, *columns: Column) -> Table:
    return Table(name, description, columns, tuple(key.split()), "whole")


def _counts(**descriptions: str) -> tuple[Column, ...]:
    return tuple(Column(name, "int", text, required=True, low=0) for name, text in descriptions.items())


def _figures(**descriptions: str) -> tuple[Column, ...]:
    return tuple(Column(name, "float", text) for name, text in descriptions.items())


SCORES = Table(
    "scores",
    "One row per model, surface and level in a season, with odds and without: how its forecasts scored.",
    (
        *(TOUR, SEASON, MODEL, SURFACE),
        Column("level", "text", "The events' level.", required=True, values=LEVELS),
        Column("priced", "bool", "Whether these are the matches that the market priced.", required=True),
        *(MATCH_COUNT, ACCURACY, BRIER, LOG_LOSS),
    ),
)
SCOREBOARD = _whole(
    "scoreboard",
    "One row per model, protocol and sample: its score on the paper's test matches, and on recent ones.",
    "protocol sample model",
    Column("protocol", "text", "The view that was scored.", True, values=("forecasts", "paper_forecasts")),
    *(SAMPLE, MODEL, MATCH_COUNT, ACCURACY, BRIER, LOG_LOSS),
)

_PAGE = (
    Column("page", "text", "The page's path within the home.", required=True),
    *_counts(bytes="Its size."),
)
REPORT = _whole("report", "One row for the page of scores and studies.", "page", *_PAGE)
COVERAGE_REPORT = _whole(
    "coverage_report",
    "One row for the page of coverage, rows set aside and doubtful players.",
    "page",
    *_PAGE,
)

INTRANSITIVITY = _whole(
    "intransitivity",
    "One row per test match: the pair's earlier meetings, common opponents and Hodge measure.",
    "match_id",
    *(MATCH_ID, TOUR, SURFACE, SAMPLE),
    *_counts(meetings="Earlier meetings of the pair.", common_opponents="Players whom both had met."),
    *_figures(i_star="Evidence-weighted intransitivity, Equation 19. Zero where the pair has no edge."),
)
TRIADS = _whole(
    "triads",
    "One row per test match, orientation and h: the triads that the pair forms with common opponents.",
    "match_id orientation min_meetings",
    *(MATCH_ID, TOUR, ORIENTATION, MIN_MEETINGS),
    *_counts(cyclic="Triads that form a cycle: T_h.", transitive="Triads that fit an order, ties allowed."),
)
MEETING_COUNTS = _whole(
    "meeting_counts",
    "One row per number of meetings: Table 7.",
    "meetings",
    *_counts(
        meetings="Meetings. 5 stands for five or more.",
        pairs="Pairs that met so often in the whole sample.",
        matches="Test matches whose players had met so often before.",
    ),
)
CYCLE_EXAMPLE = _whole(
    "cycle_example",
    "One row per edge of the cycles around the test match that has the best evidenced ones.",
    "",
    Column("leader", "text", "Name of the player who leads the pair's record.", required=True),
    Column("trailer", "text", "Name of the other player.", required=True),
    *_counts(won="Matches that the leader had won.", lost="Matches that the leader had lost."),
    Column("before", "date", "The day of the match.", required=True),
)

ENCOMPASSING = _whole(
    "encompassing",
    "One row per pair of forecasters and subset of the test matches: Equations 5 to 7, Tables 6 and 8.",
    "model reference subset",
    *(MODEL, REFERENCE, SAMPLE),
    Column("subset", "text", "Which test matches.", required=True),
    MATCH_COUNT,
    *_figures(
        brier_raw="Brier score of the reference as it is.",
        brier_recalibrated="Brier score of the reference after Equation 5.",
        brier_combined="Brier score of Equation 6.",
        slope="The reference's coefficient a1 in Equation 5.",
        weight="The model's coefficient b2 in Equation 6.",
        gain="`brier_recalibrated` less `brier_combined`.",
        low="Lower end of the gain's 95% interval, clustered by tournament.",
        high="Its upper end.",
        eta="Share of the gap to the market that the gain closes, Equation 7.",
        p_value="One-sided Diebold-Mariano p-value, with matches taken as independent.",
        p_clustered="The same, clustered by tournament.",
    ),
)
CORRECTNESS = _whole(
    "correctness",
    "One row per pair of forecasters: who picked the test matches' winners, Table 5.",
    "model reference",
    *(MODEL, REFERENCE),
    *_counts(
        both_right="Matches that both got right.",
        only_model_right="Matches that only the model got right.",
        only_reference_right="Matches that only the reference got right.",
        both_wrong="Matches that both got wrong.",
    ),
    *_figures(statistic="McNemar's chi-squared, with the continuity correction.", p_value="Its p-value."),
)
RECORD_CONFLICTS = _whole(
    "record_conflicts",
    "One row per figure on matches whose favourite trails the head-to-head record: section 6.4.",
    "model reference measure",
    *(MODEL, REFERENCE, MEASURE, VALUE),
)

_BIN = (
    *_figures(low="The bin's lowest probability.", high="Its highest."),
    MATCH_COUNT,
    *_figures(forecast="Mean forecast in the bin.", observed="Share of its matches that player A won."),
)
CALIBRATION = _whole(
    "calibration",
    "One row per model, tour and bin of test forecasts: Figure 4.",
    "model tour low",
    MODEL,
    TOUR,
    *_BIN,
)
BRIER_DECOMPOSITION = _whole(
    "brier_decomposition",
    "One row per model: the bias-corrected Murphy decomposition of its test Brier score.",
    "model",
    *(MODEL, SAMPLE, MATCH_COUNT, BRIER),
    *_figures(
        reliability="Error of calibration. Lower is better.",
        resolution="How far the forecasts tell matches apart. Higher is better.",
        uncertainty="Variance of the outcome.",
    ),
)

SHRINKAGE = _whole(
    "shrinkage",
    "One row per quantity and prior: how far shrinking towards an even split moves it, Appendix D.",
    "quantity alpha",
    SAMPLE,
    Column("quantity", "text", "What was shrunk.", True, values=("game_share", "dominance", "i_star")),
    *_counts(
        alpha="Strength of the Beta(alpha, alpha) prior.",
        cases="Edges, or for `i_star` test matches whose players have an edge.",
        crossings="Edges that changed direction, or matches whose `i_star` became zero.",
    ),
    *_figures(
        kendall="Kendall's tau between the values before and after.",
        spearman="Spearman's rho between them.",
        mean_shift="Mean absolute change.",
    ),
)

CLASSIFIERS = _whole(
    "classifiers",
    "One row per classifier, with and without odds: Table 1 of Cornman, Spellman and Wright.",
    "model with_odds",
    *(MODEL, WITH_ODDS, SAMPLE),
    *_counts(features="Features.", training_matches="Matches trained on.", test_matches="Later matches."),
    *_figures(
        training="Accuracy on the training matches.",
        five_fold="Accuracy over five random folds of the training matches.",
        time_ordered="Accuracy on the later matches.",
        brier="Brier score on the later matches. Null for SVMs, which give no probability.",
    ),
)
FOREST_IMPORTANCES = _whole(
    "forest_importances",
    "One row per feature of the random forest, with and without odds.",
    "with_odds feature",
    WITH_ODDS,
    Column("feature", "text", "The feature.", required=True),
    *_figures(importance="Mean decrease in impurity.", spread="Its standard deviation over the trees."),
)
FOREST_CALIBRATION = _whole(
    "forest_calibration", "One row per bin of the forest's test forecasts.", "with_odds low", WITH_ODDS, *_BIN
)
FOREST_PICKS = _whole(
    "forest_picks",
    "One row per kind of player that the forest picked in the test matches: their section 6.",
    "with_odds picked",
    WITH_ODDS,
    Column("picked", "text", "Higher or lower ranked; favourite or outsider.", required=True),
    *(MATCH_COUNT, ACCURACY),
)

_BACKTEST = (
    SAMPLE,
    replace(MODEL, description="The forecaster, or a naive rule."),
    Column("book", "text", "Whose odds were taken.", required=True),
    Column("strategy", "text", "How bets were chosen and staked.", required=True),
)
BETTING = _whole(
    "betting",
    "One row per backtest of a forecaster, book and strategy. Amounts are in stakes of one unit.",
    "sample model book strategy",
    *_BACKTEST,
    Column("settlement", "text", "How retirements and commission were settled.", required=True),
    *_counts(matches="Matches with a forecast and odds.", bets="Bets placed."),
    *_figures(
        no_bet_share="Share of the matches passed over.",
        staked="Total staked.",
        net="Total won less total lost.",
        per_match="`net` per match.",
        low="Lower end of the 95% interval of `per_match`, resampling whole tournaments.",
        high="Its upper end.",
        per_bet="`net` per bet.",
        per_unit="`net` per unit staked.",
        without_best="`per_match` without the bet that won most.",
        sharpe="Mean over standard deviation of the return per match.",
        drawdown="Largest fall from a peak of the running total.",
    ),
    Column("verdict", "text", "`profit` or `loss` only if the interval excludes zero.", required=True),
)
BETTING_CURVES = _whole(
    "betting_curves",
    "One row per backtest and day: the running total.",
    "sample model book strategy date",
    *_BACKTEST,
    Column("date", "date", "The day.", required=True),
    Column("total", "float", "Won less lost up to the end of the day.", required=True),
)

ABLATION = _whole(
    "ablation",
    "One row per variant of MagNet on the validation matches: Table 3.",
    "variant",
    Column("variant", "text", "What was removed, simplified or added.", required=True),
    *(MATCH_COUNT, BRIER),
    *_figures(change="`brier` less that of the full model. Positive is worse."),
)
TUNING_TRIALS = _whole(
    "tuning_trials",
    "One row per finished trial of the hyperparameter search: Figure 3.",
    "trial",
    *_counts(trial="The trial's number."),
    *_figures(brier_atp="Men's validation Brier score.", brier_wta="Women's validation Brier score."),
    Column("pareto", "bool", "Whether no other trial beats it on both tours.", required=True),
    *_counts(hops="Receptive field: Chebyshev order times layers."),
    *_figures(seconds="Time that the trial took."),
    Column("params", "text", "The settings tried, as JSON.", required=True),
)
EARLY_MODEL = _whole(
    "early_model",
    "One row per period and surface: the early model of Appendix B, Table 9.",
    "period surface",
    Column("period", "text", "The test period.", required=True, values=("original", "extended")),
    Column("surface", "text", "The court surface, or `all`.", required=True, values=(*SURFACES, "all")),
    *(MATCH_COUNT, ACCURACY, BRIER),
)

STUDY_TABLES = {
    "intransitivity": (INTRANSITIVITY, TRIADS, MEETING_COUNTS, CYCLE_EXAMPLE),
    "complementarity": (ENCOMPASSING, CORRECTNESS, RECORD_CONFLICTS),
    "calibration": (CALIBRATION, BRIER_DECOMPOSITION),
    "shrinkage": (SHRINKAGE,),
    "classifiers": (CLASSIFIERS, FOREST_IMPORTANCES, FOREST_CALIBRATION, FOREST_PICKS),
    "betting": (BETTING, BETTING_CURVES),
    "ablation": (ABLATION,),
    "early_model": (EARLY_MODEL,),
}
