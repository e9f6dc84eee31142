"""Conversations, and all that comes of them: acquaintance, news, invitations and good or ill feeling."""

from collections.abc import Sequence
from typing import NamedTuple

from .directives import Proposal, is_accepted, record_answer, spoken_lines
from .gatherings import agree_to_attend, invitation, is_invitation
from .memory import BAD, GOOD, NEUTRAL, MemoryKind, place_subject
from .mind import Meeting, Talk, TalkCase, Telling
from .news import News
from .news_item import NewsItem
from .society import HowPlaceKnown, Society


class _OpenConversation(NamedTuple):
    """A conversation that is written but not yet recorded, since an invitation may add to its lines."""

    conversation_id: str
    meeting: Meeting
    talk: Talk


class _Invitation(NamedTuple):
    """An invitation to a gathering that awaits its answer."""

    proposal: Proposal
    gathering: NewsItem
    conversation: _OpenConversation


def converse(meetings: Sequence[Meeting], society: Society, news: News, now_s: int) -> None:
    """Hold one window's conversations, and apply what comes of them.

    `now_s` is the window's end, from which agents can act on what they have heard.
    """
    if not meetings:
        return
    talks = society.mind.talk([TalkCase(meeting, _tellable(meeting, news)) for meeting in meetings])
    conversations = [
        _OpenConversation(society.begin_conversation(meeting), meeting, talk)
        for meeting, talk in zip(meetings, talks, strict=True)
    ]

    invitations = []
    for conversation in conversations:
        _remember_talk(society, conversation.meeting, conversation.talk)
        if conversation.talk.recommended:
            _take_recommendation(society, conversation.meeting)
        invitations += _pass_on_news(society, news, conversation, now_s)
    _answer_invitations(society, invitations, now_s)

    for conversation_id, meeting, talk in conversations:
        society.record_conversation(conversation_id, meeting, talk.lines, talk.mind, refused=talk.refused)


def _tellable(meeting: Meeting, news: News) -> list[Telling]:
    """Return the news that either could tell, but for what these two have told each other before."""
    tellable = []
    for teller in (meeting.speaker, meeting.listener):
        hearer = meeting.other_than(teller)
        for item in news.worth_telling(teller, meeting.start_s):
            if hearer not in teller.inner.shared_with[item.item_id]:
                tellable.append(Telling(teller, item))
    return tellable


def _remember_talk(society: Society, meeting: Meeting, talk: Talk) -> None:
    """Give each of the two a memory of the other. A speaker who was refused takes it badly."""
    for agent in (meeting.speaker, meeting.listener):
        if not talk.refused:
            kind = MemoryKind.TALK if meeting.are_acquainted else MemoryKind.MET
            feeling = talk.feeling
        elif agent is meeting.speaker:
            kind = MemoryKind.REBUFFED
            feeling = BAD
        else:
            kind = MemoryKind.REFUSED
            feeling = NEUTRAL
        other = meeting.other_than(agent)
        where = meeting.where(agent)
        society.remember(agent, meeting.start_s, kind, other.subject, feeling, other=other.name, where=where)


def _take_recommendation(society: Society, meeting: Meeting) -> None:
    """Let the listener know, and think well of, the place that the speaker last liked."""
    place = meeting.speaker.inner.liked_place
    if place is None:
        return
    society.remember(
        meeting.listener,
        meeting.start_s,
        MemoryKind.RECOMMENDED,
        place_subject(place),
        GOOD,
        other=meeting.speaker.name,
        place=place.label,
    )
    society.learn_places(meeting.listener, meeting.start_s, HowPlaceKnown.HEARD_OF, [place.place_id])


def _pass_on_news(
    society: Society, news: News, conversation: _OpenConversation, now_s: int
) -> list[_Invitation]:
    """Let each learn what the other told them, and return the invitations that this amounts to."""
    conversation_id, meeting, talk = conversation
    invitations = []
    for telling in talk.told:
        teller, item = telling
        hearer = meeting.other_than(teller)
        teller.inner.shared_with[item.item_id].add(hearer)
        hearer.inner.shared_with[item.item_id].add(teller)
        is_new = news.learn(
            hearer, item, meeting.start_s, MemoryKind.HEARD, teller=teller, conversation_id=conversation_id
        )
        if is_new and is_invitation(society, item, now_s):
            proposal = invitation(society, telling, hearer, meeting.start_s)
            invitations.append(_Invitation(proposal, item, conversation))
    return invitations


def _answer_invitations(society: Society, invitations: list[_Invitation], now_s: int) -> None:
    """Have all the invitations answered at once, and add each with its answer to its conversation."""
    decisions = society.decide([pending.proposal.as_choice() for pending in invitations])
    for (proposal, gathering, conversation), decision in zip(invitations, decisions, strict=True):
        conversation.talk.lines.extend(spoken_lines(society, proposal, decision))
        record_answer(society, proposal, decision, conversation.conversation_id)
        if is_accepted(decision):
            agree_to_attend(society, proposal.recipient, gathering, now_s)
