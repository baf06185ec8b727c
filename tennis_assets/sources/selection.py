"""Which files are worth reading, and the report of what became of each."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath

TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods", ".gz", ".zip")
NOTE_SUFFIXES = (".md", ".rst", ".py", ".ipynb", ".r", ".rmd", ".sql", ".js", ".json")
UNFINISHED_SUFFIXES = (".part", ".partial", ".crdownload", ".download", ".tmp", ".filepart")
NAMES_SHOWN = 3


@dataclass
class ImportReport:
    """`passed_over` and `refused` hold a name and the reason. `notices` are the terms of feeds."""

    imported: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    passed_over: list[tuple[str, str]] = field(default_factory=list)
    refused: list[tuple[str, str]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def add(self, other: "ImportReport") -> None:
        self.imported += other.imported
        self.known += other.known
        self.passed_over += other.passed_over
        self.refused += other.refused
        self.notices += other.notices

    def lines(self) -> list[str]:
        """The counts, and one line for all that was passed over."""
        lines = [*self.notices, f"Files imported: {len(self.imported)}. Already there: {len(self.known)}."]
        if self.passed_over:
            by_reason: dict[str, list[str]] = {}
            for name, reason in self.passed_over:
                by_reason.setdefault(reason, []).append(PurePath(name).name)
            groups = (f"{reason} ({_some(names)})" for reason, names in by_reason.items())
            lines.append(f"Passed over: {'; '.join(groups)}.")
        return lines

    def refusals(self) -> list[str]:
        return [f"Refused {name}: {reason}" for name, reason in self.refused]


def _some(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def is_hidden(name: str) -> bool:
    """Also true of Office's lock files, macOS's resource forks and unfinished downloads."""
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in PurePath(name).parts if part != "..")
    return hidden or name.lower().endswith(UNFINISHED_SUFFIXES)


def claims_to_be_table(name: str) -> bool:
    """Other files are read too, but are taken for notes or code when they hold no known table."""
    return name.lower().endswith(TABLE_SUFFIXES)


def is_note(name: str) -> bool:
    """Notes and code may list a layout's columns, and are still no faulty table."""
    return name.lower().endswith(NOTE_SUFFIXES)


def files_in(folder: Path, report: ImportReport, skip: Path | None = None) -> Iterator[Path]:
    """Every visible file below `folder`, in name order, leaving out the folder `skip`."""
    visited = set()

    def unreadable(error: OSError) -> None:
        report.refused.append((error.filename, f"the folder cannot be opened ({error.strerror})."))

    for parent, folders, files in os.walk(folder, onerror=unreadable, followlinks=True):
        here = Path(parent)
        if here.resolve() in visited or here.resolve() == skip:
            folders.clear()
            continue
        visited.add(here.resolve())
        hidden = sorted(filter(is_hidden, folders + files))
        report.passed_over += [(str(here / name), "hidden or temporary") for name in hidden]
        folders[:] = sorted(set(folders) - set(hidden))
        yield from (here / name for name in sorted(set(files) - set(hidden)))
