"""Conversations, and all that comes of them: acquaintance, news, invitations and good or ill feeling."""

from collections.abc import Sequence

from ..runfile.social_rows import Directive
from .character import Character, Item
from .mind import Choice, Meeting, Option, Talk, Telling, Verdict
from .news import News
from .society import Society, place_subject


def converse(meetings: Sequence[Meeting], society: Society, news: News, now_s: int) -> None:
    """`now_s` is the end of their window, from which they can act on what they hear."""
    talks = society.mind.talk([(each, _tellable(each, news)) for each in meetings]) if meetings else []
    keys, invited = [society.begin(each) for each in meetings], list[tuple[int, Character, Item, Choice]]()
    for n, (meeting, talk) in enumerate(zip(meetings, talks, strict=True)):
        _remember(meeting, talk, society)
        for teller, item in talk.told:
            hearer = meeting.other if teller is meeting.who else meeting.who
            teller.shared.add((item.item_id, hearer.rank))
            hearer.shared.add((item.item_id, teller.rank))
            if news.learn(hearer, item, meeting.start_s, "heard", teller, keys[n]) and news.invites(
                item, now_s
            ):
                what, chance = news.inclination(hearer, teller, item)
                invited.append(
                    (n, teller, item, asking(teller, hearer, meeting.start_s, "invitation", what, chance))
                )
    for (n, teller, item, choice), verdict in zip(
        invited, society.decide([each[-1] for each in invited]), strict=True
    ):
        what = news.inclination(choice.who, teller, item)[0]
        talks[n].lines.extend(
            [(teller, society.habits.line("invitation", 0, what=what)), (choice.who, verdict.words)]
        )
        if answered(society, teller, choice, verdict, what, item.item_id, keys[n]):
            news.attend(choice.who, item, now_s)
    for key, meeting, talk in zip(keys, meetings, talks, strict=True):
        society.record(key, meeting, talk.lines, talk.mind, "refused" if talk.refused else "talked")


def asking(
    sender: Character, recipient: Character, time_s: int, kind: str, what: str, chance: float
) -> Choice:
    """An invitation or a request. The rule mind accepts with this chance; if negative, no mind may."""
    situation = f"{sender.person.name} {'invites' if kind == 'invitation' else 'asks'} you {what}."
    options = [Option("yes", "Say yes.", chance), Option("no", "Say no.", 1 - chance)]
    return Choice(recipient, time_s, kind, situation, options[chance < 0 :])


def answered(
    society: Society,
    sender: Character,
    choice: Choice,
    verdict: Verdict,
    what: str,
    about: str,
    key: str,
    behalf: Character | None = None,
) -> bool:
    """Record a directive, and return whether it was accepted."""
    who, time_s, accepted = choice.who, choice.time_s, choice.options[verdict.option].id == "yes"
    answer = "accepted" if accepted else "declined"
    principal = behalf.subject.id if behalf and behalf is not sender else None
    society.note(
        Directive(sender.subject.id, who.subject.id, time_s, choice.kind, answer, about, principal, key)
    )
    society.remember(who, time_s, answer, sender.subject, other=sender.person.name, what=what)
    if not accepted:
        society.remember(sender, time_s, "turned_down", who.subject, -1, other=who.person.name, what=what)
    return accepted


def _tellable(meeting: Meeting, news: News) -> list[Telling]:
    pairs = (meeting.who, meeting.other), (meeting.other, meeting.who)
    return [
        (teller, item)
        for teller, hearer in pairs
        for item in news.worth_telling(teller, meeting.start_s)
        if (item.item_id, hearer.rank) not in teller.shared
    ]


def _remember(meeting: Meeting, talk: Talk, society: Society) -> None:
    a, b, time_s = meeting.who, meeting.other, meeting.start_s
    usual = "talk" if b in a.acquaintances else "met", talk.feeling
    kinds = (("rebuffed", -1), ("refused", 0)) if talk.refused else (usual, usual)
    for who, other, (kind, feeling) in zip((a, b), (b, a), kinds, strict=True):
        society.remember(
            who, time_s, kind, other.subject, feeling, other=other.person.name, where=meeting.where(who)
        )
    if talk.recommended and (place := a.liked):
        society.remember(
            b, time_s, "recommended", place_subject(place), 1, other=a.person.name, place=place.label
        )
        society.learn_places(b, time_s, "heard of", [place.place_id])
