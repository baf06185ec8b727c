"""Text as people type and paste it."""

import re
import unicodedata

from tennis_assets.errors import UserError

INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"line {line} is not UTF-8 text. Save the file as CSV UTF-8, or as a workbook."
        ) from error


def tidy(text: str) -> str:
    """Single spaces, composed accents and no invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    return " ".join(text.split())


def plain(text: str) -> str:
    """Lower case, with full-width letters and digits made ordinary."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).lower()


def keyword(text: str) -> str:
    """Letters and digits alone, without accents: `Best of`, `best_of` and `BestOf` are one keyword."""
    return NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).lower())
