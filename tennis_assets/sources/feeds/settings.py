"""Which feeds are on, and how they are fetched."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

FeedName = Literal["tennismylife", "valuebetennis"]
FEED_NAMES: tuple[FeedName, ...] = get_args(FeedName)
TERMS = {
    "tennismylife": "TennisMyLife (stats.tennismylife.org): non-commercial use only, no redistribution.",
    "valuebetennis": "Valuebetennis (valuebetennis.com): declared CC BY 4.0, so credit the site.",
}
WEB_ADDRESS = r"^https?://[^/\s]+"


class FeedSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    enabled: tuple[FeedName, ...] = Field(
        default=(), description="Feeds that every run fetches. None by default."
    )
    first_season: int = Field(default=2000, ge=1968, description="Earlier seasons' files are not downloaded.")
    tennismylife_url: str = Field(default="https://stats.tennismylife.org", pattern=WEB_ADDRESS)
    valuebetennis_url: str = Field(default="https://www.valuebetennis.com", pattern=WEB_ADDRESS)
    timeout_seconds: float = Field(default=30, gt=0, description="Longest silence from a server.")
    download_seconds: float = Field(default=300, gt=0, description="Longest that one download may take.")
    attempts: int = Field(default=4, ge=1, le=10, description="Tries for each request.")
    backoff_seconds: float = Field(
        default=2, ge=0, description="Wait after the first failure. It then doubles."
    )
    longest_wait_seconds: float = Field(default=120, ge=0, description="A longer Retry-After ends the fetch.")
    pause_seconds: float = Field(default=0.5, ge=0, description="Wait between downloads.")
