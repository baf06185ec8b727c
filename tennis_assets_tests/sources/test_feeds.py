import time
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pandas as pd
import pytest

from tennis_assets.sources.feeds import client
from tennis_assets.sources.feeds.fetch import fetch_feeds
from tennis_assets.sources.feeds.settings import FeedSettings
from tennis_assets.sources.originals import raw_partition, withdraw
from tennis_assets.store.tables.raw import RAW_PLAYERS, RAW_TENNISMYLIFE, RAW_VALUEBETENNIS
from tennis_assets_tests.sources.local_site import LISTING, Answer, local_site
from tennis_assets_tests.sources.samples import TENNISMYLIFE, TENNISMYLIFE_PLAYERS, VALUEBETENNIS, edited

SEASON_FILE = "/data/2024.csv"
CORRECTED = edited(TENNISMYLIFE, 0, score="7-5 7-5")
HEADER = TENNISMYLIFE.splitlines(keepends=True)[0]
PAGE = b"<!doctype html><title>Just a moment</title>".ljust(1000)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with local_site() as site:
        site.publish("2024.csv", TENNISMYLIFE)
        yield site


@pytest.fixture
def waits(monkeypatch):
    """The waits that the client asks for, none of which is served."""
    asked = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=asked.append, monotonic=time.monotonic))
    return asked


@pytest.fixture
def fetch(home, site, waits):
    def run(names=("tennismylife",), **changes):
        urls = {"tennismylife_url": site.url, "valuebetennis_url": site.url}
        return fetch_feeds(home, FeedSettings(**urls, pause_seconds=0, **changes), names)

    return run


def rows(home):
    return raw_partition(home, RAW_TENNISMYLIFE, "atp", 2024)


def test_nothing_is_fetched_until_a_setting_turns_a_feed_on(fetch, site):
    assert not fetch(None).imported and not site.requests
    assert fetch(None, enabled=["tennismylife"]).imported == ["tennismylife/2024.csv"]


def test_a_fetch_shows_the_terms_and_says_who_is_asking(fetch, site, home):
    assert "non-commercial" in fetch().lines()[0]
    assert [headers["User-Agent"].split("/")[0] for _, headers in site.requests] == ["tennis-assets"] * 2
    assert rows(home)["saved_at"].dt.date.tolist() == [date(2024, 3, 20)] * 3


def test_only_known_files_of_wanted_seasons_are_downloaded(fetch, site, home):
    for name in ("1999.csv", "backup/2024.csv", "../2024.csv", "atp_quali/2024_atp_quali.csv"):
        site.publish(name, CORRECTED)
    site.publish("ATP_Database.csv", TENNISMYLIFE_PLAYERS.encode("latin-1"))
    site.publish("wta_ongoing_tourneys.csv", HEADER)
    report = fetch()
    fetched = ["2024.csv", "atp_quali/2024_atp_quali.csv", "ATP_Database.csv", "wta_ongoing_tourneys.csv"]
    assert site.asked() == [LISTING, *(f"/data/{name}" for name in fetched)]
    assert (len(report.imported), report.refused) == (3, [])
    assert raw_partition(home, RAW_PLAYERS)["weight_kg"].tolist() == [82]


def test_only_a_changed_file_is_downloaded_and_replaces_its_earlier_version(fetch, site, home):
    fetch()
    site.asked()
    assert fetch().known and site.asked() == [LISTING]
    for day, text, score in (("2024-03-21", CORRECTED, "7-5 7-5"), ("2024-03-22", TENNISMYLIFE, "6-4 6-3")):
        site.publish("2024.csv", text, day)
        fetch()
        assert rows(home)["score"].tolist() == [score, "6-0 6-2", "6-1 6-1"]


def test_withdrawing_a_download_brings_back_the_version_before_it(fetch, site, home):
    fetch()
    site.publish("2024.csv", CORRECTED, "2024-03-21")
    fetch()
    withdraw(home, "2024.csv")
    fetch()
    assert rows(home)["score"][0] == "6-4 6-3"


def test_an_event_that_leaves_the_ongoing_file_is_kept_until_it_is_corrected(fetch, site, home):
    site.listed.clear()
    site.publish("ongoing_tourneys.csv", TENNISMYLIFE)
    fetch()
    site.publish("ongoing_tourneys.csv", TENNISMYLIFE.replace("301,Port Elm", "302,Oakby"), "2024-03-21")
    fetch()
    assert rows(home)["tournament"].tolist() == ["Port Elm"] * 3 + ["Oakby"] * 3
    site.publish("2024.csv", CORRECTED, "2024-03-22")
    fetch()
    assert rows(home).query("name_2 == 'Bruno Birch'")["score"].iloc[-1] == "7-5 7-5"


