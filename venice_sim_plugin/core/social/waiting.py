"""What someone does while their task in an episode is blocked: wait, send for others, or give up."""

from ..engine.place import Place
from ..runfile.social_rows import Wait
from .agent import SocialAgent
from .errands import Errands
from .orders import Orders
from .society import Society
from .tasks import Gate, Task, TaskList, TaskOutcome, WaitOutcome

_ONLY_WAIT = "wait"  # the value of a milestone's `if_blocked` that rules out errands


class Waiting:
    """Holds blocked tasks at their gates, and records who waited for whom."""

    def __init__(self, society: Society, tasks: TaskList, orders: Orders, errands: Errands) -> None:
        self._society = society
        self._tasks = tasks
        self._orders = orders
        self._errands = errands
        self._prompting_is_on = society.settings.prompting == "on"  # if not, there are no errands

    def hold(
        self, task: Task, gate: Gate, awaited: list[SocialAgent], wanted_at: Place | None, now_s: int
    ) -> bool:
        """Hold a task at a gate for this step. Return False instead if it has been held too long.

        `wanted_at` is where the awaited must come. It is None if they only have their own tasks to do.
        """
        if gate != task.gate:
            self.unblock(task, now_s)
            task.gate = gate
            task.blocked_since_s = now_s
            task.timeout_from_s = now_s
        task.awaited = awaited

        # Earlier milestones may yet be done in their turn, so a wait for them times out only if circular.
        waits_for_tasks = gate in (Gate.AFTER, Gate.THINGS) and bool(awaited)
        if waits_for_tasks and not self._tasks.circular_wait(task.agent):
            task.timeout_from_s = now_s
        elif now_s - task.timeout_from_s >= task.milestone.timeout_s:
            return False

        # If the milestone has an earliest start, that has come: the director advances no task before it.
        is_expected = self._orders.has_joined(task.agent) or task.milestone.from_s is not None
        if waits_for_tasks and not is_expected:
            return True  # not yet in the episode, they go about their day
        self._update_waits(task, [other for other in awaited if other is not task.agent], now_s)
        self._run_errand(task, wanted_at, now_s)
        self._stand_waiting(task, wanted_at, now_s)
        return True

    def unblock(self, task: Task, now_s: int, outcome: WaitOutcome | TaskOutcome = WaitOutcome.MET) -> None:
        """Clear a task's gate, and end its errand and its waits."""
        self._errands.drop(task, now_s)
        task.gate = None
        task.awaited = []
        self._update_waits(task, [], now_s, outcome)

    def call_away(self, task: Task, helped_task: Task, now_s: int) -> None:
        """Set a task aside while its agent helps with another. Its waits end, unless it follows that one."""
        self._errands.drop(task, now_s)
        if helped_task not in task.after:
            self._update_waits(task, [], now_s, WaitOutcome.CALLED_AWAY)

    def _run_errand(self, task: Task, wanted_at: Place | None, now_s: int) -> None:
        """Drop a blocked task's errand if it is needless, begin one if patience has run out, and go on."""
        errands = self._errands
        errand = errands.under_way.get(task)
        if errand and errand.target not in task.awaited:
            errands.drop(task, now_s)

        may_prompt = self._prompting_is_on and task.milestone.if_blocked != _ONLY_WAIT
        if may_prompt and task not in errands.under_way:
            errands.begin(task, wanted_at, now_s)
        if task in errands.under_way:
            errands.advance(task, now_s)

    def _stand_waiting(self, task: Task, wanted_at: Place | None, now_s: int) -> None:
        """Order a blocked task's agent to wait, unless they are running its errand themselves."""
        errand = self._errands.under_way.get(task)
        if errand and errand.runner is task.agent:
            return
        names = ", ".join(other.standing.name_abroad for other in task.awaited) or "the others"
        if task.gate == Gate.THINGS and not task.awaited:
            names = ", ".join(f"the {thing.name}" for thing in task.unready_things)
        place = wanted_at or self._orders.destination(task.agent)
        self._orders.send(task.agent, place, now_s, doing=f"waiting for {names}")

    def _update_waits(
        self,
        task: Task,
        others: list[SocialAgent],
        now_s: int,
        outcome: WaitOutcome | TaskOutcome = WaitOutcome.MET,
    ) -> None:
        """Let the task's agent be waiting for just these others. Any other wait ends with this outcome."""
        no_longer_awaited = [other for other in task.waiting_since_s if other not in others]
        for other in no_longer_awaited:
            since_s = task.waiting_since_s.pop(other)
            if since_s < now_s:
                self._society.note(
                    Wait(
                        agent_id=task.agent.agent_id,
                        for_agent_id=other.agent_id,
                        start_s=since_s,
                        end_s=now_s,
                        milestone=task.milestone.name,
                        outcome=outcome,
                    )
                )
        for other in others:
            task.waiting_since_s.setdefault(other, now_s)
