"""What someone might like to do with a day's free time, as their needs, memories and reflections suggest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..base.chance import keyed_uniform
from ..base.text import DAY_S
from ..config.customs import Custom
from ..config.intention_habits import Urge
from ..config.status import Ask
from ..engine.place import Place
from .agent import SocialAgent
from .memory import GOOD, Memory, MemoryKind, SubjectKind
from .news_item import NewsItem, NewsKind
from .standing import are_own_people

if TYPE_CHECKING:
    from .society import Society

_COMPANY_TRIED = 4  # of someone's acquaintances, on one day
_FRESH_S = 2 * DAY_S  # how long a quarrel or a pleasant visit stays a reason


class Wish(NamedTuple):
    """A wish to call on someone, or to go somewhere."""

    urge: Urge
    target: SocialAgent | Place
    because: tuple[Memory, ...] = ()
    reason: str = ""  # in their own words, if the urge has none in intentions.toml
    custom: Custom | None = None  # of a want: the errand that came to nothing


class Wishes:
    """Finds an agent's wishes at midnight. Each method yields those of one urge, the strongest first."""

    def __init__(self, society: Society, gatherings: list[NewsItem]) -> None:
        self._society = society
        self._habits = society.files.intentions
        self._gatherings = gatherings

    def coming_gathering(self, agent: SocialAgent, now_s: int) -> NewsItem | None:
        """Return a gathering that this agent has yet to host."""
        for gathering in self._gatherings:
            if gathering.is_hosted_by(agent) and gathering.start_s > now_s:
                return gathering
        return None

    def calls(self, agent: SocialAgent, gathering: NewsItem | None) -> Iterator[Wish]:
        """Yield the calls that reflections prompt, beginning with the friend last reflected on.

        For a host, those not yet told of the gathering come first, from the nearest neighbour outwards.
        """
        society = self._society
        if gathering:
            home = agent.person.home.door.at
            learnt = agent.inner.news[gathering]
            because = (learnt.memory,) if learnt.memory else ()
            for other in sorted(society.agents, key=lambda other: abs(other.person.home.door.at - home)):
                if (
                    other is not agent
                    and other not in learnt.shared_with
                    and self.may_call(agent, other, to_invite=True)
                ):
                    reason = f"I must tell {agent.name_for(other)} of {gathering.item_id}."
                    yield Wish(Urge.HOST, other, because, reason)
        for friend_id, reflection in reversed(agent.inner.friends.items()):
            friend = society.agents_by_id[friend_id]
            if self.may_call(agent, friend):
                yield Wish(Urge.FRIEND, friend, (reflection,), reflection.text)

    def others(self, agent: SocialAgent, midnight_s: int) -> dict[Urge, list[Wish]]:
        """Return the wishes of each further urge that intentions.toml names."""
        if not self._habits.wishes:
            return {}
        wishes = [*agent.inner.wants, *self._sights(agent, midnight_s)]
        wishes += self._from_memories(agent, midnight_s)
        wishes += self._company(agent, midnight_s)
        by_urge: dict[Urge, list[Wish]] = {}
        for wish in wishes:
            if wish.urge in self._habits.wishes:
                by_urge.setdefault(wish.urge, []).append(wish)
        return by_urge

    def may_call(self, agent: SocialAgent, other: SocialAgent, *, to_invite: bool = False) -> bool:
        """Return whether it would be proper and make sense for one to call on the other."""
        if self._habits.is_free and (are_own_people(agent.standing, other.standing) or not other.goes_alone):
            return False
        are_of_one_sex = agent.standing.is_female == other.standing.is_female
        if not (are_of_one_sex or to_invite or self._habits.across_sexes):
            return False
        return Ask.CALL in self._society.manner(agent, other).may_ask

    def _sights(self, agent: SocialAgent, midnight_s: int) -> Iterator[Wish]:
        """Yield the places of whose state they heard yesterday, without going to look."""
        for item, learnt in agent.inner.news.items():
            is_hearsay = learnt.how == MemoryKind.HEARD and learnt.time_s >= midnight_s - DAY_S
            if item.kind == NewsKind.STATE and is_hearsay and item.place and learnt.memory:
                has_looked = any(
                    memory.kind == MemoryKind.RESOLVED and memory.about == learnt.memory.about
                    for memory in agent.inner.memories
                )
                if not has_looked:
                    yield Wish(Urge.SIGHT, item.place, (learnt.memory,))

    def _from_memories(self, agent: SocialAgent, midnight_s: int) -> Iterator[Wish]:
        """Yield the quarrels to mend and the places to go back to, the latest first."""
        society = self._society
        seen_since = set()  # the ids of those of whom they have a later good memory
        for memory in reversed(agent.inner.memories):
            subject = memory.about
            if memory.time_s < midnight_s - _FRESH_S:
                return
            if subject is None or not memory.feeling:
                continue
            if subject.kind == SubjectKind.PERSON:
                if memory.feeling == GOOD:
                    seen_since.add(subject.id)
                elif memory.kind == MemoryKind.QUARREL and subject.id not in seen_since:
                    other = society.agents_by_id[subject.id]
                    if self.may_call(agent, other):
                        yield Wish(Urge.AMENDS, other, (memory,))
            elif memory.feeling == GOOD and agent.inner.attitudes.get(subject.id, 0) > 0:
                place = society.world.city.made_from(subject.id)
                if (
                    place
                    and place.kind in self._habits.pleasant_kinds
                    and society.may_linger_at(agent, place)
                ):
                    urge = Urge.HAUNT if memory.kind == MemoryKind.REFLECTION else Urge.LIKED
                    yield Wish(urge, place, (memory,))

    def _company(self, agent: SocialAgent, midnight_s: int) -> Iterator[Wish]:
        """Yield a few acquaintances whom they do not dislike, drawn by the seed."""
        acquaintances = list(agent.inner.acquaintances)
        draw = keyed_uniform(self._society.settings.seed, f"company {midnight_s}", agent.agent_id)
        first = int(draw * len(acquaintances))
        for other in (acquaintances[first:] + acquaintances[:first])[:_COMPANY_TRIED]:
            if self.may_call(agent, other) and not agent.inner.dislikes(other):
                yield Wish(Urge.COMPANY, other)
