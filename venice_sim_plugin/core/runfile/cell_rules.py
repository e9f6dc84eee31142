"""What the cells of a run's tables must hold, as conditions that SQLite can test."""

from typing import NamedTuple

from ..config.vocabulary import STATES, Means
from .call_rows import CallRow
from .social_rows import SOCIAL_TABLES


class CellRule(NamedTuple):
    """What a cell must be."""

    condition: str  # in SQL, with {cell} in place of the column
    in_words: str  # to follow "should be"

    def test(self, column: str) -> str:
        """SQL that gives 1 where the column keeps the rule, and 0, never NULL, where it does not."""
        condition = self.condition.format(cell=f"[{column}]")
        return f"coalesce({condition}, 0)"


def _one_of(values: list[str], in_words: str) -> CellRule:
    quoted = ", ".join(f"'{value}'" for value in values)
    return CellRule(f"{{cell}} IN ({quoted})", in_words)


_FILLED = CellRule("{cell} IS NOT NULL", "filled in")
_WHOLE = CellRule("typeof({cell}) = 'integer'", "a whole number")
_AFTER_START = CellRule("typeof({cell}) = 'integer' AND {cell} >= start_s", "a whole number, from start_s on")
_AMOUNT = CellRule("typeof({cell}) IN ('integer', 'real') AND {cell} >= 0", "a number, 0 or more")
# The fourth byte of a GeoPackage's shape holds flags, and 0x10 marks an empty shape.
_SHAPE = CellRule("{cell} IS NOT NULL AND substr({cell}, 4, 1) < x'10'", "a shape")
_AGENT = CellRule("{cell} IN (SELECT agent_id FROM agents)", "the agent_id of someone in agents")
_ITEM = CellRule("{cell} IN (SELECT item_id FROM items)", "the item_id of something in items")
_NUMBERS = CellRule("{cell} NOT GLOB '*[^0-9;]*'", "numbers with semicolons between them")
_LIST = CellRule("{cell} GLOB '[[]*]'", "a list in brackets")
_MEANS = _one_of(list(Means), " or ".join(Means))
_STATE = _one_of(list(STATES), f"one of {', '.join(STATES)}")

_EVENT_RULES = {
    "geom": _SHAPE,
    "agent_id": _AGENT,
    "start_s": _WHOLE,
    "end_s": _AFTER_START,
    "state": _STATE,
    "mode": _FILLED,
    "activity": _FILLED,
    "doing": _FILLED,
}
# The columns of the social tables that refer to other rows.
_REFERENCE_RULES = {
    "agent_id": _AGENT,
    "agent_a": _AGENT,
    "agent_b": _AGENT,
    "for_agent_id": _AGENT,
    "sender_id": _AGENT,
    "recipient_id": _AGENT,
    "customer_id": _AGENT,
    "keeper_id": _AGENT,
    "leader_id": _AGENT,
    "follower_id": _AGENT,
    "item_id": _ITEM,
    "evidence": _NUMBERS,
    "memory_ids": _NUMBERS,
}
_NOT_IN_FORMAT_1 = ("goods", "occasion", "as_known")  # and so not required


def _rules_from_types(row_class: type) -> dict[str, CellRule]:
    """A field of type `str` must be filled in, and one of type `int` must be a whole number."""
    types = row_class.__annotations__
    texts = {column: _FILLED for column in types if types[column] is str}
    whole_numbers = {column: _WHOLE for column in types if types[column] is int}
    return texts | whole_numbers


def _social_rules(row_class: type) -> dict[str, CellRule]:
    """The rules that follow from the fields' types, with a stricter one for each reference."""
    rules = _rules_from_types(row_class)
    for column, rule in _REFERENCE_RULES.items():
        if column in row_class.__annotations__:
            rules[column] = rule
    return {column: rule for column, rule in rules.items() if column not in _NOT_IN_FORMAT_1}


# By table, and then by column.
CELL_RULES: dict[str, dict[str, CellRule]] = {
    "agents": {"geom": _SHAPE, "agent_id": _FILLED, "name": _FILLED, "weight": _AMOUNT},
    "stays": _EVENT_RULES,
    "trips": _EVENT_RULES | {"means": _MEANS, "length_m": _AMOUNT, "trip_id": _FILLED},
    "streets": {"geom": _SHAPE, "means": _MEANS},
    "places": {"place_id": _FILLED},
    "days": {"date": _FILLED, "kinds": _FILLED, "feast": _FILLED, "sunset_min": _WHOLE},
    "skipped_checks": {"agent_id": _AGENT, "day": _WHOLE, "checks": _WHOLE},
    "sample": {"available": _AMOUNT},
    "calls": _rules_from_types(CallRow) | {"options": _LIST},
    **{table: _social_rules(row_class) for table, row_class in SOCIAL_TABLES.items()},
}
