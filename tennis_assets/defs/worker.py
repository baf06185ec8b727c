"""The application for `celery -A tennis_assets.defs.worker worker`, set up from the home's settings."""

from dagster_celery.config import DEFAULT_CONFIG
from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

from tennis_assets.errors import UserError
from tennis_assets.settings import load_settings
from tennis_assets.store.home import Home

home = Home.locate()
settings = load_settings(home).celery
if not settings.broker:
    raise UserError(f"{home.settings} names no `celery.broker`. Set DAGSTER_HOME to the shared home.")

app = make_app({"broker": settings.broker, "backend": settings.broker})
app.conf.update(DEFAULT_CONFIG)
# Building a partition twice is harmless, so a step leaves the queue only once it has finished.
app.conf.update(
    task_acks_late=True, broker_transport_options={"visibility_timeout": settings.redeliver_seconds}
)
execute_plan = create_task(app)
