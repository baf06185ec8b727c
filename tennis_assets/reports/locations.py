"""Where the standing pages are. Cheap to import, unlike the code that draws them."""

from pathlib import Path

from tennis_assets.store.home import Home

PAGES_PORT = 3001


def report_path(home: Home) -> Path:
    return home.reports / "report.html"


def coverage_path(home: Home) -> Path:
    return home.reports / "coverage.html"


def page_url(home: Home, page: Path) -> str:
    """Where `tennis-assets ui` serves a page. Browsers follow no link from a served page to a file."""
    port = home.marker().get("reports_port", PAGES_PORT)
    return f"http://127.0.0.1:{port}/{page.relative_to(home.reports).as_posix()}"
