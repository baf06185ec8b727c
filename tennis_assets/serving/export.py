"""Tables as files that the user keeps."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as csv
import pyarrow.parquet as pq

from tennis_assets.errors import UserError
from tennis_assets.store.files import replacing
from tennis_assets.store.home import Home

SUFFIXES = (".csv", ".parquet")
# What makes a spreadsheet evaluate a cell.
FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def check_target(home: Home, path: Path, *, overwrite: bool, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    """Call before the work, so that a refusal leaves nothing half done."""
    if path.suffix.lower() not in suffixes or path.is_dir():
        raise UserError(f"{path} must be a file whose name ends in {' or '.join(suffixes)}.")
    kept = (home.ledger, home.originals, home.tables, home.champions, home.mlflow, home.inbox)
    if any(path.resolve().is_relative_to(folder) for folder in kept):
        raise UserError(f"{path} is among the home's own data. Choose another folder.")
    if path.exists() and not overwrite:
        raise UserError(f"{path} already exists. Pass --overwrite to replace it.")


def _spreadsheet_cells(name: str, values: pa.Array) -> pa.Array:
    if pa.types.is_binary(values.type):
        raise UserError(f"The column `{name}` holds files, which CSV cannot. Export to .parquet.")
    if pa.types.is_list(values.type):
        values = pc.binary_join(values.cast(pa.list_(pa.string())), ", ")
    if pa.types.is_string(values.type):
        values = pc.replace_substring_regex(values, FORMULA_START, r"'\1")
    return values


def _for_spreadsheets(batch: pa.RecordBatch) -> pa.RecordBatch:
    names = batch.schema.names
    return pa.record_batch([_spreadsheet_cells(name, batch[name]) for name in names], names=names)


def write_rows(rows: pa.RecordBatchReader, path: Path, *, simulated: bool) -> int:
    """CSV or Parquet, by the name's ending. Returns the number of rows."""
    as_csv = path.suffix.lower() == ".csv"

    def prepared(batch: pa.RecordBatch) -> pa.RecordBatch:
        if simulated:
            batch = batch.append_column("simulated", pa.repeat(True, batch.num_rows))
        return _for_spreadsheets(batch) if as_csv else batch

    schema = prepared(pa.RecordBatch.from_pylist([], rows.schema)).schema
    count = 0
    try:
        with (
            replacing(path) as temporary,
            (csv.CSVWriter if as_csv else pq.ParquetWriter)(temporary, schema) as out,
        ):
            for batch in rows:
                out.write_batch(prepared(batch))
                count += batch.num_rows
    except OSError as error:
        raise UserError(f"{path} cannot be written ({error.strerror or error}).") from error
    return count


def write_frame(frame: pd.DataFrame, path: Path, *, simulated: bool) -> None:
    """Its times are taken to be days."""
    days = {name: frame[name].dt.date for name in frame.select_dtypes("datetime")}
    rows = pa.Table.from_pandas(frame.assign(**days), preserve_index=False).replace_schema_metadata()
    write_rows(rows.to_reader(), path, simulated=simulated)


def list_views(home: Home) -> dict[str, str]:
    """Each view's description, by name. Tables that the user has added are among them."""
    import duckdb

    if not home.catalogue.exists():
        raise UserError(f"{home.root} has no tables yet. Build them with `tennis-assets run`.")
    with duckdb.connect(home.catalogue, read_only=True) as catalogue:
        described = dict(catalogue.sql("SELECT view_name, comment FROM duckdb_views()").fetchall())
        return {name: described.get(name) or "" for (name,) in catalogue.sql("SHOW TABLES").fetchall()}


def export_view(home: Home, name: str, path: Path, *, overwrite: bool) -> int:
    """`name` must be one of `list_views`, so that no other text reaches a query."""
    import duckdb

    if name not in (names := list_views(home)):
        raise UserError(f"There is no view {name!r}. The views are: {', '.join(names)}.")
    check_target(home, path, overwrite=overwrite)
    with duckdb.connect(home.catalogue, read_only=True) as catalogue:
        try:
            return write_rows(catalogue.table(name).to_arrow_reader(100_000), path, simulated=home.simulated)
        except duckdb.Error as error:
            raise UserError(f"`{name}` cannot be read ({error}). `tennis-assets run` rebuilds it.") from error
