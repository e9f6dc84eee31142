"""Intentions: at midnight each agent fills the day's free time with some of their wishes.

The engine checks each wish: is there a free moment, is the place open or the person in, and can it be
reached? A rule mind then chooses among those that pass. A language mind proposes its own instead.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ..base.chance import keyed_uniform
from ..base.text import DAY_S, clock
from ..config.intention_habits import Urge
from ..config.social_habits import filled
from ..config.vocabulary import LANGUAGE, NO_CHOICE, Activity, Purpose
from ..engine.place import Place
from ..engine.plan import Obligation
from .agenda import appointment
from .agent import SocialAgent
from .free_time import FreeMoment, Stretch, free_moments, free_stretches, hosts_rounds
from .mind import Alternative, Choice, ChoiceKind, Decision, FreeDay, Proposed
from .news import News
from .shopping import Shopping
from .society import Society
from .story_lookup import StoryLookup
from .wishes import Wish, Wishes

_CALL_S = 20 * 60  # how long a call on a friend lasts
_CALLING = "calling on {subject}"
_MOST_CALLS_OFFERED = 3
_MOST_TRIED = 3  # of the wishes of any other urge, of which the first to pass is offered
_PLACES_SHOWN = 12  # to a language mind
_PEOPLE_SHOWN = 6
_URGES_TO_CALL = (Urge.AMENDS, Urge.COMPANY)


class Intention(NamedTuple):
    """A wish with a time and a place."""

    wish: Wish
    appointment: Obligation
    reason: str  # a sentence in the agent's words


class Intentions:
    """Lets agents form the day's intentions, and puts them on their agendas."""

    def __init__(self, society: Society, lookup: StoryLookup, news: News, shopping: Shopping) -> None:
        self._society = society
        self._habits = society.files.intentions
        self._lookup = lookup
        self._news = news
        self._shopping = shopping
        self._wishes = Wishes(society, news.gatherings)

    def form(self, midnight_s: int) -> dict[SocialAgent, list[Intention]]:
        """Return what each agent resolves to do today. Whoever has chosen one thing may choose another."""
        agents = [agent for agent in self._society.agents if agent.has_inner_life and agent.goes_alone]
        formed = self._form_own(agents, midnight_s)
        choosing = [
            agent
            for agent in agents
            if agent not in formed or self._wishes.coming_gathering(agent, midnight_s)
        ]
        for number in range(self._habits.a_day):
            chosen = self._choose(choosing, formed, midnight_s, is_first=number == 0)
            for agent, intention in chosen.items():
                self._adopt(agent, intention)
                formed.setdefault(agent, []).append(intention)
            choosing = list(chosen)
        return formed

    def _adopt(self, agent: SocialAgent, intention: Intention) -> None:
        agent.agenda.add(intention.appointment)
        if isinstance(intention.wish.target, SocialAgent) and intention.appointment.custom:
            agent.inner.calls[intention.appointment.custom] = intention.wish
        self._society.rouse(agent)

    # Choosing among wishes.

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
                offers.append([intention for _chance, intentions in groups for intention in intentions])

        chosen = {}
        for choice, offer, decision in zip(choices, offers, self._society.decide(choices), strict=True):
            index = choice.alternatives.index(decision.chosen)
            if index < len(offer):  # the last alternative is to do none of them
                chosen[choice.agent] = offer[index]
        return chosen

    def _offer(
        self, agent: SocialAgent, earlier: list[Intention], midnight_s: int
    ) -> list[tuple[float, list[Intention]]]:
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

        moments = free_moments(stretches, _CALL_S, self._habits, draw)
        if gathering:
            moments += hosts_rounds(agent, midnight_s, _CALL_S)
        calls = self._first_to_pass(
            agent, self._wishes.calls(agent, gathering), moments, taken, _MOST_CALLS_OFFERED
        )
        if gathering:
            return [(1.0, calls)] if calls else []

        groups = [(min(1, society.habits.chances["calls"] * agent.sociability), calls)]
        for urge, wishes in self._wishes.others(agent, midnight_s).items():
            habits = self._habits.wishes[urge]
            moments = free_moments(stretches, habits.seconds, self._habits, draw)
            chance = habits.chance * agent.sociability if urge in _URGES_TO_CALL else habits.chance
            groups.append((chance, self._first_to_pass(agent, wishes[:_MOST_TRIED], moments, taken, 1)))
        return [(chance, intentions) for chance, intentions in groups if intentions]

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
                checked = self._check(agent, wish, moment)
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
        groups: list[tuple[float, list[Intention]]],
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
            situation="You will have a free hour today."
            if is_first
            else "You will have another free hour today.",
            alternatives=alternatives,
        )

    def _alternative(self, agent: SocialAgent, intention: Intention, weight: float) -> Alternative:
        wish, visit, reason = intention
        target_id, deed = self._id_and_deed(agent, wish.target)
        text = f"{deed} at {clock(visit.start_s // 60)}. {reason}"
        return Alternative(target_id, text, weight, words=[text], because=wish.because)

    def _id_and_deed(self, agent: SocialAgent, target: SocialAgent | Place) -> tuple[str, str]:
        if isinstance(target, SocialAgent):
            return target.agent_id, f"Call on {agent.name_for(target)}"
        return target.place_id, f"Go to {self._society.place_names.of(target)}"

    # The engine's checks.

    def _check(self, agent: SocialAgent, wish: Wish, moment: FreeMoment) -> Intention | str:
        """Return the intention to act on a wish at this moment, or else the reason why that cannot be."""
        society = self._society
        habits = self._habits.wishes.get(wish.urge)
        start_s = moment.time_s
        end_s = start_s + (habits.seconds if habits else _CALL_S)
        doing = habits.doing if habits else _CALLING

        if wish.urge == Urge.WANT and wish.custom and isinstance(wish.target, Place):
            goods = wish.custom.buys
            midnight_s = start_s - start_s % DAY_S
            if any(errand.goods == goods for errand in agent.agenda.errands(midnight_s, midnight_s + DAY_S)):
                return "they are to fetch that today anyway"
            shop = self._shopping.other_shop(agent, wish.target, wish.custom, start_s)
            wish = wish._replace(target=shop or wish.target)

        if isinstance(wish.target, SocialAgent):
            place = self._usual_place(wish.target, moment)
            subject = agent.name_for(wish.target)
            doing = _CALLING if wish.urge == Urge.OWN else doing
            if place is None:
                return "that person is not to be found nearby at that time"
        else:
            place = self._lookup.street_before(wish.target) if wish.urge == Urge.SIGHT else wish.target
            subject = society.place_names.of(wish.target)
            if society.spots.same(place, moment.origin):
                return "they are there already"
            if bar := society.bars(agent, place, start_s, end_s):
                return bar
        if self._habits.is_free and not self._is_within_reach(agent, place, moment):
            return "it is too far"

        blanks = {
            "subject": subject,
            "memory": wish.because[0].text if wish.because else "",
            "goods": wish.custom.buys if wish.custom else "",
        }
        purpose = Purpose.VISIT if isinstance(wish.target, SocialAgent) else Purpose.LEISURE
        visit = appointment(start_s, end_s, place, filled(doing, blanks), purpose=purpose)
        if wish.custom:
            visit = replace(visit, custom=replace(wish.custom, doing=filled(doing, blanks)))
        return Intention(wish, visit, wish.reason or filled(habits.reason if habits else "", blanks))

    def _usual_place(self, other: SocialAgent, moment: FreeMoment) -> Place | None:
        """Return the home or shop at which someone's routine has them at this moment, if it is near."""
        for obligation in other.agenda.between(moment.time_s, moment.time_s + 1):
            is_routine = obligation.activity != Activity.VISIT and not obligation.custom
            if is_routine and abs(obligation.place.door.at - moment.origin.door.at) <= self._habits.near_m:
                return self._lookup.as_guest(obligation.place)
        return None

    def _is_within_reach(self, agent: SocialAgent, place: Place, moment: FreeMoment) -> bool:
        if abs(place.door.at - moment.origin.door.at) > self._habits.near_m:
            return False
        way_s = agent.seconds_between(moment.origin, place, moment.time_s)
        return way_s is not None and way_s <= self._habits.way_s

    # A language mind's own intentions.

    def _form_own(self, agents: list[SocialAgent], midnight_s: int) -> dict[SocialAgent, list[Intention]]:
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
            targets={target: self._id_and_deed(agent, target)[1] for target in targets},
            most=self._habits.a_day,
        )

    def _judge(self, day: FreeDay, proposed: Proposed) -> Intention | None:
        """Check one proposal, record it with the outcome, and adopt it if it passes."""
        agent = day.agent
        wish = Wish(Urge.OWN, proposed.target, proposed.because, proposed.why)
        stretches = free_stretches(agent, day.time_s, self._habits)
        moment = self._moment_near(proposed.time_s, stretches)
        checked = self._check(agent, wish, moment) if moment else "they are not free at that time"

        target_id, deed = self._id_and_deed(agent, proposed.target)
        time_s = moment.time_s if moment else proposed.time_s
        words = f"{deed} at {clock(time_s // 60)}. {proposed.why}"
        own = Alternative(target_id, words, 1, because=proposed.because)
        nothing = Alternative(NO_CHOICE, "", 0, because=proposed.because)
        choice = Choice(agent, day.time_s, ChoiceKind.PLAN, "What do you mean to do today?", [own, nothing])
        if isinstance(checked, str):
            self._society.record(choice, Decision(nothing, words, LANGUAGE, note=f"not possible: {checked}"))
            return None
        self._society.record(choice, Decision(own, words, LANGUAGE))
        self._adopt(agent, checked)
        return checked

    def _moment_near(self, time_s: int, stretches: list[Stretch]) -> FreeMoment | None:
        """Return the moment nearest to a time that leaves room for both walks, if the agent is free then."""
        way_s = self._habits.way_s
        for start_s, end_s, origin in stretches:
            latest_s = end_s - way_s - self._habits.wishes[Urge.OWN].seconds
            if start_s <= time_s < end_s and start_s + way_s <= latest_s:
                return FreeMoment(min(max(time_s, start_s + way_s), latest_s), origin)
        return None
