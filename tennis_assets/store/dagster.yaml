telemetry:
  enabled: false

nux:
  enabled: false

# One run per tour keeps two cores busy.
concurrency:
  runs:
    max_concurrent_runs: 2
