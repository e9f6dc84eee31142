"""Planning: everyone plans the day at midnight, and revises the rest of it when something comes up."""

from enum import StrEnum

from ..base.text import DAY_S, clock
from ..runfile.social_rows import PlanRow
from .agent import SocialAgent
from .day_plan import hour_by_hour, in_outline, rest_of_day
from .intentions import Intentions
from .memory import MemoryKind
from .mind import DayOutline, DayPlan
from .shopping import Shopping
from .society import Society


class PlanLevel(StrEnum):
    """How fine a row of the table `plans` is."""

    PART = "part"  # one of the day's five to eight parts
    HOUR = "hour"  # one hour, with its actions


class Planning:
    """Makes and records agents' plans."""

    def __init__(self, society: Society, intentions: Intentions, shopping: Shopping) -> None:
        self._society = society
        self._intentions = intentions
        self._shopping = shopping

    def plan_new_day(self, midnight_s: int) -> None:
        """Let everyone reconsider their errands, form intentions, and plan with yesterday in mind."""
        society = self._society
        agents = [agent for agent in society.agents if agent.has_inner_life]
        reasons = {agent: _yesterday(agent, midnight_s) for agent in agents}
        self._shopping.shun(agents, midnight_s)
        for agent, intentions in self._intentions.form(midnight_s).items():
            sentences = [reasons[agent], *(intention.reason for intention in intentions)]
            reasons[agent] = " ".join(sentences).strip()
        society.take_replanning_reasons()  # the new plans leave nothing to revise
        self._plan(reasons, midnight_s)

    def revise_plans(self, now_s: int) -> None:
        """Let those who have a reason for it plan the rest of the day anew."""
        self._plan(self._society.take_replanning_reasons(), now_s)

    def _plan(self, reasons: dict[SocialAgent, str], now_s: int) -> None:
        """Outline the rest of these agents' day, have the mind word it, and record the plans."""
        society = self._society
        outlines = []
        detailed_parts = {}
        for agent, reason in reasons.items():
            detailed_parts[agent] = rest_of_day(agent, now_s, society.habits.actions, society.place_names)
            if detailed_parts[agent]:  # after bedtime there is nothing left to plan
                parts = in_outline(detailed_parts[agent], is_whole_day=now_s % DAY_S == 0)
                outlines.append(DayOutline(agent=agent, time_s=now_s, reason=reason, parts=parts))

        for outline, plan in zip(outlines, society.mind.plan(outlines), strict=True):
            # The hours are filled with the mind's own actions only if it named some for every part.
            mind_named_actions = all(part.actions for part in plan.parts)
            hours = hour_by_hour(plan.parts if mind_named_actions else detailed_parts[outline.agent])
            self._record(
                outline, plan, PlanLevel.PART, [(part.start_s, part.end_s, part.what) for part in plan.parts]
            )
            self._record(outline, plan, PlanLevel.HOUR, hours)
            summary = "; ".join(f"{clock(part.start_s // 60)} {part.what}" for part in plan.parts)
            society.remember(outline.agent, now_s, MemoryKind.PLAN, what=summary)

    def _record(
        self, outline: DayOutline, plan: DayPlan, level: PlanLevel, steps: list[tuple[int, int, str]]
    ) -> None:
        """Add a row for each step of one level of a plan. The hours do not repeat the plan's reason."""
        reason = outline.reason if level == PlanLevel.PART else ""
        agent_id, made_s, level_name, mind = outline.agent.agent_id, outline.time_s, level.value, plan.mind
        self._society.world.log.notes += [
            PlanRow(agent_id, made_s, level_name, from_s, until_s, text, reason, mind)
            for from_s, until_s, text in steps
        ]


def _yesterday(agent: SocialAgent, midnight_s: int) -> str:
    """Quote the agent's most important memory of yesterday, other than a plan; among equals, the latest."""
    memories = []
    for memory in reversed(agent.inner.memories):
        if memory.time_s < midnight_s - DAY_S:
            break
        if memory.time_s < midnight_s and memory.kind not in (MemoryKind.PLAN, MemoryKind.SELF):
            memories.append(memory)
    if not memories:
        return ""
    most_important = max(memories, key=lambda memory: memory.importance)
    return f"Yesterday: {most_important.text}"
