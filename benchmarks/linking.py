"""How well the sources merge, on a built home: `python -m benchmarks.linking HOME [--data FOLDER]`.

The home's raw tables are merged again in memory, with all sources and with some left out.
"""

import argparse
import resource
import tempfile
import time
from pathlib import Path

import pandas as pd

from tennis_assets.matches.identity import IDENTITY_COLUMNS, resolve_identities
from tennis_assets.matches.merge import merge_season
from tennis_assets.matches.raw import read_raw_results
from tennis_assets.sources.originals import import_paths
from tennis_assets.store.home import Home
from tennis_assets.store.parquet import read
from tennis_assets.store.tables.common import PLAYED, TOURS
from tennis_assets.store.tables.history import MATCHES, SET_ASIDE
from tennis_assets.store.tables.raw import RAW_ALIASES, RAW_PLAYERS

WORKBOOK, SACKMANN, TENNISMYLIFE = "tennis_data", "sackmann", "tennismylife"
SEASONS_CUT_OFF = 2
COLUMNS = [
    "match_id", "season", "date", "tournament", "round", "status", "score", "sources", "paper_split",
    "player_a", "player_b",
]  # fmt: skip


class Merge:
    """One tour's identities and matches from the sources that reach up to the seasons in `until`."""

    def __init__(self, home: Home, tour: str, until: dict[str, int], first_season: int = 0) -> None:
        def kept(raw: pd.DataFrame) -> pd.DataFrame:
            late = raw["season"] > raw["source"].map(until)
            return raw[~late].reset_index(drop=True) if late.any() else raw

        players = read(home, RAW_PLAYERS)
        players = players[players["source"].map(until) != 0]
        start = time.process_time()
        raw = kept(read_raw_results(home, tour, columns=IDENTITY_COLUMNS))
        self.identities = resolve_identities(raw, players, read(home, RAW_ALIASES))
        self.identity_seconds = time.process_time() - start
        parts, reasons = [], []
        for season, known in self.identities[self.identities["season"] >= first_season].groupby("season"):
            tables = merge_season(kept(read_raw_results(home, tour, season)), known)
            parts.append(tables[MATCHES][COLUMNS])
            reasons.append(tables[SET_ASIDE])
        self.merge_seconds = time.process_time() - start - self.identity_seconds
        self.matches, self.set_aside = pd.concat(parts, ignore_index=True), pd.concat(reasons)


def held_by(matches: pd.DataFrame, source: str) -> pd.Series:
    return matches["sources"].map(lambda sources: source in sources)


def players_in(matches: pd.DataFrame) -> set[str]:
    return {*matches["player_a"], *matches["player_b"]}


def link_rate(full: Merge) -> None:
    played = full.matches[held_by(full.matches, WORKBOOK) & full.matches["status"].isin(PLAYED)]
    linked = held_by(played, SACKMANN)
    print(f"  Linked to Sackmann's: {linked.sum():,} of {len(played):,} played ({linked.mean():.2%})")
    for (season, event), count in played[~linked].groupby(["season", "tournament"]).size().items():
        print(f"    unlinked: {count} in {season} {event}")
    kinds = full.set_aside["reason"].str.partition(":")[0].value_counts()
    for kind in ("Score disputed", "Winner disputed", "Contradicted"):
        print(f"    {kind}: {kinds.get(kind, 0):,} rows")


