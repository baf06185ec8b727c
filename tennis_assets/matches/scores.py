"""Scores as sources write them."""

import re
from functools import lru_cache
from typing import NamedTuple

_LONGEST = 120
_SET = re.compile(
    r"(\[?)(\d{1,2})\s?[-:/\u2013]\s?(\d{1,2})\]?(?:\s?\((\d{1,2})(?:[-/](\d{1,2}))?\))?[\s,;]*"
)
_ENDINGS = (
    ("walkover", re.compile(r"w\s?[/.]?\s?o\b|walk")),
    ("retired", re.compile(r"ret|re\b|def|dq\b|disq")),
    ("unfinished", re.compile(r"ab[adn]|played and|unfinished|susp|in progress")),
)


class SetScore(NamedTuple):
    one: int
    other: int
    tie_break: str = ""
    match_tie_break: bool = False

    def write(self, *, reverse: bool) -> str:
        games = f"{self.other}-{self.one}" if reverse else f"{self.one}-{self.other}"
        return (
            f"[{games}]"
            if self.match_tie_break
            else games + (f"({self.tie_break})" if self.tie_break else "")
        )


class Score(NamedTuple):
    """`ending` is `retired`, `walkover`, `unfinished`, `bye`, `unreadable`, or empty if none is stated."""

    sets: tuple[SetScore, ...] = ()
    ending: str = ""

    def write(self, *, reverse: bool = False) -> str:
        return " ".join(each.write(reverse=reverse) for each in self.sets)

    def signature(self, *, reverse: bool = False) -> str:
        """What sources agree on when they hold the same match: the games, without tie-break points."""
        games = [_games(each) for each in self.sets]
        return " ".join(f"{b}-{a}" if reverse else f"{a}-{b}" for a, b in games if a or b)

    def games(self) -> tuple[int, int]:
        games = [_games(each) for each in self.sets]
        return sum(a for a, _ in games), sum(b for _, b in games)

    def sets_won(self) -> tuple[int, int]:
        """Completed sets. They run to six games, or to four when every set before the last one did."""
        earlier = self.sets[:-1]
        target = 4 if earlier and all(max(each[:2]) == 4 for each in earlier) else 6
        done = [each for each in self.sets if _is_complete(each, target)]
        return sum(each.one > each.other for each in done), sum(each.other > each.one for each in done)


def _games(each: SetScore) -> tuple[int, int]:
    if not each.match_tie_break:
        return each.one, each.other
    done = _is_complete(each, 6)
    return int(done and each.one > each.other), int(done and each.other > each.one)


def _is_complete(each: SetScore, target: int) -> bool:
    high, low = (each.one, each.other) if each.one > each.other else (each.other, each.one)
    if each.match_tie_break:
        return (high, low) == (1, 0) or (high >= 7 and high - low >= 2)
    if high - low == 1:
        return high in (7, 13) or high == target == 4 or (high > 7 and bool(each.tie_break))
    return high >= target and high - low >= 2


@lru_cache(maxsize=100_000)
def parse_score(text: str, long_sets: bool = False) -> Score:
    """Never raises. `long_sets` says that the event may play out a deciding set, so `10-8` is 18 games."""
    rest = text.replace("&nbsp;", " ").strip().lower()
    if len(rest) > _LONGEST:
        return Score(ending="unreadable")
    sets = []
    while found := _SET.match(rest):
        bracket, one, other, *points = found.groups()
        lost = min((int(each) for each in points if each), default="")
        sets.append(SetScore(int(one), int(other), "" if bracket else str(lost), bool(bracket)))
        rest = rest[found.end() :]
    ending = next((name for name, pattern in _ENDINGS if pattern.match(rest.lstrip("( "))), "")
    if rest == "bye" and not sets:
        return Score(ending="bye")
    while sets and sets[-1][:2] == (0, 0):
        sets.pop()
    if (rest and not ending) or len(sets) > 5:
        return Score(ending="unreadable")
    if not sets:
        # A retirement or default before the first game is a match not played.
        return Score(ending="walkover" if ending else "")
    if _is_bare_match_tie_break(sets, long_sets):
        sets[-1] = SetScore(sets[-1].one, sets[-1].other, "", True)
    score = Score(tuple(sets), "retired" if ending == "walkover" else ending)
    return score if len(sets) <= 3 or max(score.sets_won()) <= 3 else Score(ending="unreadable")


def _is_bare_match_tie_break(sets: list[SetScore], long_sets: bool) -> bool:
    *earlier, last = sets
    level = sum(each.one > each.other for each in earlier) * 2 == len(earlier) > 0
    high, low = max(last[:2]), min(last[:2])
    if (high, low) == (1, 0):
        return level and bool(last.tie_break)
    return level and high >= 10 and (high - low > 2 or (not long_sets and len(earlier) == 2))
