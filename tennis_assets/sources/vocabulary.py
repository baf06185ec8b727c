"""The words that sources and users have for surfaces, rounds, endings and players' attributes."""

import re

from tennis_assets.sources.tabular.text import keyword, plain
from tennis_assets.sources.tabular.values import Repaired, Words, decimal, whole
from tennis_assets.store.tables.common import HEAVIEST_KG, LIGHTEST_KG, SHORTEST_CM, TALLEST_CM

TOUR = Words({"atp": "atp,men,mens,man,male,m,atp tour", "wta": "wta,women,womens,woman,female,w,f,wta tour"})
INDOOR = Words({True: "indoor,indoors,i,in,yes,y,true,1", False: "outdoor,outdoors,o,out,no,n,false,0"})
HAND = Words(
    {
        "right": "r,right,right-handed,righty,rh",
        "left": "l,left,left-handed,lefty,lh",
        None: "u,unknown,a,ambidextrous",
    }
)
ROUND = Words(
    {
        "1": "1,1st round,first round,round 1,r1,1r",
        "2": "2,2nd round,second round,round 2,r2,2r",
        "3": "3,3rd round,third round,round 3,r3,3r",
        "4": "4,4th round,fourth round,round 4,r4,4r",
        **{f"Q{n}": f"q{n},qualifying {n}" for n in (1, 2, 3, 4)},
        **{f"R{n}": f"r{n},round of {n},last {n}" for n in (128, 64, 16)},
        # ER is the elimination round that opened 2007's round-robin events.
        "R32": "r32,round of 32,last 32,er",
        "RR": "rr,round robin,group",
        "QF": "qf,quarterfinal,quarterfinals",
        "SF": "sf,semifinal,semifinals",
        "BR": "br,third place,3rd place,3rd/4th,bronze",
        "F": "f,final,finals,the final",
    }
)
ENDING = Words(
    {
        "completed": "completed,complete,full time",
        "retired": "retired,ret,retirement,disqualified,awarded,default,defaulted",
        "walkover": "walkover,w/o,cancelled",
        "scheduled": "sched,scheduled",
    }
)
BEST_OF = Words({3: "3,bo3,best of 3,three", 5: "5,bo5,best of 5,five"})
SURFACE_ALONE = Words(
    {
        "hard": "hard,dur",
        "clay": "clay,red clay,green clay,terre battue",
        "grass": "grass,gazon",
        "carpet": "carpet,moquette",
    },
    repairs={"hard": "greenset,decoturf,plexicushion,rebound ace,laykold,acrylic"},
)
ROOF = re.compile(r"indoors?|interieure?")
SETTING = re.compile(rf"{ROOF.pattern}|outdoors?|exterieure?|courts?")
FEET = re.compile(r"([4-7]) ?(?:'|ft\.?|-) ?(\d\d?)? ?(?:\"|''|in\.?)?")
MEASURE = re.compile(r"([\d.,]+(?:e[+-]?\d+)?) ?([a-z]*)")
KILOGRAMS_IN = {"": 1.0, "kg": 1.0, "lb": 0.45359, "lbs": 0.45359}


def surface(text: str) -> str | Repaired:
    """Also as in `Indoor hard` or `dur intérieur`."""
    return SURFACE_ALONE(SETTING.sub("", keyword(text)))


def roofed(surface_text: str) -> bool:
    return bool(ROOF.search(keyword(surface_text)))


def country(text: str) -> str | None:
    code = keyword(text).upper()
    if not (len(code) == 3 and code.isalpha()):
        raise ValueError(text)
    return None if code == "UNK" else code


def minutes(text: str) -> int | None:
    """Zero stands for a match that was not played or not timed."""
    return whole(re.sub(r" ?min(ute)?s?$", "", text)) or None


def _measure(text: str) -> tuple[float, str]:
    if not (found := MEASURE.fullmatch(plain(text))):
        raise ValueError(text)
    number = decimal(found[1])
    return number.value if isinstance(number, Repaired) else number, found[2]


def _within(value: float, low: int, high: int) -> int:
    if not low <= value <= high:
        raise ValueError(value)
    return round(value)


def height_cm(text: str, default_unit: str = "cm") -> int:
    """From centimetres, metres, or feet and inches."""
    if feet := FEET.fullmatch(plain(text).translate({0x2019: "'", 0x201D: '"', 0x2032: "'"})):
        return _within(2.54 * (12 * int(feet[1]) + int(feet[2] or 0)), SHORTEST_CM, TALLEST_CM)
    number, unit = _measure(text)
    scale = 2.54 if (unit or default_unit) == "in" else 100 if number < 3 else 1
    return _within(number * scale, SHORTEST_CM, TALLEST_CM)


def weight_kg(text: str, default_unit: str = "kg") -> int:
    number, unit = _measure(text)
    return _within(number * KILOGRAMS_IN.get(unit or default_unit, 0), LIGHTEST_KG, HEAVIEST_KG)
