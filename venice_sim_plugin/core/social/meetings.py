"""Who is together in a window, and on what occasion. Whether they then talk is for `attention` to say."""

from collections.abc import Iterator

from scipy.spatial import KDTree

from ..base.chance import keyed_triple, keyed_uniform
from ..base.text import DAY_S, HOUR_S
from ..config.social_habits import Occasion
from ..engine.place import Place
from ..engine.place_kinds import HOME_KIND
from ..network.graph import as_xy
from .agent import SocialAgent
from .memory import MemoryKind
from .mind import Meeting
from .presence import SideBySide, SpotStay
from .society import Society
from .standing import are_own_people
from .things import Things
from .time_queue import TimeQueue
from .traffic import HeadOn, Passing
from .wishes import Wish

_IN_PASSING_S = 5  # the length of a talk in the street, where nobody stops
_SHORTEST_TALK_S = 30  # at a place
_AWAKE_S = range(5 * HOUR_S, 22 * HOUR_S)  # the times of day at which people talk at home
_AT_THE_DOOR_S = range(7 * HOUR_S, 20 * HOUR_S)  # and across the lane
_SHORTEST_WALK_S = 90  # on which people talk


class Meetings:
    """Finds the meetings of each window."""

    def __init__(self, society: Society, things: Things) -> None:
        self._society = society
        self._occasions = society.habits.occasions
        self._things = things
        self._callers: dict[SpotStay, Wish] = {}  # who have come, and have not yet had their talk
        self._facing_doors = self._find_facing_doors() if Occasion.LANE in self._occasions else []
        self._at_their_doors = TimeQueue[tuple[int, Place, Place]]()

    # On the way.

    def in_the_street(self, encounter: HeadOn | Passing) -> Iterator[Meeting]:
        """Yield a walker's meeting with an oncoming walker, or with each keeper of a shop that they pass."""
        society = self._society
        time_s = encounter.time_s
        if isinstance(encounter, HeadOn):
            others = [encounter.other]
        elif encounter.is_alert:
            at_work = society.presence.at_work(encounter.spot, time_s)
            others = [stay.agent for stay in at_work if stay.agent.person.keeps_shop]
        else:
            return
        strangers_talk, _ = self._occasions[Occasion.STREET].opens
        for other in others:
            if other is not encounter.agent and (
                strangers_talk or other in encounter.agent.inner.acquaintances
            ):
                yield Meeting(
                    speaker=encounter.agent,
                    listener=other,
                    start_s=time_s,
                    end_s=min(time_s + _IN_PASSING_S, society.settings.duration_s),
                    place=None,
                    at=encounter.at,
                    occasion=Occasion.STREET,
                )

    def on_a_walk(self, walk: SideBySide) -> Iterator[Meeting]:
        """Yield the meeting of two who have set out together, if the walk is long enough."""
        if Occasion.WALK in self._occasions and walk.end_s - walk.time_s >= _SHORTEST_WALK_S:
            length_s = self._length_s(Occasion.WALK, walk.agent, walk.time_s)
            yield Meeting(
                speaker=walk.agent,
                listener=walk.other,
                start_s=walk.time_s,
                end_s=min(walk.end_s, walk.time_s + length_s, self._society.settings.duration_s),
                place=None,
                at=walk.at,
                occasion=Occasion.WALK,
                where_words=self._occasions[Occasion.WALK].where,
            )

    # Those who have come for someone.

    def over_the_counter(self, customer: SpotStay, seller: SpotStay, window_end_s: int) -> Meeting:
        """Return the meeting of a customer with whoever has served them."""
        meeting = self._meeting(Occasion.COUNTER, customer, seller, customer.start_s, window_end_s)
        return meeting._replace(buying=True, business=customer.goods or seller.agent.person.background.wares)

    def note_arrival(self, stay: SpotStay) -> None:
        """If an agent has come to call on someone, let them look for that person."""
        wish = stay.agent.inner.calls.pop(stay.custom, None) if stay.custom else None
        if wish and Occasion.CALL in self._occasions:
            self._callers[stay] = wish

    def calls(self, start_s: int, end_s: int) -> Iterator[Meeting]:
        """Yield each caller's meeting with the one on whom they call. If they are out, the caller leaves."""
        society = self._society
        for stay, wish in list(self._callers.items()):
            time_s = max(start_s, stay.start_s)
            present = [other for other in society.presence.stays_at(stay.spot) if other.agent is wish.target]
            present = [
                other for other in present if max(time_s, other.start_s) < min(stay.end_s, other.end_s)
            ]
            if present:
                meeting = self._meeting(
                    Occasion.CALL, stay, present[0], max(time_s, present[0].start_s), end_s
                )
                yield meeting._replace(business=wish.urge)
                continue
            del self._callers[stay]
            if stay.end_s > end_s and stay.custom and isinstance(wish.target, SocialAgent):
                stay.agent.agenda.cut_short(stay.custom, end_s)
                society.rouse(stay.agent)
                if MemoryKind.NOT_IN in society.remembered:
                    society.remember_person(stay.agent, time_s, MemoryKind.NOT_IN, wish.target)

    def note_talk(self, meeting: Meeting) -> None:
        """Take note that a meeting has turned into talk, so that a caller has had theirs."""
        if meeting.occasion == Occasion.CALL:
            del self._callers[meeting.stays[0]]

    # Behind one door.

    def at_one_spot(self, crowd: list[SpotStay], start_s: int, end_s: int) -> Iterator[Meeting]:
        """Let everyone at a spot turn to one other, drawn by the seed, and yield the pairs who have time."""
        is_daytime = start_s % DAY_S in _AWAKE_S
        awake = [
            stay
            for stay in crowd
            if (is_daytime or stay.place.kind != HOME_KIND)
            and stay.silent_until_s < end_s
            and stay.agent.has_inner_life
        ]
        if len(awake) < 2:
            return
        seed = self._society.settings.seed
        purpose = f"turn {start_s}"
        awake.sort(key=lambda stay: keyed_uniform(seed, purpose, stay.agent.agent_id))

        for first, second in zip(awake[0::2], awake[1::2], strict=False):
            if first.agent is second.agent:  # someone who left and came back has two stays
                continue
            from_s = max(start_s, first.start_s, second.start_s, first.silent_until_s, second.silent_until_s)
            until_s = min(first.end_s, second.end_s)
            if self._occasions[Occasion.PLACE].length_s is None:
                until_s = min(until_s, end_s)
            if until_s - from_s >= _SHORTEST_TALK_S:
                yield self._meeting(self._occasion(first, second, from_s), first, second, from_s, end_s)

    def _occasion(self, first: SpotStay, second: SpotStay, time_s: int) -> Occasion:
        """Return the occasion on which two people at one spot are together."""
        if first.silent_until_s and second.silent_until_s:
            return Occasion.CHURCH
        if not (first.is_at_own_place and second.is_at_own_place):
            return Occasion.TABLE if self._things.has_laid_table(first.place) else Occasion.PLACE
        one, other = first.agent, second.agent
        if not are_own_people(one.standing, other.standing):
            return Occasion.STAIRS
        if (first.is_at_work and second.is_at_work) or one.standing.household != other.standing.household:
            return Occasion.WORK
        are_at_home = first.place is one.person.home and second.place is other.person.home
        return Occasion.TABLE if are_at_home and self._things.is_at_table(one, time_s) else Occasion.HOME

    # Across the lane.

    def _find_facing_doors(self) -> list[tuple[Place, Place]]:
        """Return the pairs of homes and shops on one street whose doors are within talking distance."""
        society = self._society
        place_of_spot: dict[int, Place] = {}
        for agent in society.agents:
            for place in (agent.person.home, *agent.person.shops):
                place_of_spot.setdefault(society.spots.of(place), place)
        places = list(place_of_spot.values())
        near = KDTree(as_xy([place.door.at for place in places])).query_pairs(society.habits.lane_m)
        pairs = [(places[one], places[other]) for one, other in sorted(near)]
        return [(one, other) for one, other in pairs if one.door.chain == other.door.chain]

    def start_day(self, midnight_s: int) -> None:
        """Draw, for each pair of facing doors, three moments of the day at which both are open."""
        seed = self._society.settings.seed
        for one, other in self._facing_doors:
            for draw in keyed_triple(seed, f"lane {midnight_s}", f"{one.door.at} {other.door.at}"):
                time_s = midnight_s + _AT_THE_DOOR_S[int(draw * len(_AT_THE_DOOR_S))]
                self._at_their_doors.add(time_s, (time_s, one, other))

    def across_lanes(self, end_s: int) -> Iterator[Meeting]:
        """Yield the meetings of neighbours who stand at their doors at one moment."""
        for time_s, one, other in self._at_their_doors.take_before(end_s):
            first = self._at_the_door(one, time_s)
            second = self._at_the_door(other, time_s) if first else None
            if first and second and not are_own_people(first.agent.standing, second.agent.standing):
                meeting = self._meeting(Occasion.LANE, first, second, time_s, end_s)
                yield meeting._replace(place=None, at=(one.door.at + other.door.at) / 2)

    def _at_the_door(self, place: Place, time_s: int) -> SpotStay | None:
        """Return the stay of one of those who live or work at a place, and are in."""
        society = self._society
        stays = [
            stay
            for stay in society.presence.stays_at(society.spots.of(place))
            if stay.start_s <= time_s < stay.end_s - _SHORTEST_TALK_S
            and stay.is_at_own_place
            and stay.agent.goes_alone
            and stay.agent.has_inner_life
        ]
        return stays[time_s % len(stays)] if stays else None

    def _meeting(
        self, occasion: Occasion, first: SpotStay, second: SpotStay, start_s: int, window_end_s: int
    ) -> Meeting:
        """Make the meeting of two who stay put. With no length of its own, it ends with the window."""
        if occasion not in self._occasions:
            occasion = Occasion.PLACE
        habits = self._occasions[occasion]
        end_s = start_s + self._length_s(occasion, first.agent, start_s) if habits.length_s else window_end_s
        return Meeting(
            speaker=first.agent,
            listener=second.agent,
            start_s=start_s,
            end_s=min(end_s, first.end_s, second.end_s),
            place=first.place,
            at=first.place.door.at,
            occasion=occasion,
            where_words=habits.where,
            stays=(first, second) if habits.length_s else (),
        )

    def _length_s(self, occasion: Occasion, speaker: SocialAgent, start_s: int) -> int:
        least_s, most_s = self._occasions[occasion].length_s or (0, 0)
        draw = keyed_uniform(self._society.settings.seed, f"length {start_s}", speaker.agent_id)
        return least_s + int(draw * (most_s - least_s))
