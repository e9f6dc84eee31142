"""Social calls: once a day an agent may choose to call on a friend, or a host on someone to invite."""

from itertools import pairwise
from typing import NamedTuple

from ..base.text import DAY_S, clock
from ..config.customs import Manners
from ..config.vocabulary import NO_CHOICE, Activity
from ..config.who import from_age
from ..engine.place import Place
from ..engine.plan import Obligation
from .agenda import appointment
from .agent import SocialAgent
from .mind import Alternative, Choice, ChoiceKind
from .news import News
from .society import Society
from .story_lookup import StoryLookup

_CALL_S = 20 * 60  # how long a call lasts
_WAY_S = 15 * 60  # allowed for the way there, and again for the way on
_NEAR_M = 600  # the furthest that anyone goes for a call, in a straight line
_CALLING_HOURS_S = range(8 * 3600, 21 * 3600)  # the times of day at which someone may set out
_HOSTS_ROUNDS_S = (10 * 3600, 16 * 3600)  # the times of day at which a host calls, even if busy
_OLD_ENOUGH = from_age(Manners.goes_alone_from)  # to pay a call
_MOST_OFFERED = 3


class SocialCall(NamedTuple):
    """A call that an agent could pay today."""

    called_on: SocialAgent
    appointment: Obligation
    reason: str  # a sentence in the caller's words


class _FreeMoment(NamedTuple):
    """A time at which an agent could be at someone's door, and the place from which they would come."""

    time_s: int
    origin: Place


class SocialCalls:
    """Finds the calls that agents could pay, and lets them choose. Its methods are called at midnight."""

    def __init__(self, society: Society, lookup: StoryLookup, news: News) -> None:
        self._society = society
        self._lookup = lookup
        self._news = news

    def choose(self, midnight_s: int) -> dict[SocialAgent, SocialCall]:
        """Offer everyone their possible calls for the day that begins, and return those that are chosen."""
        choices = []
        offers = []
        for agent in self._society.agents:
            calls = self._possible_calls(agent, midnight_s)
            if calls:
                choices.append(self._choice(agent, calls, midnight_s))
                offers.append(calls)

        chosen = {}
        for choice, calls, decision in zip(choices, offers, self._society.decide(choices), strict=True):
            index = choice.alternatives.index(decision.chosen)
            if index < len(calls):  # the last alternative is to call on nobody
                chosen[choice.agent] = calls[index]
        return chosen

    def _choice(self, agent: SocialAgent, calls: list[SocialCall], midnight_s: int) -> Choice:
        """Make the choice between these calls and none. By the rules, a host always pays one."""
        if self._coming_gathering(agent, midnight_s):
            chance = 1.0
        else:
            chance = min(1, self._society.habits.chances["calls"] * agent.sociability)
        alternatives = []
        for call in calls:
            text = f"Call on {call.called_on.name} at {clock(call.appointment.start_s // 60)}. {call.reason}"
            alternatives.append(Alternative(call.called_on.agent_id, text, chance / len(calls)))
        alternatives.append(Alternative(NO_CHOICE, "Call on nobody.", 1 - chance))
        return Choice(
            agent=agent,
            time_s=midnight_s,
            kind=ChoiceKind.PLAN,
            situation="You will have a free hour today.",
            alternatives=alternatives,
        )

    def _coming_gathering(self, agent: SocialAgent, now_s: int) -> str:
        """Return the name of a gathering that this agent has yet to host, or an empty text."""
        for gathering in self._news.gatherings:
            if gathering.is_hosted_by(agent) and gathering.start_s > now_s:
                return gathering.item_id
        return ""

    def _possible_calls(self, agent: SocialAgent, midnight_s: int) -> list[SocialCall]:
        """Return calls on the first few people whom the agent wants to see, and can reach when free.

        Where no free moment will do, a host may also call at the fixed hours of their rounds.
        """
        gathering_name = self._coming_gathering(agent, midnight_s)
        reasons = self._reasons_to_call(agent, gathering_name)
        if not reasons or not _OLD_ENOUGH.holds({agent.person.age}):
            return []
        moments = _gaps_in_day(agent, midnight_s)
        if gathering_name:
            moments += _hosts_rounds(agent, midnight_s)

        calls = []
        for other, reason in reasons.items():
            visit = self._first_appointment(other, moments)
            if visit:
                calls.append(SocialCall(other, visit, reason))
            if len(calls) == _MOST_OFFERED:
                break
        return calls

    def _reasons_to_call(self, agent: SocialAgent, gathering_name: str) -> dict[SocialAgent, str]:
        """Return whom the agent wants to see, and why, the most wanted first.

        For a host, those not yet told of the gathering come first, from the nearest neighbour outwards.
        Friends follow, beginning with the one last reflected on.
        """
        reasons = {}
        if gathering_name:
            home = agent.person.home.door.at
            told = agent.inner.shared_with[gathering_name]
            for other in sorted(
                self._society.agents, key=lambda other: abs(other.person.home.door.at - home)
            ):
                if other is not agent and other not in told:
                    reasons[other] = f"I must tell {other.name} of {gathering_name}."
        for friend_id, reflection in reversed(agent.inner.friends.items()):
            reasons.setdefault(self._society.agents_by_id[friend_id], reflection.text)
        return reasons

    def _first_appointment(self, other: SocialAgent, moments: list[_FreeMoment]) -> Obligation | None:
        """Return a call at the first of these moments at which the other is to be found nearby."""
        for moment in moments:
            place = self._usual_place(other, moment)
            if place:
                return appointment(moment.time_s, moment.time_s + _CALL_S, place, f"calling on {other.name}")
        return None

    def _usual_place(self, other: SocialAgent, moment: _FreeMoment) -> Place | None:
        """Return the home or shop at which someone's routine has them at this moment, if it is near."""
        for obligation in other.agenda.between(moment.time_s, moment.time_s + 1):
            is_routine = obligation.activity != Activity.VISIT and not obligation.custom
            if is_routine and abs(obligation.place.door.at - moment.origin.door.at) <= _NEAR_M:
                return self._lookup.as_guest(obligation.place)
        return None


def _gaps_in_day(agent: SocialAgent, midnight_s: int) -> list[_FreeMoment]:
    """Return a moment in each gap between obligations that has room for a call and both walks."""
    moments = []
    for earlier, later in pairwise(agent.agenda.between(midnight_s, midnight_s + DAY_S)):
        has_room = later.start_s - earlier.end_s >= _CALL_S + 2 * _WAY_S
        if has_room and earlier.end_s - midnight_s in _CALLING_HOURS_S:
            moments.append(_FreeMoment(earlier.end_s + _WAY_S, earlier.place))
    return moments


def _hosts_rounds(host: SocialAgent, midnight_s: int) -> list[_FreeMoment]:
    """Return the moments at which a host makes time to invite someone, unless a curfew forbids it.

    The origin of each is where the host is at midnight, and not where they will be by then.
    """
    moments = []
    for time_of_day_s in _HOSTS_ROUNDS_S:
        time_s = midnight_s + time_of_day_s
        if not host.agenda.is_confined(time_s, time_s + _CALL_S):
            moments.append(_FreeMoment(time_s, host.place))
    return moments
