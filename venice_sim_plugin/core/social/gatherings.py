"""Gatherings: being invited to one, going to it, and remembering who else came."""

from ..base.text import DAY_S, day_and_time
from ..config.vocabulary import Activity
from .agenda import appointment
from .agent import SocialAgent
from .directives import Proposal
from .memory import MemoryKind
from .mind import ChoiceKind, Telling
from .news_item import NewsItem, NewsKind
from .society import Society

_WORTH_GOING_S = 20 * 60  # nobody is invited to a gathering that has less than this left
_LAST_LOOK_S = 60  # how long before its end the guests take note of each other
_MOST_NAMED = 7  # of the guests, in the memory of a gathering


def attending(item_id: str) -> str:
    """Return what the column `doing` says of someone who is at this gathering."""
    return f"attending {item_id}"


def is_invitation(society: Society, item: NewsItem, now_s: int) -> bool:
    """Return whether to hear this news is to be invited to a gathering."""
    return (
        item.kind == NewsKind.GATHERING
        and society.settings.planning == "on"
        and item.end_s - now_s >= _WORTH_GOING_S
    )


def invitation(society: Society, telling: Telling, guest: SocialAgent, time_s: int) -> Proposal:
    """Make the invitation that comes with being told of a gathering. Someone who may not go out must decline.

    The chance of accepting is that of social.toml, and half of it for a guest who dislikes the teller.
    """
    teller, gathering = telling.teller, telling.item
    chances = society.habits.chances
    chance = chances["accepts"] * guest.sociability
    if _clashes_with_work(guest, gathering):
        chance *= chances["clash"]
    chance = min(1, chance)
    if guest.inner.dislikes(teller):
        chance /= 2
    return Proposal(
        kind=ChoiceKind.INVITATION,
        sender=teller,
        recipient=guest,
        time_s=time_s,
        what=f"to {gathering.item_id}, on {day_and_time(gathering.start_s)}",
        about=gathering.item_id,
        chance=chance,
        is_second_hand=not gathering.is_hosted_by(teller),
        may_accept=guest.is_free_to_go(gathering.start_s, gathering.end_s),
        because=(guest.inner.news[gathering].memory, *guest.inner.feelings_about(teller.agent_id)),
    )


def _clashes_with_work(guest: SocialAgent, gathering: NewsItem) -> bool:
    """Return whether the guest should be at work for more than half of the gathering."""
    work_s = 0
    for obligation in guest.agenda.between(gathering.start_s, gathering.end_s):
        if obligation.activity == Activity.SHOP:
            work_s += min(obligation.end_s, gathering.end_s) - max(obligation.start_s, gathering.start_s)
    return work_s > (gathering.end_s - gathering.start_s) / 2


def agree_to_attend(society: Society, agent: SocialAgent, gathering: NewsItem, now_s: int) -> None:
    """Put a gathering on an agent's agenda. If it is today, they also revise their plan."""
    if not gathering.place:
        return
    doing = attending(gathering.item_id)
    agent.agenda.add(appointment(gathering.start_s, gathering.end_s, gathering.place, doing))
    society.rouse(agent)
    if gathering.start_s // DAY_S == now_s // DAY_S:
        society.replan(agent, f"I am going to {gathering.item_id}.")


def remember_if_ending(society: Society, gathering: NewsItem, start_s: int, end_s: int) -> None:
    """In the window that reaches a gathering's last minute, let those there remember it and each other."""
    if not (gathering.place and start_s < gathering.end_s - _LAST_LOOK_S <= end_s):
        return
    stays = society.presence.stays_at(society.spots.of(gathering.place))
    present = {stay.agent for stay in stays if stay.place is gathering.place}
    # Someone who has not heard of it is only there by chance.
    guests = [agent for agent in present if gathering.is_known_to(agent)]
    guests.sort(key=lambda guest: guest.rank)
    for guest in guests:
        names = ", ".join(guest.name_for(other) for other in guests[:_MOST_NAMED] if other is not guest)
        society.remember(
            guest,
            end_s,
            MemoryKind.ATTENDED,
            gathering.subject_for(guest),
            what=gathering.item_id,
            other=names or "nobody",
        )
