"""The objects that places hold: ovens and forges, stocks, tables, and those of a story."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.text import DAY_S, some
from ..config.story import NewsSpec, Story
from ..config.thing_kinds import IN_STOCK, SOLD_OUT, Stock, Tended
from ..engine.place import Place
from ..runfile.social_rows import ThingRow
from .agent import SocialAgent
from .memory import MemoryKind
from .news import News
from .presence import SpotStay
from .society import Society
from .story_lookup import StoryLookup


@dataclass(eq=False, slots=True, kw_only=True)
class Thing:
    """One object at one place."""

    name: str
    place: Place
    state: str
    usual_state: str  # in which nobody takes note of it
    changed_s: int = 0  # when it was last changed or, if it is tended, last had someone at work by it
    held_until_s: int = 0  # until when the story has rewritten it, so that nothing else changes it
    left: int = 0  # of a stock: for how many more customers it will do


class Things:
    """All the things of a run. People change them by working, buying and eating, and by milestones."""

    def __init__(self, society: Society, lookup: StoryLookup, story: Story, news: News) -> None:
        self._society = society
        self._news = news
        self._kinds = society.files.things
        self._at_spot: dict[int, list[Thing]] = defaultdict(list)
        self._tended: dict[Thing, Tended] = {}
        self._stocks: dict[Thing, Stock] = {}
        self._tables: dict[str, Thing] = {}  # by household
        self._laid_tables: list[Thing] = []
        self._furnish_shops()
        self._furnish_homes()
        self._of_story = {
            spec.name: self._add(spec.name, lookup.place(spec.at), spec.state) for spec in story.things
        }

        self._rewrites: list[tuple[NewsSpec, Thing]] = [
            (spec, self.named(spec.thing, lookup.place(spec.at))) for spec in story.news if spec.thing
        ]
        self._held: dict[Thing, str] = {}  # each with the state to which it goes back

    def _furnish_shops(self) -> None:
        world = self._society.world
        for kind in self._kinds.tended:
            for index in world.city.named_any(kind.at):
                place = world.city.places[index]
                if place in world.shops.staff and not self.at(place, kind.name):
                    self._tended[self._add(kind.name, place, kind.idle)] = kind
        for place, staff in world.shops.staff.items():
            wares = {seller.background.wares for seller in staff}
            for stock in self._kinds.stocks:
                if stock.goods in wares and not self.at(place, stock.goods):
                    self._stocks[self._add(stock.goods, place, IN_STOCK)] = stock

    def _furnish_homes(self) -> None:
        table = self._kinds.table
        if table is None:
            return
        for agent in self._society.agents:  # heads come first
            if agent.standing.household not in self._tables:
                self._tables[agent.standing.household] = self._add(table.name, agent.person.home, table.bare)

    def _add(self, name: str, place: Place, state: str) -> Thing:
        thing = Thing(name=name, place=place, state=state, usual_state=state)
        self._at_spot[self._society.spots.of(place)].append(thing)
        self._record(thing, 0, by=None)
        return thing

    # Finding and changing things.

    def at(self, place: Place, name: str) -> Thing | None:
        """Return the thing of this name behind a place's door. Of several, it is the place's own."""
        things = [
            thing for thing in self._at_spot.get(self._society.spots.of(place), ()) if thing.name == name
        ]
        own = [thing for thing in things if thing.place.place_id == place.place_id]
        return next(iter(own or things), None)

    def named(self, name: str, place: Place) -> Thing:
        """Return the story's thing of this name, or else the one at a place. Raises InputError for none."""
        thing = self._of_story.get(name) or self.at(place, name)
        if thing is None:
            there = [thing.name for thing in self._at_spot.get(self._society.spots.of(place), ())]
            known = some([*dict.fromkeys([*self._of_story, *there])]) or "nothing"
            raise InputError(
                f"There is no '{name}' at {place.label}, where the run knows of {known}. "
                "Choose another thing or another place, or add a [[thing]] to the story."
            )
        return thing

    def change(self, thing: Thing, state: str, time_s: int, by: SocialAgent | None) -> None:
        """Put a thing in a state, unless the story holds it in another."""
        if thing.state != state and time_s >= thing.held_until_s:
            thing.state = state
            thing.changed_s = time_s
            self._record(thing, time_s, by)

    def _record(self, thing: Thing, time_s: int, by: SocialAgent | None) -> None:
        self._society.note(
            ThingRow(
                thing=thing.name,
                place_id=thing.place.place_id,
                place=thing.place.label,
                time_s=time_s,
                state=thing.state,
                changed_by=by.agent_id if by else None,
            )
        )

    def notice(self, stay: SpotStay) -> None:
        """Let a visitor remember each thing of the place that is not as it usually is."""
        society = self._society
        if MemoryKind.NOTICED not in society.remembered:
            return
        for thing in self._at_spot.get(stay.spot, ()):
            if thing.state != thing.usual_state and thing.place.place_id == stay.place.place_id:
                place = society.place_names.of(stay.place)
                society.remember(
                    stay.agent,
                    stay.start_s,
                    MemoryKind.NOTICED,
                    thing=thing.name,
                    state=thing.state,
                    place=place,
                )

    # As time passes.

    def rewrite(self, now_s: int) -> None:
        """Put things in the states in which the story holds them, and release those whose time is up."""
        for thing in [thing for thing in self._held if thing.held_until_s <= now_s]:
            self.change(thing, self._held.pop(thing), now_s, by=None)
        for spec, thing in self._rewrites:
            if spec.start_s <= now_s < spec.end_s and thing.held_until_s < spec.end_s:
                self._held.setdefault(thing, thing.state)
                thing.held_until_s = 0
                self.change(thing, spec.thing_state, now_s, by=None)
                thing.held_until_s = spec.end_s

    def tend(self, start_s: int, end_s: int) -> None:
        """Light what someone has come to work by, let the rest go out in time, and clear the tables."""
        society = self._society
        for thing, kind in self._tended.items():
            stays = society.presence.stays_at(society.spots.of(thing.place))
            worker = next((stay for stay in stays if stay.is_at_work), None)
            if worker is None:
                if start_s - thing.changed_s >= kind.idles_after_s:
                    self.change(thing, kind.idle, start_s, by=None)
                continue
            if thing.state != kind.in_use and start_s >= thing.held_until_s:
                self._light(thing, kind, worker.agent, max(start_s, worker.start_s), end_s)
            thing.changed_s = end_s

        if table := self._kinds.table:
            for thing in self._laid_tables:
                if start_s - thing.changed_s >= table.laid_for_s:
                    self.change(thing, table.bare, start_s, by=None)
            self._laid_tables = [thing for thing in self._laid_tables if thing.state != table.bare]

    def _light(self, thing: Thing, kind: Tended, by: SocialAgent, time_s: int, window_end_s: int) -> None:
        society = self._society
        self.change(thing, kind.in_use, time_s, by)
        mishap = kind.mishap
        if mishap is None:
            return
        if keyed_uniform(society.settings.seed, f"mishap {time_s}", thing.place.place_id) < mishap.chance:
            self.change(thing, mishap.state, window_end_s, by=None)
            thing.held_until_s = window_end_s + mishap.seconds
            self._held[thing] = kind.idle
            blanks = {"place": society.place_names.of(thing.place)}
            sort = f"{thing.name} {mishap.state}"
            self._news.arise(
                sort, mishap.news, window_end_s, blanks, place=thing.place, closes_for_s=mishap.seconds
            )

    def is_at_table(self, agent: SocialAgent, time_s: int) -> bool:
        """Return whether the table is laid for someone at home in company. They lay it if a meal is due."""
        table = self._kinds.table
        if table is None:
            return False
        thing = self._tables[agent.standing.household]
        midnight_s = time_s - time_s % DAY_S
        for meal_s in table.meals_s:
            is_due = time_s - midnight_s in meal_s and thing.changed_s < midnight_s + meal_s.start
            if is_due and thing.state == table.bare:
                self.change(thing, table.laid, time_s, agent)
                self._laid_tables.append(thing)
        return thing.state == table.laid

    def has_laid_table(self, place: Place) -> bool:
        """Return whether the story has a thing at this place that is laid, as a table is for guests."""
        table = self._kinds.table
        return table is not None and any(
            thing.place is place and thing.state == table.laid for thing in self._of_story.values()
        )

    # Stocks.

    def restock(self, midnight_s: int) -> None:
        """Let each shop lay in about as much as its customers will come for today."""
        society = self._society
        if not self._stocks:
            return
        customers = Counter[Thing | None]()
        for agent in society.agents:
            for errand in agent.agenda.errands(midnight_s, midnight_s + DAY_S):
                customers[self.at(errand.place, errand.goods)] += 1
        for thing, kind in self._stocks.items():
            least, most = kind.margin
            draw = keyed_uniform(
                society.settings.seed, f"stock {midnight_s} {thing.name}", thing.place.place_id
            )
            thing.left = math.ceil(customers[thing] * (least + draw * (most - least))) + kind.spare
            self.change(thing, IN_STOCK if thing.left else SOLD_OUT, midnight_s, by=None)

    def sell(self, place: Place, goods: str, seller: SocialAgent, time_s: int) -> bool:
        """Take goods from a place's stock for one customer, and return whether there were any."""
        thing = self.at(place, goods)
        if thing is None or thing not in self._stocks:
            return True
        needed = self.at(place, self._stocks[thing].needs)
        if needed and needed in self._tended and needed.state != self._tended[needed].in_use:
            return False
        if thing.state != IN_STOCK:
            return False
        thing.left -= 1
        if thing.left <= 0:
            self.change(thing, SOLD_OUT, time_s, seller)
        return True
