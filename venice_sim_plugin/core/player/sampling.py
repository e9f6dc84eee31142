"""Chooses whom a page shows, if its run is too large for one."""

from collections import defaultdict

from ..analysis.rows import Row
from ..base.chance import keyed_uniform
from ..base.text import DAY_S
from ..runfile.reading import Run


def people_shown(run: Run, most_people: int) -> tuple[list[Row], list[Row]]:
    """The rows of `agents` that the page plays, and the others. Both are in order of name.

    Each person counts once for each day. Whole households are drawn until the next would be too many, so a
    larger sample holds a smaller one. Those of a story's cast come first, and one is always taken.
    """
    agents = sorted(
        run.rows("agents", "1 ORDER BY agent_id"), key=lambda agent: (agent["name"] or "").lower()
    )
    room = most_people // (run.duration_s // DAY_S)
    households = defaultdict(list)
    for agent in agents:
        households[agent.get("household_id") or agent["agent_id"]].append(agent)

    def place_in_draw(household_id: str) -> tuple[bool, float]:
        is_in_cast = any(member.get("scenario_role") for member in households[household_id])
        return not is_in_cast, keyed_uniform(int(run.info["seed"]), "player", household_id)

    drawn: set[str] = set()
    for household_id in sorted(households, key=place_in_draw):
        members = households[household_id]
        if drawn and len(drawn) + len(members) > room:
            break
        drawn.update(member["agent_id"] for member in members)
    shown = [agent for agent in agents if agent["agent_id"] in drawn]
    others = [agent for agent in agents if agent["agent_id"] not in drawn]
    return shown, others
