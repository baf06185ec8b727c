"""An event's level, from the source's word for it and the event's name."""

import re
from functools import lru_cache

import pandas as pd

from tennis_assets.sources.tabular.text import plain
from tennis_assets.sources.tabular.values import Repaired, Words, identifier

TIERS = Words(
    {
        "grand_slam": "g,grand slam,slam,grand chelem",
        "finals": "f,finals,masters cup,tour championships,tour finals,atp finals,wta finals",
        "tour_1000": "m,pm,p5,t1,1000,tier 1,tier i,masters,masters 1000,atp1000,wta1000,tour 1000,"
        "premier mandatory,premier 5",
        "tour_500": "p,t2,500,tier 2,tier ii,premier,international gold,atp500,wta500,tour 500",
        "tour_250": "i,t3,t4,t5,250,tier 3,tier 4,tier 5,tier iii,tier iv,tier v,international,atp250,"
        "wta250,tour 250",
        "tour": "a,w,tour,main tour,atp,wta",
        "olympics": "o,olympics",
        "team": "d,team,davis cup,fed cup,bjk cup,coupe davis / bjk cup",
        "challenger": "c,ch,125,wta125,challenger",
        "itf": "s,cc,itf,futures",
    }
)
PRIZE_MONEY = re.compile(r"[mw]?(\d\d|100)k?(\+h)?")
# A spreadsheet's fill handle turns WTA250 into WTA251, WTA252 and so on.
DRAGGED = re.compile(r"(?:atp|wta) ?(2[5-9]\d|5\d\d|10\d\d)")
OFF_TOUR = ("e", "j", "t")
# Names that say more than the source's code does, with the levels that each overrides.
TOUR_EVENT = (None, "tour", "tour_250", "tour_500", "tour_1000", "finals")
NAMES = (
    (re.compile(r"^[mw](\d\d|100)\b"), "itf", (None, "challenger")),
    (re.compile(r"\b125k?\b"), "challenger", TOUR_EVENT),
    (re.compile(r"\bolympics?\b"), "olympics", TOUR_EVENT),
    (re.compile(r"\b(united|atp|laver|hopman|davis|fed|bjk|king|world team) cup\b"), "team", TOUR_EVENT),
    (
        re.compile(r"\b(atp|wta|tour|next ?gen) (finals|championships)\b"),
        "finals",
        (None, "tour", "tour_1000"),
    ),
    (re.compile(r"^(australian open|french open|roland.garros|wimbledon|us open)$"), "grand_slam", (None,)),
)


def tier_level(text: str) -> str | Repaired:
    word = identifier(plain(text))
    if PRIZE_MONEY.fullmatch(word):
        return "itf"
    if dragged := DRAGGED.fullmatch(word):
        points = max(tier for tier in (250, 500, 1000) if tier <= int(dragged[1]))
        return f"tour_{points}" if points == int(dragged[1]) else Repaired(f"tour_{points}")
    return TIERS(word)


@lru_cache(maxsize=2**16)
def _named_level(level: str, tournament: str) -> str | None:
    for pattern, named, overridden in NAMES:
        if (level or None) in overridden and pattern.search(plain(tournament)):
            return named
    return level or None


def with_names(levels: pd.Series, tournaments: pd.Series) -> pd.Series:
    """Sackmann files the Olympics and team cups under the code of an ordinary tour event, for example."""
    events = pd.DataFrame({"level": levels, "name": tournaments}).fillna("").groupby(["level", "name"])
    named = pd.Series([_named_level(*event) for event in events.size().index], dtype=object)
    return pd.Series(named.to_numpy()[events.ngroup()], levels.index)
