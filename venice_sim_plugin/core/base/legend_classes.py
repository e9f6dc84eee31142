"""Parts a map's figures into classes with round limits, alike in QGIS and in the reports."""

import math
import statistics
from itertools import pairwise

_ROUND_DIGITS = (1, 2, 5)


def fitted_classes(figures: list[float], *, most: int) -> list[tuple[float, float]]:
    """Up to `most` classes for some figures above 0, each as its two limits. It includes the upper."""
    if not figures:
        return []
    greatest = max(figures)
    shown_greatest = math.ceil(greatest) if greatest >= 1 else math.ceil(greatest * 100) / 100
    return list(pairwise([0, *_limits(figures, most=most - 1), shown_greatest]))


def class_in_words(above: float, up_to: float) -> str:
    """Such as "Over 50, up to 200", or "Up to 50" for the lowest class."""
    return f"Over {above:,.10g}, up to {up_to:,.10g}" if above else f"Up to {up_to:,.10g}"


def round_numbers(least: float, greatest: float) -> list[float]:
    """Numbers such as 0.5, 1, 2, 5 and 10, from the first that reaches `least` to that for `greatest`."""
    powers = range(math.floor(math.log10(least)), math.floor(math.log10(greatest)) + 2)
    numbers = [float(f"{digit}e{power}") for power in powers for digit in _ROUND_DIGITS]
    last = min(number for number in numbers if number >= greatest)
    return [number for number in numbers if least <= number <= last]


def _limits(figures: list[float], *, most: int) -> list[float]:
    """Up to `most` round numbers that part these figures, evenly spread from their median upwards."""
    greatest = max(figures)
    numbers = [number for number in round_numbers(min(figures), greatest) if number <= greatest / 1.5]
    from_median = [number for number in numbers if number >= statistics.median(figures) / 2]
    if len(from_median) <= most:
        return numbers[-most:]
    step = (len(from_median) - 1) / (most - 1)
    return [from_median[round(index * step)] for index in range(most)]
