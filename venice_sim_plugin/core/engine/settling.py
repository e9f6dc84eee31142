"""Settles personas in the city: finds their doors, and lists those who cannot take part."""

from collections import defaultdict
from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.text import counted, fold, some, split_ids
from ..config.context import RunContext
from ..config.roles import MERCHANT
from ..config.routine import Routine
from ..config.settings import Settings
from ..config.trades_and_places import KINDS, Work
from ..config.who import NO_RELATION
from ..network.doors import Door
from ..population.casting import STORY_ROLE
from ..population.checking import checked_routines
from ..population.own_shops import shops_table
from ..register.livelihoods import ASSIGNED
from ..tables.frames import text, texts
from ..tables.geometry import located, xy
from ..tables.omissions import left_out
from .backgrounds import read_backgrounds
from .city import City
from .person import TRAITS, Background, Person, Traits
from .place import Place
from .place_kinds import HOME_KIND, OWN_SHOP_PREFIX, SHOP_KIND

_MOST_DOUBLINGS = 2  # of what a fare is worth to the poor, and the most halvings for the rich


@dataclass(frozen=True)
class Population:
    """Those who take part in a run, both as people for the engine and as tables for the run file."""

    people: list[Person]
    agents: gpd.GeoDataFrame  # their personas, with any routine as it was repaired
    shops: gpd.GeoDataFrame  # the merchants' shops
    left_out: gpd.GeoDataFrame  # the personas and shops that could not be used, each with the reason


def settle(personas: gpd.GeoDataFrame, city: City, context: RunContext) -> Population:
    """Make a person of each persona whose home is near a street, and who can reach a shop of their own."""
    routines = checked_routines(personas, context.feedback)
    shops = shops_table(personas, context.feedback)
    settler = _Settler(personas, shops, city, context)
    people = []
    for index, routine in enumerate(routines):
        person = settler.settle(index, routine)
        if person is not None:
            people.append(person)

    agents = personas.assign(routine=[routine.text for routine in routines])
    lost_agents = agents.iloc[list(settler.lost_personas)]
    lost_shops = shops.iloc[list(settler.lost_shops)]
    agents_left_out = left_out(
        "simulate", lost_agents, lost_agents.agent_id, lost_agents.name, settler.lost_personas.values()
    )
    shops_left_out = left_out(
        "simulate", lost_shops, lost_shops.row_id, lost_shops.name, settler.lost_shops.values()
    )

    if settler.sent_home:
        count = counted(len(settler.sent_home), "person", "people")
        context.feedback.warn(
            f"The assigned workplace is out of reach for {count}, "
            f"so the work is done at home: {some(settler.sent_home, 3)}."
        )
    shops = shops.drop(lost_shops.index)
    merchant_ids = {person.agent_id for person in people if person.keeps_shop}
    return Population(
        people=people,
        agents=agents.drop(lost_agents.index),
        shops=shops[np.array([keeper in merchant_ids for keeper in shops.agent_id.tolist()], bool)],
        left_out=pd.concat([agents_left_out, shops_left_out], ignore_index=True),
    )


