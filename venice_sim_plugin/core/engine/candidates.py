"""Draws a few candidates for each check from all the places that are feasible for it.

The places are drawn group by group, so that a church has its chance among a hundred nearer taverns. There are
five *groups*: hospitality, religious, outdoor, landmark, and the remaining kinds together as errands. Each
check has the same number of *slots* for each group, and a slot holds one candidate or stays empty.
"""

import numpy as np

from ..config.settings import Settings
from ..config.trades_and_places import KINDS
from .bitset import TrueCells
from .city import City

# A group has the number that its first kind has in KINDS.
LANDMARKS = KINDS.index("landmark")
ERRANDS = KINDS.index("shop")
GROUP_COUNT = ERRANDS + 1

EMPTY_SLOT = -1

_CHECKS_AT_ONCE = 768  # so few that their arrays still fit in the processor's cache


def group_edges(city: City) -> np.ndarray:
    """Where each group begins among the city's places, and lastly where the places on offer end."""
    return np.append(city.kind_starts[:GROUP_COUNT], city.on_offer)


def draw_candidates(
    feasible: np.ndarray, chances: np.ndarray, edges: np.ndarray, settings: Settings
) -> np.ndarray:
    """For each check, group and slot, the index of a feasible place, or EMPTY_SLOT. No place comes twice.

    `feasible` is a packed table of checks by places, and `edges` are the `group_edges`. `chances` has a
    number from 0 to 1 for each slot. It is shaped (checks, groups, slots), and so is the result.
    """
    parts = []
    for start in range(0, len(feasible), _CHECKS_AT_ONCE):
        part = slice(start, start + _CHECKS_AT_ONCE)
        parts.append(_fill_slots(TrueCells(feasible[part]), chances[part], edges, settings))
    return np.concatenate(parts)


def heaviest_offer(weights: np.ndarray, settings: Settings) -> np.ndarray:
    """The most that the options of one offer can weigh together. The last axis of `weights` is the kind."""
    errand = weights[..., ERRANDS:].max(axis=-1, keepdims=True)
    by_group = weights[..., :ERRANDS]
    if settings.method.always_offers_errands:
        by_group = np.concatenate([by_group, errand], axis=-1)
    candidates = np.sort(by_group.repeat(settings.drawn_per_kind, axis=-1), axis=-1)
    mixed = candidates[..., -settings.offered :].sum(axis=-1)
    only_errands = errand[..., 0] * settings.offered
    return np.maximum(mixed, only_errands)


def _fill_slots(
    feasible: TrueCells, chances: np.ndarray, edges: np.ndarray, settings: Settings
) -> np.ndarray:
    """Draw the candidates of some of the checks.

    Each is first drawn as a position, such as "the third of the seven feasible churches". Only then is it
    looked up which place that is, so the feasible places are never listed.
    """
    cells_before_edge = feasible.count_before(edges)  # (checks, groups + 1)
    feasible_counts = np.diff(cells_before_edge)  # (checks, groups)
    positions = _draw_without_replacement(feasible_counts, chances)  # (checks, groups, slots)
    cell_numbers = cells_before_edge[:, :-1, None] + positions

    filled_counts = np.minimum(feasible_counts, _wanted_counts(feasible_counts, settings))
    is_filled = np.arange(chances.shape[-1]) < filled_counts[..., None]
    candidates = np.full(chances.shape, EMPTY_SLOT)
    candidates[is_filled] = feasible.columns_of(cell_numbers[is_filled])
    return candidates


def _wanted_counts(feasible_counts: np.ndarray, settings: Settings) -> np.ndarray:
    """How many to draw for each check and group. If only errands are feasible, they fill the offer."""
    wanted = np.full_like(feasible_counts, settings.drawn_per_kind)
    if not settings.method.always_offers_errands:
        wanted[:, ERRANDS] = 0
    has_only_errands = feasible_counts[:, :ERRANDS].sum(axis=1) == 0
    wanted[has_only_errands, ERRANDS] = settings.offered
    return wanted


def _draw_without_replacement(counts: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """For each check and group, a different position from 0 to its count - 1 in each slot.

    Each slot draws among the positions that are left, and then steps past those that are taken, from the
    lowest up. With 1 and 3 taken, a draw of 2 steps past 1 to become 3, and past 3 to become 4, which is
    indeed the third of 0, 2, 4. Slots beyond the count get a meaningless number.

    `counts` is shaped (checks, groups). `chances` and the result are shaped (checks, groups, slots).
    """
    slot_count = chances.shape[-1]
    positions_left = counts[..., None] - np.arange(slot_count)
    positions = (chances * positions_left).astype(int)

    taken_in_order: list[np.ndarray] = []
    for slot in range(slot_count):
        position = positions[..., slot]
        for taken in taken_in_order:
            position = np.where(position >= taken, position + 1, position)
        positions[..., slot] = position
        taken_in_order = _insert_in_order(taken_in_order, position)
    return positions


def _insert_in_order(rising: list[np.ndarray], new: np.ndarray) -> list[np.ndarray]:
    """Add an array to a list of arrays that rise cell by cell, so that they still do.

    It is one step of an insertion sort, made in every cell at once.
    """
    merged = []
    larger = new
    for values in rising:
        merged.append(np.minimum(values, larger))
        larger = np.maximum(values, larger)
    return [*merged, larger]
