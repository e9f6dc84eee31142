"""Turns what happened in a window into memories, purchases, and meetings that lead to talk."""

from collections.abc import Iterator, Mapping

from ..base.chance import keyed_uniform
from ..base.text import DAY_S, with_article
from ..engine.place import Place
from ..engine.place_kinds import HOME_KIND, LANDING_KIND
from ..runfile.social_rows import Purchase
from .agent import SocialAgent
from .memory import BAD, GOOD, NEUTRAL, MemoryKind, place_subject
from .mind import Meeting
from .presence import Happening, SpotStay
from .society import HowPlaceKnown, Society
from .traffic import HeadOn, Passing

_IN_PASSING_S = 5  # the length of a talk in the street, where nobody stops
_SHORTEST_TALK_S = 30  # at a place
_LONGEST_TALK_S = 300
_AWAKE_S = range(5 * 3600, 22 * 3600)  # the times of day at which people talk at home
_SELLING_KINDS = ("shop", "hospitality")
_PLEASES = 0.4  # the chance that a visit pleases, which is multiplied by the liking for its kind of place
_DISPLEASES = _PLEASES / 2


class Perception:
    """Works out what agents notice, and which of them fall into talk.

    `likes` gives, by archetype, the liking for each kind of place; 1 is usual.
    """

    def __init__(self, society: Society, likes: Mapping[str, Mapping[str, float]]) -> None:
        self._society = society
        self._likes = likes
        # When two agents last noticed each other, by their ranks with the lower first.
        self._noticed_s: dict[tuple[int, int], int] = {}

    def perceive(self, happenings: list[Happening], start_s: int, end_s: int) -> list[Meeting]:
        """Let agents remember a window's happenings and buy things. Return the meetings that become talk."""
        meetings: list[Meeting] = []
        for happening in happenings:
            if isinstance(happening, SpotStay):
                self._remember_arrival(happening)
                with_keeper = self._make_purchase(happening, end_s)
                if with_keeper:
                    meetings.append(with_keeper)
            else:
                meetings += self._street_meetings(happening)
        for crowd in self._society.presence.crowds():
            meetings += self._pair_off(crowd, start_s, end_s)
        return self._select_talks(meetings)

    # Arriving somewhere.

    def _remember_arrival(self, stay: SpotStay) -> None:
        """Let an agent remember reaching their home, their work or one of the city's places.

        Other places, such as a room or someone else's home, leave no memory. Nor does the place where
        they are as the run begins.
        """
        society = self._society
        agent = stay.agent
        if stay.start_s == 0 or stay.place.kind == LANDING_KIND:
            return
        if stay.place is agent.person.home:
            if stay.came_from_elsewhere:
                society.remember(agent, stay.start_s, MemoryKind.HOME)
        elif stay.place in agent.person.shops:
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
        society.remember(agent, time_s, MemoryKind.VISIT, place_subject(place), feeling, place=place.label)
        society.learn_places(agent, time_s, HowPlaceKnown.VISITED, [place.place_id])
        if feeling == GOOD and society.memory_is_on:
            agent.inner.liked_place = place

    def _make_purchase(self, stay: SpotStay, window_end_s: int) -> Meeting | None:
        """If the stay is at a shop or tavern whose keeper is in, record a purchase and return the meeting.

        Where the run knows who serves in which shop, any of them will do. Otherwise a customer's shop and
        a keeper's own are matched only by their spot. Of several who are in, the first to have come serves.
        """
        society = self._society
        world = society.world
        customer = stay.agent
        place = stay.place
        time_s = stay.start_s
        if not (place.kind in _SELLING_KINDS or stay.goods) or not world.city.has(place):
            return None
        if not world.shops.staff:
            at_work = self._keepers_at(stay.spot, time_s)
        elif world.city.is_open_at(place, time_s):
            sellers = {seller.agent_id for seller in world.shops.sellers(place, stay.goods)}
            at_work = [other for other in self._at_work(stay.spot, time_s) if other.agent.agent_id in sellers]
        else:
            return None
        keepers_stay = next((other for other in at_work if other.agent is not customer), None)
        if keepers_stay is None:
            return None
        keeper = keepers_stay.agent

        society.note(
            Purchase(
                customer_id=customer.agent_id,
                keeper_id=keeper.agent_id,
                time_s=time_s,
                place_id=place.place_id,
                trade=keeper.person.trade,
                goods=stay.goods or keeper.person.background.wares,
            )
        )
        society.remember(
            customer, time_s, MemoryKind.BOUGHT, keeper.subject, other=keeper.name, place=place.label
        )
        society.remember(keeper, time_s, MemoryKind.SOLD, customer.subject, other=customer.name)
        return Meeting(
            speaker=customer,
            listener=keeper,
            start_s=time_s,
            end_s=min(stay.end_s, keepers_stay.end_s, window_end_s),
            place=place,
            at=place.door.at,
            buying=True,
        )

    def _keepers_at(self, spot: int, time_s: int) -> list[SpotStay]:
        """Return the stays of the merchants who are in their own shop at this spot and moment."""
        return [stay for stay in self._at_work(spot, time_s) if stay.agent.person.keeps_shop]

    def _at_work(self, spot: int, time_s: int) -> list[SpotStay]:
        """Return the stays of all who are in their own shop or workplace at this spot and moment."""
        return [
            stay
            for stay in self._society.presence.stays_at(spot)
            if stay.start_s <= time_s < stay.end_s and stay.place in stay.agent.person.shops
        ]

    # Who could talk.

    def _street_meetings(self, encounter: HeadOn | Passing) -> Iterator[Meeting]:
        """Yield a walker's meeting with an oncoming walker, or with each keeper of a shop that they pass."""
        time_s = encounter.time_s
        if isinstance(encounter, HeadOn):
            others = [encounter.other]
        else:
            others = [stay.agent for stay in self._keepers_at(encounter.spot, time_s)]
        for other in others:
            if other is not encounter.agent:
                yield Meeting(
                    speaker=encounter.agent,
                    listener=other,
                    start_s=time_s,
                    end_s=min(time_s + _IN_PASSING_S, self._society.settings.duration_s),
                    place=None,
                    at=encounter.at,
                )

    def _pair_off(self, crowd: list[SpotStay], window_start_s: int, window_end_s: int) -> Iterator[Meeting]:
        """Let everyone at a spot turn to one other, drawn by the seed, and yield the pairs who have time."""
        is_daytime = window_start_s % DAY_S in _AWAKE_S
        awake = [stay for stay in crowd if is_daytime or stay.place.kind != HOME_KIND]
        seed = self._society.settings.seed
        purpose = f"turn {window_start_s}"
        awake.sort(key=lambda stay: keyed_uniform(seed, purpose, stay.agent.agent_id))

        for first, second in zip(awake[0::2], awake[1::2], strict=False):
            if first.agent is second.agent:  # someone who left and came back has two stays
                continue
            together_from_s = max(window_start_s, first.start_s, second.start_s)
            together_until_s = min(window_end_s, first.end_s, second.end_s)
            if together_until_s - together_from_s >= _SHORTEST_TALK_S:
                yield Meeting(
                    speaker=first.agent,
                    listener=second.agent,
                    start_s=together_from_s,
                    end_s=min(together_until_s, together_from_s + _LONGEST_TALK_S),
                    place=first.place,
                    at=first.place.door.at,
                )

    # Who does talk.

    def _select_talks(self, meetings: list[Meeting]) -> list[Meeting]:
        """Return the meetings that turn into talk, in order of time. Others may be remembered as sightings.

        Nobody talks twice in one window. Purchases have the first claim, and then the earliest meetings.
        """
        conversation_is_on = self._society.settings.conversation == "on"
        talking: set[SocialAgent] = set()
        talks = []
        for meeting in sorted(meetings, key=lambda meeting: (not meeting.buying, meeting.start_s)):
            pair = _pair_of_ranks(meeting)
            if not meeting.buying and self._is_too_soon(meeting, self._noticed_s.get(pair)):
                continue
            both_are_free = meeting.speaker not in talking and meeting.listener not in talking
            if conversation_is_on and both_are_free and self._falls_into_talk(meeting):
                self._noticed_s[pair] = meeting.start_s
                talking.update((meeting.speaker, meeting.listener))
                talks.append(meeting)
            elif meeting.place or meeting.are_acquainted:  # strangers in the street go unnoticed
                self._noticed_s[pair] = meeting.start_s
                if not meeting.buying:  # a purchase is remembered already
                    self._remember_seeing(meeting)
        return sorted(talks, key=lambda meeting: meeting.start_s)

    def _is_too_soon(self, meeting: Meeting, last_noticed_s: int | None) -> bool:
        """Return whether the two pay each other no attention for now.

        That is so if they noticed each other not long ago. At a place it is also so while either rests
        from a conversation, since they will still be there in a while.
        """
        habits = self._society.habits
        if last_noticed_s is not None and meeting.start_s - last_noticed_s < habits.again_s:
            return True
        return meeting.place is not None and _rested_s(meeting) < habits.rest_s

    def _falls_into_talk(self, meeting: Meeting) -> bool:
        """Draw whether the two talk. A customer and a keeper always do, unless either is still talking."""
        habits = self._society.habits
        if meeting.buying:
            return _rested_s(meeting) >= 0
        if _rested_s(meeting) < habits.rest_s:
            return False
        as_strangers, as_acquaintances = habits.opens[meeting.surroundings]
        chance = as_acquaintances if meeting.are_acquainted else as_strangers
        purpose = f"opens {meeting.start_s} {meeting.listener.agent_id}"
        draw = keyed_uniform(self._society.settings.seed, purpose, meeting.speaker.agent_id)
        return draw < chance * meeting.sociability

    def _remember_seeing(self, meeting: Meeting) -> None:
        """Let each remember having seen the other: an acquaintance by name, a stranger by their trade."""
        society = self._society
        time_s = meeting.start_s
        for agent in (meeting.speaker, meeting.listener):
            other = meeting.other_than(agent)
            where = meeting.where(agent)
            if meeting.are_acquainted:
                society.remember(agent, time_s, MemoryKind.SAW, other.subject, other=other.name, where=where)
            else:
                trade = with_article(other.person.trade)
                society.remember(agent, time_s, MemoryKind.STRANGER, other=trade, where=where)


def _pair_of_ranks(meeting: Meeting) -> tuple[int, int]:
    """Return a key for the two agents that is the same whoever speaks first."""
    speaker_rank = meeting.speaker.rank
    listener_rank = meeting.listener.rank
    if speaker_rank < listener_rank:
        return speaker_rank, listener_rank
    return listener_rank, speaker_rank


def _rested_s(meeting: Meeting) -> int:
    """Return how long both have been out of conversation. It is negative if either is still talking."""
    return meeting.start_s - max(meeting.speaker.talking_until_s, meeting.listener.talking_until_s)
