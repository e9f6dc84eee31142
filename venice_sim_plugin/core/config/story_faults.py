"""Finds what would keep a readable story from running to its end: unknown places, cycles and dead ends."""

from collections.abc import Iterator, Set
from graphlib import CycleError, TopologicalSorter

from ..base.text import fold
from .story import SOMEONES_PLACE, Episode, Story


def find_faults(story: Story, place_names: Set[str]) -> list[str]:
    """A sentence on each fault. `place_names` are the folded names of the city's places."""
    faults = list(_unknown_places(story, place_names))
    if story.episode:
        faults += _cycle(story.episode)
        faults += dead_ends(story, story.episode)
    return faults


def _unknown_places(story: Story, place_names: Set[str]) -> Iterator[str]:
    rooms = {room for house in story.houses for room in house.rooms}
    roles = {role.name for role in story.roles}
    milestones = story.episode.milestones if story.episode else ()
    places = [(thing.name, thing.at) for thing in story.things]
    places += [(milestone.name, milestone.at) for milestone in milestones]
    for name, at in places:
        someones = SOMEONES_PLACE.fullmatch(at)
        if not (at in rooms or (someones and someones[2] in roles) or fold(at) in place_names):
            yield (
                f"'{name}' is at '{at}', which is no room, no role's home or shop, and no place of the city."
            )


def _cycle(episode: Episode) -> Iterator[str]:
    """A milestone waits for those that it is `after`, and for the earlier ones of its own role."""
    waits_for: dict[str, list[str]] = {}
    latest_of_role: dict[str, str] = {}
    for milestone in episode.milestones:
        own_earlier = [latest_of_role[milestone.who]] if milestone.who in latest_of_role else []
        waits_for[milestone.name] = [*milestone.after, *own_earlier]
        latest_of_role[milestone.who] = milestone.name
    try:
        TopologicalSorter(waits_for).prepare()
    except CycleError as error:
        ring = " waits for ".join(f"'{name}'" for name in reversed(error.args[1]))
        yield f"There is a cycle: {ring}."


def dead_ends(story: Story, episode: Episode) -> Iterator[str]:
    """A sentence on each milestone that requires a state which one of the story's things never has."""
    things = {thing.name for thing in story.things}
    states = {(thing.name, thing.state) for thing in story.things}
    states |= {(spec.thing, spec.thing_state) for spec in story.news}
    for milestone in episode.milestones:
        set_by_others = {
            state for other in episode.milestones if other is not milestone for state in other.sets
        }
        for thing, state in milestone.requires:
            if thing in things and (thing, state) not in states | set_by_others:
                yield (
                    f"'{milestone.name}' is a dead end: it requires the {thing} to be {state}, "
                    "and no other milestone sets that."
                )
