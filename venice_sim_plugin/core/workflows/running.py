"""The second part of a simulation: people live out their days, each with the mind that is theirs."""

from collections.abc import Iterator

import pandas as pd

from ..config.context import RunContext
from ..config.setting_specs import ON
from ..config.settings import Settings
from ..config.social_habits import MOST_APPEAL
from ..engine.event_log import EventLog
from ..engine.mind import Mind
from ..engine.purchases import with_purchases
from ..engine.scheduler import Minds, run_engine
from ..engine.skipping import ChanceLimits, never_certain
from ..engine.unmatched import noting_unkept_customs
from ..llm.session import LlmSession
from ..minds.language import LanguageMind
from ..minds.own import AdvisedByRules
from ..minds.rules import RuleMind
from ..population.choosing import language_minded
from .building import BuiltRun

_CHOICES_SHARE = 0.7  # of a language run's progress; the rest goes to the thoughts


def run_days(
    built: BuiltRun, context: RunContext, session: LlmSession, own_mind: Mind | None
) -> Iterator[EventLog]:
    """Live out the run, and yield what happens in batches.

    The user's `own_mind` takes the place of the rules in choosing detours. Those who have a language mind
    keep it, and fall back on the other wherever the model fails.
    """
    rules = RuleMind(context.assumptions, context.settings, built.world.rule_thoughts)
    mind = rules if own_mind is None else AdvisedByRules(own_mind, rules)
    with_model = language_minded(built.population.agents, context.settings, context.feedback)
    session.announce(0, len(with_model))
    language_ids = set(with_model.agent_id)
    chance_limits = _chance_limits(rules, own_mind, language_ids, context.settings)

    def live(mind: Mind, context: RunContext) -> Iterator[EventLog]:
        people = built.population.people
        # Format 1 has its rows in order of time, and so has a run that records as much, or repeats one.
        keep_in_step = mind is not rules or context.settings.records_all_decisions
        minds = Minds(mind, chance_limits, keep_in_step)
        if context.settings.social == ON:
            from ..social.scheduler import run_social_life  # late, since a plain run starts sooner without it

            logs = run_social_life(
                people, built.population.agents, built.world, minds, session, language_ids, context
            )
        else:
            logs = run_engine(people, built.world, minds, context.feedback)
            logs = with_purchases(logs, built.world, context.feedback)
        return noting_unkept_customs(logs, context)

    if with_model.empty:
        return live(mind, context)
    language_mind = LanguageMind(session, pd.DataFrame(with_model.drop(columns="geometry")), mind)
    logs = live(language_mind, context.part(0, _CHOICES_SHARE))
    return language_mind.think(logs, context.feedback.part(_CHOICES_SHARE, 1))


def _chance_limits(
    rules: RuleMind, own_mind: Mind | None, language_ids: set[str], settings: Settings
) -> ChanceLimits:
    """Whose checks may be skipped, and at which chances. Only the rules' answers can be known beforehand."""
    remembers = settings.social == ON and settings.memory == ON
    # What a language mind recalls is dated by the latest question asked with its own, so none may be missing.
    recalls_for_prompts = remembers and bool(language_ids)
    if own_mind is not None or recalls_for_prompts or settings.records_all_decisions:
        return never_certain
    by_rules = rules.chance_limits(settings, most_appeal=MOST_APPEAL if remembers else 1)
    return lambda person: never_certain(person) if person.agent_id in language_ids else by_rules(person)
