"""The home folder, which holds everything that a user stores and is also `DAGSTER_HOME`."""

import json
import os
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from filelock import FileLock

from tennis_assets.errors import UserError
from tennis_assets.store.files import write_file

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def locate(cls, path: Path | str | None = None) -> "Home":
        """The given folder, else `$DAGSTER_HOME`, else `./dagster_home`. Refuses a newer format."""
        home = cls(Path(path or os.environ.get("DAGSTER_HOME") or "dagster_home").expanduser().resolve())
        if home.root.is_file():
            raise UserError(f"{home.root} is a file. A home is a folder.")
        found = home.marker().get("format", FORMAT_VERSION)
        if found > FORMAT_VERSION:
            raise UserError(
                f"{home.root} has format version {found}, and this release reads up to {FORMAT_VERSION}. "
                "Upgrade tennis-assets. Nothing was changed."
            )
        return home

    def create(self, *, simulated: bool = False) -> "Home":
        """Add whatever a new home lacks. An existing home keeps its own marker and `dagster.yaml`."""
        self.inbox.mkdir(parents=True, exist_ok=True)
        if not (self.root / "dagster.yaml").exists():
            template = resources.files("tennis_assets.store") / "dagster.yaml"
            write_file(self.root / "dagster.yaml", template.read_bytes())
        if not self.marker():
            self.mark(format=FORMAT_VERSION, simulated=simulated)
        return self

    def marker(self) -> dict[str, Any]:
        path = self.root / "home.json"
        try:
            return json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError as error:
            raise UserError(f"{path} is damaged ({error}). Restore it from a copy.") from error

    def mark(self, **facts: object) -> None:
        with self.lock("marker"):
            write_file(self.root / "home.json", json.dumps(self.marker() | facts, indent=2), durable=True)

    def lock(self, name: str) -> FileLock:
        """A lock between processes, which the system frees when its holder dies."""
        return FileLock(self.root / "locks" / f"{name}.lock")

    @property
    def simulated(self) -> bool:
        return bool(self.marker().get("simulated"))

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def originals(self) -> Path:
        return self.root / "originals"

    @property
    def cache(self) -> Path:
        """Safe to delete."""
        return self.root / "cache"

    @property
    def tables(self) -> Path:
        return self.root / "tables"

    @property
    def ledger(self) -> Path:
        return self.root / "ledger"

    @property
    def champions(self) -> Path:
        return self.root / "champions"

    @property
    def mlflow(self) -> Path:
        return self.root / "mlflow"

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    @property
    def catalogue(self) -> Path:
        return self.root / "tennis.duckdb"

    @property
    def settings(self) -> Path:
        return self.root / "settings.yaml"
