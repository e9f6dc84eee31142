"""Finds the people and places that a scenario names."""

import re
from dataclasses import replace
from functools import cache

from ..base.errors import InputError
from ..base.text import fold
from ..config.social_habits import filled
from ..config.story import SOMEONES, House, NewsSpec, Story
from ..engine.place import Place
from ..runfile.social_rows import Room
from .actor import OUTSIDE
from .character import Character, Item
from .society import Society

_ROOM_M = 6


class StoryLookup:
    def __init__(self, society: Society, story: Story) -> None:
        self._society, self._rooms = society, dict[str, Place]()
        self.roles = {
            role.name: tuple(who for who in society.people if who.person.scenario_role == role.name)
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
        if name not in self.roles and name not in self._society.by_id:
            raise InputError(
                f"The scenario names '{name}', which is no role and no agent_id of anyone taking part. "
                "Correct it, or let them take part."
            )
        return self.roles.get(name) or (self._society.by_id[name],)

    def place(self, name: str, origin: Character | None = None) -> Place:
        """A room, someone's home or shop, or the place of that name nearest to `origin`'s home."""
        if name in self._rooms:
            return self._rooms[name]
        city, person = self._society.world.city, (origin or self._society.people[0]).person
        if (match := SOMEONES.fullmatch(name)) and not city.named(name):
            owner = self.people(match[2])[0].person
            place: Place | None = self.as_guest(owner.home if match[1] == "home" else owner.shops[0])
        elif len(found := city.named(name)) == 1:
            place = city.places[found[0]]
        else:
            place = city.nearest(name, person.home.door, person.community, person.fare_s)
        if place is None:
            raise InputError(
                f"The scenario names the place '{name}', which cannot be found. Use a room, 'home of' or "
                "'shop of' a role or agent_id, or a label or id from the places layer."
            )
        return place

    def mentioned(self, text: str, who: Character) -> Place | None:
        """Where a text points: to an acquaintance's shop, to a place by its label or kind, or home."""
        words, city, person = _words(text), self._society.world.city, who.person
        if not self._society.habits.negations.isdisjoint(words.split()):
            return None
        for other in who.acquaintances:
            if _words(other.person.name) in words:
                return self.as_guest(other.person.shops[0])
        for name in city.spoken_names:
            if _words(name.removesuffix("'s shop")) in words and (
                found := city.nearest(name, person.home.door, who.person.community, person.fare_s)
            ):
                return found
        return self.as_guest(person.home) if " home " in words else None

    def item(self, spec: NewsSpec) -> Item:
        holders = self.people(spec.who) if spec.who else ()
        place = self.place(spec.at, holders[0] if holders else None) if spec.at else None
        text = filled(spec.text, {role: own[0].person.name for role, own in self.roles.items()})
        return Item(spec.name, spec.kind, text, holders, place, *spec[-4:])

    @staticmethod
    def _as_guest(place: Place) -> Place:
        """Someone's home or shop, named as others would name it."""
        return replace(place, definite=place.label, indefinite=place.label)

    def _street_before(self, place: Place) -> Place:
        label, door = f"the street before {place.label}", place.door._replace(at=place.door.foot, stub=0)
        return self._society.presence.set_apart(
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
            self._society.note(Room(room.place_id, name, at))
            if number:
                self._society.presence.set_apart(room)
        return rooms


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", fold(text))))
