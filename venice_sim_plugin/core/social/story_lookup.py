"""Finds the agents and places that a story names."""

import math

from ..base.errors import InputError
from ..base.text import HOUR_S
from ..config.gaps import filled, gaps_in
from ..config.story import SOMEONES_PLACE, House, NewsSpec, Story, StoryRole
from ..engine.person import Person
from ..engine.place import Place
from ..runfile.social_rows import Room
from .agent import SocialAgent
from .news_item import NewsItem, NewsKind
from .places import guest_view, room_in, street_before
from .society import Society


class StoryLookup:
    """Turns the names in a story into the agents and places of a run. It also lays out the story's rooms.

    Two places are equal only if they are one object, so it makes each place of its own only once.
    """

    def __init__(self, society: Society, story: Story) -> None:
        self._society = society
        self._city = society.world.city
        self.agents_by_role = {role.name: self._agents_in(role) for role in story.roles}
        # For everyone with a story role: the chance that the rule mind accepts what an episode asks of them.
        self.willingness = {
            agent: role.willing for role in story.roles for agent in self.agents_by_role[role.name]
        }
        self._private_places = {
            place for agent in society.agents for place in (agent.person.home, *agent.person.shops)
        }
        self._guest_views: dict[Place, Place] = {}
        self._streets_before: dict[Place, Place] = {}
        self._rooms: dict[str, Place] = {}  # by name
        for house in story.houses:
            self._lay_out(house)

    def agents(self, name: str) -> tuple[SocialAgent, ...]:
        """Return those who have the story role of this name, or else the one agent with this id."""
        if name in self.agents_by_role:
            return self.agents_by_role[name]
        if name in self._society.agents_by_id:
            return (self._society.agents_by_id[name],)
        raise InputError(
            f"The scenario names '{name}', which is no role and no agent_id of anyone taking part. "
            "Correct it, or let them take part."
        )

    def place(self, name: str, near: SocialAgent | None = None) -> Place:
        """Return the room, the "home of" or "shop of" someone, or the city's place that has this name.

        Of several places, it is the nearest to home that admits the agent `near`, or else the first agent.
        The "home of" or "shop of" a story role is that of the first agent who has it.
        """
        if name in self._rooms:
            return self._rooms[name]

        indices = self._city.named(name)
        someones_place = SOMEONES_PLACE.fullmatch(name)
        if someones_place and not indices:
            home_or_shop, owners_name = someones_place.groups()
            owner = self.agents(owners_name)[0].person
            return self.as_guest(owner.home if home_or_shop == "home" else owner.shops[0])
        if len(indices) == 1:
            return self._city.places[indices[0]]

        visitor = near or self._society.agents[0]
        place = self.nearest(name, visitor.person)
        if place is None:
            raise InputError(
                f"The scenario names the place '{name}', which cannot be found. Use a room, 'home of' or "
                "'shop of' a role or agent_id, or a label or id from the places layer."
            )
        return place

    def news_item(self, spec: NewsSpec) -> NewsItem:
        """Look up all that a piece of news names. In its text, {ROLE} becomes that person's name."""
        holders = self.agents(spec.who) if spec.who else ()
        first_holder = holders[0] if holders else None
        names_by_role = {role: agents[0].standing.name_abroad for role, agents in self.agents_by_role.items()}
        named = [self.agents_by_role[role][0] for role in gaps_in(spec.text) if role in names_by_role]
        lasts_until_over = spec.kind == NewsKind.GATHERING or spec.thing
        halving_h = math.inf if lasts_until_over else self._society.files.talk.halving_h
        place = self.place(spec.at, near=first_holder) if spec.at else None
        versions = [filled(text, names_by_role) for text in (spec.text, *spec.retold)]
        if spec.thing and place:  # "The oven is cold" does not say whose
            versions = [f"At {self._society.place_names.of(place)}: {text}" for text in versions]
        return NewsItem(
            item_id=spec.name,
            kind=NewsKind(spec.kind),
            versions=tuple(versions),
            holders=holders,
            own_words=filled(spec.own_words, names_by_role),
            concerns=holders if spec.kind == NewsKind.GATHERING else tuple(named),
            halving_s=HOUR_S * (spec.halving_h or halving_h),
            place=place,
            start_s=spec.start_s,
            end_s=spec.end_s,
            closes=spec.closes,
            is_worth_seeing=spec.closes or not spec.thing,
            may_be_told=spec.tell,
        )

    def as_guest(self, place: Place) -> Place:
        """Return a place as a guest knows it. Only for someone's own home or shop is that another object."""
        if place not in self._private_places:
            return place
        if place not in self._guest_views:
            self._guest_views[place] = guest_view(place)
        return self._guest_views[place]

    def street_before(self, place: Place) -> Place:
        """Return the street before a place's door, which is a spot of its own."""
        if place not in self._streets_before:
            street = street_before(place)
            self._society.spots.set_apart(street)
            self._streets_before[place] = street
        return self._streets_before[place]

    def _agents_in(self, role: StoryRole) -> tuple[SocialAgent, ...]:
        agents = tuple(agent for agent in self._society.agents if agent.person.scenario_role == role.name)
        if len(agents) < role.number:
            raise InputError(
                f"Someone with the scenario's role '{role.name}' cannot take part, and is listed as "
                "left out. Give the role another point or agent."
            )
        return agents

    def nearest(self, name: str, person: Person) -> Place | None:
        """Return the place of this name that is nearest to someone's home, among those that admit them."""
        return self._city.nearest(name, person.home.door, person.community, person.fare_s)

    def _lay_out(self, house: House) -> None:
        """Make and record a house's rooms. The first shares the door's spot, and each other has its own."""
        building = self.place(house.at)
        for index, name in enumerate(house.rooms):
            room = room_in(building, name, index)
            self._rooms[name] = room
            self._society.note(Room(place_id=room.place_id, name=name, at=room.door.at))
            if index > 0:
                self._society.spots.set_apart(room)
