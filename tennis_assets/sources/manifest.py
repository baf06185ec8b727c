"""The record kept beside each original. Listing them needs no data library, so that a run starts quickly."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from tennis_assets.errors import UserError
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home

# Raise this when a reader's output changes. The next import then reads every original again.
READER_VERSION = 1

Feeds = dict[str, dict[str, list[int]]]


@dataclass(frozen=True)
class Original:
    """`feeds` maps a table's name to its tours and their seasons, or to nothing for an unpartitioned table.

    `name` and `saved_at` are the least seen for this content, so the order of imports does not matter.
    `read_as` is the name that it was parsed under, which may have told the tour. `states_time` is whether
    `saved_at` comes from inside the file. `superseded_by` is a feed's later version that has all its matches.
    """

    sha256: str
    name: str
    read_as: str
    saved_at: datetime
    states_time: bool
    rows: int
    feeds: Feeds
    withdrawn: bool = False
    superseded_by: str | None = None
    reader_version: int = READER_VERSION

    @property
    def version(self) -> str:
        """Changes whenever the original's raw rows would."""
        return f"{self.sha256} {self.saved_at.isoformat()} {READER_VERSION} {self.name}"

    @property
    def seasons(self) -> dict[str, list[int]]:
        """Each tour's seasons, over all the tables."""
        held: dict[str, list[int]] = {}
        for tours in self.feeds.values():
            for tour, seasons in tours.items():
                held[tour] = sorted({*held.get(tour, ()), *seasons})
        return held

    def describe(self) -> str:
        spans = [
            f"{tour} {seasons[0]}" + (f"-{seasons[-1]}" if len(seasons) > 1 else "")
            for tour, seasons in self.seasons.items()
        ]
        holds = ", ".join([*self.feeds, *spans])
        return f"{self.sha256[:12]}  {self.name}  saved {self.saved_at:%Y-%m-%d %H:%M}  {holds}"


def content_path(home: Home, sha256: str) -> Path:
    return home.originals / sha256


def load_record(home: Home, sha256: str) -> Original | None:
    path = home.originals / f"{sha256}.json"
    try:
        fields = json.loads(path.read_bytes())
        return Original(**fields | {"saved_at": datetime.fromisoformat(fields["saved_at"])})
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, KeyError) as error:
        raise UserError(
            f"{path} is damaged. Import the file again, or import {content_path(home, sha256)}, its copy."
        ) from error


def save_record(home: Home, original: Original) -> None:
    fields = asdict(original) | {"saved_at": original.saved_at.isoformat()}
    write_file(home.originals / f"{original.sha256}.json", json.dumps(fields, sort_keys=True), durable=True)


def list_originals(home: Home, withdrawn: bool = False) -> list[Original]:
    """The live originals, oldest first. `withdrawn` adds those withdrawn or superseded."""
    records = [record for path in home.originals.glob("*.json") if (record := load_record(home, path.stem))]
    standing = {record.sha256 for record in records if not record.withdrawn}
    chosen = (r for r in records if withdrawn or not (r.withdrawn or r.superseded_by in standing))
    return sorted(chosen, key=lambda record: (record.saved_at, record.sha256))


def feeding(
    originals: Iterable[Original], table_name: str, tour: str = "", season: int | None = None
) -> list[Original]:
    """The originals with rows in a table, or in one tour or partition of it."""

    def feeds(tours: dict[str, list[int]]) -> bool:
        return not tour or (tour in tours and (season is None or season in tours[tour]))

    return [record for record in originals if table_name in record.feeds and feeds(record.feeds[table_name])]
