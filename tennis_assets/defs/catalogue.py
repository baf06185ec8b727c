"""`tennis.duckdb`: a view of every table."""

import hashlib
import shutil

from tennis_assets.errors import UserError
from tennis_assets.store.files import replacing
from tennis_assets.store.home import Home


def ensure_catalogue(home: Home) -> None:
    """Write the views if the file is missing, the home has moved or the tables are no longer the same."""
    from tennis_assets.defs.pipeline import TABLES

    facts = {"tables_folder": str(home.tables), "views": hashlib.sha256(repr(TABLES).encode()).hexdigest()}
    if home.catalogue.exists() and facts.items() <= home.marker().items():
        return
    import duckdb
    from dagster_duckdb import DuckDBResource

    from tennis_assets.store.catalogue import view_statements

    # Written aside and renamed, because a notebook that has the file open would block any writer.
    with home.lock("catalogue"), replacing(home.catalogue) as temporary:
        if home.catalogue.exists():
            # The copy keeps any tables that the user has added.
            shutil.copyfile(home.catalogue, temporary)
            try:
                duckdb.connect(temporary).close()
            except duckdb.Error as error:
                raise UserError(f"{home.catalogue} is damaged. Delete it, and it is made again.") from error
        try:
            with DuckDBResource(database=str(temporary)).get_connection() as connection:
                connection.execute(";".join([*view_statements(home, TABLES.values()), "CHECKPOINT"]))
        except duckdb.Error as error:
            raise UserError(f"{home.catalogue} could not be written: {error}") from error
    home.mark(**facts)
