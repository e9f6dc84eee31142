"""Speaking and fetching in an episode: someone whose task is blocked seeks another out, or sends for them."""

from dataclasses import dataclass

from ..config.status import Ask
from ..config.vocabulary import RULES
from ..engine.place import Place
from .agent import SocialAgent
from .directives import Proposal, is_accepted, record_answer, spoken_lines
from .mind import LATER, ChoiceKind, Line, Meeting
from .orders import Orders
from .society import Society
from .story_lookup import StoryLookup
from .tasks import Task, TaskList

_EXCHANGE_S = 20  # how long a few words take
_ASK_AGAIN_S = 20 * 60  # before the same person is sought again for the same task


@dataclass(kw_only=True)
class Errand:
    """An attempt to reach someone for whom a task is waiting.

    At first the task's own agent is the runner. If there is a messenger, they go and ask the messenger,
    who then becomes the runner.
    """

    runner: SocialAgent
    target: SocialAgent
    wanted_at: Place | None  # None if the target is only to get on with a task of their own
    messenger: SocialAgent | None  # who has yet to be asked to run it


class Errands:
    """The errands under way in an episode, of which each task has at most one."""

    def __init__(self, society: Society, lookup: StoryLookup, tasks: TaskList, orders: Orders) -> None:
        self._society = society
        self._lookup = lookup
        self._tasks = tasks
        self._orders = orders
        self.under_way: dict[Task, Errand] = {}
        self._hastened: list[SocialAgent] = []  # the targets who have agreed to a request in this step

    def free_agents(self, task: Task) -> set[SocialAgent]:
        """Return the agents with a story role on whom a task can call.

        That leaves out whoever is in the middle of a task, has helpers at their side or on the way, or is
        helping with another task than this one.
        """
        helping = self._orders.helping
        have_helpers = {helped_task.agent for helped_task in helping.values()}
        busy = {helper for helper, helped_task in helping.items() if helped_task is not task}
        for open_task in self._tasks.open():
            if open_task.started_s is not None or open_task.agent in have_helpers:
                busy.add(open_task.agent)
        with_story_role = set(self._lookup.willingness)
        return with_story_role - busy

    def say(self, speaker: SocialAgent, listener: SocialAgent, words: str, now_s: int) -> None:
        """Record a conversation of one line."""
        meeting = _brief_meeting(speaker, listener, now_s)
        conversation_id = self._society.conversations.begin(meeting)
        self._society.record_conversation(conversation_id, meeting, [Line(speaker, words)], RULES)

    def ask(
        self,
        sender: SocialAgent,
        recipients: list[SocialAgent],
        kind: ChoiceKind,
        what: str,
        task: Task,
        now_s: int,
    ) -> list[SocialAgent]:
        """Put an invitation or a request to each recipient for a task's sake, and return those who agree."""
        society = self._society
        proposals = [self._proposal(sender, recipient, kind, what, task, now_s) for recipient in recipients]
        decisions = society.decide([proposal.as_choice(society) for proposal in proposals])

        agreed = []
        for proposal, decision in zip(proposals, decisions, strict=True):
            meeting = _brief_meeting(sender, proposal.recipient, now_s)
            conversation_id = society.conversations.begin(meeting)
            lines = spoken_lines(society, proposal, decision)
            society.record_conversation(conversation_id, meeting, lines, decision.mind)
            record_answer(society, proposal, decision, conversation_id)
            if decision.chosen.id == LATER:
                task.put_off_until_s[proposal.recipient] = now_s + society.files.status.put_off_s
            if is_accepted(decision):
                society.rouse(proposal.recipient)
                society.replan(
                    proposal.recipient, f"{proposal.recipient.name_for(sender)} has asked me {what}."
                )
                agreed.append(proposal.recipient)
        return agreed

    def _proposal(
        self, sender: SocialAgent, recipient: SocialAgent, kind: ChoiceKind, what: str, task: Task, now_s: int
    ) -> Proposal:
        """Make the invitation or the request. A messenger speaks for the task's agent.

        Whether someone may decline, or keep the asker waiting, depends on what the two are to each other.
        Nobody puts one task off twice.
        """
        willingness = self._lookup.willingness[recipient]
        manner = self._society.manner(recipient, task.agent)
        may_put_off = self._society.settings.gating == "on" and recipient not in task.put_off_until_s
        return Proposal(
            kind=kind,
            sender=sender,
            recipient=recipient,
            time_s=now_s,
            what=what,
            about=task.milestone.name,
            chance=willingness,
            may_decline=manner.may_decline or willingness < 1,
            puts_off=manner.puts_off if may_put_off else 0,
            on_behalf_of=None if sender is task.agent else task.agent,
        )

    def begin(self, task: Task, wanted_at: Place | None, now_s: int) -> None:
        """Begin an errand to the first of those whom a task awaits who is worth asking, if anyone is."""
        for target in task.awaited:
            if self._is_worth_asking(target, task, wanted_at, now_s):
                candidates = self._lookup.agents_by_role.get(task.milestone.send, ())
                messengers = [
                    agent
                    for agent in candidates
                    if agent not in (task.agent, target) and self._may_ask(task, agent, Ask.ERRAND)
                ]
                self.under_way[task] = Errand(
                    runner=task.agent,
                    target=target,
                    wanted_at=wanted_at,
                    messenger=messengers[0] if messengers else None,
                )
                return

    def _may_ask(self, task: Task, other: SocialAgent, what: Ask) -> bool:
        return what in self._society.manner(task.agent, other).may_ask

    def _is_worth_asking(self, target: SocialAgent, task: Task, wanted_at: Place | None, now_s: int) -> bool:
        """Return whether asking someone is proper and could help, and it is time to.

        Nobody is sent for who is there or on the way already. Only someone whose next task is not yet due is
        asked to make haste.
        """
        if wanted_at:
            could_help = not self._society.spots.same(self._orders.destination(target), wanted_at)
        else:
            targets_task = self._tasks.current().get(target)
            could_help = targets_task is not None and targets_task.not_before_s > now_s
        if not could_help or target is task.agent:
            return False
        patience_s = task.milestone.patience_s * self._society.manner(task.agent, target).patience
        is_due = now_s >= max(task.blocked_since_s + patience_s, task.ask_again_s.get(target, 0))
        return is_due and self._may_ask(task, target, Ask.COME if wanted_at else Ask.HASTE)

    def advance(self, task: Task, now_s: int) -> None:
        """Take a task's errand one step on.

        The runner makes for wherever the messenger, or else the target, is going. They speak once the two
        are together and the other is free.
        """
        orders = self._orders
        errand = self.under_way[task]
        sought = errand.messenger or errand.target
        place = self._lookup.as_guest(orders.destination(sought))
        are_together = orders.is_at(errand.runner, place, now_s) and orders.is_at(sought, place, now_s)
        if not (are_together and sought in self.free_agents(task)):
            orders.send(errand.runner, place, now_s, doing=f"looking for {sought.standing.name_abroad}")
        elif errand.messenger:
            self._hand_over(task, errand, errand.messenger, now_s)
        else:
            self._deliver(task, errand, now_s)

    def _hand_over(self, task: Task, errand: Errand, messenger: SocialAgent, now_s: int) -> None:
        """Ask the messenger to run the errand. If they decline, it is dropped."""
        orders = self._orders
        what = f"to go to {errand.target.standing.name_abroad} for me"
        if not self.ask(errand.runner, [messenger], ChoiceKind.REQUEST, what, task, now_s):
            self.drop(task, now_s)
            return
        orders.helping[messenger] = task
        errand.runner = messenger
        errand.messenger = None
        # The messenger stays put for now. The next `advance` sends them after the target.
        orders.send(
            messenger,
            orders.destination(messenger),
            now_s,
            doing=f"looking for {errand.target.standing.name_abroad}",
        )

    def _deliver(self, task: Task, errand: Errand, now_s: int) -> None:
        """Ask the target to come or to make haste, which ends the errand. One who comes is led there."""
        runner = errand.runner
        place = errand.wanted_at
        what = f"to come to {place.label}" if place else "to make haste"
        if runner is not task.agent:
            what += f", for {task.agent.standing.name_abroad}"
        agreed = self.ask(runner, [errand.target], ChoiceKind.REQUEST, what, task, now_s)
        self._hastened += agreed
        self.drop(task, now_s)
        if place:
            self._orders.send(runner, place, now_s)
            self._orders.lead(runner, agreed, place, task, now_s)

    def drop(self, task: Task, now_s: int) -> None:
        """End a task's errand, if it has one.

        The runner goes to where the target was wanted, or else to the task's place, and a messenger is free
        again. A runner who now helps with another task is left to that.
        """
        errand = self.under_way.pop(task, None)
        if errand is None:
            return
        put_off_until_s = task.put_off_until_s.get(errand.target, 0)
        task.ask_again_s[errand.target] = put_off_until_s if put_off_until_s > now_s else now_s + _ASK_AGAIN_S
        helped_task = self._orders.helping.get(errand.runner)
        if helped_task is None or helped_task is task:
            self._orders.send(errand.runner, errand.wanted_at or task.place, now_s)
            self._orders.helping.pop(errand.runner, None)

    def hasten_those_who_agreed(self, now_s: int) -> None:
        """Let each target who has just agreed to a request turn to their own next task without delay."""
        for agent in self._hastened:
            task = self._tasks.current().get(agent)
            if task:
                task.not_before_s = min(task.not_before_s, now_s)
        self._hastened = []


def _brief_meeting(speaker: SocialAgent, listener: SocialAgent, now_s: int) -> Meeting:
    """Make a meeting for a few words, at the place where the speaker is."""
    return Meeting(
        speaker=speaker,
        listener=listener,
        start_s=now_s,
        end_s=now_s + _EXCHANGE_S,
        place=speaker.place,
        at=speaker.place.door.at,
    )
