"""Polite, bounded downloads from one site."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx

from tennis_assets.errors import UserError
from tennis_assets.sources import limits
from tennis_assets.sources.feeds.settings import FeedSettings

MOST_REDIRECTS = 3
PASSING_FAULTS = (408, 429, 500, 502, 503, 504)


class FeedStopped(UserError):
    """The site is down or has said no, so nothing more is asked of it."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    content: bytes = b""


def http_time(header: str | None) -> datetime | None:
    with suppress(ValueError, OverflowError):
        stated = parsedate_to_datetime(header or "")
        return stated if stated.tzinfo else stated.replace(tzinfo=UTC)
    return None


def _requested_wait(header: str) -> float:
    """Retry-After is a number of seconds or a time."""
    if header.isdecimal():
        return float(header)
    until = http_time(header)
    return (until - datetime.now(UTC)).total_seconds() if until else 0


class Site(httpx.Client):
    def __init__(self, address: str, settings: FeedSettings) -> None:
        agent = f"tennis-assets/{version('tennis-assets')} (automated download for a personal database)"
        super().__init__(base_url=address, headers={"User-Agent": agent}, timeout=settings.timeout_seconds)
        self.settings = settings

    def download(self, address: str, headers: Mapping[str, str] | None = None) -> Reply:
        """Follows redirects, and never leaves the site."""
        url = self.base_url
        for _ in range(MOST_REDIRECTS + 1):
            url = self._on_site(url, address)
            reply = self._with_retries(url, headers)
            if reply.status not in (301, 302, 303, 307, 308):
                return reply
            address = reply.headers.get("Location", "")
        raise UserError("it redirects too many times.")

    def _on_site(self, current: httpx.URL, address: str) -> httpx.URL:
        site = self.base_url
        with suppress(httpx.InvalidURL, ValueError):
            url = current.join(address)
            if (url.scheme, url.netloc) == (site.scheme, site.netloc):
                return url
        raise UserError(f"its address {address[:200]!r} is not on {site}, and was not followed.")

    def _with_retries(self, url: httpx.URL, headers: Mapping[str, str] | None) -> Reply:
        settings, wait = self.settings, self.settings.pause_seconds
        for attempt in range(settings.attempts):
            time.sleep(wait)
            wait = settings.backoff_seconds * 2**attempt
            try:
                reply = self._once(url, headers)
            except httpx.HTTPError as error:
                fault = str(error) or type(error).__name__
                continue
            if reply.status in (401, 403):
                raise FeedStopped(f"the site refuses access (HTTP {reply.status}), so the fetch stopped.")
            if reply.status not in PASSING_FAULTS:
                return reply
            fault, asked = f"HTTP {reply.status}", _requested_wait(reply.headers.get("Retry-After", ""))
            if asked > settings.longest_wait_seconds:
                raise FeedStopped(f"the site asks for a wait of {asked:.0f} seconds. Fetch again later.")
            wait = max(wait, asked)
        raise FeedStopped(f"{url} failed {settings.attempts} times ({fault}). Fetch again later.")

    def _once(self, url: httpx.URL, headers: Mapping[str, str] | None) -> Reply:
        deadline, content = time.monotonic() + self.settings.download_seconds, bytearray()
        with self.stream("GET", url, headers=headers) as response:
            if response.status_code != 200:
                return Reply(response.status_code, response.headers)
            if (declared := response.headers.get("Content-Length", "")).isdecimal():
                limits.check_size(int(declared), limits.MAX_FILE_BYTES, "its size")
            for chunk in response.iter_bytes():
                content += chunk
                limits.check_size(len(content), limits.MAX_FILE_BYTES, "its size")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("the download took too long")
        return Reply(200, response.headers, bytes(content))
