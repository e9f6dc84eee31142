"""How customers change their errands when a shop has let them down, or they have heard that it will."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..base.text import DAY_S, clock
from ..config.customs import Custom, Party
from ..config.intention_habits import Urge
from ..config.vocabulary import Activity
from ..engine.place import Place
from ..engine.plan import Obligation
from .agenda import ShoppingErrand
from .agent import SocialAgent
from .memory import Memory
from .mind import CARRY_ON, Alternative, Choice, ChoiceKind
from .presence import SpotStay
from .society import Society
from .wishes import Wish

_NOTICE_S = 20 * 60  # an errand that is due sooner than this is not changed
_WAY_S = 10 * 60  # allowed for the walk to another shop, and again for the walk on


class _WastedErrand(NamedTuple):
    """A customer who has just come to a shop for nothing."""

    agent: SocialAgent
    place: Place
    custom: Custom
    memory: Memory | None


class Shopping:
    """Lets customers go on to another shop at once, and take later errands elsewhere."""

    def __init__(self, society: Society) -> None:
        self._society = society
        self._habits = society.files.intentions.errands
        self._wasted: list[_WastedErrand] = []
        self._warned: list[SocialAgent] = []  # who have just heard ill of a shop
        self._shops_for = cache(self._find_shops)

    def let_down(self, stay: SpotStay, memory: Memory | None) -> None:
        """Note that a customer has come for nothing. They react when the next window begins."""
        if memory:
            stay.agent.inner.let_down_at[stay.place] = memory
        if stay.custom and stay.custom.party == Party.ONE:
            self._wasted.append(_WastedErrand(stay.agent, stay.place, stay.custom, memory))

    def warn(self, agent: SocialAgent, place: Place, memory: Memory) -> None:
        """Note that an agent has just been told that a shop lets people down."""
        agent.inner.let_down_at.setdefault(place, memory)
        self._warned.append(agent)

    def react(self, now_s: int) -> None:
        """Let those who were let down try elsewhere, and those who were warned think again."""
        wasted, self._wasted = self._wasted, []
        warned, self._warned = self._warned, []
        if self._habits:
            self._try_elsewhere(wasted, now_s, self._habits.tries_elsewhere)
            for agent in self.shun(list(dict.fromkeys(warned)), now_s):
                self._society.replan(agent, "I shall take my errand to another shop.")

    def _try_elsewhere(self, wasted: list[_WastedErrand], now_s: int, chance: float) -> None:
        """Offer each the nearest other shop. Nobody tries a third; whoever goes without, wants the goods."""
        society = self._society
        offers = []
        for errand in wasted:
            agent = errand.agent
            until_s = now_s + 2 * _WAY_S + 60 * errand.custom.minutes
            has_tried = agent.agenda.has_appointment(errand.custom, now_s - 2 * _WAY_S)
            shop = None
            if not has_tried and agent.is_free_to_go(now_s, until_s):
                shop = self.other_shop(agent, errand.place, errand.custom, now_s + _WAY_S)
            if shop:
                offers.append((errand, shop))
            else:
                self._go_without(errand)

        choices = [
            Choice(
                agent=errand.agent,
                time_s=now_s,
                kind=ChoiceKind.REACTION,
                situation=f"You could get no {errand.custom.buys} at {society.place_names.of(errand.place)}.",
                alternatives=self._alternatives(shop, chance, otherwise="Do without."),
                because=(errand.memory,),
            )
            for errand, shop in offers
        ]
        for (errand, shop), decision in zip(offers, society.decide(choices), strict=True):
            if decision.chosen.id == CARRY_ON:
                self._go_without(errand)
                continue
            agent = errand.agent
            end_s = agent.arrival_at(shop, now_s) + 60 * errand.custom.minutes
            agent.agenda.add(
                Obligation(
                    start_s=now_s,
                    end_s=end_s,
                    activity=Activity.VISIT,
                    place=shop,
                    leave_at_start=True,
                    allows_detours=False,
                    custom=errand.custom,
                )
            )
            society.rouse(agent)

    def _go_without(self, errand: _WastedErrand) -> None:
        if errand.memory:
            wish = Wish(Urge.WANT, errand.place, because=(errand.memory,), custom=errand.custom)
            errand.agent.inner.wants.append(wish)

    def shun(self, agents: list[SocialAgent], now_s: int) -> list[SocialAgent]:
        """Let agents take today's errands away from the shops that let people down. Return those who do."""
        society = self._society
        if self._habits is None:
            return []
        day_end_s = (now_s // DAY_S + 1) * DAY_S
        offers: list[tuple[SocialAgent, ShoppingErrand, Place]] = []
        for agent in agents:
            inner = agent.inner
            since_s = day_end_s - (self._habits.shuns_days + 1) * DAY_S
            inner.let_down_at = {
                place: memory for place, memory in inner.let_down_at.items() if memory.time_s >= since_s
            }
            if not inner.let_down_at:
                continue
            for errand in agent.agenda.errands(now_s + _NOTICE_S, day_end_s):
                if errand.place in inner.let_down_at and errand.custom.party == Party.ONE:
                    shop = self.other_shop(agent, errand.place, errand.custom, errand.start_s)
                    if shop:
                        offers.append((agent, errand, shop))

        choices = [
            Choice(
                agent=agent,
                time_s=now_s,
                kind=ChoiceKind.ERRAND,
                situation=f"At {clock(errand.start_s // 60)} you are to go for {errand.goods} to "
                f"{society.place_names.of(errand.place)}.",
                alternatives=self._alternatives(shop, self._habits.shuns, otherwise="Go there all the same."),
                because=(agent.inner.let_down_at[errand.place],),
            )
            for agent, errand, shop in offers
        ]
        changed = []
        for (agent, errand, shop), decision in zip(offers, society.decide(choices), strict=True):
            if decision.chosen.id != CARRY_ON:
                agent.agenda.move_errand(errand, shop)
                society.rouse(agent)
                changed.append(agent)
        return changed

    def _alternatives(self, shop: Place, chance: float, otherwise: str) -> list[Alternative]:
        instead = f"Go to {self._society.place_names.of(shop)} instead."
        return [
            Alternative(shop.place_id, instead, chance, words=[instead]),
            Alternative(CARRY_ON, otherwise, 1 - chance, words=[otherwise]),
        ]

    def other_shop(self, agent: SocialAgent, first: Place, custom: Custom, time_s: int) -> Place | None:
        """Return the open shop of these goods that is nearest to the first, and has let nobody down."""
        society = self._society
        if self._habits is None:
            return None
        end_s = time_s + 60 * custom.minutes
        shops, points = self._shops_for(custom.to)
        metres = np.abs(points - first.door.at)
        for index in metres.argsort(kind="stable").tolist():
            shop = shops[index]
            if metres[index] > self._habits.within_m:
                return None
            is_other = not society.spots.same(shop, first) and shop not in agent.inner.let_down_at
            if is_other and not society.world.city.why_barred(shop, agent.person.community, time_s, end_s):
                way_s = agent.seconds_between(first, shop, time_s)
                if way_s is not None and way_s <= _WAY_S:
                    return shop
        return None

    def _find_shops(self, names: tuple[str, ...]) -> tuple[list[Place], np.ndarray]:
        """Return the places that have any of these names, and their points."""
        city = self._society.world.city
        shops = [city.places[index] for index in city.named_any(names)]
        return shops, np.array([shop.door.at for shop in shops], complex)
