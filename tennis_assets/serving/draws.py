"""Each player's chances in a draw."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.serving.editions import completed
from tennis_assets.serving.knockout import reach_probabilities, round_names
from tennis_assets.serving.names import LATELY, Directory, Player, UnresolvedName, best_fitting
from tennis_assets.serving.pairing import Finder
from tennis_assets.serving.served import Models, Served, finder_of
from tennis_assets.sources.draws import Draw
from tennis_assets.store.home import Home

# An unnamed qualifier plays as the average of the players outside the draw who are ranked nearest to this,
# which is about the median rank of qualifiers on both tours.
QUALIFIER_RANK = 130
QUALIFIER_POOL = 12


@dataclass(frozen=True)
class DrawForecast:
    """`lines` has a row per line of the draw: `kind`, `player`, `player_id` and `seed`.

    `reach[r, line]` is the chance of coming through r rounds.
    """

    title: str | None
    tour: str
    surface: str
    best_of: int
    lines: pd.DataFrame
    reach: np.ndarray
    provenance: dict[str, Any]
    warnings: list[str]

    @property
    def rounds(self) -> list[str]:
        return round_names(len(self.lines))

    def chances(self) -> pd.DataFrame:
        """A row per entrant, favourite first, with `p_qf` and so on for reaching a round, and `p_title`."""
        names = [f"p_{name.lower()}" for name in (*self.rounds, "title")]
        rows = self.lines.assign(**dict(zip(names, self.reach, strict=True)))
        rows = rows[rows["kind"] != "bye"].drop(columns="kind").rename_axis("position").reset_index()
        rows["position"] += 1
        return rows.sort_values(names[::-1], ascending=False, kind="stable", ignore_index=True)


def _entrants(finder: Finder, draw: Draw, tour: str) -> list[Player | None]:
    players: list[Player | None] = []
    faults = []
    for slot in draw.slots:
        answer = finder.look_up(slot.name, tour) if slot.kind == "player" else None
        elsewhere = finder.look_up(slot.name) if answer else None
        if (
            isinstance(elsewhere, tuple)
            and elsewhere[0] != tour
            and not (isinstance(answer, tuple) and answer[1].active)
        ):
            faults.append(
                f"Line {slot.line}: {elsewhere[1].name} is not on the {tour.upper()} tour, as the others are."
            )
        elif isinstance(answer, UnresolvedName):
            faults.append(f"Line {slot.line}: {answer}")
        elif answer and answer[1] in players:
            first = draw.slots[players.index(answer[1])]
            faults.append(f"Line {slot.line}: {answer[1].name} is already on line {first.line}.")
        players.append(answer[1] if isinstance(answer, tuple) else None)
    if faults:
        raise UserError("\n".join([*faults, "Write `Qualifier` for a player who is not in the data."]))
    return players


def _line_of(text: str, line: int, directory: Directory, draw: Draw, ids: list[str | None]) -> list[int]:
    """The lines that a name in a result can stand for. Within a draw, a surname is usually enough."""
    typed = [i for i, slot in enumerate(draw.slots) if slot.name.casefold() == text.casefold()]
    bearers = {player.player_id for player in best_fitting(directory.fits(text))}
    if not (places := typed or [i for i, player_id in enumerate(ids) if player_id in bearers]):
        raise UserError(f"Line {line}: {text!r} is not in the draw.")
    return places


def _rounds_won(draw: Draw, directory: Directory, ids: list[str | None]) -> np.ndarray:
    """A result also tells that both players won all their earlier rounds."""
    won = np.zeros(len(ids), int)
    out_in: dict[int, int] = {}
    for result in draw.results:
        winners, losers = (
            _line_of(text, result.line, directory, draw, ids) for text in (result.winner, result.loser)
        )
        if len(winners) > 1 and len(losers) > 1:
            raise UserError(
                f"Line {result.line}: both names fit several lines of the draw. Give them in full."
            )
        # Two lines meet in the round of the highest bit in which their positions differ.
        meetings = [((w ^ x).bit_length(), w, x) for w in winners for x in losers if w != x]
        # Of several qualifiers, or namesakes, it can only be told which is meant in the opening round.
        meetings = meetings if len(meetings) < 2 else [meeting for meeting in meetings if meeting[0] == 1]
        if len(meetings) != 1:
            raise UserError(
                f"Line {result.line}: cannot tell which two lines of the draw met. Give both names in full."
            )
        number, winner, loser = meetings[0]
        won[winner], won[loser] = max(won[winner], number), max(won[loser], number - 1)
        out_in[loser] = min(out_in.get(loser, number), number)
        if any(won[i] >= lost for i, lost in out_in.items()) or any(
            np.bincount(np.flatnonzero(won >= r) >> r, minlength=1).max() > 1 for r in range(1, won.max() + 1)
        ):
            raise UserError(
                f"Line {result.line}: {result.winner} can meet {result.loser} only in the "
                f"{round_names(len(ids))[number - 1]}, and that contradicts an earlier result."
            )
    return won


def _qualifier_pool(model: Served, entrants: list[str]) -> list[str]:
    players = model.forecaster.players
    outside = players[~players["player_id"].isin(entrants)]
    pool = outside if len(outside) else players
    pool = pool.assign(
        gone=pool["last_match"] < pool["last_match"].max() - LATELY / 4,
        distance=(pool["rank"] - QUALIFIER_RANK).abs(),
    )
    return (
        pool.sort_values(["gone", "distance", "matches", "player_id"])["player_id"]
        .head(QUALIFIER_POOL)
        .tolist()
    )


def _beats(model: Served, lines: pd.DataFrame, surface: str, best_of: int) -> np.ndarray:
    named, unnamed, byes = (np.flatnonzero(lines["kind"] == kind) for kind in ("player", "qualifier", "bye"))
    entrants = lines["player_id"].iloc[named].tolist()
    ids = np.array(entrants + (_qualifier_pool(model, entrants) if len(unnamed) else []), object)
    a, b = np.triu_indices(len(named), 1, len(ids))
    a, b = a[ids[a] != ids[b]], b[ids[a] != ids[b]]
    pairs = np.full((len(ids), len(ids)), 0.5)
    if len(a):
        fixtures = pd.DataFrame(
            {"player_a": ids[a], "player_b": ids[b], "surface": surface, "best_of": best_of}
        )
        pairs[a, b] = model.forecaster.forecast(fixtures)["p_a"]
        pairs[b, a] = 1 - pairs[a, b]
    beats = np.full((len(lines), len(lines)), 0.5)
    beats[np.ix_(named, named)] = pairs[: len(named), : len(named)]
    if len(unnamed):
        against = pairs[: len(named), len(named) :].mean(axis=1)
        beats[np.ix_(named, unnamed)], beats[np.ix_(unnamed, named)] = against[:, None], 1 - against
    beats[:, byes], beats[byes] = 1, 0
    beats[np.ix_(byes, byes)] = 0.5
    return beats


def forecast_draw(
    home: Home, models: Models, draw: Draw, surface: str | None, best_of: int | None
) -> DrawForecast:
    """Without a surface or a length, those of the event that the title names."""
    finder = finder_of(models, coming=True)
    tour = finder.usual_tour(slot.name for slot in draw.slots if slot.kind == "player")
    players = _entrants(finder, draw, tour)
    ids = [player.player_id if player else None for player in players]
    lines = pd.DataFrame(
        {
            "kind": [slot.kind for slot in draw.slots],
            "player": [
                p.name if p else slot.kind.title() for p, slot in zip(players, draw.slots, strict=True)
            ],
            "player_id": ids,
            "seed": pd.array([slot.seed for slot in draw.slots], "Int64"),
        }
    )
    given = {"tournament": draw.title, "surface": surface, "best_of": best_of, "level": None, "round": None}
    event = completed(home, tour, pd.DataFrame([given])).iloc[0]
    surface, best_of = str(event["surface"]), int(event["best_of"])
    won = _rounds_won(draw, models[tour].directory, ids)
    reach = reach_probabilities(_beats(models[tour], lines, surface, best_of), won)
    warnings = [player.absence for player in players if player and player.absence]
    warnings += [f"Assumed: {event['assumed']}."] if event["assumed"] else []
    return DrawForecast(draw.title, tour, surface, best_of, lines, reach, models[tour].provenance, warnings)
