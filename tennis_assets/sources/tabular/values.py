"""Reading one cell. A parser returns its value, returns it as `Repaired`, or raises ValueError."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rapidfuzz.distance import OSA

from tennis_assets.sources.tabular.text import keyword, plain

NUMBER = re.compile(r"\+?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?", re.ASCII)
MISTYPED_POINT = re.compile(r"(\d+)[.,]+(\d+)", re.ASCII)
THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*", re.ASCII)
FRACTIONAL = re.compile(r"([\d,.' ]*\d)[.,](\d\d?)", re.ASCII)
LARGEST = 10**9


@dataclass(frozen=True)
class Repaired:
    """A value whose meaning was plain although it was not written properly."""

    value: Any


def decimal(text: str) -> float | Repaired:
    """A positive number. Zero is how some files write a blank, and is never a value."""
    text = plain(text).lstrip("'")
    mistyped = MISTYPED_POINT.fullmatch(text)
    if NUMBER.fullmatch(text) and 0 < float(text) < LARGEST:
        return float(text)
    if mistyped and 0 < (value := float(".".join(mistyped.groups()))) < LARGEST:
        return Repaired(value)
    raise ValueError(text)


@lru_cache(maxsize=2**16)
def whole(text: str) -> int:
    """A count. With no fractions to confuse, `1,234` and `1.234` both have a thousands separator."""
    text = plain(text).lstrip("'")
    if (found := FRACTIONAL.fullmatch(text)) and not int(found[2]):
        text = found[1]
    text = re.sub(r"\D", "", text) if THOUSANDS.fullmatch(text) else text.replace(",", ".")
    if NUMBER.fullmatch(text) and float(text).is_integer() and float(text) < LARGEST:
        return int(float(text))
    raise ValueError(text)


def positive(text: str) -> int:
    if value := whole(text):
        return value
    raise ValueError(text)


def rounded(text: str) -> int:
    """A count that may have a fraction, as the WTA's ranking points once did."""
    if found := FRACTIONAL.fullmatch(text):
        return round(whole(found[1]) + float(f"0.{found[2]}"))
    return whole(text)


def identifier(text: str) -> str:
    """An id, without the `.0` that a data frame adds to a column of numbers with gaps."""
    return text[:-2] if text.endswith((".0", ",0")) and text[:-2].isdigit() else text


class Words:
    """A vocabulary: each value with its spellings, separated by commas. A near miss is a repair."""

    def __init__(self, spellings: Mapping[Any, str], repairs: Mapping[Any, str] | None = None) -> None:
        self.meanings = {
            keyword(word): value for value, words in spellings.items() for word in words.split(",")
        }
        for value, words in (repairs or {}).items():
            self.meanings |= {keyword(word): Repaired(value) for word in words.split(",")}

    def __call__(self, text: str) -> Any:
        word = keyword(identifier(text))
        if word in self.meanings:
            return self.meanings[word]
        near = {
            value.value if isinstance(value, Repaired) else value
            for known, value in self.meanings.items()
            if word.isalpha() and known.isalpha() and len(known) > 4 and OSA.distance(word, known) == 1
        }
        if len(near) != 1:
            raise ValueError(text)
        return Repaired(near.pop())
