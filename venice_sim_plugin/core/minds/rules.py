"""The rule mind: weighs archetype, time of day, opening hours and distance."""

import numpy as np

from ..config.assumptions import KINDS, Assumptions
from ..config.vocabulary import NO_CHOICE, RULES
from ..engine.mind import Answer, Mind, Questions
from ..engine.thoughts import RuleThoughts


class RuleMind(Mind):
    """detours.toml gives the formula. An unknown archetype likes every kind of place alike."""

    def __init__(self, assumptions: Assumptions | None = None) -> None:
        assumptions = assumptions or Assumptions()
        self._habits, self._rule_thoughts = assumptions.detours, RuleThoughts(assumptions)
        archetypes = assumptions.archetypes
        self._row = {name: row for row, name in enumerate(archetypes)}
        likes = [[each.restlessness * each.likes[kind] for kind in KINDS] for each in archetypes.values()]
        self._likes = np.array([*likes, [1] * len(KINDS)])
        self._appeal = np.array([[hour[kind] for kind in KINDS] for hour in self._habits.appeal_at_hour])

    def decide(self, questions: Questions) -> list[Answer]:
        weights = self._weights(questions)
        reached = weights.cumsum(axis=1)
        drawn = questions.chance * (1 + reached[:, -1])
        answers = [Answer(NO_CHOICE, RULES)] * len(questions)
        for n in np.flatnonzero(drawn < reached[:, -1]):
            option = (drawn[n] >= reached[n]).sum()
            place, leftover = (
                questions.places[n, option],
                (reached[n, option] - drawn[n]) / weights[n, option],
            )
            person, time_s = questions.person[n], questions.time_s[n]
            thought = self._rule_thoughts.think(person, "setting_out", time_s, time_s, place, leftover % 1)
            answers[n] = Answer(place.place_id, RULES, thought)
        return answers

    def _weights(self, questions: Questions) -> np.ndarray:
        row = np.array([self._row.get(person.archetype, -1) for person in questions.person])[:, None]
        urge = np.array([self._habits.urge[activity] for activity in questions.activity])[:, None]
        appeal = self._appeal[questions.time_s[:, None] // 3600 % 24, questions.kind]
        nearness = 1 / (1 + questions.travel_s / self._habits.halving_s)
        return questions.open * urge * self._likes[row, questions.kind] * appeal * nearness * questions.appeal
