"""Invented events, written as each source writes them, and merged through the real readers."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import pandas as pd

from tennis_assets.matches.identity import resolve_identities
from tennis_assets.matches.merge import merge_season
from tennis_assets.matches.quality import accounting
from tennis_assets.sources.manifest import list_originals
from tennis_assets.sources.originals import import_paths, raw_partition
from tennis_assets.store.home import Home
from tennis_assets.store.tables.history import COVERAGE, MERGED_TABLES
from tennis_assets.store.tables.raw import RAW_ALIASES, RAW_PLAYERS, RAW_RESULTS

PLAYERS = [
    "Anton Abelgard", "Bruno Brackwell", "Cyril Corvane", "Dario Dunmarsh", "Emil Eskerholt",
    "Felix Fennimar", "Gustav Galbrecht", "Hugo Harnesby", "Ivo Isenmoor", "Jonas Jarrowick",
    "Kasper Kelderan", "Lukas Lindqvar", "Milo Morrowby", "Nils Norrancourt", "Otto Oldacker",
    "Pavel Prentisse",
]  # fmt: skip
QUARTER_FINAL, SEMI_FINAL, FINAL = 8, 12, 14
WORKBOOK_ROUNDS = {
    "R16": "1st Round", "RR": "Round Robin", "QF": "Quarterfinals", "SF": "Semifinals", "F": "The Final",
}  # fmt: skip


def number_of(name):
    return 100_000 + crc32(name.encode()) % 90_000


def event(monday="2024-03-04", town="Alderport", number=1, players=PLAYERS, ranks=None):
    """A draw of sixteen, in which the player listed earlier always wins. No two scores are the same."""
    rank = {name: 10 * place for place, name in enumerate(players, 1)} | (ranks or {})
    rows, left = [], list(players)
    for name, day in (("R16", 1), ("QF", 4), ("SF", 5), ("F", 6)):
        half = len(left) // 2
        for winner, loser in zip(left[:half], reversed(left[half:]), strict=True):
            rows.append(
                {
                    "day": pd.Timestamp(monday) + pd.Timedelta(days=day - (len(rows) < 4)),
                    "round": name,
                    "winner": winner,
                    "loser": loser,
                    "score": f"6-{len(rows) % 5} 6-{(len(rows) // 5 + number) % 5}",
                    "winner_rank": rank[winner],
                    "loser_rank": rank[loser],
                }
            )
        left = left[:half]
    return pd.DataFrame(rows).assign(monday=pd.Timestamp(monday), town=town, number=number)


def events(*parts):
    return pd.concat(parts, ignore_index=True)


def with_player(name, place=0):
    return [*PLAYERS[:place], name, *PLAYERS[place + 1 :]]


def turned(matches, at):
    """The same matches, with the other player winning those in `at`."""
    matches = matches.copy()
    for one, other in (("winner", "loser"), ("winner_rank", "loser_rank")):
        matches.loc[at, [one, other]] = matches.loc[at, [other, one]].to_numpy()
    return matches


def short(name):
    given, surname = name.split(" ", 1)
    return f"{surname} {given[0]}."


def workbook(matches, spellings=None):
    """A price is made from its player's rank, which shows whom it belongs to."""
    sheet = {
        "ATP": matches["number"],
        "Location": matches["town"],
        "Tournament": "Bank of " + matches["town"] + " Open",
        "Date": matches["day"].dt.strftime("%Y-%m-%d"),
        "Series": "ATP500",
        "Court": "Outdoor",
        "Surface": "Hard",
        "Round": matches["round"].map(WORKBOOK_ROUNDS),
        "Best of": 3,
        "Comment": "Completed",
    }
    for side, (role, letter) in enumerate((("winner", "W"), ("loser", "L"))):
        sheet[role.title()] = matches[role].map(lambda name: (spellings or {}).get(name) or short(name))
        sheet[f"{letter}Rank"] = matches[f"{role}_rank"]
        sheet[f"PS{letter}"] = sheet[f"Max{letter}"] = price(matches[f"{role}_rank"])
        for number in range(3):
            sheet[f"{letter}{number + 1}"] = (
                matches["score"].str.split().str[number].astype(object).str[2 * side]
            )
    return pd.DataFrame(sheet).astype(object)


def price(rank):
    return round(1.8 + rank / 10_000, 4)


