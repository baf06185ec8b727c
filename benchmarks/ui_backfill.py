"""The UI's backfill of a built home: every partition of the assets that a cold `run` builds by season."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

from benchmarks.ports import free_port
from tennis_assets.defs.pipeline import STEPS

LAUNCH = """mutation ($assets: [AssetKeyInput!]) {
  launchPartitionBackfill(backfillParams: {assetSelection: $assets, allPartitions: true}) {
    ... on LaunchBackfillSuccess { backfillId }
  }
}"""
STATUS = """query ($id: String!) {
  partitionBackfillOrError(backfillId: $id) { ... on PartitionBackfill { status } }
}"""


def main(home: Path) -> None:
    ports = {option: free_port() for option in ("--port", "--mlflow-port", "--reports-port")}
    options = [f"{option}={value}" for option, value in (ports | {"--home": home}).items()]
    assets = [{"path": [table.name]} for step in STEPS if step.grain == "season" for table in step.tables]

    def ask(query: str, **variables: object) -> dict:
        request = {"query": query, "variables": variables}
        while ui.poll() is None:
            time.sleep(1)
            with suppress(httpx.ConnectError):
                reply = httpx.post(f"http://127.0.0.1:{ports['--port']}/graphql", json=request, timeout=120)
                return next(iter(reply.json()["data"].values()))
        raise RuntimeError("The UI stopped.")

    start = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-m", "tennis_assets", "ui", *options], stdout=subprocess.DEVNULL
    ) as ui:
        try:
            backfill, launched = ask(LAUNCH, assets=assets)["backfillId"], time.monotonic()
            while (status := ask(STATUS, id=backfill)["status"]) == "REQUESTED":
                pass
            print(f"ui answers: {launched - start:.0f} s")
            print(f"backfill of {len(assets)} assets: {time.monotonic() - launched:.0f} s, {status}")
        finally:
            ui.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
