"""The rule mind in company. The assumptions hold its chances and its words."""

from collections.abc import Mapping, Sequence

from ..base.chance import keyed_uniform
from ..config.vocabulary import RULES
from .agent import SocialAgent
from .conclusions import Conclusions
from .dialogue import Dialogue, Repertoire
from .memory import Memory
from .mind import Choice, DayOutline, DayPlan, Decision, FreeDay, Proposed, Talk, TalkCase


class SocialRules:
    """The `SocialMind` that needs no language model: it draws chances, and picks ready-made sentences."""

    def __init__(self, repertoire: Repertoire, conclusions: Conclusions) -> None:
        self._repertoire = repertoire
        self._conclusions = conclusions

    def talk(self, cases: Sequence[TalkCase]) -> list[Talk]:
        """Write each meeting's conversation."""
        return [Dialogue(case, self._repertoire).write() for case in cases]

    def choose(self, choices: Sequence[Choice]) -> list[Decision]:
        """Pick one alternative of each choice at random, in proportion to the weights."""
        return [self._decide(choice) for choice in choices]

    def propose(self, days: Sequence[FreeDay]) -> list[list[Proposed] | None]:
        """Propose nothing: the rules only choose among the wishes that they are offered."""
        return [None] * len(days)

    def rate(self, new_memories: Mapping[SocialAgent, list[Memory]]) -> None:
        """Leave each memory with the importance of its kind."""

    def reflect(self, agents: Sequence[SocialAgent], time_s: int) -> list[list[Memory]]:
        """Let each agent conclude how they feel about the subjects that have weighed most of late."""
        return [self._conclusions.of(agent, time_s) for agent in agents]

    def plan(self, outlines: Sequence[DayOutline]) -> list[DayPlan]:
        """Leave each outline in the words that it has."""
        return [DayPlan(outline.parts, RULES) for outline in outlines]

    def _decide(self, choice: Choice) -> Decision:
        """Lay the weights end to end, and take the alternative on which a random point falls."""
        draw = keyed_uniform(
            self._repertoire.seed, f"{choice.situation} {choice.time_s}", choice.agent.agent_id
        )
        point = draw * sum(alternative.weight for alternative in choice.alternatives)
        for alternative in choice.alternatives:
            if point < alternative.weight:
                # Where the point falls within the weight is random too, and picks the sentence.
                sentences = alternative.words or [""]
                return Decision(
                    alternative, sentences[int(point / alternative.weight * len(sentences))], RULES
                )
            point -= alternative.weight
        return Decision(choice.alternatives[-1], "", RULES)  # rounding carried the point past the end
