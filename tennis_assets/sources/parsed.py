"""Each original's rows, parsed once and cached as Parquet. A lost or damaged cache is made again."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tennis_assets.errors import UserError
from tennis_assets.sources.manifest import READER_VERSION, Feeds, Original, content_path
from tennis_assets.sources.reading import Part, read_parts
from tennis_assets.sources.selection import ImportReport
from tennis_assets.store.files import replacing
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import arrow_schema, read_paths, to_frame
from tennis_assets.store.schema import Table


def _cache_path(home: Home, sha256: str, table_name: str, tour: str, season: int | None) -> Path:
    return home.cache / f"raw-{READER_VERSION}" / f"{sha256}-{table_name}-{tour}{season or ''}.parquet"


def _with(rows: pa.Table, **columns: object) -> pa.Table:
    for name, value in columns.items():
        kind = rows.schema.field(name).type
        values = value if isinstance(value, pa.ChunkedArray) else pa.repeat(pa.scalar(value, kind), len(rows))
        rows = rows.set_column(rows.schema.get_field_index(name), name, values)
    return rows


def cache_parts(home: Home, sha256: str, parts: Sequence[Part]) -> Feeds:
    """The cache holds only what the content decides. The file's name and time are added on reading."""
    pieces: dict[tuple[str, str, int | None], list[pa.Table]] = defaultdict(list)
    for number, part in enumerate(parts, 1):
        rows = _with(
            part.rows,
            file=f"/{part.label}" if part.label else "",
            file_id=sha256 if number == 1 else f"{sha256}-{number}",
            saved_at=part.saved_at,
        )
        if part.table.grain == "whole":
            pieces[part.table.name, "", None].append(rows)
            continue
        for key in rows.group_by(["tour", "season"], use_threads=False).aggregate([]).to_pylist():
            chosen = pc.and_(pc.equal(rows["tour"], key["tour"]), pc.equal(rows["season"], key["season"]))
            pieces[part.table.name, key["tour"], key["season"]].append(rows.filter(chosen))
    feeds: Feeds = {}
    for (table_name, tour, season), tables in sorted(pieces.items()):
        with replacing(_cache_path(home, sha256, table_name, tour, season)) as temporary:
            pq.write_table(
                pa.concat_tables(tables), temporary, write_page_checksum=True, write_statistics=False
            )
        tours = feeds.setdefault(table_name, {})
        if season:
            tours.setdefault(tour, []).append(season)
    return feeds


def parse_again(home: Home, original: Original) -> Feeds:
    path = content_path(home, original.sha256)
    content = path.read_bytes() if path.exists() else b""
    if hashlib.sha256(content).hexdigest() != original.sha256:
        if path.exists():
            # Out of the way, so that the next import of the file puts a sound copy back.
            path.replace(path.with_suffix(".damaged"))
        raise UserError(
            f"The kept copy of {original.name} ({path}) is missing or damaged. Import the file again, or "
            f"withdraw {original.sha256[:12]}."
        )
    return cache_parts(home, original.sha256, read_parts(content, original.read_as, ImportReport()))


def rows_of(
    home: Home, originals: Sequence[Original], table: Table, tour: str = "", season: int | None = None
) -> pd.DataFrame:
    pieces = [arrow_schema(table).empty_table()]
    for original in originals:
        paths = [_cache_path(home, original.sha256, table.name, tour, season)]
        try:
            rows = read_paths(table, paths)
        except UserError:
            parse_again(home, original)
            rows = read_paths(table, [path for path in paths if path.exists()])
        names = pc.binary_join_element_wise(original.name, rows["file"], "")
        pieces.append(_with(rows, file=names, saved_at=rows["saved_at"].fill_null(original.saved_at)))
    return to_frame(pa.concat_tables(pieces))
