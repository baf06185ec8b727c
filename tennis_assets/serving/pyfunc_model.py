"""The script that MLflow stores in place of a pickle, and runs to load a version."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext


class TennisModel(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        # MLflow runs a version where it is stored. From an archive, numba cannot leave its pickles there.
        if not find_spec("tennis_assets"):
            sys.path.append(context.artifacts["package"])
        from tennis_assets.serving.loaded import LoadedModel
        from tennis_assets.store.checkpoints import read_folder

        self.model = LoadedModel(read_folder(Path(context.artifacts["bundle"])))

    def predict(
        self, context: PythonModelContext, model_input: pd.DataFrame, params: dict[str, Any] | None = None
    ) -> pd.DataFrame:
        from tennis_assets.errors import UserError

        try:
            return self.model.predict(pd.DataFrame(model_input))
        except UserError as error:
            # This code makes `mlflow models serve` answer 400 with the message.
            raise MlflowException.invalid_parameter_value(str(error)) from error


set_model(TennisModel())