def second_copies(home: Home, tour: str, full: Merge) -> None:
    """Counts with and without TennisMyLife, and a search for a twin of whatever it adds."""
    held = full.matches[held_by(full.matches, TENNISMYLIFE)]
    if held.empty:
        return
    first = held["season"].min()
    without = Merge(home, tour, {TENNISMYLIFE: 0}, first)
    matches = full.matches[full.matches["season"] >= first]
    added = held[held["sources"].map(len) == 1]
    known = set(without.identities["player_id"])
    new_players = set(full.identities["player_id"]) - known
    lost = len(set(without.matches["match_id"]) - set(matches["match_id"]))
    print(
        f"  TennisMyLife holds {len(held):,} matches. It adds {len(matches) - len(without.matches)} matches "
        f"and {len(new_players)} players, and changes {lost} match ids"
    )
    for row in added.itertuples():
        pair = {row.player_a, row.player_b}
        near = without.matches[(without.matches["date"] - row.date).abs().dt.days <= 10]
        twins = near[
            (near["player_a"].isin(pair) & near["player_b"].isin(pair))
            | ((near["player_a"].isin(pair) | near["player_b"].isin(pair)) & (near["score"] == row.score))
        ]
        print(f"    added: {row.tournament} {row.round}, with {len(twins)} possible twins within ten days")


def paper_sample(full: Merge, alone: Merge) -> None:
    for label, merge in (("all sources", full), ("workbooks alone", alone)):
        sample = merge.matches.dropna(subset="paper_split")
        test = (sample["paper_split"] == "test").sum()
        print(f"  Paper's sample, {label}: {len(players_in(sample))} players, {test:,} test matches")
    seen = compare_players(full, alone).dropna(subset="paper_split")
    twice = (seen.groupby("true")["found"].nunique() > 1).sum()
    print(f"    players whom the workbooks alone count more than once: {twice}")


def compare_players(full: Merge, reduced: Merge) -> pd.DataFrame:
    """Each workbook appearance with its player in both merges, and whether the reduced one has it wrong."""
    both = reduced.matches[held_by(reduced.matches, WORKBOOK)].merge(
        full.matches, on="match_id", suffixes=("", "_full")
    )
    sides = (both.assign(found=both[f"player_{side}"], true=both[f"player_{side}_full"]) for side in "ab")
    seen = pd.concat(sides, ignore_index=True)[["season", "paper_split", "found", "true"]]
    size = seen.groupby(["found", "true"])["season"].transform("size")
    seen["joined"] = size < size.groupby(seen["found"]).transform("max")
    seen["parted"] = size < size.groupby(seen["true"]).transform("max")
    # A player who is already known has one right id.
    known = set(reduced.identities.loc[reduced.identities["source"] == SACKMANN, "player_id"])
    seen["joined"] |= seen["found"].isin(known) & (seen["found"] != seen["true"])
    seen["parted"] |= seen["true"].isin(known) & (seen["found"] != seen["true"])
    return seen


def identity_errors(label: str, full: Merge, reduced: Merge) -> None:
    seen = compare_players(full, reduced)
    wrong = seen["joined"] | seen["parted"]
    print(
        f"  Identity, {label}: {wrong.sum():,} of {len(seen):,} appearances ({wrong.mean():.2%}) differ from "
        f"the full merge; {seen['joined'].sum():,} go to another player"
    )


def import_cost(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        report = import_paths(Home.locate(folder), [data])
    print(f"Importing {len(report.imported)} files: {time.process_time() - start:.0f} CPU s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Home.locate)
    parser.add_argument("--data", type=Path, help="also time importing this folder")
    arguments = parser.parse_args()
    if arguments.data:
        import_cost(arguments.data)
    for tour in TOURS:
        full = Merge(arguments.home, tour, {})
        print(
            f"{tour}: {len(full.matches):,} matches, {full.identities['player_id'].nunique():,} players; "
            f"identities {full.identity_seconds:.1f} CPU s, merge {full.merge_seconds:.1f} CPU s"
        )
        link_rate(full)
        second_copies(arguments.home, tour, full)
        alone = Merge(arguments.home, tour, {SACKMANN: 0, TENNISMYLIFE: 0})
        paper_sample(full, alone)
        identity_errors("workbooks alone", full, alone)
        last = alone.matches["season"].max() - SEASONS_CUT_OFF
        later = Merge(arguments.home, tour, {SACKMANN: last, TENNISMYLIFE: last}, last + 1)
        identity_errors(f"workbooks alone after {last}", full, later)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    main()
