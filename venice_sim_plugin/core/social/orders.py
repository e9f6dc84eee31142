"""The orders by which an episode moves its agents, and who has promised to help with whose task."""

from typing import NamedTuple

from ..config.vocabulary import Activity
from ..engine.person import Person
from ..engine.place import Place
from ..runfile.social_rows import Companions
from .agenda import appointment
from .agent import SocialAgent
from .places import building_id
from .society import Society
from .tasks import Task


class _Order(NamedTuple):
    """Where an agent is to be, and what the map shows them doing there."""

    place: Place
    doing: str


class Orders:
    """Sends agents to places. An order holds until the next one, or until the episode ends.

    An agent joins the episode with their first order. Until then they go about their own day.
    """

    def __init__(self, society: Society, episode_end_s: int) -> None:
        self._society = society
        self._episode_end_s = episode_end_s
        self._orders: dict[SocialAgent, _Order] = {}
        # Those who are bound to someone else's task, each with that task: its followers, its messenger,
        # and those whom it needs once it has started.
        self.helping: dict[SocialAgent, Task] = {}

    def has_joined(self, agent: SocialAgent) -> bool:
        """Return whether an agent has had an order yet."""
        return agent in self._orders

    def destination(self, agent: SocialAgent) -> Place:
        """Return where an agent has been sent, or else where their own day has them."""
        return self._orders[agent].place if agent in self._orders else agent.place

    def is_at(self, agent: SocialAgent, place: Place, now_s: int) -> bool:
        """Return whether an agent has arrived at a place's spot, and has no order to leave it."""
        spots = self._society.spots
        return (
            agent.there_from_s <= now_s
            and spots.same(agent.place, place)
            and spots.same(self.destination(agent), place)
        )

    def send(
        self,
        agent: SocialAgent,
        place: Place,
        now_s: int,
        *,
        doing: str | None = None,
        leader: SocialAgent | None = None,
    ) -> None:
        """Order an agent to go to a place at once, and to stay there. A repeated order rouses nobody.

        `doing` is by default just to be there. With a `leader`, they weigh a ferry's fare as the leader
        does, and carry a load if the leader does, so that the two keep together.
        """
        if leader:
            agent.wayfinder.fare_s = leader.wayfinder.fare_s
            agent.carries_load = leader.carries_load
        else:
            agent.wayfinder.fare_s = agent.person.fare_s

        if doing is None:
            doing = f"in {place.label}"
        order = _Order(place, doing)
        if self._orders.get(agent) == order:
            return
        self._orders[agent] = order
        activity = _activity_at(place, agent.person)
        agent.agenda.set_order(
            appointment(now_s, self._episode_end_s, place, doing, at_once=True, activity=activity)
        )
        self._society.rouse(agent, urgent=True)

    def stand_by(self, agent: SocialAgent, now_s: int) -> None:
        """Order an agent to stay where they are, or are going, with nothing to do."""
        self.send(agent, self.destination(agent), now_s)

    def lead(
        self, leader: SocialAgent, followers: list[SocialAgent], place: Place, task: Task, now_s: int
    ) -> None:
        """Have followers go to a place with their leader, and stay there to help with a task."""
        for follower in followers:
            if not self._society.spots.same(follower.place, place):
                self._society.note(
                    Companions(
                        leader_id=leader.agent_id,
                        follower_id=follower.agent_id,
                        time_s=now_s,
                        place=place.label,
                    )
                )
            self.helping[follower] = task
            self.send(follower, place, now_s, leader=leader)

    def release(self, task: Task, now_s: int) -> None:
        """Free the agent and the helpers of a task that has ended. They put down any load, and stand by."""
        helpers = [helper for helper, helped_task in self.helping.items() if helped_task is task]
        for helper in helpers:
            del self.helping[helper]
        for agent in (task.agent, *helpers):
            agent.carries_load = False
            # The task's own agent may never have had an order, or may be helping with another task.
            if self.has_joined(agent) and agent not in self.helping:
                self.stand_by(agent, now_s)

    def dismiss_all(self, now_s: int) -> None:
        """End every order, so that everyone goes back to their own day."""
        for agent in self._orders:
            agent.agenda.end_order(now_s)
            agent.wayfinder.fare_s = agent.person.fare_s
            self._society.rouse(agent, urgent=True)


def _activity_at(place: Place, person: Person) -> Activity:
    """Return what it counts as to be at a place: any room of one's own home or shop is no visit."""
    building = building_id(place)
    if building == person.home.place_id:
        return Activity.HOME
    if any(building == shop.place_id for shop in person.shops):
        return Activity.SHOP
    return Activity.VISIT
