"""Match ids and sides, from what a row says before the match is played."""

from hashlib import blake2b

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import codes, first_rows, map_distinct
from tennis_assets.matches.folding import plain_letters
from tennis_assets.matches.names import parse_name


def identify_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Adds `own_id`, the id that the row gives a match that it leads, and `one_is_a`, its choice of side A.

    Both come from a hash of the source, event, round and the two names in alphabetical order. So a corrected
    winner, score, surface or date changes neither, and neither says anything about the result.
    """
    one, other = (map_distinct(lambda name: parse_name(name).key, rows[f"name_{side}"]) for side in "12")
    in_order = np.where(one == other, rows["player_1"] < rows["player_2"], one < other)
    place = rows["location"].fillna(rows["tournament"])
    event = place.where(rows["source"] == "tennis_data", rows["event_key"].fillna(place))
    stem = f"{rows['tour'].iloc[0]}-{rows['season'].iloc[0]}-"
    parts = (
        rows["source"].to_numpy(),
        map_distinct(plain_letters, event),
        rows["written_round"].to_numpy(),
        np.where(in_order, one, other),
        np.where(in_order, other, one),
    )
    texts = np.array([stem + "|".join(each) for each in zip(*parts, strict=True)], dtype=object)
    # Two events in one town can repeat a pairing. The later meeting is numbered.
    text, match = pd.factorize(texts)[0], rows["match"].to_numpy()
    meeting = codes(text, match)
    first = first_rows(meeting)
    ranked = pd.DataFrame({"text": text[first], "day": rows["day"].to_numpy()[first]})
    repeat = ranked.sort_values("day", kind="stable").groupby("text").cumcount().sort_index()
    digests = [
        blake2b(f"{each}|{number}".encode(), digest_size=7).hexdigest()
        for each, number in zip(texts, repeat.to_numpy()[meeting].tolist(), strict=True)
    ]
    heads = np.array([digest[-1] < "8" for digest in digests], dtype=bool)
    rows["own_id"], rows["one_is_a"] = [stem + digest for digest in digests], in_order == heads
    return rows
