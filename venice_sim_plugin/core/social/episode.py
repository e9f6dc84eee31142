"""An episode: milestones gated on what is done and on who is where. The engine checks them, never a mind."""

from ..config.story import Episode, Milestone
from ..engine.place import Place
from ..runfile.social_rows import MilestoneRow
from .character import Character
from .errands import Errand, Errands
from .society import Society, place_subject
from .story_lookup import StoryLookup
from .tasks import ABANDONED, DONE, TIMED_OUT, UNFINISHED, Task, circle_through

_ASK_AGAIN_S = 20 * 60


class Director:
    def __init__(self, society: Society, lookup: StoryLookup, episode: Episode) -> None:
        self._society, self._lookup, self._episode = society, lookup, episode
        self._errands, self._over = Errands(society, lookup, episode), False
        self._gating, self._prompting = society.settings.gating == "on", society.settings.prompting == "on"
        self._tasks = [self._task(each, who) for each in episode.milestones for who in lookup.roles[each.who]]
        for task in self._tasks:
            task.after = [each for each in self._tasks if each.milestone.name in task.milestone.after]

    def _task(self, milestone: Milestone, who: Character) -> Task:
        needs, company = (
            [each for role in roles for each in self._lookup.roles[role] if each is not who]
            for roles in (milestone.needs, milestone.company)
        )
        place, from_s = self._lookup.place(milestone.at, who), milestone.from_s or self._episode.start_s
        return Task(milestone, who, place, from_s, needs, company)

    def near(self, now_s: int, within_s: int) -> bool:
        return not self._over and now_s + within_s > self._episode.start_s

    def step(self, now_s: int) -> None:
        if self._over or now_s < self._episode.start_s:
            return
        for task in self._open():
            if task.started_s is not None and now_s >= task.started_s + task.milestone.seconds:
                self._end(task, DONE, "", now_s)
        if now_s >= self._episode.end_s or not self._open():
            self.close(now_s)
            return
        errands = self._errands
        for task in self._current().values():
            if claim := errands.claims.get(task.who):
                errands.drop(task, now_s)
                if claim not in task.after:
                    task.wait_for([], now_s, self._society.note, "called away")
            elif task.started_s is None and now_s >= task.not_before_s:
                self._advance(task, now_s)
        while errands.hastened:
            if own := self._current().get(errands.hastened.pop()):
                own.not_before_s = min(own.not_before_s, now_s)

    def close(self, now_s: int) -> None:
        """Whatever is still open is reported, and everyone goes back to their own day."""
        if self._over:
            return
        self._over = True
        causes = {task: self._cause(task) for task in self._open()}
        for task, cause in causes.items():
            ended = (
                "the episode ended" if now_s > self._episode.start_s else "the run ended before the episode"
            )
            self._end(task, TIMED_OUT if task.awaited else UNFINISHED, f"{ended}; {cause}".strip("; "), now_s)
        for who in self._errands.orders:
            who.actor.agenda.release(now_s)
            who.actor.fare_s = who.person.fare_s
            self._society.rouse(who, urgent=True)

    def _open(self) -> list[Task]:
        return [task for task in self._tasks if not task.outcome]

    def _current(self) -> dict[Character, Task]:
        current: dict[Character, Task] = {}
        for task in self._open():
            current.setdefault(task.who, task)
        return current

    def _free(self, task: Task) -> set[Character]:
        """Those who are neither at a task, nor on an errand or promised to another."""
        busy = {
            each.who for each in self._open() if each.started_s is not None or each.who in self._leading()
        }
        busy |= {who for who, claim in self._errands.claims.items() if claim is not task}
        return set(self._lookup.willing) - busy

    def _leading(self) -> set[Character]:
        return {task.who for task in self._errands.claims.values()}

    def _advance(self, task: Task, now_s: int) -> None:
        errands, who, free = self._errands, task.who, self._free(task)
        if earlier := [
            each
            for each in task.after
            if each.outcome != DONE and not (each.outcome and each.milestone.optional)
        ]:
            if not self._gating:
                task.in_order = False
            elif failed := [each.milestone.name for each in earlier if each.outcome]:
                self._end(task, ABANDONED, f"'{failed[0]}' never took place", now_s)
                return
            else:
                self._block(task, "after", list(dict.fromkeys(each.who for each in earlier)), None, now_s)
                return
        if not task.set_out:
            here = errands.bound_for(who) if task.gate != "company" else task.gathered_at or who.actor.at
            ready = [each for each in task.company if each in free and errands.is_at(each, here, now_s)]
            if (
                task.company
                and self._gating
                and (len(ready) < len(task.company) or not errands.is_at(who, here, now_s))
            ):
                task.gathered_at = here
                self._block(
                    task, "company", [each for each in task.company if each not in ready], here, now_s
                )
                return
            self._set_out(task, ready if errands.is_at(who, here, now_s) else [], now_s)
        there = errands.is_at(who, task.place, now_s)
        absent = [
            each for each in task.needs if each not in free or not errands.is_at(each, task.place, now_s)
        ]
        if absent and self._gating and (there or task.gate == "needs"):
            self._block(task, "needs", absent, task.place, now_s)
            return
        self._unblock(task, now_s)
        errands.order(who, task.place, task.milestone.doing, now_s)
        if there:
            self._start(task, [each for each in task.needs if each not in absent], now_s)

    def _unblock(self, task: Task, now_s: int, outcome: str = "met") -> None:
        self._errands.drop(task, now_s)
        task.gate, task.awaited = "", []
        task.wait_for([], now_s, self._society.note, outcome)

    def _set_out(self, task: Task, ready: list[Character], now_s: int) -> None:
        errands, who = self._errands, task.who
        self._unblock(task, now_s)
        task.set_out, who.actor.loaded = True, task.milestone.load
        task.in_order &= len(ready) == len(task.company)
        followers = errands.ask(
            who, ready, "invitation", f"to come with me to {task.place.label}", task, now_s
        )
        errands.order(who, task.place, task.milestone.doing, now_s)
        errands.lead(who, followers, task.place, task, now_s)

    def _start(self, task: Task, present: list[Character], now_s: int) -> None:
        task.started_s = now_s
        task.in_order &= len(present) == len(task.needs)
        for each in present:
            self._errands.claims[each] = task
            self._errands.stand_by(each, now_s)
        if present and task.milestone.says:
            self._errands.say(task.who, present[0], task.milestone.says, now_s)

    def _block(self, task: Task, gate: str, others: list[Character], place: Place | None, now_s: int) -> None:
        """Wait, prompt or give up. `place` is where the others are wanted."""
        errands, milestone, who = self._errands, task.milestone, task.who
        if gate != task.gate:
            self._unblock(task, now_s)
            task.gate, task.blocked_s, task.stuck_s = gate, now_s, now_s
        task.awaited, waited_s = others, now_s - task.blocked_s
        if not (place or circle_through(who, self._tasks)):
            task.stuck_s = now_s  # what is awaited may yet come in its turn
        elif now_s - task.stuck_s >= milestone.timeout_s:
            self._end(task, TIMED_OUT, self._cause(task), now_s)
            return
        if who not in errands.orders and milestone.from_s is None and not place:
            return  # not yet in the episode, they go about their day
        task.wait_for([each for each in others if each is not who], now_s, self._society.note)
        if (errand := errands.under_way.get(task)) and errand.target not in others:
            errands.drop(task, now_s)
        if self._prompting and milestone.if_blocked != "wait" and waited_s >= milestone.patience_s:
            self._prompt(task, place, now_s)
        if task in errands.under_way:
            errands.advance(task, self._free(task), now_s)
        if not (errand := errands.under_way.get(task)) or errand.runner is not who:
            names = ", ".join(each.person.name for each in others) or "the others"
            errands.order(who, place or errands.bound_for(who), f"waiting for {names}", now_s)

    def _prompt(self, task: Task, place: Place | None, now_s: int) -> None:
        """Nobody is sent for who is on the way, or asked to make haste who is not idle."""
        errands, current = self._errands, self._current()
        for other in () if task in errands.under_way else task.awaited:
            if place:
                wanted = not errands.same(errands.bound_for(other), place)
            else:
                wanted = other in current and current[other].not_before_s > now_s
            if (
                wanted
                and other is not task.who
                and now_s - task.asked.get(other, -_ASK_AGAIN_S) >= _ASK_AGAIN_S
            ):
                able = [
                    each
                    for each in self._lookup.roles.get(task.milestone.send, ())
                    if each not in (task.who, other)
                ]
                errands.under_way[task] = Errand(task.who, other, place, able[0] if able else None)
                return

    def _cause(self, task: Task) -> str:
        if circle := circle_through(task.who, self._tasks):
            return "a circular wait: " + " waits for ".join(each.person.name for each in circle)
        return f"still waiting for {', '.join(each.person.name for each in task.awaited)}" * bool(
            task.awaited
        )

    def _end(self, task: Task, outcome: str, cause: str, now_s: int) -> None:
        society, errands, who, milestone = self._society, self._errands, task.who, task.milestone
        self._unblock(task, now_s, outcome)
        task.outcome, who.actor.loaded = outcome, False
        start_s = now_s if task.started_s is None else task.started_s
        society.note(
            MilestoneRow(milestone.name, who.subject.id, start_s, now_s, outcome, int(task.in_order), cause)
        )
        if outcome == DONE:
            society.remember(
                who, now_s, "did", place_subject(task.place), what=milestone.doing, place=task.place.label
            )
        else:
            society.remember(who, now_s, "gave_up", what=milestone.doing, cause=cause)
        for each in [who, *(each for each, claim in errands.claims.items() if claim is task)]:
            if errands.claims.get(each) is task:
                del errands.claims[each]
            each.actor.loaded = False
            if each in errands.orders and each not in errands.claims:
                errands.stand_by(each, now_s)
