"""Figures as the two papers print them. They are only shown beside ours; nothing is computed from them."""

# Clegg and Cartlidge, "Capturing Intransitive Dominance in Tennis Forecasting", arXiv 2510.20454v2.

# Entries that the paper gives as "remove" or "add". It prints the last two as simplifications of a fuller
# model, so their sign is reversed here.
TABLE_3 = {
    "no_graph": "+0.0350",
    "no_age_limit": "+0.0118",
    "one_layer": "+0.0095",
    "no_degree_features": "+0.0058",
    "no_cross_surface": "+0.0043",
    "no_edge_weights": "+0.0013",
    "no_direction": "+0.0007",
    "static_attributes": "+0.0005",
    "sets_signal": "0.0000",
    "tier_weights": "+0.0001",
    "asymmetric_transfer": "0.0000",
}
TABLE_3_REFERENCE = "0.2142"

TABLE_4_MODELS = ("magnet", "elo", "welo", "bradley_terry", "pinnacle")
# Matches, then accuracy and Brier score for each of those models.
TABLE_4 = {
    ("atp", "clay"): "1,710 0.667 0.209 0.643 0.219 0.653 0.215 0.637 0.217 0.708 0.190",
    ("atp", "grass"): "741 0.676 0.205 0.680 0.205 0.687 0.202 0.649 0.212 0.714 0.185",
    ("atp", "hard"): "3,604 0.656 0.214 0.659 0.215 0.661 0.214 0.659 0.217 0.683 0.199",
    ("wta", "clay"): "1,539 0.663 0.210 0.668 0.211 0.669 0.209 0.650 0.215 0.700 0.192",
    ("wta", "grass"): "738 0.654 0.218 0.659 0.221 0.664 0.218 0.649 0.223 0.663 0.207",
    ("wta", "hard"): "3,720 0.646 0.219 0.641 0.221 0.647 0.218 0.634 0.223 0.675 0.205",
    ("both", "all"): "12,052 0.657 0.214 0.653 0.217 0.658 0.214 0.646 0.219 0.687 0.198",
}

MURPHY = {
    "magnet": {"brier": "0.214", "reliability": "<0.0001", "resolution": "0.035"},
    "welo": {"brier": "0.2142", "reliability": "0.0012", "resolution": "0.036"},
}

CYCLIC_RATES = {"atp": "13.27%", "wta": "14.91%"}
ORIENTATION_AGREEMENT = "93% to 96%"
# Matches with I* above zero, and their mean.
FIGURE_7 = {
    ("atp", "hard"): ("1,007", "2.94"),
    ("atp", "clay"): ("433", "2.58"),
    ("atp", "grass"): ("171", "1.95"),
    ("wta", "hard"): ("941", "2.99"),
    ("wta", "clay"): ("387", "2.52"),
    ("wta", "grass"): ("165", "2.09"),
    ("atp", "all"): ("1,611", "2.74"),
    ("wta", "all"): ("1,493", "2.77"),
}
TABLE_7 = {
    0: {"matches": "58.2%"},
    1: {"pairs": "67.4%", "matches": "20.3%"},
    2: {"pairs": "17.8%", "matches": "9.7%"},
    3: {"pairs": "7.4%", "matches": "4.9%"},
    4: {"pairs": "3.4%", "matches": "2.7%"},
    5: {"pairs": "3.9%", "matches": "4.1%"},
}
TABLE_7_PAIRS = "24,374"

