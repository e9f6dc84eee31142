"""Stands between the engine and a mind that the user has written, and checks what that mind answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import counted, day_and_time
from ..config.vocabulary import LANGUAGE, NO_CHOICE, RULES
from ..engine.mind import NOT_OFFERED, Answer, Mind, Question, Questions
from ..runfile.reading import Run


def name_of(mind: Mind) -> str:
    """The name under which runs record a mind. Anything that cannot serve as one is refused."""
    if isinstance(mind, type):
        raise InputError(f"The mind is the class {mind.__name__}. Give one made from it: {mind.__name__}().")
    if not callable(getattr(mind, "decide", None)):
        raise InputError(
            f"{mind!r} is not a mind. Give an object of your own subclass of api.Mind. The built-in minds "
            "are chosen with the setting mind."
        )
    return str(getattr(mind, "name", "") or type(mind).__name__)


class AdvisedByRules(Mind):
    """Passes the questions on to the user's mind, each with the answer that the rules would give."""

    def __init__(self, mind: Mind, rules: Mind) -> None:
        self._mind = mind
        self._rules = rules

    def decide(self, questions: Questions) -> Sequence[Answer]:
        """The user's answers."""
        return self._mind.decide(replace(questions, by_rules=self._rules.decide(questions)))


class OwnMind(Mind):
    """The user's mind, with each answer checked and signed with the mind's name."""

    def __init__(self, mind: Mind, feedback: Feedback) -> None:
        self.name = name_of(mind)
        self._mind = mind
        self._feedback = feedback
        self._answers = 0
        self._left_to_rules = 0
        self._not_offered = 0
        self._detours_by_mind: Counter[str] = Counter()

    def account(self) -> str:
        """What its answers so far have come to, in a few sentences. It is empty if all were its own."""
        sentences = []
        if self._left_to_rules:
            sentences.append(f"It left {self._left_to_rules:,} of {self._answers:,} questions to the rules.")
        by_rules = self._detours_by_mind[RULES]
        if by_rules:
            by_itself = self._detours_by_mind.total() - by_rules
            sentences.append(f"It chose {counted(by_itself, 'detour')}, and the rules chose {by_rules:,}.")
        if self._not_offered:
            sentences.append(
                f"{self._not_offered:,} of its {self._answers:,} answers named no option's place_id, and "
                "counted as none."
            )
        return " ".join(sentences)

    def decide(self, questions: Questions) -> list[Answer]:
        """The user's answers. Anything but one `Answer` for each question stops the run."""
        returned = self._mind.decide(questions)
        answers = [] if returned is None else list(returned)
        if len(answers) != len(questions):
            raise InputError(
                f"The mind {self.name} gave {counted(len(answers), 'answer')} to "
                f"{counted(len(questions), 'question')}. "
                "Return one Answer for each, in their order."
            )
        return [self._checked(answer, question) for answer, question in zip(answers, questions, strict=True)]

    def _checked(self, answer: Answer, question: Question) -> Answer:
        if not isinstance(answer, Answer):
            returned = "nothing" if answer is None else f"a {type(answer).__name__}"
            raise InputError(
                f"The mind {self.name} returned {returned}, not an Answer. In every case, return "
                'Answer(option.place.place_id), or Answer("none") to stay put, or question.by_rules.'
            )
        self._answers += 1
        if answer.mind == RULES:
            self._left_to_rules += 1
        answer = answer._replace(mind=answer.mind or self.name)
        offered = [place.place_id for place in question.places]
        if answer.choice in offered:
            self._detours_by_mind[answer.mind] += 1
            return answer
        if answer.choice in (NO_CHOICE, None):
            return answer._replace(choice=NO_CHOICE)
        self._not_offered += 1
        if self._not_offered == 1:
            self._warn(answer.choice)
        return answer._replace(choice=NO_CHOICE, note=answer.note or NOT_OFFERED)

    def _warn(self, choice: object) -> None:
        chosen = f"'{choice}'" if isinstance(choice, str) else f"a {type(choice).__name__}"
        self._feedback.warn(
            f"The mind {self.name} chose {chosen}, which is not the place_id of an option. Each such "
            "choice counts as none, with a note in the table decisions."
        )


class RepeatedMind(OwnMind):
    """The user's mind in a repeated run, where it must choose as the `earlier` run's did until `until_s`."""

    def __init__(self, mind: Mind, earlier: Run, until_s: int, feedback: Feedback) -> None:
        super().__init__(mind, feedback)
        self._earlier = earlier
        self._until_s = until_s
        rows = earlier.query(
            "SELECT agent_id, time_s, choice, mind FROM decisions "
            "WHERE kind = 'detour' AND (choice != ? OR mind = ?)",
            NO_CHOICE,
            LANGUAGE,
        )
        self._detours = {(row["agent_id"], row["time_s"]): row["choice"] for row in rows}
        # Where a language model answered, this mind's own answer was never used.
        self._overruled = {(row["agent_id"], row["time_s"]) for row in rows if row["mind"] == LANGUAGE}

    def _checked(self, answer: Answer, question: Question) -> Answer:
        answer = super()._checked(answer, question)
        moment = question.person.agent_id, question.time_s
        if question.time_s >= self._until_s or moment in self._overruled:
            return answer
        recorded = self._detours.get(moment, NO_CHOICE)
        if answer.choice != recorded:
            raise InputError(
                f"The mind {self.name} does not repeat {self._earlier.path.name}: for {question.person.name} "
                f"on {day_and_time(question.time_s)} it chose {answer.choice}, where the run has {recorded}. "
                f"{self._remedy()}"
            )
        return answer

    def _remedy(self) -> str:
        if not self._earlier.own_mind:
            return "The built-in minds made that run. Leave the mind out, or make a new run with it."
        return (
            f"Give the mind {self._earlier.own_mind} as it was when that run began: a newly made one, if it "
            "remembers anything. Let it take any randomness from question.own_chance."
        )
