"""A knock-out draw as people type it: an entry or a first-round match a line, then any results so far."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tennis_assets.errors import UserError
from tennis_assets.sources.draw_tables import table_lines
from tennis_assets.sources.limits import MEGABYTE, read_within_limit
from tennis_assets.sources.tabular.text import decode, keyword, tidy

LARGEST_DRAW, LONGEST_LINE, LARGEST_FILE = 128, 300, MEGABYTE
NUMBERING = re.compile(r"^(?:[-*•] )?(?:(\d{1,3})(?:[.):] ?| - | |$))?")
# A seed, a way of entry or a country, in brackets.
TAG = re.compile(r"[\[(] ?(\d{1,3})?[/, ]*([A-Za-z]{1,3})? ?[\])]")
CODE = re.compile(r"(?!BYE)[A-Z]{3}|Q|WC|LL")
UNNAMED = re.compile(r"(q|ll|tb[ad]|qual|qualifier|luckyloser){1,2}\d*")
# In capitals, D. and V. are initials.
BEAT = re.compile(r" (?:d|beat|(?i:def|bt|beats|defeated|defeats))\.? ")
VERSUS = re.compile(r" (?:v|(?i:vs|versus))\.? ")
SCORE = re.compile(r"(?i)[,:]? [\[(]?(\d+[-\u2013/:]\d|w/o\b|w\.o\.|walkover\b|ret\b|retired\b).*")
HEADING = re.compile(
    r"players?|names?|results?(sofar)?|(top|bottom)half|(section|quarter|round)\d+|(first|1st)round"
)
# A lone dash is no rule. It may stand for a bye, and leaving it out would shift the bracket.
RULE = re.compile(r"|```\w*|[\W_]{3,}")
TITLE = re.compile(r"(?i)\b(\d{4}|draw|singles|open|masters|championships?|cup|finals|atp|wta)\b|:$")


@dataclass(frozen=True)
class Slot:
    kind: Literal["player", "bye", "qualifier"]
    name: str
    seed: int | None
    line: int


@dataclass(frozen=True)
class Result:
    winner: str
    loser: str
    line: int


@dataclass(frozen=True)
class Draw:
    """Neighbouring slots meet in the first round. Names are as typed."""

    title: str | None
    slots: tuple[Slot, ...]
    results: tuple[Result, ...]


def read_draw(path: Path | str) -> Draw:
    """From lines of text, a workbook's longest sheet, or a table with a column of players."""
    try:
        content = read_within_limit(Path(path), LARGEST_FILE)
        if lines := table_lines(content):
            return parse_draw("\n".join(lines))
        return parse_draw(decode(content))
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def parse_draw(text: str) -> Draw:
    """Lines that begin with `#` are comments, and the first of them is the title."""
    titles, results, entries = [], [], list[tuple[str, int]]()
    for line, written in enumerate(text.splitlines(), 1):
        if len(written) > LONGEST_LINE:
            raise UserError(f"line {line} is longer than the limit of {LONGEST_LINE} characters.")
        entry = _joined_cells(written)
        if entry.startswith("#"):
            titles += [] if entries else [entry.lstrip("# ")]
        elif RULE.fullmatch(entry) or HEADING.fullmatch(keyword(entry)):
            continue
        elif BEAT.search(entry):
            results.append(_result(entry, line))
        elif not entries and TITLE.search(entry):
            titles.append(entry)
        elif VERSUS.search(entry):
            entries += [(side, line) for side in VERSUS.split(NUMBERING.sub("", entry))]
        else:
            entries.append((entry, line))
    if _has_title(entries, text.splitlines()):
        titles.append(entries.pop(0)[0])
    _check_numbering(entries)
    slots = tuple(_slot(entry, line) for entry, line in entries)
    _check_bracket(slots)
    return Draw(next(filter(None, titles), None), slots, tuple(results))


def _joined_cells(written: str) -> str:
    """A spreadsheet's row as one entry: its place, name and seed, without a country or a way of entry."""
    # The comma comes last, since a name may hold one.
    separator = next((mark for mark in "\t;|" if mark in written), ",")
    row = next(csv.reader([written], delimiter=separator, skipinitialspace=True), [])
    cells = list(filter(None, map(tidy, row)))
    place = [cells.pop(0) + "."] if len(cells) > 1 and cells[0].isdecimal() else []
    words = [cell for cell in cells if not cell.isdecimal()] or cells
    seeds = [f"[{cell}]" for cell in cells if cell not in words]
    name = words[:1] + [word for word in words[1:] if not CODE.fullmatch(word)]
    return " ".join([*place, ", ".join(name), *seeds]).strip()


def _number(entry: str) -> int | None:
    found = NUMBERING.match(entry)
    return int(found[1]) if found and found[1] else None


def _has_title(entries: list[tuple[str, int]], lines: list[str]) -> bool:
    """A first line that is one too many is a title only if it is set apart, or alone in having no number."""
    if len(entries) < 3 or (len(entries) - 1).bit_count() != 1 or _number(entries[0][0]):
        return False
    # With only two entries below it, the gap is as likely to be a bye.
    set_apart = len(entries) > 3 and not any(map(keyword, lines[entries[0][1] :][:1]))
    return set_apart or all(_number(entry) for entry, _ in entries[1:])


def _check_numbering(entries: list[tuple[str, int]]) -> None:
    numbers = [_number(entry) for entry, _ in entries]
    if all(numbers) and len(set(numbers)) > 1:
        for place, (number, (_, line)) in enumerate(zip(numbers, entries, strict=True), 1):
            if number != place:
                raise UserError(f"line {line} is numbered {number} but is entry {place} of the draw.")


def _bare_name(entry: str, line: int) -> str:
    name = tidy(TAG.sub(" ", NUMBERING.sub("", entry))).strip(", ")
    if not any(character.isalpha() for character in name):
        raise UserError(f"line {line} ({entry!r}) has no name. Write a player, Bye or Qualifier.")
    return name


def _slot(entry: str, line: int) -> Slot:
    word = keyword(TAG.sub("", NUMBERING.sub("", entry))) or keyword(NUMBERING.sub("", entry))
    if word == "bye":
        return Slot("bye", "Bye", None, line)
    if UNNAMED.fullmatch(word):
        return Slot("qualifier", "Qualifier", None, line)
    seed = next((int(number) for number, _ in TAG.findall(entry) if number), None)
    return Slot("player", _bare_name(entry, line), seed, line)


def _result(entry: str, line: int) -> Result:
    winner, loser = BEAT.split(entry, maxsplit=1)
    return Result(_bare_name(winner, line), _bare_name(SCORE.sub("", loser), line), line)


def _check_bracket(slots: tuple[Slot, ...]) -> None:
    size = len(slots)
    if size > LARGEST_DRAW:
        raise UserError(f"the draw has {size} entries, over the limit of {LARGEST_DRAW}.")
    if size < 2 or size.bit_count() != 1:
        raise UserError(
            f"the draw has {size} entries, and needs 2, 4, 8, 16, 32, 64 or 128. Put one player on each "
            "line, write Bye for an empty place, and begin a title with #."
        )
    firsts: dict[str, Slot] = {}
    for slot in slots:
        if slot.kind == "player" and (first := firsts.setdefault(keyword(slot.name), slot)) is not slot:
            raise UserError(f"{slot.name} is on lines {first.line} and {slot.line}.")
    if not firsts:
        raise UserError("the draw names no player.")