class _Settler:
    """Settles personas one by one, and notes why any of them, or any of their shops, must be left out."""

    def __init__(
        self, personas: gpd.GeoDataFrame, shops: gpd.GeoDataFrame, city: City, context: RunContext
    ) -> None:
        self._city = city
        self._feedback = context.feedback
        self._roles = context.assumptions.roles.by_name
        # The reasons for leaving out, by the position of the row in its table.
        self.lost_personas: dict[int, str] = {}
        self.lost_shops: dict[int, str] = {}
        self.sent_home: list[str] = []  # the ids of those who take part, but not at their assigned workplace

        # These have an entry for each shop.
        self._shop_doors = city.network.doors(xy(shops))
        self._shop_row_ids = shops.row_id.tolist()

        # These have an entry for each persona.
        self._home_doors = city.network.doors(xy(personas))
        self._has_location = located(personas)
        thrift = _thrift(personas, context.settings)
        self._fares_s = _fares_s(personas, thrift, context)
        self._coins_s = (60 * context.settings.coin_min * thrift).tolist()
        self._traits = list(map(Traits, *(texts(personas, name) for name in TRAITS)))
        self._backgrounds = read_backgrounds(personas, context.assumptions)
        columns = ("source_rows", "household", "work", "workplace_basis", STORY_ROLE)
        self._cells = {name: texts(personas, name) for name in columns}

        self._shop_indices_of_agent = defaultdict(list)
        for index, agent_id in enumerate(shops.agent_id.tolist()):
            self._shop_indices_of_agent[agent_id].append(index)
        self._name_of_agent = {traits.agent_id: traits.name for traits in self._traits}

    def settle(self, index: int, routine: Routine) -> Person | None:
        """The person for the persona at this position, or None if they cannot take part."""
        door = self._home_doors[index]
        if door is None:
            fault = self._city.too_far if self._has_location[index] else "no location"
            self.lost_personas[index] = f"agent whose home has {fault}"
            return None
        traits = self._traits[index]
        background = self._backgrounds[index]
        # A home is named after the head of its household, whose id a story's people have in `household`.
        head = self._name_of_agent.get(
            self._cells["household"][index] or background.household_id, traits.name
        )
        home = Place(place_id=f"home-{traits.agent_id}", label=f"{head}'s home", kind=HOME_KIND, door=door)
        shops = self._reachable_shops(traits, background, home)
        if self._cells["work"][index] == Work.HOME and not background.workplace_id:
            shops = [Place(shop.place_id, home.label, shop.kind, shop.door) for shop in shops]
        if not shops and self._cells["workplace_basis"][index] == ASSIGNED:
            background = self._sent_home(traits, background)
            shops = [Place(f"{OWN_SHOP_PREFIX}{traits.agent_id}-1", home.label, SHOP_KIND, door)]
        if not shops:
            self.lost_personas[index] = "agent who can reach no shop of their own"
            return None

        fare_s = self._fares_s[index]
        role = self._roles.get(traits.role)
        return Person(
            *traits,
            routine=routine,
            home=home,
            shops=shops,
            visits=self._places_to_visit(traits, routine, door, fare_s),
            source_rows=split_ids(self._cells["source_rows"][index]),
            fare_s=fare_s,
            makes_detours=role is None or role.detours,
            scenario_role=self._cells[STORY_ROLE][index],
            background=background,
            coin_s=self._coins_s[index],
        )

    def _reachable_shops(self, traits: Traits, background: Background, home: Place) -> list[Place]:
        """Those of a persona's shops that can be reached from their home. The others are noted as lost."""
        shops = []
        for index in self._shop_indices_of_agent[traits.agent_id]:
            door = self._shop_doors[index]
            if background.sells and (place := self._city.made_from(self._shop_row_ids[index])):
                door = place.door  # their row may be one share of it, and lie a few metres off
            if door is None:
                self.lost_shops[index] = f"shop with {self._city.too_far}"
            elif not self._city.network.connected(home.door, door):
                self.lost_shops[index] = "shop that no street or ferry joins to its keeper's home"
            else:
                place_id = OWN_SHOP_PREFIX + self._shop_row_ids[index]
                shops.append(Place(place_id, _shop_label(traits, background, home), SHOP_KIND, door))
        return shops

    def _sent_home(self, traits: Traits, background: Background) -> Background:
        """The background of someone who cannot reach the workplace assigned to them, and so works at home."""
        for index in self._shop_indices_of_agent[traits.agent_id]:
            self.lost_shops.pop(index, None)  # the register never gave it, so no row is lost
        self.sent_home.append(traits.agent_id)
        facts = {name: fact for name, fact in background.facts.items() if name not in ("workplace", "master")}
        return background._replace(workplace_id="", facts=facts)

    def _places_to_visit(
        self, traits: Traits, routine: Routine, home_door: Door, fare_s: int
    ) -> dict[str, Place | None]:
        """For each destination that a routine names, the place nearest to home; None if none is in reach."""
        places: dict[str, Place | None] = {}
        for destination in routine.destinations:
            who = f"{traits.name} ({traits.agent_id})"
            if not self._city.named(destination) and fold(destination) not in KINDS:
                raise InputError(
                    f"The routine of {who} has a visit to '{destination}', "
                    "which is not the id, label, type or kind of any place. "
                    f"{_suggestion(self._city.names_like(destination))}"
                    "Correct it, or add the place to the places layer."
                )
            places[destination] = self._city.nearest(destination, home_door, traits.community, fare_s)
            if places[destination] is None:
                self._feedback.warn(f"{who} can reach no '{destination}', and has free time instead.")
        return places


def _suggestion(names: list[str]) -> str:
    """A sentence that offers these names in place of an unknown one. It is empty if there are none."""
    if not names:
        return ""
    quoted = [f"'{name}'" for name in names]
    return f"Did you mean {' or '.join(quoted)}? "


def _shop_label(traits: Traits, background: Background, home: Place) -> str:
    """What someone's shop or workplace is called. In a household, work at home is done at that home."""
    if label := background.facts.get("workplace"):
        return label
    keeps_shop = traits.role in ("", MERCHANT)
    has_household = background.relation != NO_RELATION
    if has_household and not keeps_shop and not background.workplace_id:
        return home.label
    name = traits.name.partition(",")[0] if has_household else traits.name
    return f"{name}'s shop" if keeps_shop else f"{name}'s workplace"


def _thrift(personas: pd.DataFrame, settings: Settings) -> np.ndarray:
    """For each persona, how many times more a coin is worth to them than to someone of the usual rent.

    It doubles each time that their rent halves, in five bands from a quarter of the usual rent to four times
    it. An unknown rent counts as the usual one.
    """
    rent = pd.to_numeric(text(personas, "rent"), errors="coerce").to_numpy(float)
    rent = np.where(rent > 0, rent, settings.usual_rent)
    doublings = np.log2(settings.usual_rent / rent).round().clip(-_MOST_DOUBLINGS, _MOST_DOUBLINGS)
    return np.asarray(2**doublings)


def _fares_s(personas: pd.DataFrame, thrift: np.ndarray, context: RunContext) -> list[int]:
    """For each persona, the seconds that they would walk to save a ferry's fare. Some roles ride free."""
    settings = context.settings
    usual_fare_s = 60 * settings.ferry_fare * settings.coin_min

    free_roles = [name for name, role in context.assumptions.roles.by_name.items() if role.ferry_free]
    rides_free = text(personas, "role").isin(free_roles)
    fares_s = np.where(rides_free, 0, usual_fare_s * thrift)
    return list(fares_s.round().astype(int).tolist())
