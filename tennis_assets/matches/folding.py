"""Text reduced to what spellings of a name or a place have in common."""

import re
from functools import lru_cache

from anyascii import anyascii


@lru_cache(maxsize=100_000)
def plain_words(text: str) -> tuple[str, ...]:
    """Lower-case ASCII words. An apostrophe joins, and any other mark parts."""
    return tuple(re.findall(r"[a-z0-9]+", re.sub(r"['`]", "", anyascii(text)).lower()))


def plain_letters(text: str) -> str:
    """The same, run together. Most ids need no folding."""
    return text.lower() if text.isascii() and text.isalnum() else "".join(plain_words(text))
