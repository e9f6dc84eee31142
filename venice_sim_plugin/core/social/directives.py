"""Invitations and requests, which the table `directives` records together with their answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..config.gaps import filled
from ..runfile.social_rows import Directive
from .agent import SocialAgent
from .memory import BAD, Memory, MemoryKind
from .mind import LATER, NO, YES, Alternative, Choice, ChoiceKind, Decision, Line
from .society import Society

_PASSED_ON = "invitation_passed_on"  # a list under [says], which may be absent


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """An invitation or a request that one agent puts to another."""

    kind: ChoiceKind  # INVITATION or REQUEST
    sender: SocialAgent
    recipient: SocialAgent
    time_s: int
    what: str  # the words that follow "asks you", such as "to make haste"
    about: str  # the name of the gathering or the milestone
    chance: float  # that the rule mind agrees, now or presently
    is_second_hand: bool = False  # of an invitation: whether the sender is not its host
    may_accept: bool = True  # if not, no mind is offered a yes
    may_decline: bool = True  # nor, if not, a no
    puts_off: float = 0  # the chance that one who agrees answers "presently", which counts as no for now
    on_behalf_of: SocialAgent | None = None  # if the sender is only a messenger
    because: Sequence[Memory | None] = ()  # the recipient's memories that bear on it

    def as_choice(self, society: Society) -> Choice:
        """Return the choice with which this faces the recipient."""

        def answer(answer_id: str, text: str, weight: float) -> Alternative:
            words = _sentences(society, self.recipient, self.sender, answer_id)
            return Alternative(answer_id, text, weight, words)

        alternatives = []
        if self.may_accept:
            alternatives.append(answer(YES, "Say yes.", self.chance * (1 - self.puts_off)))
        if self.may_accept and self.puts_off:
            alternatives.append(answer(LATER, "Keep them waiting for a little.", self.chance * self.puts_off))
        if self.may_decline or not self.may_accept:
            alternatives.append(answer(NO, "Say no.", 1 - self.chance if self.may_accept else 1))
        verb = "invites" if self.kind == ChoiceKind.INVITATION else "asks"
        return Choice(
            agent=self.recipient,
            time_s=self.time_s,
            kind=self.kind,
            situation=f"{self.recipient.name_for(self.sender)} {verb} you {self.what}.",
            alternatives=alternatives,
            because=self.because,
        )


def _sentences(
    society: Society, speaker: SocialAgent, other: SocialAgent, phrase: str, **blanks: str
) -> list[str]:
    """Return the ways in which one may say something to the other, as their status has it."""
    sentences = society.manner(speaker, other).says.get(phrase) or society.habits.says[phrase]
    blanks["other"] = society.etiquette.address(speaker.standing, other.standing)
    return [filled(sentence, blanks) for sentence in sentences]


def is_accepted(decision: Decision) -> bool:
    """Return whether the answer to a proposal is yes."""
    return decision.chosen.id == YES


def spoken_lines(society: Society, proposal: Proposal, decision: Decision) -> list[Line]:
    """Return a proposal and its answer as two lines of a conversation."""
    is_passed_on = proposal.is_second_hand and _PASSED_ON in society.habits.says
    phrase = _PASSED_ON if is_passed_on else proposal.kind
    question, *_ = _sentences(society, proposal.sender, proposal.recipient, phrase, what=proposal.what)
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
    if decision.chosen.id == LATER:
        return  # nobody remembers being kept waiting for a little
    society.remember_person(recipient, time_s, answer, sender, what=what)
    if not is_accepted(decision):
        society.remember_person(sender, time_s, MemoryKind.TURNED_DOWN, recipient, BAD, what=what)
