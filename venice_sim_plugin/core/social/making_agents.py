"""Makes a social agent of each person, with their plan, their standing and their household."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from ..config.context import RunContext
from ..engine.person import Person
from ..engine.world import World
from .agent import SocialAgent
from .itinerary import Trip
from .standing import standings


def make_agents(
    people: Sequence[Person],
    world: World,
    context: RunContext,
    language_minded: Collection[str],
    report_trip: Callable[[SocialAgent, Trip], None],
) -> list[SocialAgent]:
    """Return the agents, in the people's order. Each calls `report_trip` whenever they set out."""
    assumptions = context.assumptions
    plans = world.planner.plans(people)
    their_standings = standings(
        people, context.scenario.story, assumptions.inner_life.status, assumptions.wording
    )
    agents = [
        SocialAgent(
            person,
            plan,
            world,
            rank=rank,
            standing=standing,
            sociability=assumptions.social.sociability.get(person.archetype, 1),
            inner_life_from=assumptions.social.from_age,
            goes_alone_from=assumptions.manners.goes_alone_from,
            has_language_mind=person.agent_id in language_minded,
            report_trip=report_trip,
        )
        for rank, (person, plan, standing) in enumerate(zip(people, plans, their_standings, strict=True))
    ]
    for members in by_household(agents).values():
        ids = frozenset(member.agent_id for member in members)
        for member in members:
            member.household_ids = ids
    return agents


def by_household(agents: Sequence[SocialAgent]) -> dict[str, list[SocialAgent]]:
    """Return the members of each household, by its id."""
    households = defaultdict(list)
    for agent in agents:
        households[agent.standing.household].append(agent)
    return households
