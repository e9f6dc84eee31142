"""The figures of a run that the methods report quotes, where it describes the model and its limits."""

import json
from dataclasses import dataclass

import pandas as pd

from ..analysis.claims import is_of_venice
from ..analysis.evidence import RECORDED
from ..analysis.known_homes import is_merchant, known_homes
from ..config.choice import choice_in_words
from ..config.corrections import What
from ..config.trades_and_places import Work
from ..config.vocabulary import Means
from ..config.who import HEAD
from ..network.tidying import CROSSING_COLUMNS
from ..register.homes import DRAWN_HOME
from ..register.inferred_trades import FROM_FUNCTION, FROM_NAME
from ..register.namesakes import BARE_SURNAME, JOINING, OTHER_HOME, TWO_PERSONS
from ..runfile.reading import Run
from ..tables.frames import text
from .methods_register import RegisterAccount, register_account
from .wording import city_name

AS_GIVEN = "as given"  # stands for an empty cell: the user's own layer did not say


@dataclass(frozen=True, kw_only=True)
class RunFacts:
    """What a run's tables say about its city and its people. The templates know it as `facts`."""

    # The city
    city: str  # its name, if it is not Venice and has one
    in_venice: bool  # whether both its streets and its assumptions are
    places: int
    street_km: float
    ferry_lines: int
    crossings: list[dict[str, str]]  # those that were added to them
    boats: int
    coordinate_system: str
    days: list[str]  # each day's date, with its kinds and any feast
    customs_with_no_place: list[str]  # their names; a run of release 0.1.0 does not record them

    # Who takes part
    agents: int
    made_from_register: bool  # else the people were given ready-made
    cast_by_scenario: bool  # they were picked for a story's roles, and not sampled
    people_found: int  # all from whom the sample was drawn, after any choice by trade, parish or id
    people_drawn: int  # those of them who do
    invented_agents: int  # who are in no register
    households: int  # that take part whole; 0 if only their heads do
    recorded_households: int  # those of the whole ones that the register records
    has_other_occupations: bool  # whether the register gives any that are no shopkeeper's
    has_detours: bool  # whether the settings allow any

    # What is known of them, and what is assumed
    register: RegisterAccount
    assigned_roles: int  # agents whose role was not read from the register
    settled_links: dict[str, int]  # the pairs of rows that needed no score, by the reason
    inferred_trades: int
    unknown_homes: int  # of merchants
    drawn_homes: int  # those of them that are put in a dwelling nearby, and not at the shop
    homes_by_basis: dict[str, int]  # how many homes rest on each kind of evidence, commonest first
    personas_by_author: dict[str, int]  # how many were written by the rules, and how many by a model
    corrections: int  # that the user made, verdicts included
    corrected_routines: int
    choice: str  # the conditions on who takes part, in words
    replaced_assumptions: list[str]  # the names of the files for which the user gave their own


def read_facts(run: Run) -> RunFacts:
    """Count up, from a run's tables, the figures that the report's prose quotes."""
    lines = run.table("streets")
    agents = run.table("agents")
    is_invented = text(agents, "evidence") == "synthetic"
    has_assigned_role = text(agents, "role_basis") == "assigned"
    has_unknown_home = is_merchant(agents) & ~known_homes(agents)
    home_basis = text(agents, "home_basis", default=AS_GIVEN)
    home_basis[is_invented] = "that of the household's head"
    persona_author = text(agents, "persona_by", default=AS_GIVEN)

    is_head = text(agents, "relation") == HEAD
    households = int(is_head.sum())

    return RunFacts(
        city=city_name(run),
        in_venice=is_of_venice(run),
        places=len(run.table("places")),
        street_km=float(lines.length[lines.means == Means.WALK].sum() / 1000),
        ferry_lines=int((lines.means == Means.FERRY).sum()),
        crossings=[
            {name: row[name] for name in CROSSING_COLUMNS}
            for _, row in lines[text(lines, "crossing") != ""].iterrows()
        ],
        boats=len(run.table("boats")) if "boats" in run.tables else 0,
        coordinate_system=lines.crs.name,
        days=_described_days(run.table("days")),
        customs_with_no_place=json.loads(run.info.get("customs_with_no_place", "[]")),
        agents=len(agents),
        made_from_register="links" in run.tables,  # only the step that joins rows into people makes links
        cast_by_scenario=bool(run.scenario.story.people),
        people_found=_people_found(run),
        people_drawn=len(agents) if households else int((~is_invented).sum()),
        invented_agents=int(is_invented.sum()),
        households=households,
        recorded_households=int((is_head & (text(agents, "household_basis") == RECORDED)).sum()),
        has_other_occupations=not text(agents, "work").isin(["", Work.SHOP]).all(),
        has_detours=bool(run.settings.detours_a_day and run.settings.detour_hours),
        register=register_account(run, agents),
        assigned_roles=int(has_assigned_role.sum()),
        settled_links=_settled_links(run),
        inferred_trades=int(text(agents, "trade_basis").isin([FROM_FUNCTION, FROM_NAME]).sum()),
        unknown_homes=int(has_unknown_home.sum()),
        drawn_homes=int((has_unknown_home & (home_basis == DRAWN_HOME)).sum()),
        homes_by_basis=home_basis.value_counts().to_dict(),
        personas_by_author=persona_author.value_counts().to_dict(),
        corrections=len(run.table("corrections")) if "corrections" in run.tables else 0,
        corrected_routines=int(text(agents, "corrected").str.contains(What.ROUTINE).sum()),
        choice=choice_in_words(run.settings),
        replaced_assumptions=list(json.loads(run.info["own_assumptions"])),
    )


def _described_days(days: pd.DataFrame) -> list[str]:
    """Each day's date, followed in brackets by what kind of day it is, and by its feast if it has one."""
    descriptions = []
    for day in days.itertuples():
        remarks = [remark for remark in (day.kinds, day.feast) if remark]
        descriptions.append(f"{day.date} ({', '.join(remarks)})")
    return descriptions


def _settled_links(run: Run) -> dict[str, int]:
    if "links" not in run.tables:
        return {}
    reasons = text(run.table("links"), "why")
    return dict(reasons[reasons.isin([*JOINING, TWO_PERSONS, OTHER_HOME, BARE_SURNAME])].value_counts())


def _people_found(run: Run) -> int:
    """How many people there were to draw the run's sample from.

    The table `sample` gives the number `available` in each of its groups. A stratified sample's groups, such
    as its trades, hold each person once, so they are added up. Otherwise there is one group, "everyone". With
    a table of totals the groups are the user's, which may overlap or miss people, so the number may be wrong.
    """
    available = run.table("sample").available
    if run.settings.stratify == "none":
        return int(available.max())
    return int(available.sum())
