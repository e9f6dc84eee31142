"""The engine's checks on a wish: is the place open or the person in, and can it be reached in time?"""

from dataclasses import replace
from typing import NamedTuple

from ..base.text import DAY_S
from ..config.gaps import filled
from ..config.intention_habits import Urge
from ..config.vocabulary import Activity, Purpose
from ..engine.place import Place
from ..engine.plan import Obligation
from .agenda import appointment
from .agent import SocialAgent
from .free_time import FreeMoment
from .shopping import Shopping
from .society import Society
from .story_lookup import StoryLookup
from .wishes import Wish

CALL_S = 20 * 60  # how long a call on a friend lasts
_CALLING = "calling on {subject}"


class Intention(NamedTuple):
    """A wish with a time and a place."""

    wish: Wish
    appointment: Obligation
    reason: str  # a sentence in the agent's words


class IntentionChecks:
    """Turns wishes into intentions, whichever mind they come from, and puts those on agendas."""

    def __init__(self, society: Society, lookup: StoryLookup, shopping: Shopping) -> None:
        self._society = society
        self._habits = society.files.intentions
        self._lookup = lookup
        self._shopping = shopping

    def check(self, agent: SocialAgent, wish: Wish, moment: FreeMoment) -> Intention | str:
        """Return the intention to act on a wish at this moment, or else the reason why that cannot be."""
        society = self._society
        habits = self._habits.wishes.get(wish.urge)
        start_s = moment.time_s
        end_s = start_s + (habits.seconds if habits else CALL_S)
        doing = habits.doing if habits else _CALLING

        if wish.urge == Urge.WANT and wish.custom and isinstance(wish.target, Place):
            goods = wish.custom.buys
            midnight_s = start_s - start_s % DAY_S
            if any(errand.goods == goods for errand in agent.agenda.errands(midnight_s, midnight_s + DAY_S)):
                return "they are to fetch that today anyway"
            shop = self._shopping.other_shop(agent, wish.target, wish.custom, start_s)
            wish = wish._replace(target=shop or wish.target)

        if isinstance(wish.target, SocialAgent):
            place = self._usual_place(wish.target, moment)
            subject = agent.name_for(wish.target)
            doing = _CALLING if wish.urge == Urge.OWN else doing
            if place is None:
                return "that person is not to be found nearby at that time"
        else:
            place = self._lookup.street_before(wish.target) if wish.urge == Urge.SIGHT else wish.target
            subject = society.place_names.of(wish.target)
            if society.spots.same(place, moment.origin):
                return "they are there already"
            if why := society.world.city.why_barred(place, agent.person.community, start_s, end_s):
                return why
        if self._habits.is_free and not self._is_within_reach(agent, place, moment):
            return "it is too far"

        blanks = {
            "subject": subject,
            "memory": wish.because[0].text if wish.because else "",
            "goods": wish.custom.buys if wish.custom else "",
        }
        purpose = Purpose.VISIT if isinstance(wish.target, SocialAgent) else Purpose.LEISURE
        visit = appointment(start_s, end_s, place, filled(doing, blanks), purpose=purpose)
        if wish.custom:
            visit = replace(visit, custom=replace(wish.custom, doing=filled(doing, blanks)))
        return Intention(wish, visit, wish.reason or filled(habits.reason if habits else "", blanks))

    def _usual_place(self, other: SocialAgent, moment: FreeMoment) -> Place | None:
        """Return the home or shop at which someone's routine has them at this moment, if it is near."""
        for obligation in other.agenda.between(moment.time_s, moment.time_s + 1):
            is_routine = obligation.activity != Activity.VISIT and not obligation.custom
            if is_routine and abs(obligation.place.door.at - moment.origin.door.at) <= self._habits.near_m:
                return self._lookup.as_guest(obligation.place)
        return None

    def _is_within_reach(self, agent: SocialAgent, place: Place, moment: FreeMoment) -> bool:
        if abs(place.door.at - moment.origin.door.at) > self._habits.near_m:
            return False
        way_s = agent.seconds_between(moment.origin, place, moment.time_s)
        return way_s is not None and way_s <= self._habits.way_s

    def adopt(self, agent: SocialAgent, intention: Intention) -> None:
        """Put an intention on an agent's agenda."""
        agent.agenda.add(intention.appointment)
        if isinstance(intention.wish.target, SocialAgent) and intention.appointment.custom:
            agent.inner.calls[intention.appointment.custom] = intention.wish
        self._society.rouse(agent)

    def id_and_deed(self, agent: SocialAgent, target: SocialAgent | Place) -> tuple[str, str]:
        """Return the id of a person or a place, and the words for going there."""
        if isinstance(target, SocialAgent):
            return target.agent_id, f"Call on {agent.name_for(target)}"
        return target.place_id, f"Go to {self._society.place_names.of(target)}"
