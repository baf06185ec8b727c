"""The most that a file may hold. Anything larger is refused before it is parsed."""

from pathlib import Path

from tennis_assets.errors import UserError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 250 * MEGABYTE
MAX_ARCHIVE_BYTES = 1000 * MEGABYTE
MAX_ARCHIVE_MEMBERS = 2000
MAX_COLUMNS = 1000
MAX_CELLS = 60_000_000
MAX_CELL_CHARACTERS = 1000


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UserError(f"{what} is over the limit of {limit / MEGABYTE:g} MB. Split it into smaller files.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise UserError(
            f"it spans {rows:,} rows and {columns:,} columns, over the limit of {MAX_COLUMNS:,} columns "
            f"and {MAX_CELLS:,} cells."
        )


def read_within_limit(path: Path, limit: int | None = None) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise UserError("it is not a file.")
        check_size(path.stat().st_size, limit or MAX_FILE_BYTES, "its size")
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"it cannot be opened ({error.strerror}).") from error
