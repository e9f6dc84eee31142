"""The language mind: a model chooses and thinks for some agents, and another mind for the rest."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from ..base.chance import keyed_uniform
from ..base.feedback import Feedback
from ..base.text import DAY_S, clock
from ..config.vocabulary import LANGUAGE, NO_CHOICE, Activity, Means, Mode
from ..engine.event_log import EventLog, Move, Stay
from ..engine.itinerary import at_rest
from ..engine.mind import NOT_OFFERED, Answer, Mind, Option, Question, Questions
from ..engine.place_kinds import LANDING_KIND
from ..llm.calls import Call, numbered, sentences
from ..llm.prompts import THOUGHT_LETTERS
from ..llm.session import LlmSession
from ..tables.frames import filled_with_blanks

Event = TypeVar("Event", Stay, Move)

# Where a prompt says that someone is due next, by the activity of their next obligation.
_WHERE_DUE: dict[str, str] = {Activity.HOME: "at home", Activity.SHOP: "at your shop"}
_DUE_ELSEWHERE = "at your next appointment"


class _Occasion(NamedTuple):
    """The start of someone's stay or trip, for which there is one thought. They sort by time, then agent."""

    time_s: int
    agent_id: str


class _Thought(NamedTuple):
    """A thought that the model has written."""

    text: str
    sources: str  # of the passages that it was shown


