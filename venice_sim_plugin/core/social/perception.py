"""Turns what happened in a window into memories, purchases, and meetings that lead to talk."""

from collections.abc import Mapping

from ..base.chance import keyed_uniform
from ..engine.place import Place
from ..engine.place_kinds import LANDING_KIND
from .agent import SocialAgent
from .attention import Attention
from .counter import ShopCounter
from .inner_life import HowPlaceKnown
from .meetings import Meetings
from .memory import BAD, GOOD, NEUTRAL, MemoryKind
from .mind import Meeting
from .presence import Happening, SideBySide, SpotStay
from .society import Society
from .things import Things

_PLEASES = 0.4  # the chance that a visit pleases, which is multiplied by the liking for its kind of place
_DISPLEASES = _PLEASES / 2


class Perception:
    """Works out what agents notice, and which of them fall into talk.

    `likes` gives, by archetype, the liking for each kind of place; 1 is usual.
    """

    def __init__(
        self, society: Society, things: Things, counter: ShopCounter, likes: Mapping[str, Mapping[str, float]]
    ) -> None:
        self._society = society
        self._things = things
        self._counter = counter
        self._likes = likes
        self._meetings = Meetings(society, things)
        self._attention = Attention(society)

    def start_day(self, midnight_s: int) -> None:
        """Make ready for the day that begins."""
        self._attention.forget(midnight_s)
        self._meetings.start_day(midnight_s)

    def perceive(self, happenings: list[Happening], start_s: int, end_s: int) -> list[Meeting]:
        """Let agents remember a window's happenings and buy things. Return the meetings that become talk."""
        meetings: list[Meeting] = []
        for happening in happenings:
            if isinstance(happening, SpotStay):
                self._remember_arrival(happening)
                self._meetings.note_arrival(happening)
                if seller := self._counter.serve(happening):
                    meetings.append(self._meetings.over_the_counter(happening, seller, end_s))
            elif isinstance(happening, SideBySide):
                meetings += self._meetings.on_a_walk(happening)
            else:
                meetings += self._meetings.in_the_street(happening)
        meetings += self._meetings.calls(start_s, end_s)
        meetings += self._meetings.across_lanes(end_s)
        for crowd in self._society.presence.crowds(start_s):
            meetings += self._meetings.at_one_spot(crowd, start_s, end_s)

        talks = self._attention.select_talks(meetings)
        for talk in talks:
            self._meetings.note_talk(talk)
        return talks

    def _remember_arrival(self, stay: SpotStay) -> None:
        """Let an agent remember reaching their home, their work or one of the city's places.

        Other places, such as a room or someone else's home, leave only a memory of their things. The place
        where they are as the run begins leaves none.
        """
        society = self._society
        agent = stay.agent
        if stay.start_s == 0 or stay.place.kind == LANDING_KIND or not agent.has_inner_life:
            return
        if not stay.is_at_own_place:
            self._things.notice(stay)
        if stay.place is agent.person.home:
            if stay.came_from_elsewhere:
                society.remember(agent, stay.start_s, MemoryKind.HOME)
        elif stay.place in agent.person.shops:
            if agent.person.has_household and not stay.is_at_work:
                return  # housework is not gone to
            workplace = "my shop" if agent.person.keeps_shop else "my workplace"
            society.remember(agent, stay.start_s, MemoryKind.WORK, place=workplace)
        elif society.world.city.has(stay.place):
            self._remember_visit(agent, stay.place, stay.start_s)

    def _remember_visit(self, agent: SocialAgent, place: Place, time_s: int) -> None:
        """Draw how the agent liked one of the city's places, and let them remember it so."""
        society = self._society
        liking = self._likes.get(agent.person.archetype, {}).get(place.kind, 1)
        draw = keyed_uniform(society.settings.seed, f"pleased {time_s}", agent.agent_id)
        if draw < _PLEASES * liking:
            feeling = GOOD
        elif draw > 1 - _DISPLEASES:
            feeling = BAD
        else:
            feeling = NEUTRAL
        subject = society.place_names.subject(place)
        memory = society.remember(agent, time_s, MemoryKind.VISIT, subject, feeling, place=subject.label)
        if memory and feeling in society.habits.verdicts:
            memory.text += f" {society.habits.verdicts[feeling]}"
        society.learn_places(agent, time_s, HowPlaceKnown.VISITED, [place.place_id])
        if feeling == GOOD and society.memory_is_on:
            agent.inner.liked_place = place
