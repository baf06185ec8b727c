"""What `forked` imports once."""

import importlib
import os
import pkgutil

import numba

import tennis_assets
from tennis_assets.serving.tracking import QUIET_ENVIRONMENT

os.environ.update(QUIET_ENVIRONMENT)
for module in pkgutil.walk_packages(tennis_assets.__path__, "tennis_assets."):
    if module.name != "tennis_assets.defs.worker":
        importlib.import_module(module.name)
for name in (
    "dagster_duckdb",
    "mlflow.store.model_registry.sqlalchemy_store",
    "mlflow.store.tracking.sqlalchemy_store",
    "statsmodels.api",
    "torch._dynamo",
):
    importlib.import_module(name)
# The first call sets up the compiler, which loading cached code needs too.
numba.njit(lambda: 0)()