class LanguageMind(Mind):
    """A model speaks for `people`. The mind `others` answers for the rest, and wherever the model fails."""

    def __init__(self, session: LlmSession, people: pd.DataFrame, others: Mind) -> None:
        self._session = session
        self._others = others
        personas = filled_with_blanks(people).to_dict("records")
        self._personas = {persona["agent_id"]: persona for persona in personas}

    # Choices

    def decide(self, questions: Questions) -> list[Answer]:
        """The other mind's answers, with the model's in their place for those whom it speaks for."""
        answers = list(self._others.decide(questions))
        call_of_row = {}
        for row, question in enumerate(questions):
            if question.person.agent_id in self._personas:
                call_of_row[row] = self._call_for_choice(question, questions.memories.get(row, ""))

        outcomes = self._session.ask(list(call_of_row.values()))
        for row, (reply, failure) in zip(call_of_row, outcomes, strict=True):
            if reply is None:
                answers[row] = answers[row]._replace(note=failure)
            else:
                answers[row] = self._read_choice(reply, call_of_row[row])
        return answers

    def _call_for_choice(self, question: Question, memories: str) -> Call:
        """The call that puts a question to the model, with its options numbered from 1.

        The places are in random order already. Staying put is given a random position among them.
        """
        agent_id = question.person.agent_id
        choices = [place.place_id for place in question.places]
        descriptions = [_describe(option) for option in question.options]
        chance = keyed_uniform(self._session.settings.seed, f"none {question.time_s}", agent_id)
        position = int(chance * (len(choices) + 1))
        choices.insert(position, NO_CHOICE)
        descriptions.insert(position, "Stay where you are.")

        facts = {
            "memories": memories,
            "doing": at_rest(question.person, question.activity),
            "goal": _WHERE_DUE.get(question.goal, _DUE_ELSEWHERE),
            "deadline": clock(question.deadline_s % DAY_S // 60),
            "slack": (question.deadline_s - question.time_s) // 60,
            "options": numbered(descriptions),
        }
        labels = [place.label for place in question.places]
        return self._session.prompts.call(
            "detour", self._personas[agent_id], question.time_s, facts, look_up=labels, options=tuple(choices)
        )

    def _read_choice(self, reply: Mapping[str, Any], call: Call) -> Answer:
        """The answer in a reply, which gives an option's number or "none". All else counts as none."""
        choice_of_text = {str(number): choice for number, choice in enumerate(call.options, 1)}
        choice_of_text[NO_CHOICE] = NO_CHOICE
        said = str(reply["choice"]).strip().rstrip(".")
        note = ""
        if said not in choice_of_text:
            note = NOT_OFFERED
            self._session.unoffered += 1
        return Answer(
            choice=choice_of_text.get(said, NO_CHOICE),
            mind=LANGUAGE,
            thought=sentences(reply["thought"], THOUGHT_LETTERS),
            note=note,
            sources=call.sources,
        )

    # Thoughts

    def think(self, logs: Iterable[EventLog], feedback: Feedback) -> Iterator[EventLog]:
        """Pass the logs on, with the model's thoughts in the stays and routine trips of its people.

        Those people's events are held back, and come in one last log. Their thoughts are asked for only after
        the last choice, so that what they cost cannot change anyone's movement.
        """
        held_back = EventLog()
        for log in logs:
            log.stays = self._hold_back(log.stays, held_back.stays)
            log.moves = self._hold_back(log.moves, held_back.moves)
            yield log
        if self._session.settings.thoughts == "all":
            self._rewrite_thoughts(held_back, feedback)
        yield held_back

    def _hold_back(self, events: list[Event], held_back: list[Event]) -> list[Event]:
        """Add the events of the model's people to `held_back`, and return everyone else's."""
        held_back += [event for event in events if event.person.agent_id in self._personas]
        return [event for event in events if event.person.agent_id not in self._personas]

    def _rewrite_thoughts(self, log: EventLog, feedback: Feedback) -> None:
        """Put the model's thoughts into a log. Wherever it gives none, the rule-made thought stays."""
        stay_occasions = _occasions_of_stays(log)
        leg_occasions = _occasions_of_legs(log)
        events: dict[_Occasion, Stay | Move] = {}
        for index, occasion in stay_occasions.items():
            events[occasion] = log.stays[index]
        for index, occasion in leg_occasions.items():
            events[occasion] = log.moves[index]  # any of a trip's legs on foot describes it

        thoughts = self._ask_for_thoughts(events, feedback)
        _put_thoughts(log.stays, stay_occasions, thoughts)
        _put_thoughts(log.moves, leg_occasions, thoughts)

    def _ask_for_thoughts(
        self, events: Mapping[_Occasion, Stay | Move], feedback: Feedback
    ) -> dict[_Occasion, _Thought]:
        """The model's thought for each event within the run, asked for in order of time and agent."""
        duration_s = self._session.settings.duration_s
        occasions = [occasion for occasion in sorted(events) if occasion.time_s < duration_s]
        calls = [self._call_for_thought(occasion, events[occasion]) for occasion in occasions]
        outcomes = self._session.ask(calls, feedback)

        thoughts = {}
        for occasion, call, (reply, _) in zip(occasions, calls, outcomes, strict=True):
            text = sentences(reply["thought"], THOUGHT_LETTERS) if reply else ""
            if text:
                thoughts[occasion] = _Thought(text=text, sources=call.sources)
        return thoughts

    def _call_for_thought(self, occasion: _Occasion, event: Stay | Move) -> Call:
        return self._session.prompts.thought(
            self._personas[occasion.agent_id],
            occasion.time_s,
            doing=event.doing,
            place=event.place.label,
            kind=event.place.kind,
            detour=event.mode != Mode.ROUTINE,
        )


def _describe(option: Option) -> str:
    """An option as a prompt puts it: "Go to The Moon (a tavern): 4 min away, 25 min there."."""
    place = option.place
    # A place that is spoken of by its label, such as a church, is explained by its kind.
    sort_of_place = place.kind if place.indefinite == place.label else place.indefinite
    if not option.is_open:
        sort_of_place += ", shut"
    return (
        f"Go to {place.label} ({sort_of_place}): "
        f"{option.travel_s / 60:.0f} min away, {option.dwell_s / 60:.0f} min there."
    )


def _occasions_of_stays(log: EventLog) -> dict[int, _Occasion]:
    """The occasion of each stay that the model thinks about, by its index: all but the waits for a ferry."""
    return {
        index: _Occasion(time_s=stay.start_s, agent_id=stay.person.agent_id)
        for index, stay in enumerate(log.stays)
        if stay.place.kind != LANDING_KIND
    }


def _occasions_of_legs(log: EventLog) -> dict[int, _Occasion]:
    """The occasion of each leg that the model thinks about, by its index: those walked on routine trips.

    A trip's legs share one occasion, which is its start. If the first is a ride, the trip starts with the
    wait at the landing. The way to a detour's place needs none, since its thought came with the choice.
    """
    wait_starts_s = {}  # by the agent, and the time at which the wait ends
    for stay in log.stays:
        if stay.place.kind == LANDING_KIND:
            wait_starts_s[stay.person.agent_id, stay.end_s] = stay.start_s

    occasion_of_trip = {}
    occasions = {}
    for index, move in enumerate(log.moves):
        agent_id = move.person.agent_id
        trip = (agent_id, move.trip)
        if trip not in occasion_of_trip:  # so this is its first leg
            start_s = wait_starts_s.get((agent_id, move.start_s), move.start_s)
            occasion_of_trip[trip] = _Occasion(time_s=start_s, agent_id=agent_id)
        if move.mode == Mode.ROUTINE and move.leg.means == Means.WALK:
            occasions[index] = occasion_of_trip[trip]
    return occasions


def _put_thoughts(
    events: list[Event], occasions: Mapping[int, _Occasion], thoughts: Mapping[_Occasion, _Thought]
) -> None:
    """Replace, in the list, each event whose occasion has a thought with one that shows that thought."""
    for index, occasion in occasions.items():
        if occasion in thoughts:
            thought = thoughts[occasion]
            events[index] = events[index]._replace(
                thought=thought.text, thought_by=LANGUAGE, sources=thought.sources
            )
