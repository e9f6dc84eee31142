"""Rule-made thoughts, put together from thoughts.toml."""

from functools import cache

from ..config.assumptions import Assumptions
from ..config.vocabulary import Activity
from .person import Person
from .place import Place

# A situation is a table of thoughts.toml. Most are named after an activity or a kind of place, but not these.
ON_A_FERRY = "ferry"
SETTING_OUT = "setting_out"  # on a detour
ALARM = "alarm"
# The situations that take the place of a shopkeeper's, for someone with other work.
SITUATIONS_WITHOUT_A_SHOP: dict[str, str] = {Activity.SHOP: "WORK", Activity.TRAVEL_TO_SHOP: "TRAVEL_TO_WORK"}

_MUSING_SHARE = 0.5  # of a shopkeeper's thoughts gain one of the archetype's musings as a second sentence
_HOUR_S = 3600
_HOURS_IN_A_DAY = 24
_HALF_A_DAY_H = 12


class RuleThoughts:
    """Picks sentences that fit a person, a situation and a time of day."""

    def __init__(self, assumptions: Assumptions) -> None:
        self._sentences = assumptions.thoughts
        self._period_of_hour = assumptions.detours.period_of_hour
        self._musings = {name: archetype.musings for name, archetype in assumptions.archetypes.items()}
        self._fitting_sentences = cache(self._find_fitting_sentences)

    def think(
        self, person: Person, situation: str, start_s: int, end_s: int, place: Place, chance: float
    ) -> str:
        """One or two sentences that fit from start to end. `chance`, from 0 to 1, picks them."""
        start_h = start_s // _HOUR_S
        length_h = end_s // _HOUR_S - start_h
        sentences = self._fitting_sentences(situation, start_h % _HOURS_IN_A_DAY, length_h, person.category)

        # The whole part picks the sentence. The fraction is again a chance from 0 to 1, for the musing.
        position = chance * len(sentences)
        index = int(position)
        thought = sentences[index]
        if "{" in thought:
            thought = thought.replace("{place}", place.definite).replace("{trade}", person.trade)

        musing_chance = position - index
        if musing_chance < _MUSING_SHARE and person.keeps_shop and situation != ALARM:
            musings = self._musings.get(person.archetype)
            if musings:
                return f"{thought} {musings[int(musing_chance / _MUSING_SHARE * len(musings))]}"
        return thought

    def _find_fitting_sentences(self, situation: str, hour: int, length_h: int, category: str) -> list[str]:
        """A situation's sentences for any time, for this time of day, and for this category of trade.

        Those for a time of day, such as the morning, fit only an event that lies wholly within it.
        """
        lists = self._sentences[situation]
        first_period = self._period_of_hour[hour]
        last_period = self._period_of_hour[(hour + length_h) % _HOURS_IN_A_DAY]

        sentences = list(lists["any"])
        # A long stay may end in the same period as it began, but on the next day.
        if first_period == last_period and length_h < _HALF_A_DAY_H:
            sentences += lists.get(first_period, ())
        sentences += lists.get(category, ())
        return sentences
