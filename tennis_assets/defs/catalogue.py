"""`tennis.duckdb`: a view of every table."""

import shutil

from tennis_assets.errors import UserError
from tennis_assets.store.files import replacing
from tennis_assets.store.home import Home


def ensure_catalogue(home: Home) -> None:
    """Write the views if the file is missing, the home has moved or the tables are no longer the same."""
    from tennis_assets.defs.pipeline import TABLES

    views = sorted(TABLES)
    marker = home.marker()
    if home.catalogue.exists() and (marker.get("tables_folder"), marker.get("views")) == (
        str(home.tables),
        views,
    ):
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
        with DuckDBResource(database=str(temporary)).get_connection() as connection:
            connection.execute(";".join(view_statements(home, TABLES.values())))
    home.mark(tables_folder=str(home.tables), views=views)
