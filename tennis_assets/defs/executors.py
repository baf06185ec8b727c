"""Where the steps of a run from the UI execute."""

import dagster as dg

from tennis_assets.errors import UserError
from tennis_assets.settings import Settings


def executor(settings: Settings) -> dg.ExecutorDefinition:
    """Celery workers, or the run's own process: a process per step would import torch each time."""
    if not settings.celery.broker:
        return dg.in_process_executor
    try:
        from dagster_celery import celery_executor
    except ImportError as error:
        raise UserError("`celery.broker` needs the `scale` extra: pip install '.[scale]'") from error
    return celery_executor.configured({"broker": settings.celery.broker, "backend": settings.celery.broker})
