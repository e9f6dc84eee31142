"""Lets memory bear on the choice of detours."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..config.social_habits import LEAST_APPEAL, MOST_APPEAL
from ..engine.mind import Answer, Mind, Questions
from ..engine.person import Person
from ..engine.place import Place
from .agent import SocialAgent
from .memory import numbers_of
from .news import News
from .recall import Cue
from .society import Society


class RememberingMind(Mind):
    """Adds what agents remember to the questions about detours, and passes them on to another mind.

    Each place gets an `appeal`, by which the rules weigh it. An agent with a language mind also gets the
    `memories` that the places call up, for the prompt.
    """

    def __init__(self, society: Society, news: News, mind: Mind) -> None:
        self._society = society
        self._news = news
        self._mind = mind

    def decide(self, questions: Questions) -> Sequence[Answer]:
        """Return the other mind's answers. With memory switched off, it gets the questions as they are."""
        society = self._society
        if not society.memory_is_on:
            return self._mind.decide(questions)

        appeal = []
        cues = {}  # by the question's row
        for row, places in enumerate(questions.places.tolist()):
            agent = society.agents_by_id[questions.person[row].agent_id]
            appeal.append(self._appeals(agent, places))
            if agent.has_language_mind:
                cues[row] = Cue(agent, ", ".join(place.label for place in places))
        latest_s = int(questions.time_s.max())
        recalled = society.recaller.recall_for_prompts(list(cues.values()), latest_s)
        memories = dict(zip(cues, recalled, strict=True))
        return self._mind.decide(replace(questions, appeal=np.array(appeal), memories=memories))

    def because(self, person: Person, answer: Answer) -> str:
        """Return the numbers of the memories that raised or lowered the appeal of a chosen place."""
        return numbers_of(self._society.agents_by_id[person.agent_id].inner.feelings_about(answer.choice))

    def _appeals(self, agent: SocialAgent, places: list[Place]) -> list[float]:
        """Return the factor by which what an agent knows multiplies the appeal of each place."""
        habits = self._society.habits
        spots = self._society.spots
        attitudes = agent.inner.attitudes
        closed_places = self._news.closed_places_known_to(agent)
        appeals: list[float] = []
        for place in places:
            if closed_places and any(spots.same(closed, place) for closed in closed_places):
                appeals.append(0)
            elif place.place_id in attitudes:
                appeal = 1 + habits.step * attitudes[place.place_id]
                appeals.append(min(max(appeal, LEAST_APPEAL), MOST_APPEAL))
            elif place.place_id in agent.inner.known_place_ids:
                appeals.append(1)
            else:
                appeals.append(habits.unknown)
        return appeals
