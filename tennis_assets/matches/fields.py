"""One value per field and match, each from the first row in that field's order of precedence."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import YEAR
from tennis_assets.matches.arrays import codes, commonest, day_numbers, first_rows, per_group, take
from tennis_assets.matches.journal import Journal
from tennis_assets.matches.values import STATISTICS, books_in
from tennis_assets.store.tables.common import OLDEST, SOURCES, STANDING, YOUNGEST


class Claims:
    """The rows of a season's matches. A match's first row leads it and chooses side A."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.rows, self.match = rows, rows["match"].to_numpy()
        self.lead = first_rows(self.match)
        one, other = rows["player_1"].to_numpy(), rows["player_2"].to_numpy()
        self.player_a = np.where(rows["one_is_a"], one, other)[self.lead]
        self.player_b = np.where(rows["one_is_a"], other, one)[self.lead]
        self.one_is_a = one == self.player_a[self.match]
        self._by_authority = np.argsort(rows["authority"].to_numpy(), kind="stable")

    def first(self, where: np.ndarray) -> np.ndarray:
        """Each match's first row among those in `where`, by `SCHEDULE_ORDER`; -1 for none."""
        return first_rows(self.match, where=where)

    def surest(self, where: np.ndarray) -> np.ndarray:
        """The same by `RESULT_ORDER`."""
        order = self._by_authority
        return np.append(order, -1)[first_rows(self.match[order], where=np.asarray(where)[order])]

    def sides(self, stem: str) -> dict[str, np.ndarray]:
        """A pair of columns as sides A and B, so that each value follows its player."""
        one, other = self.rows[f"{stem}_1"].to_numpy(), self.rows[f"{stem}_2"].to_numpy()
        return {"a": np.where(self.one_is_a, one, other), "b": np.where(self.one_is_a, other, one)}

    def report(
        self, journal: Journal, field: str, values: np.ndarray, chosen: np.ndarray, stated: np.ndarray
    ) -> None:
        """Record the rows whose value lost: to a newer file of their source, or to another source."""
        rows, at = self.rows, chosen[self.match]
        differs = stated & (at >= 0) & stated[at] & (values != values[at])
        source, version = rows["source"].to_numpy(), rows["version"].to_numpy()
        revised = (source == source[at]) & (version > version[at])
        details = {"own": values, "kept": values[at], "file": rows["file"].to_numpy()[at]}
        journal.note(
            "conflict",
            rows,
            differs & ~revised,
            field + " disputed: {own} here; {kept} kept from {file}",
            **details,
        )
        journal.note(
            "repaired", rows, differs & revised, field + " corrected: {own} here; {kept} in {file}", **details
        )


def schedule_fields(claims: Claims, journal: Journal) -> dict[str, np.ndarray]:
    """What is settled before the match: its day, round, court and format."""
    rows, lead = claims.rows, claims.lead
    edition = rows["edition"].to_numpy()
    # A fixture's day may have slipped, so it does not date a match that has been played.
    dated = (rows["dated"] & ((rows["status"] != "fixture") | (rows["victor"] < 0))).to_numpy()
    day_row = claims.first(dated)
    claims.report(
        journal,
        "Date",
        rows["date"].to_numpy("datetime64[D]"),
        day_row,
        dated & _far_from(rows, claims, day_row),
    )
    weekly = rows["weekly"] & (
        rows["authority"] == per_group(edition, rows["authority"].where(rows["weekly"]), "min")
    )
    week = commonest(edition, rows["day"].where(weekly).to_numpy())[edition]
    misdated = rows["weekly"] & ((rows["day"] - week).abs() > 7)
    journal.note(
        "conflict",
        rows,
        misdated,
        "Date disputed: the event's week is {kept}",
        kept=week.astype("datetime64[D]"),
    )
    fields = {
        "edition": edition[lead],
        "round": rows["round"].to_numpy()[lead],
        "day_known": day_row >= 0,
        "day": rows["day"].to_numpy()[np.where(day_row >= 0, day_row, lead)],
        "week": week[lead],
        "best_of": rows["best_of"].to_numpy()[claims.surest(np.ones(len(rows), dtype=bool))],
    }
    for name in ("surface", "indoor"):
        values = rows[name].to_numpy(object)
        # The workbooks tend to keep an event's old surface after it has changed.
        chosen = first_rows(claims.match, rows["source"] != "sackmann", where=pd.notna(values))
        claims.report(journal, name.capitalize(), values, chosen, pd.notna(values))
        own = take(values, chosen)
        fields[name] = np.where(chosen >= 0, own, commonest(fields["edition"], own)[fields["edition"]])
    return fields


