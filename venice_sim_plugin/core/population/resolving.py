"""From a register to the people of a population: merchants, all heads of household, or everyone."""

from dataclasses import replace

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import counted
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.households import JOURNEYMAN, Households
from ..config.persons import person_words
from ..config.roles import MERCHANT
from ..config.settings import DEFAULTS, Settings
from ..config.trades_and_places import Work
from ..config.who import CHILD, FAMILY, FEMALE, HEAD, PARTNER, RELATIVE, SPOUSE
from ..register.backgrounds import standing_roles
from ..register.corrections import check_row_ids, read_corrections
from ..register.fates import row_fates
from ..register.homes import commutes_m
from ..register.livelihoods import ATTESTED
from ..register.merchants import Resolution, read_tenants
from ..register.places import extract_places
from ..tables.frames import plain_columns, text
from ..tables.geometry import metric_points
from ..tables.whereabouts import assumptions_for
from .corrected import with_corrected_facts, with_corrected_routines
from .families import draw_families, draw_gondoliers, with_members, with_relations
from .fitting_ages import with_fitting_ages
from .going_out import goes_out_to_work, with_assigned_workplaces
from .jobs import Job, Workplaces, draw_jobs, report_roles, with_jobs
from .listed_members import with_listed_members
from .recorded_households import with_dependants_roles, with_recorded_households
from .staffing import seeks_work, with_staff