def test_valuebetennis_is_asked_conditionally_and_may_lack_the_newest_season(fetch, site, home):
    newest = (date.today() + timedelta(days=7)).year
    path = f"/datasets/valuebetennis-matchs-{newest - 1}.csv"
    site.files[path] = VALUEBETENNIS.encode()
    report = fetch(["valuebetennis"], first_season=newest - 1)
    assert "CC BY 4.0" in report.lines()[0] and not report.refused
    assert [reason for _, reason in report.passed_over] == ["not published yet"]
    site.asked()
    assert fetch(["valuebetennis"], first_season=newest - 1).known
    assert site.requests[0][1]["If-None-Match"]
    site.files[path] = VALUEBETENNIS.encode()[:-25]
    assert "cut short" in fetch(["valuebetennis"], first_season=newest - 1).refused[0][1]
    assert [len(raw_partition(home, RAW_VALUEBETENNIS, tour, 2024)) for tour in ("atp", "wta")] == [2, 1]


def test_passing_faults_are_retried_with_doubling_waits(fetch, site, waits):
    site.faults[SEASON_FILE] = [Answer(500), Answer(502), Answer(503)]
    assert fetch().imported
    assert [wait for wait in waits if wait] == [2, 4, 8]


@pytest.mark.parametrize("as_time", [False, True])
def test_retry_after_is_honoured(fetch, site, waits, as_time):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1)) if as_time else "3600"
    site.faults[SEASON_FILE] = [Answer(429, headers={"Retry-After": later})]
    assert fetch(longest_wait_seconds=7200).imported
    assert max(waits) == pytest.approx(3600, abs=300)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([Answer(403)], "refuses access (HTTP 403)"),
        ([Answer(429, headers={"Retry-After": "86400"})], "asks for a wait of 86400 seconds"),
        ([Answer(503)] * 4, "failed 4 times (HTTP 503)"),
    ],
)
def test_a_site_that_says_no_is_asked_nothing_more(fetch, site, answers, cause):
    site.publish("2025.csv", CORRECTED)
    site.faults[SEASON_FILE] = list(answers)
    assert cause in fetch().refused[0][1]
    assert site.asked() == [LISTING] + [SEASON_FILE] * len(answers)


def test_a_silent_site_times_out_and_stops_no_other_feed(fetch, site):
    site.faults[LISTING] = [Answer(silent=True)]
    report = fetch(["tennismylife", "valuebetennis"], attempts=1, timeout_seconds=0.2)
    assert "timed out" in dict(report.refused)["tennismylife"]
    assert "/datasets/valuebetennis-matchs-2021.csv" in site.asked()


def test_a_download_that_drags_on_is_given_up(fetch):
    assert "took too long" in fetch(download_seconds=1e-9).refused[0][1]


@pytest.mark.parametrize(
    ("path", "answer", "cause"),
    [
        (SEASON_FILE, Answer(body=PAGE), "web page"),
        (SEASON_FILE, Answer(), "it is empty"),
        (SEASON_FILE, Answer(404), "HTTP 404"),
        (SEASON_FILE, Answer(body=CORRECTED.encode()[:-40]), "cut short"),
        (SEASON_FILE, Answer(body="".join(CORRECTED.splitlines(keepends=True)[:2]).encode()), "cut short"),
        (SEASON_FILE, Answer(body=CORRECTED.encode(), headers={"Content-Length": 9999}), "complete message"),
        (SEASON_FILE, Answer(headers={"Content-Length": 10**10}), "over the limit"),
        (LISTING, Answer(body=b'{"count": 0, "files": []}'), "list of files is empty"),
        (LISTING, Answer(body=PAGE), "is no list"),
    ],
)
def test_a_bad_download_replaces_nothing_and_is_fetched_again(fetch, site, home, path, answer, cause):
    fetch()
    before = rows(home)
    site.publish("2024.csv", CORRECTED, "2024-03-21")
    site.faults[path] = [answer]
    assert cause in fetch(attempts=1).refused[0][1]
    pd.testing.assert_frame_equal(rows(home), before)
    assert fetch().imported


def test_links_and_redirects_are_followed_only_within_the_site(fetch, site):
    site.files["/moved.csv"] = TENNISMYLIFE.encode()
    site.faults[SEASON_FILE] = [Answer(302, headers={"Location": "/moved.csv"})]
    with local_site() as other:
        site.publish("2025.csv", CORRECTED)
        site.listed["2025.csv"]["url"] = f"{other.url}/2025.csv"
        site.publish("2026.csv", CORRECTED)
        site.faults["/data/2026.csv"] = [Answer(302, headers={"Location": f"{other.url}/2026.csv"})]
        report = fetch()
    assert report.imported == ["tennismylife/2024.csv"] and not other.requests
    assert ["was not followed" in reason for _, reason in report.refused] == [True, True]