def _far_from(rows: pd.DataFrame, claims: Claims, day_row: np.ndarray) -> np.ndarray:
    """Sources in different time zones differ by a day, which is not worth a report."""
    day, at = rows["day"].to_numpy(), day_row[claims.match]
    return (np.abs(day - day[at]) > 1) | (at == np.arange(len(rows)))


def result_fields(claims: Claims, journal: Journal) -> dict[str, np.ndarray]:
    """The winner, and the score from each source's newest word: the fullest account, then `RESULT_ORDER`."""
    rows, agrees = claims.rows, claims.rows["agrees"].to_numpy()
    scoreless = (rows["doubt"] >= 3).to_numpy()
    voice = codes(claims.match, rows["source"])
    superseded = rows["version"].to_numpy() > per_group(
        voice, rows["version"].where(agrees & ~scoreless), "min"
    )
    chosen = first_rows(claims.match, ~agrees, superseded, rows["doubt"], rows["authority"])
    account = np.where(rows["status"] == "walkover", "walkover", rows["signature"])
    claims.report(journal, "Score", account, chosen, agrees & ~scoreless)
    a_won = rows["victor"].to_numpy()[claims.lead] == claims.player_a
    fields = {"a_won": a_won, "status": rows["status"].to_numpy()[chosen]}
    fields["score"] = np.where(a_won, take(rows["winner_score"], chosen), take(rows["loser_score"], chosen))
    for stem in ("sets", "games"):
        won, lost = take(rows[f"{stem}_won"], chosen), take(rows[f"{stem}_lost"], chosen)
        fields |= {f"{stem}_a": np.where(a_won, won, lost), f"{stem}_b": np.where(a_won, lost, won)}
    played = (fields["status"] != "walkover")[claims.match]
    fields["minutes"] = take(rows["minutes"], claims.surest(played & rows["minutes"].notna()))
    counted = claims.surest(played & rows["serve_points_1"].notna() & rows["serve_points_2"].notna())
    return fields | {
        f"{stem}_{side}": take(values, counted)
        for stem in STATISTICS
        for side, values in claims.sides(stem).items()
    }


def player_fields(claims: Claims, identities: pd.DataFrame, day: np.ndarray) -> dict[str, np.ndarray]:
    """Names and standing. What the rows lack comes from the player's profile."""
    fields = {}
    for column in STANDING:
        for side, values in claims.sides(column.name).items():
            fields[f"{column.name}_{side}"] = take(values, claims.surest(pd.notna(values)))
    for side, player in (("a", claims.player_a), ("b", claims.player_b)):
        profile = {
            name: identities[name].to_numpy()[player]
            for name in ("player_id", "name", "hand", "height_cm", "country")
        }
        fields |= {f"player_{side}": profile.pop("player_id"), f"name_{side}": profile.pop("name")}
        age = np.round((day - day_numbers(identities["born"])[player]) / YEAR, 1)
        age = np.where((age >= YOUNGEST) & (age <= OLDEST), age, np.nan)
        for name, values in (*profile.items(), ("age", age)):
            stated = fields[f"{name}_{side}"]
            fields[f"{name}_{side}"] = np.where(pd.isna(stated), values, stated)
    return fields


def source_lists(claims: Claims) -> np.ndarray:
    """The sources that give each match's result."""
    rows, held = claims.rows, np.zeros(len(claims.lead), dtype=int)
    bits = rows["source"].map({source: 1 << i for i, source in enumerate(SOURCES)}).to_numpy()
    np.bitwise_or.at(held, claims.match, np.where(rows["status"] == "fixture", 0, bits))
    lists = (
        [source for i, source in enumerate(SOURCES) if mask >> i & 1] for mask in range(1 << len(SOURCES))
    )
    return np.fromiter(lists, dtype=object)[held]


def prices(claims: Claims) -> pd.DataFrame:
    """One row per `match` and `book`. A pair is taken whole, from the first row that has it."""
    found = [pd.DataFrame({"match": claims.lead[:0], "book": "", "odds_a": 1.0, "odds_b": 1.0})]
    for book in books_in(claims.rows):
        odds = claims.sides(f"odds_{book}")
        chosen = claims.first(~np.isnan(odds["a"]))
        if len(at := chosen[chosen >= 0]):
            found.append(
                pd.DataFrame(
                    {
                        "match": claims.match[at],
                        "book": book,
                        "odds_a": odds["a"][at],
                        "odds_b": odds["b"][at],
                    }
                )
            )
    return pd.concat(found, ignore_index=True)
