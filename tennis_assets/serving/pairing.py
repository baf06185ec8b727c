"""Finding the players of a match or a draw, and with them its tour."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tennis_assets.errors import UserError
from tennis_assets.serving.names import Directory, Player, UnresolvedName, find_player

# Searching for similar names is slow, and a file of strangers must still be answered quickly.
MOST_SUGGESTIONS = 20

Found = tuple[str, Player]


class Finder:
    """Looks names up in one tour or in all, and remembers the answers. `coming` is for listed matches."""

    def __init__(self, directories: Mapping[str, Directory], *, coming: bool = False) -> None:
        self._directories, self._coming = directories, coming
        self._answers: dict[tuple[str, str | None], Found | UnresolvedName] = {}
        self._unknown = 0

    def look_up(self, text: str, tour: str | None = None) -> Found | UnresolvedName:
        if (text, tour) not in self._answers:
            directories = {tour: self._directories[tour]} if tour else self._directories
            try:
                self._answers[text, tour] = find_player(
                    directories, text, coming=self._coming, suggest=self._unknown < MOST_SUGGESTIONS
                )
            except UnresolvedName as error:
                self._unknown += not error.ambiguous
                self._answers[text, tour] = error
        return self._answers[text, tour]

    def pair(self, text_a: str, text_b: str, tour: str | None = None) -> tuple[str, Player, Player]:
        """The tour and both players. A name that is ambiguous only between tours follows the opponent's."""
        if tour and tour not in self._directories:
            raise UserError(f"There is no {tour.upper()} model in this home.")
        a, b = answers = [self.look_up(text, tour) for text in (text_a, text_b)]
        if isinstance(a, UnresolvedName) or isinstance(b, UnresolvedName):
            a, b = self._within_one_tour(text_a, text_b, answers, tour)
        if a[0] != b[0]:
            raise UserError(
                f"{a[1].name} plays on the {a[0].upper()} tour and {b[1].name} on the {b[0].upper()} tour. "
                "Men and women are rated apart, so there is no forecast for a man against a woman."
            )
        if a[1].player_id == b[1].player_id:
            raise UserError(f"Both names stand for {a[1].name}.")
        return a[0], a[1], b[1]

    def _within_one_tour(
        self, text_a: str, text_b: str, answers: list[Found | UnresolvedName], tour: str | None
    ) -> tuple[Found, Found]:
        errors = [answer for answer in answers if isinstance(answer, UnresolvedName)]
        if not tour and all(error.ambiguous for error in errors):
            tours = [answer[0] for answer in answers if isinstance(answer, tuple)] or self._directories
            tried = [(self.look_up(text_a, name), self.look_up(text_b, name)) for name in tours]
            # A namesake far from the tour must not win just because the likelier bearers are on the other.
            pairs = [(a, b) for a, b in tried if isinstance(a, tuple) and isinstance(b, tuple)]
            pairs = [
                pair
                for pair in pairs
                if all(_plausible(found[1], answer) for found, answer in zip(pair, answers, strict=True))
            ]
            if len(pairs) == 1:
                return pairs[0]
        raise UserError(" ".join(map(str, errors))) if len(errors) > 1 else errors[0].with_traceback(None)

    def usual_tour(self, texts: Iterable[str]) -> str:
        """The tour of most of these players."""
        answers = (self.look_up(text) for text in texts)
        votes = Counter(answer[0] for answer in answers if isinstance(answer, tuple))
        return max(self._directories, key=votes.__getitem__)


def _plausible(player: Player, across_tours: Found | UnresolvedName) -> bool:
    if isinstance(across_tours, tuple):
        return True
    candidates = across_tours.candidates
    return player in candidates and (player.on_tour or not any(other.on_tour for other in candidates))
