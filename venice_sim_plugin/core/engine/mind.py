"""What passes between the engine and a mind. The engine owns the rules; a mind only chooses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..base.chance import uniforms_at
from .person import Person
from .place import Place

NOT_OFFERED = "choice not offered"  # the `note` on an answer that names no option


class Option(NamedTuple):
    """A detour on offer. There is time to make it and still keep the next obligation."""

    place: Place
    travel_s: int  # the way there, with any ferry's fare counted as time
    dwell_s: int  # the time spent there
    is_open: bool  # throughout the visit; only the published method offers places that are not


class Answer(NamedTuple):
    """A mind's answer to one question. The run keeps it in the table `decisions`.

    >>> Answer(question.options[0].place.place_id, thought="A glass of wine would do me good.")
    >>> Answer("none")
    """

    choice: str  # the `place_id` of an option, or "none" to stay put
    mind: str = ""  # who decided; left empty, it becomes the mind's name
    thought: str = ""  # shown while the person walks to the place
    note: str = ""  # anything that went wrong
    sources: str = ""  # of the passages that a language model was shown


class Question(NamedTuple):
    """Whether one person makes a detour at one moment, and to where.

    Times are seconds from the midnight at which the run starts. The four lists have an entry for
    each option; `options` gives them option by option.
    """

    person: Person
    time_s: int
    activity: str  # what they are doing: HOME, SHOP or FREE_TIME
    goal: str  # the activity of their next obligation
    deadline_s: int  # when they must be back, or at that obligation; sooner if what is shut will change
    chance: float  # the number from 0 to 1 by which the rules choose; they go out when it is low
    places: list[Place]
    travel_s: list[int]
    dwell_s: list[int]
    open: list[bool]
    own_chance: float  # from 0 to 1, drawn by the seed for this person and moment, and unused by the rules
    by_rules: Answer | None = None  # what the built-in rules would answer; a user's mind is always told

    @property
    def options(self) -> list[Option]:
        """The detours on offer, in random order. There is at least one."""
        return list(map(Option, self.places, self.travel_s, self.dwell_s, self.open))


@dataclass(frozen=True)
class Questions:
    """The questions of people who cannot affect each other. Iterate over it to get each `Question`.

    For a mind that works on arrays, each field of `Question` is here an array with a row for each question.
    The options' arrays have a column for each option, of which a question's first `count` are real.
    """

    person: np.ndarray
    time_s: np.ndarray
    activity: np.ndarray
    goal: np.ndarray
    deadline_s: np.ndarray
    chance: np.ndarray
    places: np.ndarray
    travel_s: np.ndarray
    dwell_s: np.ndarray
    open: np.ndarray
    kind: np.ndarray  # each option's position in KINDS
    listed: np.ndarray  # each option's id as JSON with a comma after it; empty where there is none
    count: np.ndarray
    # In social life, the factor by which memory raises or lowers each option's appeal.
    appeal: np.ndarray | float = 1
    # In social life, what each person with a language mind recalls, by the question's row.
    memories: Mapping[int, str] = field(default_factory=dict)
    # For a user's mind, what the built-in rules would answer to each question.
    by_rules: Sequence[Answer] = ()

    @property
    def own_chance(self) -> np.ndarray:
        """For a user's mind, a number from 0 to 1 for each question that says nothing of the rules' answer.

        The bits of `chance` start a new stream, so a repeated run gives the same numbers.
        """
        streams = self.chance.view(np.uint64)
        return uniforms_at(streams, moments=np.ones(len(self), np.int64), count=1)[:, 0]

    def __len__(self) -> int:
        return len(self.count)

    def __iter__(self) -> Iterator[Question]:
        columns = [self.column(name) for name in Question._fields if name != "by_rules"]
        if self.by_rules:
            columns.append(list(self.by_rules))
        return map(Question, *columns)

    def column(self, name: str) -> list[Any]:
        """One field of every question, in plain values."""
        values = getattr(self, name)
        if values.ndim == 1:
            return list(values.tolist())
        return [row[:count] for row, count in zip(values.tolist(), self.count.tolist(), strict=True)]


class Mind:
    """Chooses people's detours. To write your own, subclass it and define `answer`.

    The engine keeps the routines, customs, routes and opening hours, and offers only detours that can be
    made. So that a run can be repeated, take any randomness from the question's `own_chance`. To leave a
    question to the built-in rules, return its `by_rules`.

    >>> class Thirsty(Mind):
    ...     def answer(self, question):
    ...         for option in question.options:
    ...             if option.place.kind == "hospitality" and question.own_chance < 0.2:
    ...                 return Answer(option.place.place_id)
    ...         return question.by_rules
    >>> run("run.gpkg", mind=Thirsty())
    """

    name: str = ""  # under which runs record it; by default the name of its class

    def answer(self, question: Question) -> Answer:
        """Choose one of the question's options, or none."""
        raise NotImplementedError(f"{type(self).__name__} must define answer(question) or decide(questions).")

    def decide(self, questions: Questions) -> Sequence[Answer]:
        """Answer many questions, in their order. Define this in place of `answer` to work on arrays."""
        return [self.answer(question) for question in questions]
