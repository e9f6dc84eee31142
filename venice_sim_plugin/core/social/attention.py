"""Which meetings turn into talk, and which are only remembered as sightings."""

from ..base.chance import keyed_uniform
from ..base.text import with_article
from ..config.social_habits import Occasion
from ..config.who import RELATIVE, SPOUSE
from .agent import SocialAgent
from .memory import MemoryKind
from .mind import Meeting
from .society import Society

# The occasions on which a sighting is remembered. Nobody remembers seeing their own people.
_WORTH_NOTICING = (Occasion.PLACE, Occasion.STREET, Occasion.CHURCH)


class Attention:
    """Keeps track of who has lately noticed whom, and draws who falls into talk."""

    def __init__(self, society: Society) -> None:
        self._society = society
        self._occasions = society.habits.occasions
        # When two agents last noticed each other, by their ranks with the lower first.
        self._noticed_s: dict[tuple[int, int], int] = {}

    def select_talks(self, meetings: list[Meeting]) -> list[Meeting]:
        """Return the meetings that turn into talk, in order of time.

        Nobody talks twice in one window. Calls have the first claim, then purchases, and then the earliest.
        """
        conversation_is_on = self._society.settings.conversation == "on"
        talking: set[SocialAgent] = set()
        talks = []
        for meeting in sorted(meetings, key=_claim):
            if not (meeting.speaker.has_inner_life and meeting.listener.has_inner_life):
                continue
            pair = _pair_of_ranks(meeting)
            if not meeting.is_sought and self._is_too_soon(meeting, self._noticed_s.get(pair)):
                continue
            both_are_free = meeting.speaker not in talking and meeting.listener not in talking
            if conversation_is_on and both_are_free and self._falls_into_talk(meeting):
                self._noticed_s[pair] = meeting.start_s
                talking.update((meeting.speaker, meeting.listener))
                talks.append(meeting)
            elif meeting.buying:  # a purchase is remembered already
                self._noticed_s[pair] = meeting.start_s
            elif meeting.occasion in _WORTH_NOTICING and (meeting.place or meeting.are_acquainted):
                self._noticed_s[pair] = meeting.start_s
                self._remember_seeing(meeting)
        return sorted(talks, key=lambda meeting: meeting.start_s)

    def forget(self, now_s: int) -> None:
        """Drop the sightings that are too old to matter."""
        since_s = now_s - max(habits.again_s for habits in self._occasions.values())
        self._noticed_s = {pair: time_s for pair, time_s in self._noticed_s.items() if time_s >= since_s}

    def _is_too_soon(self, meeting: Meeting, last_noticed_s: int | None) -> bool:
        """Return whether the two pay each other no attention for now.

        That is so if they noticed each other not long ago. At a place it is also so while either rests
        from a conversation, since they will still be there in a while.
        """
        again_s = self._occasions[meeting.occasion].again_s
        if last_noticed_s is not None and meeting.start_s - last_noticed_s < again_s:
            return True
        return meeting.place is not None and _rested_s(meeting) < self._society.habits.rest_s

    def _falls_into_talk(self, meeting: Meeting) -> bool:
        """Draw whether the two talk. A customer or a caller is spoken to once the other is at liberty."""
        society = self._society
        if meeting.is_sought:
            return all(self._is_at_liberty(agent, meeting) for agent in (meeting.speaker, meeting.listener))
        if _rested_s(meeting) < society.habits.rest_s:
            return False
        as_strangers, as_acquaintances = self._occasions[meeting.occasion].opens
        chance = as_acquaintances if meeting.are_acquainted else as_strangers
        purpose = f"opens {meeting.start_s} {meeting.listener.agent_id}"
        draw = keyed_uniform(society.settings.seed, purpose, meeting.speaker.agent_id)
        return draw < chance * meeting.sociability * society.manner(meeting.speaker, meeting.listener).opens

    def _is_at_liberty(self, agent: SocialAgent, meeting: Meeting) -> bool:
        """Return whether someone is in no other talk, or breaks it off for a customer or a caller."""
        if agent.talking_until_s <= meeting.start_s:
            return True
        return self._society.conversations.open_occasion(agent) not in (None, Occasion.CALL, meeting.occasion)

    def _remember_seeing(self, meeting: Meeting) -> None:
        """Let each remember having seen the other: an acquaintance by name, a stranger by their trade."""
        society = self._society
        time_s = meeting.start_s
        for agent in (meeting.speaker, meeting.listener):
            other = meeting.other_than(agent)
            where = society.place_names.where(meeting, agent)
            if meeting.are_acquainted:
                society.remember_person(agent, time_s, MemoryKind.SAW, other, where=where)
            else:
                society.remember(agent, time_s, MemoryKind.STRANGER, other=_as_seen(other), where=where)


def _as_seen(stranger: SocialAgent) -> str:
    """Return what a stranger looks like, such as "a barber". Nobody looks like a spouse or a relative."""
    person = stranger.person
    if person.has_household and person.trade in (SPOUSE, RELATIVE):
        return "a woman" if stranger.standing.is_female else "a man"
    return with_article(person.trade)


def _claim(meeting: Meeting) -> tuple[bool, bool, int]:
    """Return a key that sorts calls first, then purchases, and otherwise by time."""
    return meeting.occasion != Occasion.CALL, not meeting.buying, meeting.start_s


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
