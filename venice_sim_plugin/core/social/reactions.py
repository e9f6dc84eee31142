"""What agents do on learning of a place's state, or on hearing an inner voice: go there, or keep away."""

from typing import NamedTuple

from ..engine.place import Place
from .agenda import Avoidance, appointment, going_home
from .agent import SocialAgent
from .memory import MemoryKind
from .mind import CARRY_ON, Alternative, Choice, ChoiceKind
from .news_item import NewsItem, NewsKind
from .shopping import Shopping
from .society import Society
from .story_lookup import StoryLookup
from .voices import Voices

_LOOKING_S = 20 * 60  # how long someone stays who has come to look

_GO = "go"  # the id of that alternative


class _Impulse(NamedTuple):
    """An agent who might go to a place because of a piece of news."""

    agent: SocialAgent
    item: NewsItem
    place: Place


class Reactions:
    """Gathers the news that calls for a reaction, and lets agents react when the next window begins."""

    def __init__(self, society: Society, lookup: StoryLookup, shopping: Shopping) -> None:
        self._society = society
        self._lookup = lookup
        self._shopping = shopping
        self._voices = Voices(society, lookup)
        self._just_learnt: list[tuple[SocialAgent, NewsItem]] = []

    def add(self, agent: SocialAgent, item: NewsItem) -> None:
        """Note that an agent has just learnt something to which they may react."""
        learnt = agent.inner.news[item]
        if item.kind in (NewsKind.STATE, NewsKind.VOICE) and item.is_worth_seeing:
            self._just_learnt.append((agent, item))
        elif item.lets_down and item.place and learnt.memory and learnt.how == MemoryKind.HEARD:
            self._shopping.warn(agent, item.place, learnt.memory)

    def react(self, now_s: int) -> None:
        """Let everyone who has just learnt of a place avoid it if it is closed, and choose whether to go.

        There is no choice if the news has ended, or if the agent may not go out.
        """
        society = self._society
        impulses = []
        for agent, item in self._just_learnt:
            is_voice = item.kind == NewsKind.VOICE
            place = self._voices.destination(agent, item, now_s) if is_voice else item.place
            if place is None:
                continue
            if item.closes:
                self._keep_away(agent, item, place, now_s)
            if item.end_s > now_s and agent.is_free_to_go(now_s, now_s + _LOOKING_S):
                impulses.append(_Impulse(agent, item, place))
            elif is_voice:
                self._record_meaning(agent, item, place, now_s, ", but they may not go out just then")
        self._just_learnt = []

        decisions = society.decide([self._choice(impulse, now_s) for impulse in impulses])
        for (agent, item, place), decision in zip(impulses, decisions, strict=True):
            goes = decision.chosen.id == _GO
            if item.kind == NewsKind.VOICE:
                self._record_meaning(agent, item, place, now_s, "" if goes else ", but they chose not to")
            if goes:
                what = f"go to {society.place_names.of(place)}"
                society.remember(agent, now_s, MemoryKind.RESOLVED, item.subject_for(agent), what=what)
                self.go_and_look(agent, item, place, now_s)

    def _record_meaning(
        self, agent: SocialAgent, voice: NewsItem, place: Place, now_s: int, outcome: str
    ) -> None:
        meaning = f"taken to mean: go to {self._society.place_names.of(place)}{outcome}"
        self._voices.record(agent, voice, now_s, meaning, place)

    def go_and_look(
        self, agent: SocialAgent, item: NewsItem, place: Place, now_s: int, *, urgent: bool = False
    ) -> None:
        """Send an agent at once to the place of some news, or to the street before it if it is closed.

        Someone on a detour finishes it first, unless the matter is `urgent`.
        """
        if item.closes:
            place = self._lookup.street_before(place)
        if item.kind == NewsKind.VOICE:
            doing = "following an inner voice"
            stay_s = item.end_s - item.start_s
        else:
            doing = "looking on" if item.closes else "seeing for themselves"
            stay_s = _LOOKING_S
        arrives_s = agent.arrival_at(place, now_s)
        agent.agenda.add(appointment(now_s, arrives_s + stay_s, place, doing, at_once=True))
        self._society.rouse(agent, urgent=urgent)
        self._society.replan(agent, item.text_for(agent))

    def _choice(self, impulse: _Impulse, now_s: int) -> Choice:
        """Make the choice whether to go. The rule mind always obeys an inner voice."""
        agent, item, place = impulse
        if item.kind == NewsKind.VOICE:
            situation = f"A voice within you says: {item.text}"
            chance = 1.0
        else:
            situation = f"You have just learnt: {item.text_for(agent)}"
            chance = min(1, self._society.habits.chances["looks"] * agent.sociability)
        return Choice(
            agent=agent,
            time_s=now_s,
            kind=ChoiceKind.REACTION,
            situation=situation,
            alternatives=[
                Alternative(_GO, f"Go to {self._society.place_names.of(place)} now.", chance),
                Alternative(CARRY_ON, "Carry on with your day.", 1 - chance),
            ],
            because=(agent.inner.news[item].memory,),
        )

    def _keep_away(self, agent: SocialAgent, item: NewsItem, closed_place: Place, now_s: int) -> None:
        """While a place is closed, let whatever would take the agent there keep them at home instead.

        Someone who lives there stands outside its door.
        """

        def is_closed(place: Place) -> bool:
            return self._society.spots.same(place, closed_place)

        if is_closed(agent.person.home):
            instead = appointment(now_s, item.end_s, self._lookup.street_before(closed_place), "shut out")
        else:
            instead = going_home(now_s, item.end_s, agent.person.home)
        obligations = agent.agenda.between(now_s, item.end_s)
        is_affected = any(is_closed(obligation.place) for obligation in obligations)
        agent.agenda.avoid(Avoidance(applies_to=is_closed, instead=instead))
        if is_affected:
            self._society.rouse(agent)
            self._society.replan(agent, item.text_for(agent))
