"""What there is to know in a run, and how each agent comes to know it."""

from ..config.story import Story
from ..engine.place import Place
from ..runfile.social_rows import ItemRow, Knowledge
from .agent import SocialAgent
from .gatherings import (
    agree_to_attend,
    remember_if_ending,
)
from .memory import BAD, NEUTRAL, MemoryKind
from .news_item import NewsItem, NewsKind
from .presence import Happening
from .reactions import Reactions
from .society import HowPlaceKnown, Society
from .story_lookup import StoryLookup
from .traffic import Passing


class News:
    """All the news of a story. An agent learns a piece as its holder, by seeing it, or by being told."""

    def __init__(self, society: Society, lookup: StoryLookup, story: Story, reactions: Reactions) -> None:
        self._society = society
        self._reactions = reactions
        self._items = {spec.name: lookup.news_item(spec) for spec in story.news}
        self._unreleased = list(self._items.values())
        self._changed_places: dict[NewsItem, Place] = {}  # by each state that now holds
        self.gatherings = [item for item in self._items.values() if item.kind == NewsKind.GATHERING]
        for item in self._items.values():
            society.note(_item_row(item))
            if item.kind == NewsKind.STATE and item.place:
                society.presence.watch(item.place)

    def release(self, now_s: int) -> None:
        """Give the news whose time has come to its holders. A host knows of a gathering from the start."""
        due = [item for item in self._unreleased if item.start_s <= now_s or item.kind == NewsKind.GATHERING]
        for item in due:
            self._unreleased.remove(item)
            if item.kind == NewsKind.STATE and item.place:
                self._changed_places[item] = item.place
            how = MemoryKind.VOICE if item.kind == NewsKind.VOICE else MemoryKind.KNEW
            for holder in item.holders:
                self.learn(holder, item, now_s, how)
                if item.kind == NewsKind.GATHERING:
                    agree_to_attend(self._society, holder, item, now_s)

    def witness(self, happenings: list[Happening], start_s: int, end_s: int) -> None:
        """Let agents see the news that can be seen in a window: who is at a gathering, and places' states."""
        for gathering in self.gatherings:
            remember_if_ending(self._society, gathering, start_s, end_s)
        self._changed_places = {
            state: place for state, place in self._changed_places.items() if not state.is_over(start_s)
        }
        for state, place in self._changed_places.items():
            self._see_from_inside(state, place, start_s, end_s)
            self._see_in_passing(state, place, happenings)

    def _see_from_inside(self, state: NewsItem, place: Place, start_s: int, end_s: int) -> None:
        """Let whoever is at a changed place learn its state, and step outside if that closes it."""
        society = self._society
        for stay in society.presence.stays_at(society.spots.of(place)):
            self.learn(stay.agent, state, max(start_s, stay.start_s), MemoryKind.SEEN)
            is_still_inside = stay.end_s > end_s
            if state.closes and is_still_inside and not state.is_over(end_s):
                self._reactions.go_and_look(stay.agent, state, place, end_s, urgent=True)

    def _see_in_passing(self, state: NewsItem, place: Place, happenings: list[Happening]) -> None:
        spot = self._society.spots.of(place)
        for happening in happenings:
            if isinstance(happening, Passing) and happening.spot == spot:
                self.learn(happening.agent, state, happening.time_s, MemoryKind.SEEN)

    def learn(
        self,
        agent: SocialAgent,
        item: NewsItem,
        time_s: int,
        how: MemoryKind,
        *,
        teller: SocialAgent | None = None,
        conversation_id: str | None = None,
    ) -> bool:
        """Let an agent learn a piece of news. Return whether it is new to them, and stays in their mind."""
        society = self._society
        if item.is_known_to(agent):
            return False
        agent.inner.learnt_s[item.item_id] = time_s
        society.note(
            Knowledge(
                agent_id=agent.agent_id,
                item_id=item.item_id,
                time_s=time_s,
                source_agent_id=teller.agent_id if teller else None,
                conversation_id=conversation_id,
                how=how,
            )
        )
        feeling = BAD if item.closes else NEUTRAL
        tellers_name = teller.name if teller else ""
        society.remember(agent, time_s, how, item.subject, feeling, news=item.text, other=tellers_name)
        if not self._stays_in_mind(agent, item):
            return False

        if item.place and society.world.city.has(item.place):
            # Without a teller it counts as walked by, even for a holder who has not been near it.
            how_known = HowPlaceKnown.HEARD_OF if teller else HowPlaceKnown.WALKED_BY
            society.learn_places(agent, time_s, how_known, [item.place.place_id])
        if item.kind in (NewsKind.STATE, NewsKind.VOICE):
            self._reactions.add(agent, item)
        return True

    def worth_telling(self, agent: SocialAgent, time_s: int) -> list[NewsItem]:
        """Return the news that an agent could pass on at this time, in the order in which they learnt it."""
        items = []
        for item_id, learnt_s in agent.inner.learnt_s.items():
            item = self._items[item_id]
            is_current = learnt_s < time_s and not item.is_over(time_s)
            if is_current and item.may_be_told and self._stays_in_mind(agent, item):
                items.append(item)
        return items

    def closed_places_known_to(self, agent: SocialAgent) -> list[Place]:
        """Return the places that a state now closes, as far as this agent knows."""
        return [
            place
            for state, place in self._changed_places.items()
            if state.closes and state.is_known_to(agent)
        ]

    def _stays_in_mind(self, agent: SocialAgent, item: NewsItem) -> bool:
        """Return whether an agent keeps this news. With memory switched off, only its holders do."""
        return self._society.memory_is_on or agent in item.holders


def _item_row(item: NewsItem) -> ItemRow:
    return ItemRow(
        item_id=item.item_id,
        kind=item.kind,
        text=item.text,
        place_id=item.place.place_id if item.place else "",
        place=item.place.label if item.place else "",
        from_s=item.start_s,
        until_s=item.end_s,
    )
