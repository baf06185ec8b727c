"""Fetching the feeds. What arrives is imported like any other file, so a bad download replaces nothing."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from tennis_assets.errors import UserError
from tennis_assets.sources.feeds.client import FeedStopped, Reply, Site, http_time
from tennis_assets.sources.feeds.listings import PLAYER_LIST, Offer, tennismylife_offers, valuebetennis_offers
from tennis_assets.sources.feeds.settings import TERMS, FeedSettings
from tennis_assets.sources.feeds.versions import supersede
from tennis_assets.sources.intake import Arrival, take_in
from tennis_assets.sources.manifest import Original, load_record
from tennis_assets.sources.reading import KNOWN_HEADERS
from tennis_assets.sources.selection import ImportReport
from tennis_assets.sources.tabular.grids import find_grids
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home

OFFERS = {"tennismylife": tennismylife_offers, "valuebetennis": valuebetennis_offers}
CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def fetch_feeds(home: Home, settings: FeedSettings, names: Iterable[str] | None = None) -> ImportReport:
    """Fetch the feeds named, or else those enabled. One that fails is reported and stops no other."""
    report = ImportReport()
    for name in settings.enabled if names is None else names:
        if name not in OFFERS:
            raise UserError(f"There is no feed called {name}. The feeds are {' and '.join(OFFERS)}.")
        if home.simulated:
            raise UserError(f"{home.root} holds simulated data. Fetch real data into another --home.")
        report.notices.append(TERMS[name])
        try:
            with Site(getattr(settings, f"{name}_url"), settings) as site:
                for offer in OFFERS[name](site, report):
                    _fetch_file(home, site, name, offer, report)
        except UserError as error:
            report.refused.append((name, str(error)))
    return report


def _fetch_file(home: Home, site: Site, feed: str, offer: Offer, report: ImportReport) -> None:
    shown_as, path = f"{feed}/{offer.name}", home.cache / "feeds" / feed / f"{offer.name}.json"
    seen, earlier = {}, None
    with suppress(OSError, ValueError, KeyError, UserError):
        seen = json.loads(path.read_bytes())
        earlier = load_record(home, seen["sha256"])
    if earlier and offer.stamp and seen.get("stamp") == offer.stamp:
        report.known.append(shown_as)
        return
    # A changed stamp is news already, which a cache on the way must not contradict.
    conditions = seen.get("conditions") if earlier and not offer.stamp else None
    try:
        reply = site.download(offer.address, conditions)
        if reply.status == 304:
            report.known.append(shown_as)
        elif reply.status == 404 and offer.optional and not earlier:
            report.passed_over.append((shown_as, "not published yet"))
        elif sha256 := _import(home, shown_as, offer, reply, earlier, report):
            conditions = {
                ask: reply.headers[told] for told, ask in CONDITIONS.items() if told in reply.headers
            }
            write_file(path, json.dumps({"sha256": sha256, "stamp": offer.stamp, "conditions": conditions}))
    except FeedStopped:
        raise
    except UserError as error:
        report.refused.append((shown_as, str(error)))


def _import(
    home: Home, shown_as: str, offer: Offer, reply: Reply, earlier: Original | None, report: ImportReport
) -> str | None:
    """The hash of the download, if it is now among the originals."""
    if reply.status != 200:
        raise UserError(f"the site answers HTTP {reply.status}.")
    # The player list is reported not to be UTF-8, and nobody can save a download again as they could a file.
    content = reply.content.decode(errors="replace").encode() if offer.name == PLAYER_LIST else reply.content
    cut_short = any(grid.cut_short for grid in find_grids(content, KNOWN_HEADERS))
    if cut_short or len(reply.content) < (offer.size or 0):
        raise UserError(f"the download is cut short, at {len(reply.content):,} bytes.")
    sha256, now = hashlib.sha256(content).hexdigest(), datetime.now(UTC)
    stated = offer.modified or http_time(reply.headers.get("Last-Modified")) or now
    modified = min(stated, now).astimezone(UTC).replace(tzinfo=None)
    if earlier and earlier.sha256 == sha256:
        report.known.append(shown_as)
        return sha256
    if earlier:
        modified = max(modified, earlier.saved_at + timedelta(seconds=1))
    with home.lock("originals"):
        take_in(home, Arrival(shown_as, content, modified, reissued=bool(earlier)), report)
        later = load_record(home, sha256)
        # Read again under the lock, in case it was withdrawn during the download.
        if later and earlier and (earlier := load_record(home, earlier.sha256)):
            supersede(home, earlier, later)
    return sha256 if later else None
