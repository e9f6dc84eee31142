"""Rule-made thoughts, put together from thoughts.toml."""

from functools import cache

from ..config.assumptions import Assumptions
from .person import Person
from .place import Place

_MUSING_SHARE = 0.5


class RuleThoughts:
    def __init__(self, assumptions: Assumptions) -> None:
        self._sentences = assumptions.thoughts
        self._periods = assumptions.detours.period_of_hour
        self._musings = {name: archetype.musings for name, archetype in assumptions.archetypes.items()}

        self._pool = cache(self._fitting)

    def _fitting(self, situation: str, hour: int, hours: int, category: str) -> list[str]:
        lists, first, last = (
            self._sentences[situation],
            self._periods[hour],
            self._periods[(hour + hours) % 24],
        )
        return [
            *lists["any"],
            *(lists.get(first, ()) if first == last and hours < 12 else ()),
            *lists.get(category, ()),
        ]

    def think(
        self, person: Person, situation: str, start_s: int, end_s: int, place: Place, chance: float
    ) -> str:
        """One or two sentences that fit from start to end. `chance`, from 0 to 1, picks them."""
        pool = self._pool(situation, start_s // 3600 % 24, end_s // 3600 - start_s // 3600, person.category)
        index, rest = divmod(chance * len(pool), 1)
        thought = pool[int(index)].replace("{place}", place.definite).replace("{trade}", person.trade)
        if (
            rest < _MUSING_SHARE
            and person.keeps_shop
            and situation != "alarm"
            and (musings := self._musings.get(person.archetype))
        ):
            return f"{thought} {musings[int(rest / _MUSING_SHARE * len(musings))]}"
        return thought
