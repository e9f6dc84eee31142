"""Invitations and requests, which the table `directives` records together with their answers."""

from dataclasses import dataclass

from ..runfile.social_rows import Directive
from .agent import SocialAgent
from .memory import BAD, MemoryKind
from .mind import NO, YES, Alternative, Choice, ChoiceKind, Decision, Line
from .society import Society


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """An invitation or a request that one agent puts to another."""

    kind: ChoiceKind  # INVITATION or REQUEST
    sender: SocialAgent
    recipient: SocialAgent
    time_s: int
    what: str  # the words that follow "asks you", such as "to make haste"
    about: str  # the name of the gathering or the milestone
    chance: float  # that the rule mind says yes
    may_accept: bool = True  # if not, no mind is offered a yes
    on_behalf_of: SocialAgent | None = None  # if the sender is only a messenger

    def as_choice(self) -> Choice:
        """Return the choice with which this faces the recipient."""
        if self.may_accept:
            alternatives = [
                Alternative(YES, "Say yes.", self.chance),
                Alternative(NO, "Say no.", 1 - self.chance),
            ]
        else:
            alternatives = [Alternative(NO, "Say no.", 1)]
        verb = "invites" if self.kind == ChoiceKind.INVITATION else "asks"
        return Choice(
            agent=self.recipient,
            time_s=self.time_s,
            kind=self.kind,
            situation=f"{self.sender.name} {verb} you {self.what}.",
            alternatives=alternatives,
        )


def is_accepted(decision: Decision) -> bool:
    """Return whether the answer to a proposal is yes."""
    return decision.chosen.id == YES


def spoken_lines(society: Society, proposal: Proposal, decision: Decision) -> list[Line]:
    """Return a proposal and its answer as two lines of a conversation."""
    question = society.habits.line(proposal.kind, 0, what=proposal.what)  # always the first of its sentences
    return [Line(proposal.sender, question), Line(proposal.recipient, decision.words)]


def record_answer(society: Society, proposal: Proposal, decision: Decision, conversation_id: str) -> None:
    """Record a proposal with its answer. The recipient remembers it, and the sender resents a no."""
    sender = proposal.sender
    recipient = proposal.recipient
    time_s = proposal.time_s
    what = proposal.what
    answer = MemoryKind.ACCEPTED if is_accepted(decision) else MemoryKind.DECLINED
    society.note(
        Directive(
            sender_id=sender.agent_id,
            recipient_id=recipient.agent_id,
            time_s=time_s,
            kind=proposal.kind,
            answer=answer,
            about=proposal.about,
            on_behalf_of=proposal.on_behalf_of.agent_id if proposal.on_behalf_of else None,
            conversation_id=conversation_id,
        )
    )
    society.remember(recipient, time_s, answer, sender.subject, other=sender.name, what=what)
    if not is_accepted(decision):
        society.remember(
            sender, time_s, MemoryKind.TURNED_DOWN, recipient.subject, BAD, other=recipient.name, what=what
        )
