"""A language mind's own intentions: it is shown its free time and what it knows, and proposes some."""

from ..base.text import clock
from ..config.intention_habits import Urge
from ..config.vocabulary import LANGUAGE, NO_CHOICE
from ..engine.place import Place
from .agent import SocialAgent
from .free_time import FreeMoment, FreeStretch, free_stretches
from .intention_checks import Intention, IntentionChecks
from .mind import Alternative, Choice, ChoiceKind, Decision, FreeDay, Proposed
from .society import Society
from .wishes import Wish, Wishes

_PLACES_SHOWN = 12
_PEOPLE_SHOWN = 6


class OwnIntentions:
    """Asks language minds what they mean to do, and records what the engine makes of it."""

    def __init__(self, society: Society, wishes: Wishes, checks: IntentionChecks) -> None:
        self._society = society
        self._habits = society.files.intentions
        self._wishes = wishes
        self._checks = checks

    def form(self, agents: list[SocialAgent], midnight_s: int) -> dict[SocialAgent, list[Intention]]:
        """Ask each language mind what it means to do, and adopt what passes the checks.

        Every mind that answers is among those returned, if only with nothing.
        """
        if Urge.OWN not in self._habits.wishes or not self._habits.a_day:
            return {}
        days = [self._free_day(agent, midnight_s) for agent in agents if agent.has_language_mind]
        days = [day for day in days if day.free and day.targets]
        formed: dict[SocialAgent, list[Intention]] = {}
        for day, proposals in zip(days, self._society.mind.propose(days), strict=True):
            if proposals is not None:
                adopted = [self._judge(day, proposed) for proposed in proposals[: day.most]]
                formed[day.agent] = [intention for intention in adopted if intention]
        return formed

    def _free_day(self, agent: SocialAgent, midnight_s: int) -> FreeDay:
        """Describe an agent's free time, and the best liked and nearest of their places and people."""
        society = self._society
        home = agent.person.home.door.at
        attitudes = agent.inner.attitudes
        known = map(society.world.city.made_from, sorted(agent.inner.known_place_ids))
        places = [place for place in known if place and society.may_linger_at(agent, place)]
        places.sort(key=lambda place: (-attitudes.get(place.place_id, 0), abs(place.door.at - home)))
        people = [other for other in agent.inner.acquaintances if self._wishes.may_call(agent, other)]
        people.sort(key=lambda other: -attitudes.get(other.agent_id, 0))
        targets: list[SocialAgent | Place] = [*places[:_PLACES_SHOWN], *people[:_PEOPLE_SHOWN]]
        return FreeDay(
            agent=agent,
            time_s=midnight_s,
            free=[
                (stretch.start_s, stretch.end_s)
                for stretch in free_stretches(agent, midnight_s, self._habits)
            ],
            targets={target: self._checks.id_and_deed(agent, target)[1] for target in targets},
            most=self._habits.a_day,
        )

    def _judge(self, day: FreeDay, proposed: Proposed) -> Intention | None:
        """Check one proposal, record it with the outcome, and adopt it if it passes."""
        agent = day.agent
        wish = Wish(Urge.OWN, proposed.target, proposed.because, proposed.why)
        stretches = free_stretches(agent, day.time_s, self._habits)
        moment = self._moment_near(proposed.time_s, stretches)
        checked = self._checks.check(agent, wish, moment) if moment else "they are not free at that time"

        target_id, deed = self._checks.id_and_deed(agent, proposed.target)
        time_s = moment.time_s if moment else proposed.time_s
        words = f"{deed} at {clock(time_s // 60)}. {proposed.why}"
        own = Alternative(target_id, words, 1, because=proposed.because)
        nothing = Alternative(NO_CHOICE, "", 0, because=proposed.because)
        choice = Choice(agent, day.time_s, ChoiceKind.PLAN, "What do you mean to do today?", [own, nothing])
        if isinstance(checked, str):
            self._society.record(choice, Decision(nothing, words, LANGUAGE, note=f"not possible: {checked}"))
            return None
        self._society.record(choice, Decision(own, words, LANGUAGE))
        self._checks.adopt(agent, checked)
        return checked

    def _moment_near(self, time_s: int, stretches: list[FreeStretch]) -> FreeMoment | None:
        """Return the moment nearest to a time that leaves room for both walks, if the agent is free then."""
        way_s = self._habits.way_s
        for start_s, end_s, origin in stretches:
            latest_s = end_s - way_s - self._habits.wishes[Urge.OWN].seconds
            if start_s <= time_s < end_s and start_s + way_s <= latest_s:
                return FreeMoment(min(max(time_s, start_s + way_s), latest_s), origin)
        return None
