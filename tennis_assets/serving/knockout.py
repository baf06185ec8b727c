"""Exact probabilities for a knockout bracket."""

import numpy as np


def round_names(slots: int) -> list[str]:
    """From the first round to the final."""
    sizes = (slots >> played for played in range(slots.bit_length() - 1))
    return [{2: "F", 4: "SF", 8: "QF"}.get(size, f"R{size}") for size in sizes]


def reach_probabilities(beats: np.ndarray, rounds_won: np.ndarray) -> np.ndarray:
    """Row r holds each slot's chance of coming through r rounds, so the last row is the title.

    `beats[i, j]` is the chance that slot i beats slot j, and `rounds_won` counts the results so far.
    A slot wins a round if it gets there and beats whoever comes out of the neighbouring block:
    reach[r + 1, i] = reach[r, i] * sum over j in that block of reach[r, j] * beats[i, j].
    """
    slots = np.arange(len(beats))
    reach = [np.ones(len(beats))]
    for played in range(len(beats).bit_length() - 1):
        block = slots >> played
        meets = block[:, None] == block ^ 1
        through = reach[-1] * ((beats * meets) @ reach[-1])
        won = rounds_won > played
        decided = np.isin(block >> 1, block[won] >> 1)
        reach.append(np.where(decided, won, through))
    return np.array(reach)


def percent(chance: float) -> str:
    """Only what is certain or impossible reads as such."""
    if chance <= 0 or chance >= 1 - 1e-12:
        return "100%" if chance > 0 else "\N{EN DASH}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"
