"""Finding players by id or by name, as people type it. A doubtful name gets candidates, never a guess."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from rapidfuzz import fuzz, process

from tennis_assets.errors import UserError
from tennis_assets.matches.names import Name, parse_name
from tennis_assets.serving.spellings import MOST_WORDS, Fit, fit, runs, search_keys, whole_name_keys

IDENTITY_COLUMNS = ["spelling", "player_id", "former_ids", "name"]
MATCH_COLUMNS = ["date", "level", "tour_level", "player_a", "player_b"]
DIRECTORY_FILE = "directory.parquet"
LATELY = pd.Timedelta(days=365)
MOST_CANDIDATES = 8
LONGEST_QUOTE = 80
SIMILAR = 78
# Suggestions that score this far below the best are noise.
SUGGESTION_RANGE = 12
# Tour-level matches after which a surname alone is likely to mean this player, retired or not.
WELL_KNOWN = 100


@dataclass(frozen=True)
class Player:
    """`active` is a match at any level in the data's last year, and `on_tour` a tour event's main draw."""

    player_id: str
    name: str
    last_season: int
    active: bool
    on_tour: bool
    tour_matches: int = 0

    @property
    def well_known(self) -> bool:
        return self.tour_matches >= WELL_KNOWN

    @property
    def absence(self) -> str | None:
        return None if self.active else f"{self.name} last played in {self.last_season}."

    def __str__(self) -> str:
        return f"{self.name} ({self.player_id}, last played {self.last_season})"


class _Entry(NamedTuple):
    player: Player
    spellings: list[Name]
    former_ids: list[str]


class UnresolvedName(UserError):
    """A name that fits no player, or several."""

    def __init__(self, text: str, candidates: Iterable[Player], *, ambiguous: bool) -> None:
        self.text, self.ambiguous, self.candidates = text, ambiguous, list(candidates)
        listed = "; ".join(map(str, self.candidates[:MOST_CANDIDATES]))
        if len(self.candidates) > MOST_CANDIDATES:
            listed += f"; and {len(self.candidates) - MOST_CANDIDATES} more"
        shown = repr(text[:LONGEST_QUOTE])
        if ambiguous:
            super().__init__(f"{shown} is ambiguous: {listed}. Give the full name or the id.")
        else:
            super().__init__(f"Unknown player {shown}." + (f" Did you mean: {listed}?" if listed else ""))


def directory_files(identities: pd.DataFrame, matches: pd.DataFrame) -> dict[str, bytes]:
    """One tour's directory, from `IDENTITY_COLUMNS` and `MATCH_COLUMNS` of the seasons a model has seen."""
    day = matches["date"]
    # Team ties field hundreds of players who never reach the tour, among them the stars' brothers.
    tour_day = day.where(matches["tour_level"].astype(bool) & (matches["level"] != "team"))
    sides = [pd.DataFrame({"id": matches[f"player_{s}"], "any": day, "tour": tour_day}) for s in "ab"]
    careers = pd.concat(sides).groupby("id")
    last = careers.max().assign(tour_matches=careers["tour"].count())
    known = identities[identities["player_id"].isin(last.index)]
    names = known.drop_duplicates("player_id", keep="last").set_index("player_id")["name"].sort_index()
    last = last.loc[names.index]
    spellings = _distinct(known[["player_id", "spelling"]], names.index)
    former_ids = _distinct(known[["player_id", "former_ids"]].explode("former_ids").dropna(), names.index)
    keys = [
        sorted({player_id.lower(), *map(str.lower, ids)}.union(*map(search_keys, [name, *written])))
        for player_id, name, written, ids in zip(names.index, names, spellings, former_ids, strict=True)
    ]
    texts = pa.list_(pa.string())
    table = pa.table(
        {
            "player_id": pa.array(names.index, pa.string()),
            "name": pa.array(names, pa.string()),
            "last_season": pa.array(last["any"].dt.year, pa.int32()),
            "active": pa.array(last["any"] >= day.max() - LATELY, pa.bool_()),
            "on_tour": pa.array(last["tour"] >= day.max() - LATELY, pa.bool_()),
            "tour_matches": pa.array(last["tour_matches"], pa.int32()),
            "spellings": pa.array(spellings, texts),
            "former_ids": pa.array(former_ids, texts),
            # Worked out here, so that loading folds no names.
            "keys": pa.array(keys, texts),
        }
    )
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd", use_dictionary=False)
    return {DIRECTORY_FILE: sink.getvalue().to_pybytes()}


