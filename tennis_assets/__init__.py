"""Tennis results, ratings and forecasts as Dagster assets."""
