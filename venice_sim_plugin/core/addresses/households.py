"""Finds the household of each row, where a census numbers only its heads, or nobody."""

from functools import cache

import pandas as pd

from ..config.persons import PersonWords
from ..config.who import HEAD


def is_head(relations: pd.Series, words: PersonWords) -> pd.Series:
    """Whether each cell of a column of relations names the head of a household."""
    return relations.map(cache(words.relation)) == HEAD


def numbers_by_heads(labels: pd.Series, relations: pd.Series, words: PersonWords) -> pd.Series:
    """For each row, the label of the last head's row up to it; empty before the first."""
    return labels.where(is_head(relations, words)).ffill().fillna("").astype(object)


def continued_numbers(numbers: pd.Series, relations: pd.Series, words: PersonWords) -> pd.Series:
    """The households' numbers, where a row with none, and a relation other than head, takes the one above."""
    follows = (numbers == "") & (relations != "") & ~is_head(relations, words)
    return numbers.mask(follows).ffill().fillna("").astype(object)