TABLE_5 = {
    "both_right": "7,036",
    "only_model_right": "877",
    "only_reference_right": "899",
    "both_wrong": "3,240",
    "statistic": "0.25",
    "p_value": "0.62",
}
_TABLES_6_AND_8 = {
    "no_common_opponents": "745 0.0044 14.6% 0.002",
    "no_triad": "6,275 0.0017 10.5% <0.001",
    "transitive_h1": "911 0.0004 8.9% 0.371",
    "intransitive_h1": "4,121 0.0012 10.7% 0.028",
    "transitive_h2": "1,161 0.0009 13.2% 0.229",
    "intransitive_h2": "1,362 0.0027 20.1% 0.012",
    "transitive_h3": "630 0.0026 19.7% 0.053",
    "intransitive_h3": "736 0.0031 27.2% 0.034",
    "transitive_h4": "502 0.0026 24.3% 0.082",
    "intransitive_h4": "243 0.0055 42.7% 0.037",
}
# By model, reference and subset.
ENCOMPASSING = {
    ("magnet", "welo", "all"): {
        "matches": "12,052",
        "brier_raw": "0.2142",
        "brier_recalibrated": "0.2130",
        "brier_combined": "0.2113",
        "weight": "0.498",
        "p_value": "<0.001",
    },
    ("magnet", "welo", "no_cycle"): {"p_value": "<0.001"},
    ("magnet", "welo", "record_conflict"): {"p_value": "0.40"},
    ("surface_elo", "welo", "all"): {"p_value": "0.28"},
    ("bradley_terry", "welo", "all"): {"p_value": "0.78"},
    ("magnet", "pinnacle", "intransitive_h1"): {"p_value": "0.47 or more"},
    ("magnet", "pinnacle", "no_cycle"): {"p_value": "0.47 or more"},
} | {
    ("magnet", "welo", subset): dict(zip(("matches", "gain", "eta", "p_value"), cells.split(), strict=True))
    for subset, cells in _TABLES_6_AND_8.items()
}
CONFLICTS = {
    "share_intransitive": "98%",
    "rate_intransitive": "30.6%",
    "rate_transitive": "7.5%",
    "p_association": "<0.001",
    "p_record_validation": "not significant",
    "p_record_test": "not significant",
}

# Matches, accuracy and Brier score.
TABLE_9 = {
    ("original", "clay"): ("314", "0.675", "0.216"),
    ("original", "grass"): ("169", "0.710", "0.209"),
    ("original", "hard"): ("591", "0.638", "0.221"),
    ("original", "all"): ("1,074", "0.660", "0.218"),
    ("extended", "clay"): ("681", "0.639", "0.226"),
    ("extended", "grass"): ("169", "0.710", "0.209"),
    ("extended", "hard"): ("1,068", "0.626", "0.227"),
    ("extended", "all"): ("1,918", "0.638", "0.225"),
}

_I_STAR = {"kendall": "0.79 or more", "spearman": "0.94 or more", "crossings": "0"}
APPENDIX_D = {
    ("game_share", 1): {"cases": "17,364", "kendall": "0.99", "mean_shift": "0.01"},
    ("game_share", 5): {"kendall": "over 0.96"},
    ("dominance", 1): {"kendall": "0.64", "mean_shift": "0.08", "crossings": "0"},
    ("dominance", 3): {"crossings": "0"},
    ("dominance", 5): {"crossings": "0"},
    ("i_star", 1): _I_STAR,
    ("i_star", 3): _I_STAR,
    ("i_star", 5): _I_STAR,
}
SEARCH = "250 trials in 13 h 55 min"

# Cornman, Spellman and Wright, "Machine Learning for Professional Tennis Match Prediction and Betting".

CLASSIFIERS = {
    "random_forest": {"training": "73.5%", "five_fold": "69.7%", "time_ordered": "69.6%"},
    "neural_network": {"training": "81.8%", "five_fold": "65.2%"},
    "svm_linear": {"training": "69.8%", "five_fold": "69.9%"},
    "svm_rbf": {"five_fold": "51.0%"},
    "svm_polynomial": {"five_fold": "54.0%"},
    "logistic_l1": {"five_fold": "69.9%"},
    "logistic_l2": {"five_fold": "69.7%"},
}
CLASSIFIER_MATCHES = "41,324 and 4,790"
FOREST_PICKS = {
    "higher ranked": {"matches": "3,976", "accuracy": "71.7%"},
    "lower ranked": {"matches": "814", "accuracy": "59.7%"},
    "favourite": {"matches": "4,669", "accuracy": "70.2%"},
    "outsider": {"matches": "121", "accuracy": "47.1%"},
}
BETTING = {"matches": "4,790", "per_match": "+3.3%", "no_bet_share": "29%", "sharpe": "0.02"}
