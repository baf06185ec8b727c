"""Registered versions, and the choice of champions."""

from collections.abc import Iterator, Mapping

import dagster as dg
import pandas as pd

from tennis_assets.defs.steps import Built, Check, Finding, Step, Window, Work, at_once
from tennis_assets.serving.champions import champion_path, promote
from tennis_assets.serving.tracking import connected, run_url, store_identity
from tennis_assets.store import parquet
from tennis_assets.store.checkpoints import checkpoint_frame, read_checkpoint
from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table
from tennis_assets.store.tables import champion
from tennis_assets.store.tables import forecasts as tables
from tennis_assets.store.tables.common import TOURS
from tennis_assets.store.tables.history import IDENTITIES, MATCHES

VERSIONS = {"magnet": tables.MAGNET_MODELS, "ensemble": tables.ENSEMBLE_MODELS}
CHECKPOINTS: dict[str, Mapping[str, Table]] = {
    "magnet": {"magnet": tables.MAGNET_CHECKPOINTS},
    "ensemble": {
        "baseline": tables.BASELINE_CHECKPOINTS,
        "magnet": tables.MAGNET_CHECKPOINTS,
        "magnet_plus": tables.MAGNET_PLUS_CHECKPOINTS,
        "skill": champion.SKILL_CHECKPOINTS,
        "ensemble": champion.ENSEMBLE_CHECKPOINTS,
    },
}


def _outcomes(home: Home, tour: str, seasons: list[int], model: str) -> pd.DataFrame:
    """The model's forecasts by date, beside Weighted Elo's and the result."""
    from tennis_assets.models.rows import side_by_side

    matches = parquet.read(home, MATCHES, tour, seasons, ["match_id", "date", "a_won"])
    rows = side_by_side(matches, parquet.read(home, tables.FORECASTS, tour, seasons))
    rows = rows.reindex(columns=["match_id", "date", "a_won", model, "welo"]).dropna(subset="welo")
    return rows.rename(columns={model: "p_a", "welo": "p_welo"}).sort_values(["date", "match_id"])


def directories(work: Work) -> Iterator[Built]:
    from tennis_assets.serving.names import IDENTITY_COLUMNS, MATCH_COLUMNS, directory_files

    identities = work.history(IDENTITIES, [*IDENTITY_COLUMNS, "season"])
    matches = work.history(MATCHES, [*MATCH_COLUMNS, "season"])
    for season in sorted(set(work.seasons) & set(matches["season"])):
        files = directory_files(
            identities[identities["season"] <= season], matches[matches["season"] <= season]
        )
        yield Built(season, {tables.DIRECTORIES: checkpoint_frame(files)})


def versions(work: Work) -> Iterator[Built]:
    from tennis_assets.evaluation.scores import accuracy, brier, log_loss
    from tennis_assets.serving.bundle import bundle, model_card
    from tennis_assets.serving.registry import register, retire_season

    for season in work.seasons:
        frames, links = {}, {}
        directory = read_checkpoint(work.home, tables.DIRECTORIES, work.tour, season)
        for family, parts in CHECKPOINTS.items():
            held = {
                part: read_checkpoint(work.home, table, work.tour, season) for part, table in parts.items()
            }
            rows = _outcomes(work.home, work.tour, [season], family)
            with connected(work.home) as client:
                if not held[family] or rows.empty:
                    retire_season(client, f"{family}-{work.tour}", season)
                    continue
                files = bundle(family, work.tour, season, work.home.simulated, held, directory)
                p_a, won = rows["p_a"].to_numpy(), rows["a_won"].to_numpy(bool)
                scores = {score.__name__: score(p_a, won) for score in (brier, accuracy, log_loss)}
                version = register(client, work.home, files, scores | {"matches": len(rows)})
                run = client.get_run(str(version.run_id)).info
            frames[VERSIONS[family]] = pd.DataFrame(
                [model_card(files) | {"version": int(version.version), "run_id": version.run_id}]
            )
            links[f"{family}_mlflow_run"] = dg.MetadataValue.url(
                run_url(work.home, run.experiment_id, run.run_id)
            )
        yield Built(season, frames, links)


def champions(work: Work) -> dict[Table, pd.DataFrame]:
    from tennis_assets.evaluation.promotion import RECENT_MATCHES

    decisions = []
    for family, table in VERSIONS.items():
        for newest in work.read(table).drop_duplicates("tour", keep="last").itertuples():
            recent = _outcomes(work.home, newest.tour, [newest.season - 1, newest.season], family).tail(
                RECENT_MATCHES
            )
            with connected(work.home) as client:
                decisions.append(
                    promote(client, work.home, newest.name, newest.version, recent) | {"tour": newest.tour}
                )
    return {tables.CHAMPIONS: pd.DataFrame(decisions)}


def _promoted(work: Work, period: str, decisions: pd.DataFrame) -> Finding:
    lines = [
        f"{row.name} version {row.candidate} failed its checks. {row.refusal} Version {row.champion} serves."
        for row in decisions.dropna(subset="refusal").itertuples()
    ]
    return Finding(not lines, "\n".join(lines) or "Every newest version passed, and serves.")


SEASON_STEPS = (
    Step(
        (tables.DIRECTORIES,),
        "registry",
        directories,
        dict.fromkeys((IDENTITIES, MATCHES), Window.HISTORY),
        version=2,
    ),
    Step(
        tuple(VERSIONS.values()),
        "registry",
        versions,
        dict.fromkeys((*CHECKPOINTS["ensemble"].values(), tables.DIRECTORIES, tables.FORECASTS), Window.SAME),
        outside=lambda home, tour, period: store_identity(home),
        kinds=("mlflow",),
    ),
)
PROMOTION_STEPS = (
    Step(
        (tables.CHAMPIONS,),
        "registry",
        at_once(champions),
        dict.fromkeys(VERSIONS.values(), Window.ALL),
        files=lambda home, tour, period: [champion_path(home, f, t) for f in VERSIONS for t in TOURS],
        checks=(
            Check(
                "newest_version_promoted",
                tables.CHAMPIONS,
                "The newest version is calibrated and scores well.",
                _promoted,
            ),
        ),
        kinds=("mlflow",),
    ),
)