def sackmann(matches):
    sheet = {
        "tourney_id": (matches["monday"] + pd.Timedelta(days=7)).dt.strftime("%Y-")
        + matches["number"].astype(str),
        "tourney_name": matches["town"],
        "surface": "Hard",
        "draw_size": 16,
        "tourney_level": "A",
        "tourney_date": matches["monday"].dt.strftime("%Y%m%d"),
        "score": matches["score"],
        "best_of": 3,
        "round": matches["round"],
    }
    for role, won in (("winner", 30), ("loser", 20)):
        sheet |= {f"{role}_id": matches[role].map(number_of), f"{role}_name": matches[role]}
        sheet[f"{role}_rank"] = matches[f"{role}_rank"]
        served = {"svpt": 60, "1stIn": 40, "1stWon": won, "2ndWon": 10, "SvGms": 9}
        sheet |= {f"{role[0]}_{name}": value for name, value in served.items()}
    return pd.DataFrame(sheet).astype(object)


def tennismylife(matches):
    sheet = sackmann(matches).assign(indoor="O")
    return sheet.assign(**{c: sheet[c].map(lambda n: f"Z{n % 4096:03X}") for c in ("winner_id", "loser_id")})


def valuebetennis(matches):
    """The loser is player 1, and the score is from that side."""
    sheet = {
        "date": matches["day"].dt.strftime("%Y-%m-%d 15:00:00"),
        "tournoi": matches["town"],
        "tournoi_id": 900 + matches["number"],
        "categorie": "Main tour",
        "genre": "atp",
        "surface": "dur",
        "tour": matches["round"].map({"R16": 4, "RR": 8, "QF": 9, "SF": 10, "F": 12}),
        "vainqueur_id": matches["winner"].map(number_of) % 100_000,
        "score": matches["score"].str.replace(r"(\d)-(\d)", r"\2-\1", regex=True),
    }
    for side, role in enumerate(("loser", "winner"), 1):
        sheet |= {f"joueur{side}": matches[role], f"joueur{side}_id": matches[role].map(number_of) % 100_000}
        sheet[f"cote{side}_cloture"] = price(matches[f"{role}_rank"])
    return pd.DataFrame(sheet).astype(object)


WRITERS = {
    "tennis_data": workbook, "sackmann": sackmann, "tennismylife": tennismylife,
    "valuebetennis": valuebetennis,
}  # fmt: skip


def write(folder, *sheets):
    """Each sheet as a CSV file, saved a day after the one before it."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"atp_{number}.csv" for number in range(len(sheets))]
    for number, (path, sheet) in enumerate(zip(paths, sheets, strict=True)):
        sheet.to_csv(path, index=False)
        os.utime(path, (1.75e9 + 86_400 * number,) * 2)
    return paths


@dataclass
class History:
    identities: pd.DataFrame
    matches: pd.DataFrame
    odds: pd.DataFrame
    players: pd.DataFrame
    set_aside: pd.DataFrame
    match_ids: pd.DataFrame
    feed_fixtures: pd.DataFrame
    coverage: pd.DataFrame

    def round(self, name):
        return self.matches[self.matches["round"] == name]

    @property
    def final(self):
        (row,) = self.round("F").itertuples()
        return row

    def reasons(self, containing=""):
        return [reason for reason in self.set_aside["reason"] if containing in reason]

    def ids_of(self, *spellings):
        return set(self.identities.loc[self.identities["spelling"].isin(spellings), "player_id"])


def winner_of(match):
    return match.name_a if match.a_won else match.name_b


def history_of(home, tour="atp"):
    """Every merge that a test makes must account for its rows."""
    seasons = sorted({season for kept in list_originals(home) for season in kept.seasons.get(tour, ())})
    fed = {name for kept in list_originals(home) for name in kept.feeds}
    parts = [
        raw_partition(home, table, tour, season)
        for table in RAW_RESULTS
        if table.name in fed
        for season in seasons
    ]
    raw = pd.concat([part for part in parts if len(part)], ignore_index=True)
    identities = resolve_identities(raw, raw_partition(home, RAW_PLAYERS), raw_partition(home, RAW_ALIASES))
    merged = [
        merge_season(raw[raw["season"] == season], identities[identities["season"] == season])
        for season in seasons
    ]
    assert all(accounting(tables[COVERAGE]).passed for tables in merged)
    frames = {table.name: _stacked([tables[table] for tables in merged]) for table in MERGED_TABLES}
    return History(identities, **frames)


def _stacked(frames):
    return pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)


def merge_paths(paths, tour="atp"):
    with tempfile.TemporaryDirectory() as folder:
        home = Home.locate(folder)
        assert not import_paths(home, paths).refused
        return history_of(home, tour)


def merge(*sheets):
    """The history of sheets that were saved in this order."""
    with tempfile.TemporaryDirectory() as folder:
        return merge_paths(write(Path(folder), *sheets))
