"""The language mind: a model chooses and thinks for some agents, and the rules for the others."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import pandas as pd

from ..base.chance import keyed_uniform
from ..base.feedback import Feedback
from ..base.text import DAY_S, clock
from ..config.vocabulary import LANGUAGE, NO_CHOICE, Activity, Mode
from ..engine.event_log import EventLog, Move, Stay
from ..engine.itinerary import at_rest
from ..engine.mind import Answer, Mind, Question, Questions
from ..llm.calls import Call, sentences
from ..llm.prompts import THOUGHT_LETTERS
from ..llm.session import LlmSession

Episode = TypeVar("Episode", Stay, Move)
_DUE: dict[str, str] = {Activity.HOME: "at home", Activity.SHOP: "at your shop"}


class LanguageMind(Mind):
    """The model speaks for `people`. `others` answers for the rest, and wherever the model fails."""

    def __init__(self, session: LlmSession, people: pd.DataFrame, others: Mind) -> None:
        self._session, self._others = session, others
        self._people = {row["agent_id"]: row for row in people.fillna("").to_dict("records")}
        self._set_out: dict[tuple[str, int], str] = {}  # the sources of each detour's thought, by its start

    def decide(self, questions: Questions) -> list[Answer]:
        answers = list(self._others.decide(questions))
        own = {n: each for n, each in enumerate(questions) if each.person.agent_id in self._people}
        calls = [self._choice(each, questions.memories.get(n, "")) for n, each in own.items()]
        for n, call, (answer, failure) in zip(own, calls, self._session.ask(calls), strict=True):
            if answer is None:
                answers[n] = answers[n]._replace(note=failure)
                continue
            said = str(answer["choice"]).strip().rstrip(".")
            offered = {str(number): each for number, each in enumerate(call.options, 1)} | {
                NO_CHOICE: NO_CHOICE
            }
            thought, note = (
                sentences(answer["thought"], THOUGHT_LETTERS),
                "choice not offered" * (said not in offered),
            )
            answers[n] = Answer(offered.get(said, NO_CHOICE), LANGUAGE, thought, note, call.sources)
            self._session.unoffered += bool(note)
            self._set_out[call.agent_id, call.time_s] = call.sources
        return answers

    def _choice(self, question: Question, memories: str) -> Call:
        """The places come in an order drawn by the seed; staying put is drawn a position among them."""
        agent_id, time_s = question.person.agent_id, question.time_s
        options = [
            (
                place.place_id,
                f"Go to {place.label} ({place.indefinite if place.indefinite != place.label else place.kind}"
                f"{', shut' * (not is_open)}): {travel_s / 60:.0f} min away, {dwell_s / 60:.0f} min there.",
            )
            for place, travel_s, dwell_s, is_open in zip(*question[-4:], strict=True)
        ]
        position = int(
            keyed_uniform(self._session.settings.seed, f"none {time_s}", agent_id) * (len(options) + 1)
        )
        options.insert(position, (NO_CHOICE, "Stay where you are."))
        facts = {
            "memories": memories,
            "doing": at_rest(question.person, question.activity),
            "goal": _DUE.get(question.goal, "at your next appointment"),
            "deadline": clock(question.deadline_s % DAY_S // 60),
            "slack": (question.deadline_s - time_s) // 60,
            "options": "\n".join(f"{number}. {text}" for number, (_, text) in enumerate(options, 1)),
        }
        look_up, ids = [place.label for place in question.places], tuple(each for each, _ in options)
        return self._session.prompts.call("detour", self._people[agent_id], time_s, facts, look_up, ids)

    def think(self, logs: Iterable[EventLog], feedback: Feedback) -> Iterator[EventLog]:
        """The diaries with the model's thoughts in them.

        They are asked for after the last choice, so that what they cost cannot change anyone's movement.
        """
        own = EventLog()
        for log in logs:
            own.stays += [each for each in log.stays if each.person.agent_id in self._people]
            own.moves += [each for each in log.moves if each.person.agent_id in self._people]
            log.stays = [each for each in log.stays if each.person.agent_id not in self._people]
            log.moves = [each for each in log.moves if each.person.agent_id not in self._people]
            yield log
        starts = self._trip_starts(own)
        calls = self._thoughts(own, starts) if self._session.settings.thoughts == "all" else {}
        said = {
            moment: (text, calls[moment].sources)
            for moment, (answer, _) in zip(
                calls, self._session.ask(list(calls.values()), feedback), strict=True
            )
            if answer and (text := sentences(answer["thought"], THOUGHT_LETTERS))
        }

        def told(episode: Episode, start_s: int) -> Episode:
            moment = episode.person.agent_id, start_s
            if episode.mode == Mode.DETOURING and moment in self._set_out:
                return episode._replace(thought_by=LANGUAGE, sources=self._set_out[moment])
            if moment in said:
                return episode._replace(thought=said[moment][0], thought_by=LANGUAGE, sources=said[moment][1])
            return episode

        yield EventLog(
            [stay if stay.place.kind == "landing" else told(stay, stay.start_s) for stay in own.stays],
            [
                move if move.leg.means == "ferry" else told(move, starts[move.person.agent_id, move.trip])
                for move in own.moves
            ],
        )

    @staticmethod
    def _trip_starts(log: EventLog) -> dict[tuple[str, int], int]:
        """When each trip starts, with any wait at a landing by the door."""
        waits = {(s.person.agent_id, s.end_s): s.start_s for s in log.stays if s.place.kind == "landing"}
        return {
            (move.person.agent_id, move.trip): waits.get((move.person.agent_id, move.start_s), move.start_s)
            for move in reversed(log.moves)
        }

    def _thoughts(self, log: EventLog, starts: dict[tuple[str, int], int]) -> dict[tuple[str, int], Call]:
        """A call for each stay and each routine trip, in order of time and agent."""
        episodes: dict[tuple[str, int], Stay | Move] = {
            (stay.person.agent_id, stay.start_s): stay for stay in log.stays if stay.place.kind != "landing"
        }
        for move in log.moves:
            if move.mode == Mode.ROUTINE and move.leg.means == "walk":
                episodes[move.person.agent_id, starts[move.person.agent_id, move.trip]] = move
        return {
            (who, time_s): self._session.prompts.thought(
                self._people[who],
                time_s,
                each.doing,
                each.place.label,
                each.place.kind,
                each.mode != Mode.ROUTINE,
            )
            for (who, time_s), each in sorted(episodes.items(), key=lambda item: item[0][::-1])
            if time_s < self._session.settings.duration_s
        }