def _distinct(pairs: pd.DataFrame, players: pd.Index) -> list[list[str]]:
    """The distinct values of (player_id, value) rows, as one sorted list for each of the sorted `players`."""
    pairs = pairs.drop_duplicates().sort_values(list(pairs))
    values = pairs.iloc[:, 1].tolist()
    bounds = [*pairs["player_id"].searchsorted(players), len(values)]
    return [values[start:end] for start, end in pairwise(bounds)]


def _bearing(keys: set[str], entries: list[_Entry]) -> list[Player]:
    """The players with this full name, and those with it as an alias who are nearer to the tour."""
    own = [entry.player for entry in entries if entry.spellings[0].key in keys]
    standing = max(((player.on_tour, player.active) for player in own), default=())
    aliased = (entry.player for entry in entries if any(name.key in keys for name in entry.spellings))
    return own + [player for player in aliased if (player.on_tour, player.active) > standing]


def best_fitting(fits: Mapping[Player, Fit]) -> list[Player]:
    best = max(fits.values(), default=Fit.NONE)
    return [player for player, quality in fits.items() if quality == best]


def _sole_bearer(fits: Mapping[Player, Fit], *, coming: bool) -> tuple[Player | None, list[Player]]:
    """The player meant, if there is no doubt, and all who were considered.

    A shared name means its one bearer on tour. Failing that, a full name means its one active bearer.
    Fame counts last, and never in a `coming` match, where an unknown junior is likelier than a retired star.
    """
    bearers = best_fitting(fits)
    whole = Fit.WHOLE in fits.values()
    if not (coming or whole or any(player.on_tour or player.well_known for player in bearers)):
        # A star's given name is some obscure player's surname.
        bearers += [player for player in fits if player.well_known]
    tests = [bearers, [player for player in bearers if player.on_tour]]
    if whole:
        tests.append([player for player in bearers if player.active])
    if not coming and not any(tests[1:]):
        tests.append([player for player in bearers if player.well_known])
    return next((players[0] for players in tests if len(players) == 1), None), bearers


def by_prominence(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda p: (not p.on_tour, -p.tour_matches, -p.last_season, p.name))


