"""The list of imported files."""

from tennis_assets.store.schema import Column, Table

ORIGINALS = Table(
    "originals",
    "One row per imported file. Materialising it imports the inbox, and adds a row for each file refused.",
    (
        Column("file", "text", "The file's name.", required=True),
        Column("file_id", "text", "SHA-256 of its content, and its name in `originals/`."),
        Column("saved_at", "timestamp", "When it was saved, in UTC."),
        Column("rows", "int", "Rows read."),
        Column("feeds", "text_list", "The tables that it has rows for."),
        Column("refusal", "text", "Why it could not be imported."),
    ),
    grain="whole",
)
