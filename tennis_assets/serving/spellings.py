"""Whether a name as someone typed it can stand for a name as a source wrote it."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from tennis_assets.matches.names import Name, parse_name

# No player's name comes near this, and matching tries every run of words.
MOST_WORDS = 10
# `Kar` for Karolina. A longer word needs a full stop to count as cut short, as Maria is not Mariana.
LONGEST_BARE_ABBREVIATION = 3

Words = tuple[str, ...]


class Fit(IntEnum):
    """How well a typed name fits a spelling. Only the players with the best fit are considered."""

    NONE = 0
    GIVEN_NAME = 1
    PART = 2
    WHOLE = 3


def runs(words: Words) -> Iterator[tuple[str, Words]]:
    """Each run of neighbouring words written as one, with the other words. `Del Bonis` meets `Delbonis`."""
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            yield "".join(words[start:end]), words[:start] + words[end:]


@lru_cache(maxsize=200_000)
def search_keys(spelling: str) -> frozenset[str]:
    """What a typed name must contain to be worth comparing with this spelling."""
    return frozenset(run for run, _ in runs(parse_name(spelling).words[:MOST_WORDS]))


def _abbreviates(short: Words, words: Words) -> bool:
    """Whether each of `short` starts a word, in order. `jm` may stand for two."""
    remaining = iter(words)
    if all(any(word.startswith(letters) for word in remaining) for letters in short):
        return True
    return len(words) > 1 and "".join(short) == "".join(word[0] for word in words)


def _fit_full(typed: Name, words: Words) -> Fit:
    """Every typed word is one of `words`, and what is left abbreviates the rest."""
    left, rest, short = typed.words, words, typed.initials
    while left:
        spelled = dict(runs(rest))
        size = next((n for n in range(len(left), 0, -1) if "".join(left[:n]) in spelled), 0)
        if size:
            rest = spelled["".join(left[:size])]
        elif len(left[0]) <= LONGEST_BARE_ABBREVIATION:
            short += left[:1]
        else:
            return Fit.NONE
        left = left[size or 1 :]
    if rest == words or not _abbreviates(short, rest):
        return Fit.NONE
    if len(words) == 1 or rest[-1:] != words[-1:]:
        return Fit.PART
    # The last word was not typed: `Davidovich`, `Roberto Bautista`, or only `Jannik`.
    # Nor is a middle name a surname, where the initial can only be the last word's.
    return Fit.GIVEN_NAME if rest == words[1:] or not _abbreviates(short, rest[:-1]) else Fit.PART


def _fit_abbreviated(typed: Name, spelling: Name, *, only_name: bool) -> Fit:
    """`only_name` is true where no source has the given name, so that any with the right initial fits."""
    surnames = {"".join(spelling.words), *spelling.words[:1], *spelling.words[-1:]}
    initials = "".join(spelling.initials)
    for run, rest in runs(typed.words):
        if run not in surnames:
            continue
        given = tuple(word for word in rest if word not in spelling.words) + typed.initials
        letters = "".join(given)
        if initials.startswith(letters):
            return Fit.PART
        starts = "".join(word[0] for word in given)
        if only_name and (given[0].startswith(spelling.initials[0]) or starts.startswith(initials)):
            shared = zip(given[1:], spelling.initials[1:], strict=False)
            if all(word.startswith(initial) for word, initial in shared):
                return Fit.PART
    return Fit.NONE


def whole_name_keys(typed: Name) -> set[str]:
    """How a spelling's words read, written as one, if `typed` is that name in full. Either end may lead."""
    words = typed.words if len(typed.words) > 1 and not typed.initials else ()
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def fit(typed: Name, spellings: list[Name]) -> Fit:
    """The best fit with any of one player's spellings, short of `WHOLE`."""
    only_name = all(spelling.initials for spelling in spellings)
    return max(
        _fit_abbreviated(typed, spelling, only_name=only_name)
        if spelling.initials
        else _fit_full(typed, spelling.words)
        for spelling in spellings
    )
