"""Who someone is: all that stays the same about them throughout a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from ..config.roles import MERCHANT
from ..config.routine import Routine
from ..config.who import NO_RELATION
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


class Background(NamedTuple):
    """Someone's place in their household and at work. What is not known is empty."""

    sex: str = ""
    age: str = ""  # in years, as conditions compare it
    rank: str = ""  # their household's
    relation: str = NO_RELATION  # to its head, if it takes part whole
    household_id: str = ""
    workplace_id: str = ""  # empty for work at home
    wares: str = ""  # that they sell
    at_work: str = ""  # what the map says of them there
    facts: Mapping[str, str] = MappingProxyType({})  # that their thoughts may name

    @property
    def sells(self) -> bool:
        """Whether they serve customers at their workplace."""
        return bool(self.wares and self.workplace_id)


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
    background: Background = field(default=Background(), compare=False, repr=False)
    coin_s: float = field(default=0, compare=False, repr=False)  # the time that one coin is worth to them

    @property
    def sex(self) -> str:
        """Their sex, "male" or "female"; empty if it is not known."""
        return self.background.sex

    @property
    def age(self) -> str:
        """Their age in years, as text; empty if it is not known."""
        return self.background.age

    @property
    def rank(self) -> str:
        """Their household's rank, such as "poor"; empty if it is not known."""
        return self.background.rank

    @property
    def relation(self) -> str:
        """What they are to the head of their household; "none" if they take part without it."""
        return self.background.relation

    @property
    def has_household(self) -> bool:
        """Whether their whole household takes part."""
        return self.background.relation != NO_RELATION

    @property
    def household_or_own_id(self) -> str:
        """The id of their household if all of it takes part, and else their own."""
        return self.background.household_id if self.has_household else self.agent_id

    @property
    def does_housework(self) -> bool:
        """Whether any work of theirs is done at home, with no shop to mind."""
        return not (self.background.workplace_id or self.keeps_shop)

    @property
    def keeps_shop(self) -> bool:
        """Whether they are a merchant, and not a householder with other work."""
        return self.role in ("", MERCHANT)

    def traits(self) -> dict[str, str]:
        """The fields that are text, by name."""
        return {name: getattr(self, name) for name in TRAITS}
