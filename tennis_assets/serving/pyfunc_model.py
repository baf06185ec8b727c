"""The script that MLflow stores in place of a pickle, and runs to load a version."""

from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel, PythonModelContext

from tennis_assets.errors import UserError
from tennis_assets.serving.bundle import BundledModel
from tennis_assets.store.checkpoints import read_folder


class TennisModel(PythonModel):
    def load_context(self, context: PythonModelContext) -> None:
        self.model = BundledModel(read_folder(Path(context.artifacts["bundle"])))

    def predict(
        self, context: PythonModelContext, model_input: pd.DataFrame, params: dict[str, Any] | None = None
    ) -> pd.DataFrame:
        try:
            return self.model.predict(pd.DataFrame(model_input))
        except UserError as error:
            # This code makes `mlflow models serve` answer 400 with the message.
            raise MlflowException.invalid_parameter_value(str(error)) from error


set_model(TennisModel())
