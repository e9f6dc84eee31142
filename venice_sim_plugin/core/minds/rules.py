"""The rule mind: weighs archetype, time of day, opening hours and distance."""

import numpy as np

from ..base.text import DAY_H, HOUR_S
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..config.trades_and_places import KINDS
from ..config.vocabulary import NO_CHOICE, RULES
from ..engine.candidates import heaviest_offer
from ..engine.census import Census
from ..engine.check import ACTIVITIES
from ..engine.itinerary import ON_A_DETOUR
from ..engine.mind import Answer, Mind, Questions
from ..engine.skipping import ChanceLimits
from ..engine.thoughts import SETTING_OUT, RuleThoughts, ThoughtCue

_WEIGHT_OF_STAYING_PUT = 1
_UNKNOWN_ARCHETYPE = -1  # its row is the last in the table of likings
_ROOM_FOR_ROUNDING = 1 + 1e-9


class RuleMind(Mind):
    """The built-in mind, which draws a detour, or none, in proportion to these weights.

    Staying put weighs 1, and an option weighs 0 if it is shut, or of a kind that customs.toml has the person
    avoid. Any other weighs

        urge * restlessness * liking * appeal / (1 + minutes away / halving_minutes)

    The urge depends on what the person is doing, and the appeal on the kind of place and the time of day:
    both are in detours.toml, with halving_minutes. The restlessness and the liking for the kind of place are
    the archetype's, in archetypes.toml. For an unknown archetype both are 1. The question's `chance` makes
    the draw, so the same question always gets the same answer.

    In social life, what someone remembers of a place also multiplies its weight: that is `Questions.appeal`.
    """

    def __init__(self, assumptions: Assumptions, settings: Settings, thoughts: RuleThoughts) -> None:
        self._avoidances = assumptions.avoidances if settings.keeps_customs else []
        self._habits = assumptions.detours
        self._rule_thoughts = thoughts

        self._row_of_archetype = {name: row for row, name in enumerate(assumptions.archetypes)}
        likings = [
            [archetype.restlessness * archetype.likes[kind] for kind in KINDS]
            for archetype in assumptions.archetypes.values()
        ]
        likings_if_unknown = [1] * len(KINDS)
        self._likings = np.array([*likings, likings_if_unknown])  # (archetypes + 1, kinds)
        appeals = [[appeal[kind] for kind in KINDS] for appeal in self._habits.appeal_at_hour]
        self._appeals = np.array(appeals)  # (hours, kinds)

    def decide(self, questions: Questions) -> list[Answer]:
        """Draw an option, or staying put, for each question.

        The options' weights are laid end to end along a line, with that of staying put after them. The chance
        picks a point on the line, and the choice is the one in whose stretch that point falls.
        """
        weights = self._weights(questions)  # (questions, options)
        stretch_ends = weights.cumsum(axis=1)
        options_end = stretch_ends[:, -1]
        points = questions.chance * (_WEIGHT_OF_STAYING_PUT + options_end)

        # These have an entry for each question whose answer is a detour.
        rows = np.flatnonzero(points < options_end)
        options = (stretch_ends[rows] <= points[rows, None]).sum(axis=1)  # the stretches that it has passed
        places = questions.places[rows, options].tolist()
        # Where in its stretch the point lies is again a chance from 0 to 1, which picks the thought.
        chances = (stretch_ends[rows, options] - points[rows]) / weights[rows, options] % 1
        times_s = questions.time_s[rows].tolist()
        cues = [
            ThoughtCue(SETTING_OUT, time_s, time_s, place, ON_A_DETOUR)
            for time_s, place in zip(times_s, places, strict=True)
        ]
        thoughts = self._rule_thoughts.think(questions.person[rows].tolist(), cues, chances)

        answers = [Answer(NO_CHOICE, mind=RULES)] * len(questions)
        for row, place, thought in zip(rows.tolist(), places, thoughts, strict=True):
            answers[row] = Answer(place.place_id, mind=RULES, thought=thought)
        return answers

    def chance_limits(self, settings: Settings, most_appeal: float) -> ChanceLimits:
        """The chances from which people stay put, even if the heaviest options there can be lie next door.

        `most_appeal` is the most by which memory can multiply a weight.
        """
        weights = self._likings[:, None, :] * self._appeals * most_appeal  # (archetypes + 1, hours, kinds)
        heaviest = heaviest_offer(weights, settings)
        urges = np.array([self._habits.urge.get(activity, 0) for activity in ACTIVITIES])
        # This is shaped (archetypes + 1, activities, hours).
        most = urges[:, None] * heaviest[:, None, :] * _ROOM_FOR_ROUNDING
        limits = list(most / (_WEIGHT_OF_STAYING_PUT + most))
        return lambda person: limits[self._row_of_archetype.get(person.archetype, _UNKNOWN_ARCHETYPE)]

    def _weights(self, questions: Questions) -> np.ndarray:
        """Each option's weight by the formula above, shaped (questions, options)."""
        # These have an entry for each question.
        archetype_rows = np.array(
            [self._row_of_archetype.get(person.archetype, _UNKNOWN_ARCHETYPE) for person in questions.person]
        )
        urge = np.array([self._habits.urge[activity] for activity in questions.activity])
        hour = questions.time_s // HOUR_S % DAY_H

        # These have an entry for each option.
        liking = self._likings[archetype_rows[:, None], questions.kind]
        appeal = self._appeals[hour[:, None], questions.kind]
        nearness = 1 / (1 + questions.travel_s / self._habits.halving_s)
        weights = urge[:, None] * liking * appeal * nearness * questions.appeal
        return np.where(questions.open & ~self._avoided(questions), weights, 0)

    def _avoided(self, questions: Questions) -> np.ndarray:
        """Which options are of a kind that their person avoids, shaped (questions, options)."""
        avoids = np.zeros((len(questions), len(KINDS)), bool)
        census = Census(questions.person.tolist())
        for who, kinds in self._avoidances:
            avoids[np.ix_(census.meet(who), [kind in kinds for kind in KINDS])] = True
        return np.take_along_axis(avoids, questions.kind, axis=1)
