"""Intentions: at midnight each agent fills the day's free time with some of their wishes.

A rule mind chooses among the wishes that pass `intention_checks`. A language mind has `own_intentions`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..base.chance import keyed_uniform
from ..base.text import clock
from ..config.intention_habits import Urge
from ..config.vocabulary import NO_CHOICE
from ..engine.place import Place
from .agent import SocialAgent
from .free_time import FreeMoment, free_moments, free_stretches, hosts_rounds
from .intention_checks import CALL_S, Intention, IntentionChecks
from .mind import Alternative, Choice, ChoiceKind
from .news import News
from .own_intentions import OwnIntentions
from .shopping import Shopping
from .society import Society
from .story_lookup import StoryLookup
from .wishes import Wish, Wishes

_MOST_CALLS_OFFERED = 3
_MOST_TRIED = 3  # of the wishes of any other urge, of which the first to pass is offered
_URGES_TO_CALL = (Urge.AMENDS, Urge.COMPANY)


class _Group(NamedTuple):
    """Some intentions on offer, which share one chance of being chosen."""

    chance: float
    intentions: list[Intention]


class Intentions:
    """Lets agents form the day's intentions, and puts them on their agendas."""

    def __init__(self, society: Society, lookup: StoryLookup, news: News, shopping: Shopping) -> None:
        self._society = society
        self._habits = society.files.intentions
        self._wishes = Wishes(society, news.gatherings)
        self._checks = IntentionChecks(society, lookup, shopping)
        self._own = OwnIntentions(society, self._wishes, self._checks)

    def form(self, midnight_s: int) -> dict[SocialAgent, list[Intention]]:
        """Return what each agent resolves to do today. Whoever has chosen one thing may choose another."""
        agents = [agent for agent in self._society.agents if agent.has_inner_life and agent.goes_alone]
        formed = self._own.form(agents, midnight_s)
        choosing = [
            agent
            for agent in agents
            if agent not in formed or self._wishes.coming_gathering(agent, midnight_s)
        ]
        for number in range(self._habits.a_day):
            chosen = self._choose(choosing, formed, midnight_s, is_first=number == 0)
            for agent, intention in chosen.items():
                self._checks.adopt(agent, intention)
                formed.setdefault(agent, []).append(intention)
            choosing = list(chosen)
        return formed

    def _choose(
        self,
        agents: list[SocialAgent],
        formed: dict[SocialAgent, list[Intention]],
        midnight_s: int,
        *,
        is_first: bool,
    ) -> dict[SocialAgent, Intention]:
        """Offer each agent the wishes that pass the checks, and return the ones that are chosen."""
        choices = []
        offers = []
        for agent in agents:
            groups = self._offer(agent, formed.get(agent, []), midnight_s)
            if groups:
                choices.append(self._choice(agent, groups, midnight_s, is_first=is_first))
                offers.append([intention for group in groups for intention in group.intentions])

        chosen = {}
        for choice, offer, decision in zip(choices, offers, self._society.decide(choices), strict=True):
            index = choice.alternatives.index(decision.chosen)
            if index < len(offer):  # the last alternative is to do none of them
                chosen[choice.agent] = offer[index]
        return chosen

    def _offer(self, agent: SocialAgent, earlier: list[Intention], midnight_s: int) -> list[_Group]:
        """Return the intentions that an agent could form, in groups that each share one chance.

        By the rules a host always pays a call, and thinks of nothing else.
        """
        society = self._society
        gathering = self._wishes.coming_gathering(agent, midnight_s)
        stretches = free_stretches(agent, midnight_s, self._habits)
        if not (stretches or gathering):
            return []
        draw = keyed_uniform(society.settings.seed, f"hour {midnight_s} {len(earlier)}", agent.agent_id)
        taken = {intention.wish.target for intention in earlier}

        moments = free_moments(stretches, CALL_S, self._habits, draw)
        if gathering:
            moments += hosts_rounds(agent, midnight_s, CALL_S)
        calls = self._first_to_pass(
            agent, self._wishes.calls(agent, gathering), moments, taken, _MOST_CALLS_OFFERED
        )
        if gathering:
            return [_Group(1.0, calls)] if calls else []

        groups = [_Group(min(1, society.habits.chances["calls"] * agent.sociability), calls)]
        for urge, wishes in self._wishes.others(agent, midnight_s).items():
            habits = self._habits.wishes[urge]
            moments = free_moments(stretches, habits.seconds, self._habits, draw)
            chance = habits.chance * agent.sociability if urge in _URGES_TO_CALL else habits.chance
            intentions = self._first_to_pass(agent, wishes[:_MOST_TRIED], moments, taken, most=1)
            groups.append(_Group(chance, intentions))
        return [group for group in groups if group.intentions]

    def _first_to_pass(
        self,
        agent: SocialAgent,
        wishes: Iterable[Wish],
        moments: list[FreeMoment],
        taken: set[SocialAgent | Place],
        most: int,
    ) -> list[Intention]:
        """Return the first few wishes that fit any of the moments, and add their targets to those `taken`."""
        intentions: list[Intention] = []
        for wish in wishes:
            if wish.target in taken:
                continue
            for moment in moments:
                checked = self._checks.check(agent, wish, moment)
                if isinstance(checked, Intention):
                    intentions.append(checked)
                    taken.add(wish.target)
                    break
            if len(intentions) == most:
                break
        return intentions

    def _choice(
        self,
        agent: SocialAgent,
        groups: list[_Group],
        midnight_s: int,
        *,
        is_first: bool,
    ) -> Choice:
        alternatives = []
        for chance, intentions in groups:
            alternatives += [
                self._alternative(agent, intention, chance / len(intentions)) for intention in intentions
            ]
        nothing = "Do none of these." if self._habits.is_free else "Call on nobody."
        alternatives.append(Alternative(NO_CHOICE, nothing, max(0, 1 - sum(chance for chance, _ in groups))))
        return Choice(
            agent=agent,
            time_s=midnight_s,
            kind=ChoiceKind.PLAN,
            situation=f"You will have {'a' if is_first else 'another'} free hour today.",
            alternatives=alternatives,
        )

    def _alternative(self, agent: SocialAgent, intention: Intention, weight: float) -> Alternative:
        wish, visit, reason = intention
        target_id, deed = self._checks.id_and_deed(agent, wish.target)
        text = f"{deed} at {clock(visit.start_s // 60)}. {reason}"
        return Alternative(target_id, text, weight, words=[text], because=wish.because)
