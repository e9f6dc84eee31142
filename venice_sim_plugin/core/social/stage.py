"""Finds the people and places that a scenario names."""

import re
from dataclasses import replace
from functools import cache

from ..base.errors import InputError
from ..base.text import fold
from ..config.social_habits import filled
from ..config.story import SOMEONES, House, Story, Tidings
from ..engine.mind import Place
from ..runfile.social_rows import Room
from .actor import OUTSIDE
from .character import Character, Item
from .town import Town

_ROOM_M = 6


class Stage:
    def __init__(self, town: Town, story: Story) -> None:
        self._town, self._rooms = town, dict[str, Place]()
        self.roles = {
            role.name: tuple(who for who in town.people if who.resident.scenario_role == role.name)
            for role in story.roles
        }
        for role in story.roles:
            if len(self.roles[role.name]) < role.number:
                raise InputError(
                    f"Someone with the scenario's role '{role.name}' cannot take part, and is listed as "
                    "left out. Give the role another point or agent."
                )
        self.willing = {who: role.willing for role in story.roles for who in self.roles[role.name]}
        self.as_guest, self.street_before = cache(self._as_guest), cache(self._street_before)
        for house in story.houses:
            self._rooms |= self._lay_out(house)

    def people(self, name: str) -> tuple[Character, ...]:
        if name not in self.roles and name not in self._town.by_id:
            raise InputError(
                f"The scenario names '{name}', which is no role and no agent_id of anyone taking part. "
                "Correct it, or let them take part."
            )
        return self.roles.get(name) or (self._town.by_id[name],)

    def place(self, name: str, origin: Character | None = None) -> Place:
        """A room, someone's home or shop, or the place of that name nearest to `origin`'s home."""
        if name in self._rooms:
            return self._rooms[name]
        city, resident = self._town.world.city, (origin or self._town.people[0]).resident
        if (match := SOMEONES.fullmatch(name)) and not city.named(name):
            owner = self.people(match[2])[0].resident
            place: Place | None = self.as_guest(owner.home if match[1] == "home" else owner.shops[0])
        elif len(found := city.named(name)) == 1:
            place = city.places[found[0]]
        else:
            place = city.nearest(name, resident.home.door, resident.person.community, resident.fare_s)
        if place is None:
            raise InputError(
                f"The scenario names the place '{name}', which cannot be found. Use a room, 'home of' or "
                "'shop of' a role or agent_id, or a label or id from the places layer."
            )
        return place

    def mentioned(self, text: str, who: Character) -> Place | None:
        """Where a text points: to an acquaintance's shop, to a place by its label or kind, or home."""
        words, city, resident = _words(text), self._town.world.city, who.resident
        if not self._town.habits.negations.isdisjoint(words.split()):
            return None
        for other in who.acquaintances:
            if _words(other.person.name) in words:
                return self.as_guest(other.resident.shops[0])
        for name in city.spoken_names:
            if _words(name.removesuffix("'s shop")) in words and (
                found := city.nearest(name, resident.home.door, who.person.community, resident.fare_s)
            ):
                return found
        return self.as_guest(resident.home) if " home " in words else None

    def item(self, tidings: Tidings) -> Item:
        holders = self.people(tidings.who) if tidings.who else ()
        place = self.place(tidings.at, holders[0] if holders else None) if tidings.at else None
        text = filled(tidings.text, {role: own[0].person.name for role, own in self.roles.items()})
        return Item(tidings.name, tidings.kind, text, holders, place, *tidings[-4:])

    @staticmethod
    def _as_guest(place: Place) -> Place:
        """Someone's home or shop, named as others would name it."""
        return replace(place, definite=place.label, indefinite=place.label)

    def _street_before(self, place: Place) -> Place:
        label, door = f"the street before {place.label}", place.door._replace(at=place.door.foot, stub=0)
        return self._town.presence.set_apart(
            Place(f"{place.place_id}{OUTSIDE}", label, "outdoor", door, label, label)
        )

    def _lay_out(self, house: House) -> dict[str, Place]:
        """A sketch: two rows of rooms that lead away from the street. The first is at the door itself."""
        whole, rooms = self.place(house.at), {}
        door = whole.door
        inward = (door.at - door.foot) / door.stub if door.stub else 1j
        for number, name in enumerate(house.rooms):
            at, label = door.at + _ROOM_M * inward * complex(*divmod(number, 2)), f"the {name}"
            own = door._replace(at=at, stub=abs(at - door.foot))
            rooms[name] = room = Place(f"{whole.place_id}/{name}", label, whole.kind, own, label, label)
            self._town.note(Room(room.place_id, name, at))
            if number:
                self._town.presence.set_apart(room)
        return rooms


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", fold(text))))
