"""The classifiers of Cornman, Spellman and Wright (sections 3 and 4).

An exact kernel SVM on 40,000 matches takes minutes a fit, which is why they could not validate theirs. The
RBF and polynomial SVMs here are linear SVMs on Nystroem approximations of those kernels.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

FOREST = "random_forest"
NAMES = (FOREST, "neural_network", "svm_linear", "svm_rbf", "svm_polynomial", "logistic_l1", "logistic_l2")
KERNEL_LANDMARKS = 200
SEED = 0


def build_classifier(name: str) -> "Pipeline":
    """Features are differences, so a missing one is zero, and scaling leaves zero where it is."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.impute import SimpleImputer
    from sklearn.kernel_approximation import Nystroem
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import LinearSVC

    landmarks = {"n_components": KERNEL_LANDMARKS, "random_state": SEED}
    svm = LinearSVC(dual=False, tol=1e-3)
    steps = {
        FOREST: [RandomForestClassifier(100, min_samples_leaf=50, random_state=SEED)],
        "neural_network": [
            MLPClassifier(
                (300,), activation="logistic", early_stopping=True, n_iter_no_change=3, random_state=SEED
            )
        ],
        "svm_linear": [svm],
        "svm_rbf": [Nystroem("rbf", **landmarks), svm],
        "svm_polynomial": [Nystroem("poly", degree=3, coef0=1, **landmarks), svm],
        "logistic_l1": [
            LogisticRegression(l1_ratio=1, C=0.1, solver="liblinear", tol=1e-3, random_state=SEED)
        ],
        "logistic_l2": [LogisticRegression(C=0.1, max_iter=1000)],
    }
    impute = SimpleImputer(strategy="constant", fill_value=0, keep_empty_features=True)
    return make_pipeline(impute, StandardScaler(with_mean=False), *steps[name])
