"""Conversations, and all that comes of them: acquaintance, news, invitations and good or ill feeling."""

from collections.abc import Sequence
from typing import NamedTuple

from ..config.talk_habits import Sight
from .directives import Proposal, is_accepted, record_answer, spoken_lines
from .gatherings import agree_to_attend, invitation, is_invitation
from .inner_life import HowPlaceKnown
from .memory import BAD, GOOD, NEUTRAL, MemoryKind, SubjectKind
from .mind import Meeting, Opinion, Talk, TalkCase, Telling
from .news import News
from .news_item import NewsItem
from .society import Society

_MOST_WITNESSES = 8  # of a quarrel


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
    talks = society.mind.talk(
        [
            TalkCase(meeting, _tellable(meeting, news), society.place_names.where(meeting))
            for meeting in meetings
        ]
    )
    conversations = [
        _OpenConversation(society.conversations.begin(meeting), meeting, talk)
        for meeting, talk in zip(meetings, talks, strict=True)
    ]

    invitations = []
    for conversation in conversations:
        _remember_talk(society, conversation.meeting, conversation.talk)
        for opinion in conversation.talk.opinions:
            _take_opinion(society, conversation.meeting, opinion)
        if _is_quarrel(society, conversation.talk):
            _fall_out(society, news, conversation.meeting)
        invitations += _pass_on_news(society, news, conversation, now_s)
    _answer_invitations(society, invitations, now_s)

    for conversation_id, meeting, talk in conversations:
        society.record_conversation(conversation_id, meeting, talk.lines, talk.mind, refused=talk.refused)


def _tellable(meeting: Meeting, news: News) -> list[Telling]:
    """Return the news that either could tell, but for what these two have told each other before."""
    speaker, listener, time_s = meeting.speaker, meeting.listener, meeting.start_s
    return news.tellable(speaker, listener, time_s) + news.tellable(listener, speaker, time_s)


def _is_quarrel(society: Society, talk: Talk) -> bool:
    return talk.feeling == BAD and not talk.refused and society.files.talk.quarrels is not None


def _remember_talk(society: Society, meeting: Meeting, talk: Talk) -> None:
    """Give each of the two a memory of the other. A speaker who was refused takes it badly."""
    for agent in (meeting.speaker, meeting.listener):
        if _is_quarrel(society, talk):
            kind = MemoryKind.QUARREL
            feeling = BAD
        elif not talk.refused:
            kind = MemoryKind.TALK if meeting.are_acquainted else MemoryKind.MET
            feeling = talk.feeling
        elif agent is meeting.speaker:
            kind = MemoryKind.REBUFFED
            feeling = BAD
        else:
            kind = MemoryKind.REFUSED
            feeling = NEUTRAL
        other = meeting.other_than(agent)
        society.remember_person(
            agent, meeting.start_s, kind, other, feeling, where=society.place_names.where(meeting, agent)
        )


def _take_opinion(society: Society, meeting: Meeting, opinion: Opinion) -> None:
    """Let the other remember what was said of a place or a person, feel likewise, and know the place."""
    holder, subject, feeling = opinion
    hearer = meeting.other_than(holder)
    time_s = meeting.start_s
    name = hearer.name_for(holder)
    if subject.kind == SubjectKind.PLACE and feeling == GOOD:
        society.remember(
            hearer, time_s, MemoryKind.RECOMMENDED, subject, GOOD, other=name, place=subject.label
        )
    else:
        how = "well" if feeling == GOOD else "ill"
        society.remember(
            hearer, time_s, MemoryKind.OPINION, subject, feeling, other=name, how=how, subject=subject.label
        )
    if subject.kind == SubjectKind.PLACE:
        society.learn_places(hearer, time_s, HowPlaceKnown.HEARD_OF, [subject.id])


def _fall_out(society: Society, news: News, meeting: Meeting) -> None:
    """Let two who have quarrelled give up any call on each other, and let those at hand have it to tell."""
    parties = (meeting.speaker, meeting.listener)
    time_s = meeting.start_s
    for agent in parties:
        for custom, wish in list(agent.inner.calls.items()):
            if wish.target is meeting.other_than(agent):
                del agent.inner.calls[custom]
                agent.agenda.cut_short(custom, time_s)
                society.rouse(agent)
                society.replan(
                    agent, f"I shall not call on {agent.name_for(meeting.other_than(agent))} after all."
                )

    witnesses = [
        stay.agent
        for spot in dict.fromkeys(stay.spot for stay in meeting.stays)
        for stay in society.presence.stays_at(spot)
        if stay.start_s <= time_s < stay.end_s and stay.agent not in parties and stay.agent.has_inner_life
    ]
    told_as = society.files.talk.sights.get(Sight.QUARREL)
    if told_as and witnesses:
        names = {"one": meeting.speaker.standing.name_abroad, "other": meeting.listener.standing.name_abroad}
        item = news.arise(Sight.QUARREL, told_as, time_s, names, place=meeting.place, concerns=parties)
        news.show(item, witnesses[:_MOST_WITNESSES], time_s)


def _pass_on_news(
    society: Society, news: News, conversation: _OpenConversation, now_s: int
) -> list[_Invitation]:
    """Let each learn what the other told them, and return the invitations that this amounts to."""
    conversation_id, meeting, talk = conversation
    invitations = []
    for telling in talk.told:
        teller, item = telling.teller, telling.item
        hearer = meeting.other_than(teller)
        is_new = news.learn(
            hearer, item, meeting.start_s, MemoryKind.HEARD, telling=telling, conversation_id=conversation_id
        )
        teller.inner.news[item].shared_with.append(hearer)
        hearer.inner.news[item].shared_with.append(teller)
        if is_new and is_invitation(society, item, now_s):
            proposal = invitation(society, telling, hearer, meeting.start_s)
            invitations.append(_Invitation(proposal, item, conversation))
    return invitations


def _answer_invitations(society: Society, invitations: list[_Invitation], now_s: int) -> None:
    """Have all the invitations answered at once, and add each with its answer to its conversation."""
    decisions = society.decide([pending.proposal.as_choice(society) for pending in invitations])
    for (proposal, gathering, conversation), decision in zip(invitations, decisions, strict=True):
        conversation.talk.lines.extend(spoken_lines(society, proposal, decision))
        record_answer(society, proposal, decision, conversation.conversation_id)
        if is_accepted(decision):
            agree_to_attend(society, proposal.recipient, gathering, now_s)
