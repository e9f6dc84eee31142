"""The clock of social life. In each window people move, then meet; what they learn acts from its end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..base.feedback import Feedback
from ..base.text import DAY_S
from ..config.assumptions import Assumptions
from ..config.story import Story
from ..engine.event_log import Diary
from ..engine.mind import Answer, Mind, Place, Questions
from ..engine.scheduler import Lives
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
from .stage import Stage
from .town import Town

WINDOW_S, EPISODE_WINDOW_S = 300, 60
_APPEAL = 0.1, 3  # the least and the most that memories can make of a place


class Society:
    """It is also the mind for detours: it adds what is remembered to the questions, and passes them on."""

    def __init__(self, town: Town, story: Story, assumptions: Assumptions, mind: Mind) -> None:
        self._town, self._mind = town, mind
        stage = Stage(town, story)
        self._news = News(town, stage, story)
        self._planning = Planning(town, stage, self._news)
        self._perception = Perception(
            town, {name: each.likes for name, each in assumptions.archetypes.items()}
        )
        self._director = Director(town, stage, story.episode) if story.episode else None

    def live(self, feedback: Feedback) -> Iterator[Diary]:
        town, diary, last_s = self._town, self._town.world.diary, self._town.settings.duration_s
        introduce(town)
        lives, now_s = Lives(town.world, [who.actor.live() for who in town.people], feedback), 0
        while now_s < last_s:
            feedback.progress(now_s / last_s)
            self._intend(now_s)
            self._rouse(lives, now_s)
            step_s = EPISODE_WINDOW_S if self._director and self._director.near(now_s, WINDOW_S) else WINDOW_S
            start_s, now_s = now_s, (now_s // step_s + 1) * step_s
            self._move(lives, now_s)
            self._meet(start_s, now_s)
            if diary.full:
                yield diary.take()
        if self._director:
            self._director.close(last_s)
        town.settle(last_s)
        for rank in range(len(town.people)):
            lives.finish(rank)
        yield diary.take()

    def _intend(self, now_s: int) -> None:
        town = self._town
        self._news.seed(now_s)
        self._news.react(now_s)
        if self._director:
            self._director.step(now_s)
        stirred = town.settle(now_s)
        if town.settings.reflection == "on":
            self._reflect([who for who in stirred if who.unreflected > town.habits.reflect_after], now_s)
        if town.settings.planning == "on":
            (self._planning.revise if now_s % DAY_S else self._planning.new_day)(now_s)
        town.settle(now_s)

    def _reflect(self, people: list[Character], now_s: int) -> None:
        for who, insights in zip(people, self._town.mind.reflect(people, now_s), strict=True):
            who.unreflected = 0
            for each in insights:
                self._town.keep(who, each)
        self._town.settle(now_s)

    def _rouse(self, lives: Lives, now_s: int) -> None:
        """Someone on a detour finishes it first, unless the matter is urgent."""
        town = self._town
        for who, urgent in list(town.roused.items()):
            if urgent or not who.actor.detouring:
                del town.roused[who]
                if who.actor.roused and who.actor.there_from_s < town.settings.duration_s:
                    lives.resume(who.rank, Roused(max(now_s, who.busy_until_s)))

    def _move(self, lives: Lives, end_s: int) -> None:
        while len(due := np.flatnonzero(lives.times < end_s)):
            paused = due[lives.queue["there"][due] == PAUSE]
            for rank in paused.tolist():
                lives.resume(rank)
            if not len(paused):
                lives.consider(due, self)

    def _meet(self, start_s: int, end_s: int) -> None:
        happened = self._town.presence.advance(start_s, end_s)
        self._news.witness(happened, start_s, end_s)
        converse(self._perception.meetings(happened, start_s, end_s), self._town, self._news, end_s)

    def decide(self, questions: Questions) -> Sequence[Answer]:
        town = self._town
        if not town.remembers:
            return self._mind.decide(questions)
        people = [town.by_id[person.agent_id] for person in questions.person]
        rows = questions.places.tolist()
        appeal = [self._appeal(who, row) for who, row in zip(people, rows, strict=True)]
        wishes = {
            n: (who, ", ".join(each.label for each in rows[n]))
            for n, who in enumerate(people)
            if who.by_model
        }
        recalled = town.recaller.recall(list(wishes.values()), int(questions.time_s.max()), IN_A_PROMPT)
        memories = {n: listed(each, "You remember:") for n, each in zip(wishes, recalled, strict=True)}
        return self._mind.decide(replace(questions, appeal=np.array(appeal), memories=memories))

    def _appeal(self, who: Character, places: list[Place]) -> list[float]:
        habits, attitude = self._town.habits, who.attitude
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
