"""Tables as Parquet: one file per partition, with the declared schema, replaced by rename."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from tennis_assets.errors import UserError
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home
from tennis_assets.store.layout import partition_path, stored_paths
from tennis_assets.store.schema import Table

ARROW_TYPES = {
    "text": pa.string(),
    "int": pa.int32(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us"),
    "text_list": pa.list_(pa.string()),
    "bytes": pa.binary(),
}


def arrow_schema(table: Table) -> pa.Schema:
    return pa.schema([(column.name, ARROW_TYPES[column.type]) for column in table.columns])


def to_arrow(table: Table, frame: pd.DataFrame) -> pa.Table:
    """Columns are taken by name. Undeclared ones are left out and absent optional ones are null."""
    arrays = []
    for column in table.columns:
        kind = ARROW_TYPES[column.type]
        if column.required and len(frame) and column.name not in frame:
            raise KeyError(f"{table.name} needs the column {column.name}")
        values = (
            pa.array(frame[column.name], from_pandas=True) if column.name in frame else pa.nulls(len(frame))
        )
        arrays.append(pa.nulls(len(frame), kind) if values.null_count == len(frame) else values.cast(kind))
    return pa.Table.from_arrays(arrays, schema=arrow_schema(table)).combine_chunks()


def to_frame(data: pa.Table) -> pd.DataFrame:
    """Dates become `datetime64[ns]`, and integer columns with nulls become floats."""
    return data.to_pandas(date_as_object=False, coerce_temporal_nanoseconds=True, use_threads=False)


def conform(table: Table, frame: pd.DataFrame) -> pd.DataFrame:
    """The frame as it would be after being stored and read."""
    return to_frame(to_arrow(table, frame))


def encode(data: pa.Table) -> bytes:
    """Equal rows give equal bytes, so a file's hash is its data version."""
    sink = pa.BufferOutputStream()
    pq.write_table(data, sink, compression="zstd", write_page_checksum=True)
    return sink.getvalue().to_pybytes()


def write_arrow(path: Path, data: pa.Table) -> None:
    """A file that already holds these rows is left untouched."""
    content = encode(data)
    if not path.exists() or path.read_bytes() != content:
        write_file(path, content)


def write(home: Home, table: Table, frame: pd.DataFrame, tour: str = "", period: int | str = "") -> None:
    write_arrow(partition_path(home, table, tour, period), to_arrow(table, frame))


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        yield pq.ParquetFile(path, page_checksum_verification=True)
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{path} cannot be read ({error}). `tennis-assets run` rebuilds it.") from error


def column_bytes(path: Path, without: Collection[str]) -> bytes:
    """The other columns as they are stored, which is far quicker than decoding them."""
    content, parts = path.read_bytes(), []
    with _opened(path) as file:
        for group in map(file.metadata.row_group, range(file.num_row_groups)):
            for chunk in map(group.column, range(group.num_columns)):
                if chunk.path_in_schema not in without:
                    start = chunk.dictionary_page_offset or chunk.data_page_offset
                    parts.append(content[start : start + chunk.total_compressed_size])
    return b"".join(parts)


def read_paths(table: Table, paths: Iterable[Path], columns: Sequence[str] | None = None) -> pa.Table:
    names = list(columns or table.names)
    parts = [arrow_schema(table).empty_table().select(names)]
    for path in paths:
        with _opened(path) as file:
            parts.append(file.read(names, use_threads=False))
    return pa.concat_tables(parts, promote_options="default")


def read(
    home: Home,
    table: Table,
    tour: str = "",
    periods: Iterable[int | str] | None = None,
    columns: Sequence[str] | None = None,
) -> pd.DataFrame:
    """The stored rows, by tour and then period. With nothing stored, an empty frame with the columns."""
    return to_frame(read_paths(table, stored_paths(home, table, tour, periods), columns))