def resolve_merchants(
    register: gpd.GeoDataFrame,
    *,
    verdicts: pd.DataFrame | None = None,
    corrections: pd.DataFrame | None = None,
    places: gpd.GeoDataFrame | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Resolution:
    """Group the rows of a register into merchants.

    Each pair of rows that bear one name is scored, and those that score well are joined into one identity.
    An identity with a shop is a merchant. Anyone else whom the register gives an occupation, a status or a
    household is in the table too, with a `role` of their own.

    - `register` is a table from `read_register`.
    - `verdicts` overrules the scores: a table of `row_a`, `row_b` and `verdict` ("same" or "different").
    - `corrections` do that and more: a table of `row_id`, `what` and `value`. See docs/corrections.md.
    - `places` are where people may be given work; by default, those of `extract_places`.
    - `settings` say how rows are linked. With `population="city"`, the heads of all other households are
      among the merchants, and with `"everyone"` so are their invented families, servants and apprentices.
    - `assumptions` give the words for trades, titles and uses; by default, the built-in ones.
    - `feedback` receives the messages and the progress.

    >>> resolve_merchants(register, settings=Settings(preset="published")).merchants
    """
    context = RunContext(
        settings=settings, assumptions=assumptions_for(assumptions, register), feedback=feedback
    )
    rulings = read_corrections(corrections, settings)
    check_row_ids(rulings, set(register["id"]))
    tenants = read_tenants(register, verdicts, rulings, context)
    rulings = read_corrections(verdicts, settings) + rulings
    people = with_corrected_facts(tenants.resolution.merchants, rulings, register, context)
    people = _with_recorded_members(people, tenants.rows, context)
    if settings.has_householders or goes_out_to_work(people).any():
        if places is None:
            places = extract_places(
                register, corrections=corrections, settings=settings, assumptions=context.assumptions
            ).places
        if len(places):
            places = plain_columns(metric_points(places, "places", people.crs), "places")
        workplaces = Workplaces(tenants.rows, places, context)
        people = with_assigned_workplaces(people, tenants.rows, workplaces, context)
        if settings.has_whole_households:
            people = _everyone(people, tenants.rows, places, workplaces, context)
        elif settings.has_householders:
            people = _heads_with_work(people, workplaces, context)
        if settings.has_householders:
            report_roles(people, workplaces, context)
    if "work" in people:
        people = people.assign(work=text(people, "work").mask(people.role == MERCHANT, str(Work.SHOP)))
    if "rank" in people:
        people = people.assign(commute_m=commutes_m(people))
    people = with_corrected_routines(people, rulings, feedback)
    fates = row_fates(register, people, tenants.resolution.left_out, places)
    return replace(tenants.resolution, merchants=people, fates=fates)


def _with_recorded_members(
    people: gpd.GeoDataFrame, rows: pd.DataFrame, context: RunContext
) -> gpd.GeoDataFrame:
    """The people in the households that the register records, with a role for each who is to have no work."""
    words = person_words(context.assumptions.texts)
    assigns_work = context.settings.has_householders
    has_households = "household_row" in rows and context.settings.method.identity.allows_householders
    has_dependants = has_households or "years_old" in rows or not assigns_work
    if not (has_households or (has_dependants and (people.role == "").any())):
        return people
    households = _checked_households(context.assumptions, "This register")
    if has_households and words:
        people = with_recorded_households(people, rows, words, households, context)
        people = with_listed_members(people, rows, words, households, context)
        people = with_fitting_ages(people, households, context)
        relations = people.relation[people.relation != ""]
        context.feedback.info(
            f"The register records {counted(len(relations), 'person', 'people')} in "
            f"{counted((relations == HEAD).sum(), 'household')}."
        )
    return with_dependants_roles(people, households, context, of_heads=not assigns_work)


def _heads_with_work(
    people: gpd.GeoDataFrame, workplaces: Workplaces, context: RunContext
) -> gpd.GeoDataFrame:
    """The register's people, where those with no role have been assigned one."""
    positions = np.flatnonzero(people.role == "")
    roles = list(context.assumptions.roles.by_name.values())
    jobs = draw_jobs(people.iloc[positions], roles, workplaces, context)
    heads = ((people.role != MERCHANT) & text(people, "relation").isin(["", HEAD, PARTNER])).sum()
    context.feedback.info(
        f"{heads:,} other heads of household: {heads - len(positions):,} with a role in the register, the "
        "rest assigned one."
    )
    return with_jobs(people, dict(zip(positions.tolist(), jobs, strict=True)))


def _everyone(
    tenants: gpd.GeoDataFrame,
    rows: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    workplaces: Workplaces,
    context: RunContext,
) -> gpd.GeoDataFrame:
    """The register's people with their households. The shops are staffed, and then the rest find work."""
    households = _checked_households(context.assumptions, "The population 'everyone'")
    tenants = with_relations(tenants)
    members = draw_families(tenants, households, context) + draw_gondoliers(tenants, households, context)
    people = with_members(tenants, members, households, context)
    people = with_jobs(people, _inherited_roles(people, households, context))
    people = with_staff(people, rows, places, households, context)
    people = with_jobs(people, _other_jobs(people, workplaces, households, context))

    household_count = (people.relation == HEAD).sum()
    context.feedback.info(
        f"{len(people):,} people in {household_count:,} households. The register names {len(tenants):,}; "
        f"{'the others are' if len(people) > len(tenants) else 'none is'} invented."
    )
    return people


def _checked_households(assumptions: Assumptions, who_needs_them: str) -> Households:
    households = assumptions.households
    if households is None:
        raise InputError(
            f"{who_needs_them} needs households.toml, but yours is empty. Remove it to use the built-in one."
        )
    lacking = sorted(set(households.role_of.values()) - set(assumptions.roles.by_name))
    if lacking:
        raise InputError(
            f"households.toml gives people the roles {', '.join(lacking)}, which roles.toml lacks. Copy them "
            "from the built-in roles.toml, or remove your own."
        )
    return households


def _inherited_roles(people: gpd.GeoDataFrame, households: Households, context: RunContext) -> dict[int, Job]:
    """The roles of those, such as a patrician's wife and grown children, who share their head's."""
    roles = context.assumptions.roles.by_name
    heads = people[people.relation == HEAD]
    standing = zip(heads.agent_id.tolist(), standing_roles(heads, context.assumptions.roles), strict=True)
    heads_role = people.household_id.map(
        {head: role.name for head, role in standing if role and role.inherited}
    )
    is_grown_kin = people.relation.isin(FAMILY) & (people.age >= households.working_ages.least)
    is_heir = heads_role.notna() & is_grown_kin & (people.role_basis != ATTESTED)
    return {position: Job(name, name, roles[name].category) for position, name in heads_role[is_heir].items()}


def _other_jobs(
    people: gpd.GeoDataFrame, workplaces: Workplaces, households: Households, context: RunContext
) -> dict[int, Job]:
    """Work for all who are of age and have none. Journeymen are not drawn, since the shops have theirs."""
    by_name = context.assumptions.roles.by_name
    roles = [role for name, role in by_name.items() if name != households.role_of[JOURNEYMAN]]
    is_small_child = (people.relation == CHILD) & (people.age < households.mothers_stay_until)
    is_mother = people.relation.isin([HEAD, SPOUSE]) & (people.sex == FEMALE)
    must_stay_home = is_mother & people.household_id.isin(people.household_id[is_small_child])

    positions = np.flatnonzero(seeks_work(people, households))
    seekers = people.iloc[positions]
    drawn = draw_jobs(seekers, roles, workplaces, context, must_stay_home.to_numpy()[positions])
    jobs = {}
    for position, relation, job in zip(positions.tolist(), seekers.relation.tolist(), drawn, strict=True):
        if by_name[job.role].works or relation not in FAMILY:
            jobs[position] = job
        elif relation == CHILD:  # too old for the role of a child
            grown = by_name[households.role_of[RELATIVE]]
            jobs[position] = Job(grown.name, grown.name, grown.category)
    return jobs
