"""Runs an episode: milestones that wait for each other and for people. This code checks them, never a mind.

Each milestone is a `Task` for each agent who has its role. Every minute the `Director` tries to take each
agent's current task through its gates (`tasks.Gate`). A task that is blocked waits (`waiting`), and may
begin an errand to fetch whoever it waits for (`errands`). Agents are moved only by orders (`orders`).
"""

from ..config.story import Episode
from ..engine.place import Place
from ..runfile.social_rows import MilestoneRow
from .agent import SocialAgent
from .errands import Errands
from .memory import MemoryKind
from .mind import ChoiceKind
from .orders import Orders
from .society import Society
from .story_lookup import StoryLookup
from .tasks import Gate, Task, TaskList, TaskOutcome
from .things import Things
from .waiting import Waiting


class Director:
    """Takes the tasks of one episode from its start to its close."""

    def __init__(self, society: Society, lookup: StoryLookup, things: Things, episode: Episode) -> None:
        self._society = society
        self._episode = episode
        self._tasks = TaskList(episode, lookup, things)
        self._things = things
        self._orders = Orders(society, episode.end_s)
        self._errands = Errands(society, lookup, self._tasks, self._orders)
        self._waiting = Waiting(society, self._tasks, self._orders, self._errands)
        self._gating_is_on = society.settings.gating == "on"  # if not, no gate blocks a task
        self._is_closed = False

    def is_active_before(self, time_s: int) -> bool:
        """Return whether the episode starts before this time, and has not closed."""
        return not self._is_closed and self._episode.start_s < time_s

    def step(self, now_s: int) -> None:
        """End the tasks whose time is up, and take everyone's current task as far as it can go."""
        if self._is_closed or now_s < self._episode.start_s:
            return
        for task in self._tasks.open():
            if task.started_s is not None and now_s >= task.started_s + task.milestone.seconds:
                self._end(task, TaskOutcome.DONE, "", now_s)
        if now_s >= self._episode.end_s or not self._tasks.open():
            self.close(now_s)
            return

        for agent, task in self._tasks.current().items():
            helped_task = self._orders.helping.get(agent)
            if helped_task:
                self._waiting.call_away(task, helped_task, now_s)
            elif task.started_s is None and now_s >= task.not_before_s:
                self._advance(task, now_s)
        self._errands.hasten_those_who_agreed(now_s)

    def close(self, now_s: int) -> None:
        """End whatever is still open, with the reason, and let everyone go back to their own day."""
        if self._is_closed:
            return
        self._is_closed = True
        ending = "the episode ended" if now_s > self._episode.start_s else "the run ended before the episode"
        # All the causes are found first, since to end one task of a circular wait breaks the circle.
        causes = {task: self._tasks.why_blocked(task) for task in self._tasks.open()}
        for task, cause in causes.items():
            outcome = (
                TaskOutcome.TIMED_OUT if task.awaited or task.gate == Gate.THINGS else TaskOutcome.UNFINISHED
            )
            self._end(task, outcome, f"{ending}; {cause}".strip("; "), now_s)
        self._orders.dismiss_all(now_s)

    # Passing the gates.

    def _advance(self, task: Task, now_s: int) -> None:
        """Take a task that has not started through as many of its gates as will let it pass."""
        free_agents = self._errands.free_agents(task)
        if not self._pass_after_gate(task, now_s):
            return
        if not task.has_set_out and not self._pass_things_gate(task, now_s):
            return
        if not task.has_set_out and not self._pass_company_gate(task, free_agents, now_s):
            return
        self._pass_needs_gate(task, free_agents, now_s)

    def _pass_after_gate(self, task: Task, now_s: int) -> bool:
        """Return whether the milestones in a task's `after` let it go on. If not, block or abandon it."""
        outstanding = [earlier for earlier in task.after if not earlier.lets_others_follow]
        if not outstanding:
            return True
        if not self._gating_is_on:
            task.in_order = False
            return True
        failed = [earlier for earlier in outstanding if earlier.outcome is not None]
        if failed:
            self._end(task, TaskOutcome.ABANDONED, f"'{failed[0].milestone.name}' never took place", now_s)
        else:
            awaited = list(dict.fromkeys(earlier.agent for earlier in outstanding))  # without repeats
            self._block(task, Gate.AFTER, awaited, None, now_s)
        return False

    def _pass_things_gate(self, task: Task, now_s: int) -> bool:
        """Return whether a task's things are ready. If not, it waits for whoever has yet to make them so."""
        unready = task.unready_things
        if not unready:
            return True
        if not self._gating_is_on:
            task.in_order = False
            return True
        setters = [
            other.agent
            for other in self._tasks.open()
            if any(other.sets.get(thing) == task.requires[thing] for thing in unready)
        ]
        self._block(task, Gate.THINGS, list(dict.fromkeys(setters)), None, now_s)
        return False

    def _pass_company_gate(self, task: Task, free_agents: set[SocialAgent], now_s: int) -> bool:
        """Set out once the task's company is gathered, or else block the task. Return whether it set out.

        With gating switched off, the agent sets out at once with whoever is there.
        """
        orders = self._orders
        # Once chosen, the place to gather stays the same, even while the agent is away on an errand.
        if task.gate == Gate.COMPANY and task.gathering_place:
            place = task.gathering_place
        else:
            place = orders.destination(task.agent)
        ready = self._ready_at(place, task.company, free_agents, now_s)
        missing = [companion for companion in task.company if companion not in ready]

        must_gather = self._gating_is_on and bool(task.company)
        if must_gather and (missing or not orders.is_at(task.agent, place, now_s)):
            task.gathering_place = place
            self._block(task, Gate.COMPANY, missing, place, now_s)
            return False
        companions = ready if orders.is_at(task.agent, place, now_s) else []
        if lingering := self._invite(task, companions, now_s):
            task.gathering_place = place
            self._block(task, Gate.COMPANY, lingering, place, now_s)
            return False
        self._set_out(task, companions, now_s)
        return True

    def _invite(self, task: Task, companions: list[SocialAgent], now_s: int) -> list[SocialAgent]:
        """Invite the companions who have yet to answer, and return those who keep the agent waiting."""

        def lingers(companion: SocialAgent) -> bool:
            return task.put_off_until_s.get(companion, 0) > now_s

        asked = [
            companion for companion in companions if companion not in task.answers and not lingers(companion)
        ]
        what = f"to come with me to {task.place.label}"
        agreed = self._errands.ask(task.agent, asked, ChoiceKind.INVITATION, what, task, now_s)
        task.answers |= {companion: companion in agreed for companion in asked if not lingers(companion)}
        return [companion for companion in companions if lingers(companion)]

    def _pass_needs_gate(self, task: Task, free_agents: set[SocialAgent], now_s: int) -> None:
        """Keep the agent heading for the task's place, and start it once they and all it needs are there."""
        has_arrived = self._orders.is_at(task.agent, task.place, now_s)
        present = self._ready_at(task.place, task.needs, free_agents, now_s)
        missing = [needed for needed in task.needs if needed not in present]
        # The wait begins on arrival, and goes on while the agent is away to fetch someone.
        if missing and self._gating_is_on and (has_arrived or task.gate == Gate.NEEDS):
            self._block(task, Gate.NEEDS, missing, task.place, now_s)
            return
        self._waiting.unblock(task, now_s)
        self._orders.send(task.agent, task.place, now_s, doing=task.milestone.doing)
        if has_arrived:
            self._start(task, present, now_s)

    def _ready_at(
        self, place: Place, agents: list[SocialAgent], free_agents: set[SocialAgent], now_s: int
    ) -> list[SocialAgent]:
        """Return those of these agents who are free and at this place."""
        return [agent for agent in agents if agent in free_agents and self._orders.is_at(agent, place, now_s)]

    def _set_out(self, task: Task, companions: list[SocialAgent], now_s: int) -> None:
        """Send the agent to the task's place, with those companions who have accepted the invitation."""
        self._waiting.unblock(task, now_s)
        task.has_set_out = True
        task.agent.carries_load = task.milestone.load
        if len(companions) < len(task.company):
            task.in_order = False
        followers = [companion for companion in companions if task.answers[companion]]
        self._orders.send(task.agent, task.place, now_s, doing=task.milestone.doing)
        self._orders.lead(task.agent, followers, task.place, task, now_s)

    def _start(self, task: Task, present: list[SocialAgent], now_s: int) -> None:
        """Start a task. Those of the needed who are `present` stay until it is done."""
        task.started_s = now_s
        if len(present) < len(task.needs):
            task.in_order = False
        for helper in present:
            self._orders.helping[helper] = task
            self._orders.stand_by(helper, now_s)
        if present and task.milestone.says:
            self._errands.say(task.agent, present[0], task.milestone.says, now_s)

    def _block(
        self, task: Task, gate: Gate, awaited: list[SocialAgent], wanted_at: Place | None, now_s: int
    ) -> None:
        """Hold a task at a gate for this step, or give it up if it has been held too long."""
        if not self._waiting.hold(task, gate, awaited, wanted_at, now_s):
            self._end(task, TaskOutcome.TIMED_OUT, self._tasks.why_blocked(task), now_s)

    # Ending.

    def _end(self, task: Task, outcome: TaskOutcome, cause: str, now_s: int) -> None:
        """End a task: record it, let its agent remember it, and release everyone who took part."""
        society = self._society
        self._waiting.unblock(task, now_s, outcome)
        task.outcome = outcome
        society.note(
            MilestoneRow(
                milestone=task.milestone.name,
                agent_id=task.agent.agent_id,
                start_s=now_s if task.started_s is None else task.started_s,
                end_s=now_s,
                outcome=outcome,
                in_order=int(task.in_order),
                cause=cause,
            )
        )
        doing = task.milestone.doing
        if outcome == TaskOutcome.DONE:
            for thing, state in task.sets.items():
                self._things.change(thing, state, now_s, task.agent)
            subject = society.place_names.subject(task.place)
            society.remember(task.agent, now_s, MemoryKind.DID, subject, what=doing, place=subject.label)
        else:
            society.remember(task.agent, now_s, MemoryKind.GAVE_UP, what=doing, cause=cause)
        self._orders.release(task, now_s)
