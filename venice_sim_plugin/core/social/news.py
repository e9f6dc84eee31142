"""What there is to know in a run, and how each agent comes to know it."""

from collections import Counter
from collections.abc import Iterable

from ..base.text import HOUR_S
from ..config.gaps import filled
from ..config.story import Story
from ..config.talk_habits import Newsworthy
from ..engine.place import Place
from ..runfile.social_rows import ItemRow, Knowledge
from .agent import SocialAgent
from .gatherings import agree_to_attend, remember_if_ending
from .inner_life import HowPlaceKnown, Learnt
from .memory import BAD, NEUTRAL, MemoryKind
from .mind import Telling
from .news_item import NewsItem, NewsKind
from .presence import Happening
from .reactions import Reactions
from .society import Society
from .story_lookup import StoryLookup
from .traffic import Passing


class News:
    """All the news of a run. An agent learns a piece as its holder, by seeing it, or by being told."""

    def __init__(self, society: Society, lookup: StoryLookup, story: Story, reactions: Reactions) -> None:
        self._society = society
        self._habits = society.files.talk
        self._reactions = reactions
        self._unreleased = [lookup.news_item(spec) for spec in story.news]
        self._changed_places: dict[NewsItem, Place] = {}  # by each state that now holds
        self._arisen = Counter[str]()  # how many items have come about, by their sort
        self._story_ids = {item.item_id for item in self._unreleased}
        self.gatherings = [item for item in self._unreleased if item.kind == NewsKind.GATHERING]
        for item in self._unreleased:
            self._announce(item)

    def _announce(self, item: NewsItem) -> None:
        kind = item.kind if item.item_id in self._story_ids else NewsKind.WITNESSED
        self._society.note(_item_row(item, kind))
        if item.kind == NewsKind.STATE and item.place:
            self._society.presence.watch(item.place, keeper=None)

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

    # What comes about in the run, and is seen.

    def arise(
        self,
        sort: str,
        told_as: Newsworthy,
        time_s: int,
        blanks: dict[str, str],
        *,
        place: Place | None = None,
        concerns: tuple[SocialAgent, ...] = (),
        lets_down: bool = False,
        closes_for_s: int = 0,
    ) -> NewsItem:
        """Make news of something that has just happened. It is named by its `sort` and a number.

        With `closes_for_s`, it is a state of its place.
        """
        item_id = None
        while item_id is None or item_id in self._story_ids:
            self._arisen[sort] += 1
            item_id = f"{sort.replace('_', ' ')} {self._arisen[sort]}"
        item = NewsItem(
            item_id=item_id,
            kind=NewsKind.STATE if closes_for_s else NewsKind.WITNESSED,
            versions=tuple(filled(version, blanks) for version in told_as.versions),
            place=place,
            start_s=time_s,
            end_s=time_s + closes_for_s,
            concerns=concerns,
            interest=told_as.interest,
            halving_s=told_as.halving_h * HOUR_S,
            closes=bool(closes_for_s),
            lets_down=lets_down,
        )
        self._announce(item)
        if closes_for_s and place:
            self._changed_places[item] = place
        return item

    def show(self, item: NewsItem, witnesses: Iterable[SocialAgent], time_s: int) -> None:
        """Let these agents see something for themselves."""
        for witness in witnesses:
            self.learn(witness, item, time_s, MemoryKind.SEEN)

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

    # Learning and forgetting.

    def learn(
        self,
        agent: SocialAgent,
        item: NewsItem,
        time_s: int,
        how: MemoryKind,
        *,
        telling: Telling | None = None,
        conversation_id: str | None = None,
    ) -> bool:
        """Let an agent learn a piece of news. Return whether it is new to them, and stays in their mind."""
        society = self._society
        if item.is_known_to(agent):
            return False
        teller = telling.teller if telling else None
        learnt = Learnt(time_s=time_s, how=how, version=telling.version if telling else 0)
        agent.inner.news[item] = learnt
        if not agent.has_inner_life:  # a small child only keeps away from what is closed
            self._reactions.add(agent, item)
            return False

        society.note(
            Knowledge(
                agent_id=agent.agent_id,
                item_id=item.item_id,
                time_s=time_s,
                source_agent_id=teller.agent_id if teller else None,
                conversation_id=conversation_id,
                how=how,
                as_known=item.text_for(agent),
            )
        )
        learnt.memory = society.remember(
            agent,
            time_s,
            how,
            item.subject_for(agent),
            BAD if item.closes else NEUTRAL,
            news=item.text_for(agent),
            other=agent.name_for(teller) if teller else "",
        )
        if learnt.memory:
            learnt.memory.importance = max(1, round(learnt.memory.importance * item.interest))
        if not self._stays_in_mind(agent, item):
            return False

        if item.place and society.world.city.has(item.place):
            # Without a teller it counts as walked by, even for a holder who has not been near it.
            how_known = HowPlaceKnown.HEARD_OF if teller else HowPlaceKnown.WALKED_BY
            society.learn_places(agent, time_s, how_known, [item.place.place_id])
        if not (teller and item.is_over(time_s)):
            self._reactions.add(agent, item)
        return True

    def forget_stale(self, agent: SocialAgent, now_s: int) -> None:
        """Let an agent drop the news that has faded. Nobody can tell it to them again."""
        stale_below = self._habits.stale_below
        agent.inner.news = {
            item: learnt
            for item, learnt in agent.inner.news.items()
            if item.interest_at(now_s) >= stale_below or item.end_s > now_s
        }

    # Telling.

    def tellable(self, teller: SocialAgent, hearer: SocialAgent, time_s: int) -> list[Telling]:
        """Return the news that one could tell the other, in the order in which they learnt it.

        Where only so many pieces may be brought up, they are those of most interest to the hearer.
        """
        habits = self._habits
        tellings = []
        for item, learnt in teller.inner.news.items():
            if learnt.time_s >= time_s or hearer in learnt.shared_with or not item.may_be_told:
                continue
            interest = item.interest_at(time_s)
            if interest == 0 or interest < habits.stale_below or not self._stays_in_mind(teller, item):
                continue
            if item.kind == NewsKind.WITNESSED and hearer in item.concerns:
                continue  # nobody tells people of their own quarrel
            if not (_touches(item, hearer) or teller in item.holders):
                interest *= habits.remote
            tellings.append(Telling(teller, item, learnt.version, interest))
        if habits.most_offered and len(tellings) > habits.most_offered:
            tellings.sort(key=lambda telling: -telling.interest)
            del tellings[habits.most_offered :]
        return tellings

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


def _touches(item: NewsItem, hearer: SocialAgent) -> bool:
    """Return whether someone knows the people whom an item concerns or, if there are none, its place."""
    if item.concerns:
        return any(person in hearer.inner.acquaintances for person in item.concerns)
    if item.place is None or item.kind == NewsKind.STATE:  # a fire touches everyone
        return True
    return item.place.place_id in hearer.inner.known_place_ids


def _item_row(item: NewsItem, kind: NewsKind) -> ItemRow:
    return ItemRow(
        item_id=item.item_id,
        kind=kind,
        text=item.text,
        place_id=item.place.place_id if item.place else "",
        place=item.place.label if item.place else "",
        from_s=item.start_s,
        until_s=item.end_s,
    )
