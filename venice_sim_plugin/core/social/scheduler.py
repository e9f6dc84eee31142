"""The clock of social life. The package's docstring walks through one of its windows."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import pandas as pd

from ..base.text import DAY_S
from ..config.context import RunContext
from ..config.story_faults import dead_ends
from ..engine.event_log import EventLog
from ..engine.person import Person
from ..engine.scheduler import Minds, Scheduler
from ..engine.world import World
from ..llm.session import LlmSession
from .agent import Roused, SocialAgent
from .beginnings import introduce
from .closures import Closures
from .conversation import converse
from .counter import ShopCounter
from .episode import Director
from .intentions import Intentions
from .news import News
from .perception import Perception
from .planning import Planning
from .reactions import Reactions
from .remembering_mind import RememberingMind
from .self_knowledge import give_self_knowledge
from .shopping import Shopping
from .society import Society
from .story_lookup import StoryLookup
from .things import Things

_WINDOW_S = 5 * 60
_EPISODE_WINDOW_S = 60


def run_social_life(
    people: Sequence[Person],
    personas: pd.DataFrame,
    world: World,
    minds: Minds,
    session: LlmSession,
    language_minded: Collection[str],
    context: RunContext,
) -> Iterator[EventLog]:
    """Live out a run in which people meet, and yield what happens in batches.

    Time passes in windows. In each, agents think, are roused if that has changed their agenda, move, and
    then meet. What they learn in meeting acts from the window's end.

    `personas` has a row for each of the `people`. `minds` choose the detours. `language_minded` are the
    ids of those for whom the model speaks.
    """
    society = Society(people, world, context, session, language_minded)
    return SocialScheduler(society, minds, context).live(personas)


class SocialScheduler:
    """Takes a society through a run, window by window. The engine's `Scheduler` moves its agents."""

    def __init__(self, society: Society, minds: Minds, context: RunContext) -> None:
        self._society = society
        self._feedback = context.feedback
        story = context.scenario.story
        for fault in dead_ends(story, story.episode) if story.episode else ():
            self._feedback.warn(f"{fault} Check how the state is spelt.")
        lookup = StoryLookup(society, story)
        self._shopping = Shopping(society)
        self._reactions = Reactions(society, lookup, self._shopping)
        self._news = News(society, lookup, story, self._reactions)
        self._closures = Closures(society, self._news, len(context.scenario.rules))
        self._things = Things(society, lookup, story, self._news)
        self._planning = Planning(
            society, Intentions(society, lookup, self._news, self._shopping), self._shopping
        )
        counter = ShopCounter(society, self._news, self._things, self._shopping)
        likes = {name: archetype.likes for name, archetype in context.assumptions.archetypes.items()}
        self._perception = Perception(society, self._things, counter, likes)
        self._director = Director(society, lookup, self._things, story.episode) if story.episode else None
        remembering = RememberingMind(society, self._news, minds.mind)
        self._minds = minds._replace(mind=remembering, because=remembering.because)

    def live(self, personas: pd.DataFrame) -> Iterator[EventLog]:
        """Live out the run, and yield what happens in batches."""
        society = self._society
        log = society.world.log
        duration_s = society.settings.duration_s
        introduce(society, has_episode=self._director is not None)
        if society.memory_is_on and society.files.interview:
            give_self_knowledge(society, personas, society.files.interview)
        scheduler = Scheduler(society.world, society.agents, self._minds, self._feedback)

        start_s = 0
        while start_s < duration_s:
            self._feedback.progress(start_s / duration_s)
            self._think(start_s)
            self._rouse(scheduler, start_s)
            end_s = self._window_end(start_s)
            self._move(scheduler, end_s)
            self._meet(start_s, end_s)
            if log.full:
                yield log.take()
            start_s = end_s

        if self._director:
            self._director.close(duration_s)
        society.conversations.close(duration_s, all_of_them=True)
        society.store_memories(duration_s)
        scheduler.finish()
        yield log.take()

    def _window_end(self, start_s: int) -> int:
        """Return the next five-minute mark, or the next minute if an episode is on or about to start."""
        is_in_episode = self._director and self._director.is_active_before(start_s + _WINDOW_S)
        window_s = _EPISODE_WINDOW_S if is_in_episode else _WINDOW_S
        return (start_s // window_s + 1) * window_s

    def _think(self, now_s: int) -> None:
        """Let agents take in news, follow the episode, reflect and plan, all before anyone moves.

        New memories are stored after each stage, since only then can the next stage recall them.
        """
        society = self._society
        is_midnight = now_s % DAY_S == 0
        self._things.rewrite(now_s)
        self._news.release(now_s)
        self._reactions.react(now_s)
        self._shopping.react(now_s)
        if self._director:
            self._director.step(now_s)
        with_new_memories = society.store_memories(now_s)

        if society.settings.reflection == "on":
            self._reflect(with_new_memories, now_s)
            society.store_memories(now_s)
        if is_midnight:
            self._sleep_on_it(now_s)
        if society.settings.planning == "on":
            if is_midnight:
                self._planning.plan_new_day(now_s)
            else:
                self._planning.revise_plans(now_s)
            society.store_memories(now_s)
        if is_midnight:
            self._things.restock(now_s)
            self._perception.start_day(now_s)
            for agent in society.agents:
                agent.inner.wants.clear()

    def _sleep_on_it(self, midnight_s: int) -> None:
        """Let everyone forget what has faded, so that a long run takes no more memory than a short one."""
        habits = self._society.habits
        for agent in self._society.agents:
            agent.agenda.drop_before(midnight_s - DAY_S)
            agent.inner.calls.clear()
            self._news.forget_stale(agent, midnight_s)
            if habits.keeps:
                agent.inner.forget(habits.keeps, midnight_s, habits.decay)

    def _reflect(self, candidates: list[SocialAgent], now_s: int) -> None:
        """Let those reflect to whom enough has happened since they last did. At bedtime less will do."""
        society = self._society
        habits = society.habits
        threshold = habits.reflect_after
        if habits.bedtime_s is not None and now_s % DAY_S == habits.bedtime_s // _WINDOW_S * _WINDOW_S:
            candidates = society.agents
            threshold = min(threshold, habits.bedtime_after)
        agents = [agent for agent in candidates if agent.inner.importance_since_reflection > threshold]
        for agent, reflections in zip(agents, society.mind.reflect(agents, now_s), strict=True):
            agent.inner.importance_since_reflection = 0
            for reflection in reflections:
                society.add_memory(agent, reflection)

    def _rouse(self, scheduler: Scheduler, now_s: int) -> None:
        """Interrupt those whose agenda has changed. They follow the new one once they have done talking."""
        society = self._society
        for agent, is_urgent in list(society.to_rouse.items()):
            if agent.is_on_a_round or (agent.is_at_detour and not is_urgent):
                continue  # they finish that first, and stay on the list
            del society.to_rouse[agent]
            has_time_left = agent.there_from_s < society.settings.duration_s
            # Someone whose detour has just ended may have taken up the new agenda by themselves.
            if agent.agenda_changed and has_time_left:
                scheduler.resume(agent.rank, Roused(max(now_s, agent.talking_until_s)))

    def _move(self, scheduler: Scheduler, end_s: int) -> None:
        """Let everyone live on until nobody waits in the queue for a time before the window's end.

        Those who have only paused go first, so that the questions about detours reach the mind together.
        Boatmen go before them, so that a passenger can tell whether the boat has come.
        """
        agents = self._society.agents
        while True:
            due_ranks = np.flatnonzero(scheduler.times < end_s)
            if len(due_ranks) == 0:
                return
            paused_ranks = [rank for rank in due_ranks.tolist() if agents[rank].is_paused]
            if paused_ranks:
                for rank in [rank for rank in paused_ranks if agents[rank].is_boatman] or paused_ranks:
                    scheduler.resume(rank)
            else:
                scheduler.consider(due_ranks)

    def _meet(self, start_s: int, end_s: int) -> None:
        """Let agents see what, and whom, they came across in the window, and talk."""
        society = self._society
        happenings = society.presence.advance(start_s, end_s)
        society.conversations.carry_on(end_s)
        self._closures.witness(end_s)
        self._news.witness(happenings, start_s, end_s)
        self._things.tend(start_s, end_s)
        meetings = self._perception.perceive(happenings, start_s, end_s)
        converse(meetings, society, self._news, end_s)
        society.conversations.close(end_s)
