"""The files that each feed offers."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from pydantic import BaseModel, Field, ValidationError

from tennis_assets.errors import UserError
from tennis_assets.sources.feeds.client import Site
from tennis_assets.sources.selection import ImportReport

PLAYER_LIST = "ATP_Database.csv"
TENNISMYLIFE_NAME = re.compile(
    rf"(?:atp_quali/)?(?P<name>{re.escape(PLAYER_LIST)}"
    r"|(?P<season>\d{4})(_wta|_challenger|_atp_quali)?\.csv"
    r"|(challenger_|wta_)?ongoing_tourneys(_challenger|_wta)?\.csv)",
    re.ASCII,
)
VALUEBETENNIS_FIRST_SEASON = 2021


@dataclass(frozen=True)
class Offer:
    """`stamp` changes with the file, where a listing tells. An `optional` file may not exist yet."""

    name: str
    address: str
    stamp: str = ""
    size: int | None = None
    modified: datetime | None = None
    optional: bool = False


class _ListedFile(BaseModel):
    name: str
    url: str
    size: int | None = None
    mtime: datetime | None = None


class _Listing(BaseModel):
    files: list[_ListedFile] = Field(min_length=1)


def tennismylife_offers(site: Site, report: ImportReport) -> list[Offer]:
    reply = site.download("api/data-files")
    if reply.status != 200:
        raise UserError(f"its list of files answers HTTP {reply.status}.")
    try:
        listing = _Listing.model_validate_json(reply.content)
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise UserError(f"its list of files is empty or is no list ({cause}).") from error
    offers = []
    for file in listing.files:
        known = TENNISMYLIFE_NAME.fullmatch(file.name)
        if not known:
            report.passed_over.append((ascii(file.name[:80]), "not among the feed's known files"))
        elif int(known["season"] or 9999) >= site.settings.first_season:
            stamp = f"{file.size} {file.mtime}" if file.mtime else ""
            modified = file.mtime and file.mtime.replace(tzinfo=file.mtime.tzinfo or UTC)
            offers.append(Offer(known["name"], file.url, stamp, file.size, modified))
    if not offers:
        raise UserError("its list of files has none that can be used.")
    return offers


def valuebetennis_offers(site: Site, report: ImportReport) -> list[Offer]:
    """There is no listing. A season's file appears around its first match."""
    first = max(VALUEBETENNIS_FIRST_SEASON, site.settings.first_season)
    newest = (date.today() + timedelta(days=7)).year
    names = {season: f"valuebetennis-matchs-{season}.csv" for season in range(first, newest + 1)}
    return [Offer(name, f"datasets/{name}", optional=season == newest) for season, name in names.items()]
