"""Records conversations. One that lasts beyond its window is kept open, and recorded when the two part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from ..config.social_habits import Occasion
from ..runfile.social_rows import Conversation
from .agent import SocialAgent
from .mind import Line, Meeting


class ConversationOutcome(StrEnum):
    """Whether a conversation took place, or the listener would not talk."""

    TALKED = "talked"
    REFUSED = "refused"


@dataclass(eq=False, slots=True)
class _OpenTalk:
    """A conversation whose end is not yet known."""

    meeting: Meeting
    row: Conversation
    latest_end_s: int

    @property
    def end_s(self) -> int:
        """When it ends, unless one of the two has yet to set out before then."""
        first, second = self.meeting.stays
        return min(self.latest_end_s, first.end_s, second.end_s)


class ConversationLog:
    """Numbers conversations, and keeps each agent's `talking_until_s` up to date. Talk holds nobody back."""

    def __init__(self, note: Callable[[NamedTuple], None]) -> None:
        self._note = note
        self._numbers = count(1)
        self._open: list[_OpenTalk] = []
        self._open_talk_of: dict[SocialAgent, _OpenTalk] = {}

    def begin(self, meeting: Meeting) -> str:
        """Break off any other talk of the two, mark them as talking, and return the new conversation's id."""
        for agent in (meeting.speaker, meeting.listener):
            earlier = self._open_talk_of.pop(agent, None)
            if earlier:
                broken_off_s = max(meeting.start_s, earlier.meeting.start_s + 1)
                earlier.latest_end_s = min(earlier.latest_end_s, broken_off_s)
            agent.talking_until_s = meeting.end_s
        return f"C-{next(self._numbers)}"

    def record(
        self, conversation_id: str, meeting: Meeting, lines: Sequence[Line], mind: str, *, refused: bool
    ) -> None:
        """Record what was said, and which mind worded it."""
        place = meeting.place
        row = Conversation(
            conversation_id=conversation_id,
            start_s=meeting.start_s,
            end_s=meeting.end_s,
            agent_a=meeting.speaker.agent_id,
            agent_b=meeting.listener.agent_id,
            setting=Occasion.PLACE if place else Occasion.STREET,
            place_id=place.place_id if place else "",
            place=place.label if place else "",
            outcome=ConversationOutcome.REFUSED if refused else ConversationOutcome.TALKED,
            text="\n".join([f"{line.speaker.name_in_script}: {line.words}" for line in lines if line.words]),
            mind=mind,
            occasion=meeting.occasion,
            at=meeting.at,
        )
        if not meeting.stays:
            self._note(row)
            return
        talk = _OpenTalk(meeting, row, latest_end_s=meeting.start_s + 1 if refused else meeting.end_s)
        self._open.append(talk)
        self._open_talk_of[meeting.speaker] = talk
        self._open_talk_of[meeting.listener] = talk

    def open_occasion(self, agent: SocialAgent) -> str | None:
        """Return the occasion of the open talk that an agent is in, if they are in one."""
        talk = self._open_talk_of.get(agent)
        return talk.meeting.occasion if talk else None

    def carry_on(self, until_s: int) -> None:
        """Let the open talks go on until this time, or until one of the two leaves."""
        for agent, talk in self._open_talk_of.items():
            agent.talking_until_s = min(talk.end_s, until_s)

    def close(self, now_s: int, *, all_of_them: bool = False) -> None:
        """Record the talks that are over by now."""
        self.carry_on(now_s)
        still_open = []
        for talk in self._open:
            end_s = talk.end_s
            if end_s > now_s and not all_of_them:
                still_open.append(talk)
                continue
            self._note(talk.row._replace(end_s=min(end_s, now_s)))
            for agent in (talk.meeting.speaker, talk.meeting.listener):
                if self._open_talk_of.get(agent) is talk:
                    del self._open_talk_of[agent]
        self._open = still_open
