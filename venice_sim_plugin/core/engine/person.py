"""Who someone is: all that stays the same about them throughout a run."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..config.roles import MERCHANT
from ..config.routine import Routine
from .place import Place


class Traits(NamedTuple):
    """A person's first fields, which are text. Each is taken from the persona's column of that name."""

    agent_id: str
    name: str
    trade: str
    category: str
    archetype: str
    personality: str
    community: str
    role: str
    parish: str


TRAITS = Traits._fields


@dataclass(frozen=True, slots=True)
class Person:
    """A persona settled in the city, with a door for their home and for each shop.

    People are compared by their traits.
    """

    agent_id: str
    name: str
    trade: str
    category: str  # of the trade, such as food
    archetype: str
    personality: str
    community: str
    role: str
    parish: str
    routine: Routine = field(compare=False, repr=False)
    home: Place = field(compare=False, repr=False)
    shops: list[Place] = field(compare=False, repr=False)  # or the workplace of someone who keeps none
    # For each destination that the routine names, the nearest such place; None if all are out of reach.
    visits: dict[str, Place | None] = field(compare=False, repr=False)
    source_rows: list[str] = field(compare=False)  # of the register
    fare_s: int = field(compare=False, repr=False)  # the time that a ferry's fare is worth to them
    makes_detours: bool = field(compare=False, repr=False)
    scenario_role: str = field(compare=False, repr=False)  # their story role; empty if they have none

    @property
    def keeps_shop(self) -> bool:
        """Whether they are a merchant, and not a householder with other work."""
        return self.role in ("", MERCHANT)

    def traits(self) -> dict[str, str]:
        """The fields that are text, by name."""
        return {name: getattr(self, name) for name in TRAITS}
