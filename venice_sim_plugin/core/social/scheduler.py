"""The clock of social life. In each window people move, then meet; what they learn acts from its end."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..base.feedback import Feedback
from ..base.text import DAY_S
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.story import Story
from ..engine.event_log import EventLog
from ..engine.mind import Answer, Mind, Questions
from ..engine.person import Person
from ..engine.place import Place
from ..engine.scheduler import Scheduler
from ..engine.world import World
from ..llm.session import LlmSession
from .actor import PAUSE, Roused
from .beginnings import introduce
from .character import Character
from .conversation import converse
from .episode import Director
from .language_mind import IN_A_PROMPT
from .memory import listed
from .news import News
from .perception import Perception
from .planning import Planning
from .society import Society
from .story_lookup import StoryLookup

WINDOW_S, EPISODE_WINDOW_S = 300, 60
_APPEAL = 0.1, 3  # the least and the most that memories can make of a place


class SocialScheduler(Mind):
    """It is also the mind for detours: it adds what is remembered to the questions, and passes them on."""

    def __init__(self, society: Society, story: Story, assumptions: Assumptions, mind: Mind) -> None:
        self._society, self._mind = society, mind
        lookup = StoryLookup(society, story)
        self._news = News(society, lookup, story)
        self._planning = Planning(society, lookup, self._news)
        self._perception = Perception(
            society, {name: each.likes for name, each in assumptions.archetypes.items()}
        )
        self._director = Director(society, lookup, story.episode) if story.episode else None

    def live(self, feedback: Feedback) -> Iterator[EventLog]:
        society, log, last_s = self._society, self._society.world.log, self._society.settings.duration_s
        introduce(society)
        scheduler, now_s = Scheduler(society.world, [who.actor.live() for who in society.people], feedback), 0
        while now_s < last_s:
            feedback.progress(now_s / last_s)
            self._intend(now_s)
            self._rouse(scheduler, now_s)
            step_s = EPISODE_WINDOW_S if self._director and self._director.near(now_s, WINDOW_S) else WINDOW_S
            start_s, now_s = now_s, (now_s // step_s + 1) * step_s
            self._move(scheduler, now_s)
            self._meet(start_s, now_s)
            if log.full:
                yield log.take()
        if self._director:
            self._director.close(last_s)
        society.settle(last_s)
        for rank in range(len(society.people)):
            scheduler.finish(rank)
        yield log.take()

    def _intend(self, now_s: int) -> None:
        society = self._society
        self._news.seed(now_s)
        self._news.react(now_s)
        if self._director:
            self._director.step(now_s)
        stirred = society.settle(now_s)
        if society.settings.reflection == "on":
            self._reflect([who for who in stirred if who.unreflected > society.habits.reflect_after], now_s)
        if society.settings.planning == "on":
            (self._planning.revise if now_s % DAY_S else self._planning.new_day)(now_s)
        society.settle(now_s)

    def _reflect(self, people: list[Character], now_s: int) -> None:
        for who, insights in zip(people, self._society.mind.reflect(people, now_s), strict=True):
            who.unreflected = 0
            for each in insights:
                self._society.keep(who, each)
        self._society.settle(now_s)

    def _rouse(self, scheduler: Scheduler, now_s: int) -> None:
        """Someone on a detour finishes it first, unless the matter is urgent."""
        society = self._society
        for who, urgent in list(society.roused.items()):
            if urgent or not who.actor.detouring:
                del society.roused[who]
                if who.actor.roused and who.actor.there_from_s < society.settings.duration_s:
                    scheduler.resume(who.rank, Roused(max(now_s, who.busy_until_s)))

    def _move(self, scheduler: Scheduler, end_s: int) -> None:
        while len(due := np.flatnonzero(scheduler.times < end_s)):
            paused = due[scheduler.queue["there"][due] == PAUSE]
            for rank in paused.tolist():
                scheduler.resume(rank)
            if not len(paused):
                scheduler.consider(due, self)

    def _meet(self, start_s: int, end_s: int) -> None:
        happened = self._society.presence.advance(start_s, end_s)
        self._news.witness(happened, start_s, end_s)
        converse(self._perception.meetings(happened, start_s, end_s), self._society, self._news, end_s)

    def decide(self, questions: Questions) -> Sequence[Answer]:
        society = self._society
        if not society.remembers:
            return self._mind.decide(questions)
        people = [society.by_id[person.agent_id] for person in questions.person]
        rows = questions.places.tolist()
        appeal = [self._appeal(who, row) for who, row in zip(people, rows, strict=True)]
        wishes = {
            n: (who, ", ".join(each.label for each in rows[n]))
            for n, who in enumerate(people)
            if who.by_model
        }
        recalled = society.recaller.recall(list(wishes.values()), int(questions.time_s.max()), IN_A_PROMPT)
        memories = {n: listed(each, "You remember:") for n, each in zip(wishes, recalled, strict=True)}
        return self._mind.decide(replace(questions, appeal=np.array(appeal), memories=memories))

    def _appeal(self, who: Character, places: list[Place]) -> list[float]:
        habits, attitude = self._society.habits, who.attitude
        weights = [
            min(max(1 + habits.step * attitude[key], _APPEAL[0]), _APPEAL[1])
            if (key := place.place_id) in attitude
            else 1
            if key in who.places
            else habits.unknown
            for place in places
        ]
        if who.heard and self._news.any_closed:
            return [
                each * (not self._news.closed_to(who, place))
                for each, place in zip(weights, places, strict=True)
            ]
        return weights


def run_social_life(
    people: Sequence[Person],
    world: World,
    mind: Mind,
    session: LlmSession,
    language_minded: Collection[str],
    context: RunContext,
) -> Iterator[EventLog]:
    """Live out a run in which people meet, and yield what happens in batches.

    `mind` chooses the detours. `language_minded` are the ids of those for whom the model speaks.
    """
    society = Society(people, world, context.assumptions.social, session, language_minded)
    return SocialScheduler(society, context.scenario.story, context.assumptions, mind).live(context.feedback)