class Directory:
    """One tour's players, under their ids, former ids and every spelling of their names."""

    def __init__(self, table: pa.Table) -> None:
        self._table = table.drop_columns("keys")
        keys = table["keys"].combine_chunks()
        coded = keys.flatten().dictionary_encode()
        codes = coded.indices.to_numpy()
        self._codes = {key: code for code, key in enumerate(coded.dictionary.to_numpy(zero_copy_only=False))}
        self._rows = keys.value_parent_indices().to_numpy()[np.argsort(codes, kind="stable")]
        self._bounds = np.concatenate([[0], np.cumsum(np.bincount(codes))])
        self._entries: dict[int, _Entry] = {}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Directory":
        return cls(pq.ParquetFile(pa.BufferReader(files[DIRECTORY_FILE])).read(use_threads=False))

    @cached_property
    def names(self) -> dict[str, str]:
        """Each player's name, by id."""
        return dict(zip(self._table["player_id"].to_numpy(), self._table["name"].to_numpy(), strict=True))

    def _entry(self, row: int) -> _Entry:
        if row not in self._entries:
            (facts,) = self._table.slice(row, 1).to_pylist()
            spellings = [parse_name(text) for text in (facts["name"], *facts.pop("spellings"))]
            former_ids = [text.lower() for text in facts.pop("former_ids")]
            self._entries[row] = _Entry(Player(**facts), spellings, former_ids)
        return self._entries[row]

    def _under(self, keys: Iterable[str]) -> list[_Entry]:
        codes = (self._codes[key] for key in keys if key in self._codes)
        rows = {row for code in codes for row in self._rows[self._bounds[code] : self._bounds[code + 1]]}
        return [self._entry(int(row)) for row in sorted(rows)]

    def fits(self, text: str) -> dict[Player, Fit]:
        """The players for whom `text` can stand, and how well it fits each."""
        typed, as_id = parse_name(text), text.strip().lower()
        if len(typed.words) > MOST_WORDS:
            return {}
        whole = whole_name_keys(typed)
        entries = self._under([as_id, *whole])
        exact = (
            [entry.player for entry in entries if entry.player.player_id.lower() == as_id]
            or [entry.player for entry in entries if as_id in entry.former_ids]
            or _bearing(whole, entries)
        )
        return (
            dict.fromkeys(exact, Fit.WHOLE)
            or self._fitting(typed)
            # The first letter of `O Connell` is no initial.
            or self._fitting(Name(typed.initials[:1] + typed.words, typed.initials[1:]))
            or self._fitting_short_form(typed)
        )

    def _fitting(self, typed: Name) -> dict[Player, Fit]:
        near = self._under(run for run, _ in runs(typed.words))
        return {entry.player: quality for entry in near if (quality := fit(typed, entry.spellings))}

    def _fitting_short_form(self, typed: Name) -> dict[Player, Fit]:
        """`Chris` for Christopher. Only on tour, as among all players Maria may well not be Mariana."""
        fits = {} if typed.initials else self._fitting(Name(typed.words[1:], typed.words[:1]))
        return {player: quality for player, quality in fits.items() if player.on_tour}

    @cached_property
    def _all_keys(self) -> list[str]:
        return list(self._codes)

    def suggestions(self, text: str) -> list[tuple[float, Player]]:
        """Players with a similar name, each with a score for ranking."""
        typed = parse_name(text)
        words = typed.words[:MOST_WORDS]
        scores: dict[Player, float] = {}
        for key in sorted(whole_name_keys(Name(words, typed.initials)) or {"".join(words)}):
            similar = process.extract(key, self._all_keys, scorer=fuzz.ratio, score_cutoff=SIMILAR, limit=8)
            for other, score, _ in similar:
                scores = {entry.player: score for entry in self._under([other])} | scores
        # A surname on tour is worth offering, whatever came with it.
        for entry in self._under(words[-1:] + words[1:2]):
            if entry.player.on_tour and entry.spellings[0].words[-1] in words:
                scores.setdefault(entry.player, SIMILAR)
        return [(score + 10 * p.on_tour + 5 * (p.active + p.well_known), p) for p, score in scores.items()]

    def resolve(self, text: str) -> str:
        """The `player_id`. Raises `UnresolvedName`."""
        return find_player({"": self}, text)[1].player_id

    def resolve_many(self, texts: pd.Series) -> pd.Series:
        """Each distinct text is looked up once. Raises `UnresolvedName` for the first that fails."""
        texts = texts.fillna("").astype(str)
        return texts.map({text: self.resolve(text) for text in texts.unique()})


def find_player(
    directories: Mapping[str, Directory], text: str, *, coming: bool = False, suggest: bool = True
) -> tuple[str, Player]:
    """The tour and the one player, in any of these tours, for whom `text` stands. Raises `UnresolvedName`."""
    found = {tour: directory.fits(text) for tour, directory in directories.items()}
    player, bearers = _sole_bearer({p: q for fits in found.values() for p, q in fits.items()}, coming=coming)
    if player:
        return next(tour for tour, fits in found.items() if player in fits), player
    if bearers:
        raise UnresolvedName(text, by_prominence(bearers), ambiguous=True)
    similar = [pair for directory in directories.values() if suggest for pair in directory.suggestions(text)]
    similar.sort(key=lambda pair: -pair[0])
    offered = [player for score, player in similar[:5] if score >= similar[0][0] - SUGGESTION_RANGE]
    raise UnresolvedName(text, offered, ambiguous=False)
