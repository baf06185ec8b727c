"""The `champion` alias, and a copy of its version that commands read without starting MLflow."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.store import parquet
from tennis_assets.store.checkpoints import Files, checkpoint_frame
from tennis_assets.store.home import Home
from tennis_assets.store.tables.forecasts import checkpoint_table

if TYPE_CHECKING:
    from mlflow import MlflowClient

COPY = checkpoint_table("champion", "a champion version")
SCORE_TAG = "recent_score"


def champion_path(home: Home, family: str, tour: str) -> Path:
    return home.champions / f"{family}-{tour}.parquet"


def load_champion(home: Home, family: str, tour: str) -> Files:
    path = champion_path(home, family, tour)
    if not path.exists():
        raise UserError(f"{home.root} has no {family}-{tour} model yet. Build it with `tennis-assets run`.")
    return dict(parquet.to_frame(parquet.read_paths(COPY, [path], ["file", "content"])).to_numpy())


def promote(
    client: "MlflowClient", home: Home, name: str, candidate: int, recent: pd.DataFrame
) -> dict[str, object]:
    """Move the alias to `candidate` if its `recent` forecasts pass, or if nothing serves yet."""
    from tennis_assets.evaluation.promotion import recent_score, refusal
    from tennis_assets.serving.bundle import model_card
    from tennis_assets.serving.registry import aliased, version_files

    serving = aliased(client, name, "champion")
    rival = serving.tags.get(SCORE_TAG) if serving and int(serving.version) != candidate else None
    reason = refusal(recent, float(rival) if rival else None)
    if serving is None or reason is None:
        if (score := recent_score(recent)) is not None:
            client.set_model_version_tag(name, str(candidate), SCORE_TAG, score)
        client.set_registered_model_alias(name, "champion", str(candidate))
        serving = client.get_model_version(name, str(candidate))

    files = version_files(serving)
    files["version.json"] = json.dumps({"version": int(serving.version), "run_id": serving.run_id}).encode()
    card = model_card(files)
    rows = checkpoint_frame(files).assign(tour=card["tour"], season=card["season"])
    parquet.write_arrow(champion_path(home, card["family"], card["tour"]), parquet.to_arrow(COPY, rows))
    return {"name": name, "candidate": candidate, "champion": int(serving.version), "refusal": reason}
