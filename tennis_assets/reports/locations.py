"""Where the standing pages are. Cheap to import, unlike the code that draws them."""

from pathlib import Path

from tennis_assets.store.home import Home


def report_path(home: Home) -> Path:
    return home.reports / "report.html"


def coverage_path(home: Home) -> Path:
    return home.reports / "coverage.html"
