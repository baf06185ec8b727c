"""Players' names: reading a spelling, and judging whether two spellings can be one person's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz

# At or above this likeness two spellings may be joined without a shared match.
ALIKE = 0.6
_MISSPELT = 85
_LONGEST = 120
_SUFFIXES = {"jr", "sr", "ii", "iii"}
_PARTICLES = {"de", "del", "della", "der", "den", "di", "da", "dos", "el", "al", "la", "le", "van", "von"}
_PIECE = re.compile(r"([A-Za-z0-9]+)(\.?)")


class Name(NamedTuple):
    """With `initials`, `words` is the surname. Without, it is the whole name in the order written."""

    words: tuple[str, ...]
    initials: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Equal for spellings that differ only in case, accents, spaces and punctuation."""
        return "".join(self.words) + ("-" + "".join(self.initials) if self.initials else "")

    @property
    def slug(self) -> str:
        return self.key if self.initials else "-".join(self.words)


@lru_cache(maxsize=200_000)
def parse_name(spelling: str) -> Name:
    """Reads `Given Surname`, `Surname G.` and `G. Surname`. Text without a letter or digit has no words."""
    text = re.sub(r"['`]", "", anyascii(spelling[:_LONGEST]))
    pieces = _PIECE.findall(text)
    pieces = [piece for piece in pieces if piece[0].lower() not in _SUFFIXES] or pieces
    mixed_case = not text.isupper()
    short = [
        word.isalpha()
        and (
            len(word) == 1
            or (bool(dot) and len(word) <= 4)
            or (len(word) == 2 and word.isupper() and mixed_case)
        )
        for word, dot in pieces
    ]
    words = tuple(word.lower() for word, _ in pieces)
    if len(words) > 1 and short[-1]:
        cut = max((i for i, is_short in enumerate(short) if not is_short), default=0) + 1
        return Name(words[:cut], words[cut:])
    if len(words) > 1 and len(words[0]) == 1 and short[0]:
        cut = short.index(False)
        return Name(words[cut:], words[:cut])
    return Name(words)


def likeness(one: Name, other: Name) -> float:
    """1 for the same name in full or in short, 0 for names that contradict each other."""
    if not one.words or not other.words:
        return 0.0
    if one.key == other.key:
        return 1.0
    if one.initials and other.initials:
        return max(_both_short(one, other), _both_short(other, one))
    if one.initials or other.initials:
        return _short_and_full(*((one, other) if one.initials else (other, one)))
    return _both_full(one.words, other.words)


def _surnames(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    left, right = sorted(("".join(one), "".join(other)), key=len)
    if left == right:
        return 1.0
    fewer, more = sorted((set(one) - _PARTICLES, set(other) - _PARTICLES), key=len)
    if fewer and fewer <= more:
        return 0.8
    cut_short = len(left) >= 7 and right.startswith(left)
    return 0.7 if cut_short or fuzz.ratio(left, right) >= _MISSPELT else 0.0


def _both_short(one: Name, other: Name) -> float:
    initials = "".join(other.initials)
    if initials.startswith("".join(one.initials)):
        surnames = _surnames(one.words, other.words)
        if "".join(one.initials) == initials:
            return surnames
        # With other initials too, sharing only a second surname is chance.
        return 0.9 * surnames if surnames == 1 or one.words[0][0] == other.words[0][0] else 0.0
    # In `Surname S. G.` the first letter stands for a second surname.
    second_surname = len(other.words) > 1 and other.words[-1].startswith(one.initials[0])
    same_rest = one.words == other.words[:-1] and one.initials[1:] == other.initials
    return 0.8 if second_surname and same_rest else 0.0


def _short_and_full(short: Name, full: Name) -> float:
    words, best = full.words, 0.0
    if len(words) == 1:
        return 0.7 * _surnames(short.words, words)
    for cut in range(1, len(words)):
        for given, surname, usual in ((words[:cut], words[cut:], 1.0), (words[cut:], words[:cut], 0.7)):
            if "".join(given).startswith(short.initials[0]):
                letters = "".join(word[0] for word in given)
                fit = 1.0 if len(short.initials) == 1 or letters == "".join(short.initials) else 0.85
            else:
                fit = 0.6 if any(word.startswith(short.initials[0]) for word in given) else 0.0
            if fit:
                best = max(best, usual * fit * _surnames(short.words, surname))
    return best


def _both_full(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    fewer, more = sorted((set(one), set(other)), key=len)
    if fewer == more:
        return 0.95
    if fewer <= more:
        return 0.8 if len(fewer) > 1 else 0.5
    if fuzz.ratio("".join(one), "".join(other)) >= 92:
        return 0.7
    # A nickname or another transliteration: enough to propose a shared match, and no more.
    return 0.4 if one[0][0] == other[0][0] and _surnames(one[1:], other[1:]) else 0.0


class NameIndex:
    """Finds like names without comparing all pairs: they share the start of a word and another initial."""

    def __init__(self, names: Iterable[tuple[Name, int]]) -> None:
        self._buckets: defaultdict[str, list[tuple[Name, int]]] = defaultdict(list)
        for name, owner in names:
            for key in _bucket_keys(name):
                self._buckets[key].append((name, owner))

    def like(self, name: Name) -> dict[int, float]:
        """The owners of names that do not contradict `name`, each with their best likeness."""
        found: dict[int, float] = {}
        for known, owner in {entry for key in _bucket_keys(name) for entry in self._buckets.get(key, ())}:
            if (value := likeness(name, known)) > found.get(owner, 0.0):
                found[owner] = value
        return found


@lru_cache(maxsize=200_000)
def _bucket_keys(name: Name) -> set[str]:
    words = name.words
    starts = ["".join(words[i:])[:4] if word in _PARTICLES else word[:4] for i, word in enumerate(words)]
    if name.initials:
        return {
            f"{start} {initial[0]}" for start in {*starts, "".join(words)[:4]} for initial in name.initials
        }
    if len(words) == 1:
        return {f"{starts[0]} {letter}" for letter in "abcdefghijklmnopqrstuvwxyz"}
    return {f"{start} {word[0]}" for i, start in enumerate(starts) for j, word in enumerate(words) if i != j}
