"""Gives each merchant an archetype, a personality and a routine, by rule or by a language model."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import geopandas as gpd
import pandas as pd

from ..base.chance import keyed_generator
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import fold, some, split_ids
from ..config import routine as r
from ..config.access import Access
from ..config.almanac import MIDNIGHT
from ..config.assumptions import Archetype, Assumptions, Trade
from ..config.context import RunContext
from ..config.roles import MERCHANT
from ..config.routine import GRID, Block
from ..config.settings import DEFAULTS, Settings
from ..config.vocabulary import Activity
from ..llm.session import LlmSession, open_session
from ..register.trades import Vocabulary
from ..tables.frames import metric_points, plain_columns, require, require_unique, text
from ..tables.numbers import numbers
from .choosing import language_minded
from .written import MADE, write_personas

_WORDS = ("lives_at_shop", "home_basis", "role_basis", "evidence", "community")
_NUMBERS = ("rent", "weight", "shop_count")
_LONG_NAMES = ("lives_at_shop", "source_rows", "personality", "trade_as_recorded")


def generate_personas(
    merchants: gpd.GeoDataFrame,
    *,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> gpd.GeoDataFrame:
    """The merchants with an `archetype`, a `personality` and a `routine`. Cells already filled are kept.

    With the setting `personas_by="language"`, a model writes them.

    >>> generate_personas(merchants, settings=Settings(seed=7)).routine
    """
    context = RunContext(
        settings=settings,
        assumptions=assumptions or Assumptions(),
        access=access or Access(),
        feedback=feedback,
    )
    with open_session(context) as session:
        return make_personas(merchants, context, session)


def make_personas(merchants: gpd.GeoDataFrame, context: RunContext, session: LlmSession) -> gpd.GeoDataFrame:
    """As `generate_personas`, within a larger job that has its own session with the language model."""
    settings = context.settings
    assumptions = context.assumptions
    feedback = context.feedback
    assumptions.warn_of_doubts(feedback)
    personas = checked_people(
        merchants, "merchants", ["trade"], "Use the Merchants output of Resolve merchants."
    )
    blank = pd.DataFrame({name: text(personas, name) == "" for name in MADE})
    by_model = settings.personas_by == "language"
    personas = _by_rule(personas, settings, assumptions, feedback.part(0, 0.05) if by_model else feedback)
    if not settings.uses_language:
        session.announce(0, 0)  # in case only an estimate is wanted
    if by_model:
        blank = blank[blank.personality | blank.routine]
        session.announce(len(blank), len(language_minded(personas, settings, SILENT)))
        personas = write_personas(personas, blank, session, assumptions, feedback.part(0.05, 1))
    feedback.info(f"{len(personas):,} personas, with {personas.routine.nunique():,} different routines.")
    return personas


def _by_rule(
    personas: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions, feedback: Feedback
) -> gpd.GeoDataFrame:
    vocabulary, archetypes = Vocabulary(assumptions.trades), assumptions.archetypes
    columns = ("agent_id", "name", "role", "trade", "lives_at_shop", "shop_rows", *MADE)
    made = []
    for n, person in enumerate(pd.DataFrame({name: text(personas, name) for name in columns}).itertuples()):
        feedback.progress(n / len(personas))
        if person.personality and person.routine:
            made.append((person.archetype, person.personality, person.routine, "as given"))
            continue
        draw = keyed_generator(settings.seed, "persona", person.agent_id).random
        drawn = list(archetypes)[int(draw() * len(archetypes))]
        if (name := person.archetype or drawn) not in archetypes:
            raise InputError(
                f"{person.agent_id} has the archetype '{name}'. "
                f"Clear it, or use one of {', '.join(archetypes)}."
            )
        sentence = archetypes[name].personalities[int(draw() * len(archetypes[name].personalities))]
        trade, several = vocabulary.lookup(person.trade), len(split_ids(person.shop_rows)) > 1
        if role := assumptions.roles.by_name.get(
            person.role
        ):  # the archetypes' own sentences are a shopkeeper's
            trade, sentence = (
                replace(trade, opens=role.opens, closes=role.closes),
                f"is by temper {name}.",
            )
        routine = person.routine or r.routine_text(
            _day(trade, archetypes[name], person.lives_at_shop == "no", several, draw)
        )
        made.append((name, person.personality or f"{person.name} {sentence}", routine, "rules"))
    earlier = text(personas, "persona_by")
    personas[[*MADE, "persona_by"]] = made
    personas["persona_by"] = earlier.where(
        (earlier != "") & (personas.persona_by == "as given"), personas.persona_by
    )
    personas["routine"] = [routine.text for routine in checked_routines(personas, feedback)]
    return personas


def checked_people(table: gpd.GeoDataFrame, what: str, columns: list[str], remedy: str) -> gpd.GeoDataFrame:
    """People as points in metres, each with an id of their own."""
    people = plain_columns(metric_points(table, what), what)
    cut = {name[:10]: name for name in _LONG_NAMES if name not in people}  # as a shapefile cuts them
    people = people.rename(columns=cut)
    require(people, ["agent_id", "name", *columns], f"{what} layer", remedy)
    people["agent_id"] = text(people, "agent_id")
    require_unique(people.agent_id, "agent_id")
    for name in people.columns.intersection(_WORDS):
        people[name] = text(people, name).map(cache(fold))
    if "role" in people:
        people["role"] = text(people, "role").map(
            cache(lambda role: MERCHANT if fold(role) == MERCHANT else role)
        )
    for name in people.columns.intersection(_NUMBERS):
        if people[name].dtype.kind not in "iuf":
            cells, people[name] = (
                text(people, name),
                numbers(people[name], f"the {name} of the {what}", name == "weight"),
            )
            if len(bad := people.agent_id[people[name].isna() & (cells != "")]):
                raise InputError(f"The {name} of {some(list(bad))} is no number. Correct it, or clear it.")
    return people


def checked_routines(personas: pd.DataFrame, feedback: Feedback) -> list[r.Routine]:
    """Each persona's routine, repaired. Repairs are reported; text that is no routine stops the job."""
    routines, faults = [], []
    for agent_id, name, cell in zip(personas.agent_id, personas.name, text(personas, "routine"), strict=True):
        try:
            routine, repairs = r.parse_routine(cell)
        except ValueError as error:
            faults.append((agent_id, f"The routine of {name} ({agent_id}) cannot be read: {error}."))
            continue
        routines.append(routine)
        if repairs:
            feedback.warn(f"Routine of {name} ({agent_id}) repaired: {'; '.join(repairs)}.")
    if faults:
        others = f" Nor can those of {some([each for each, _ in faults[1:]])}." if faults[1:] else ""
        raise InputError(
            f"{faults[0][1]}{others} Correct the cell, or clear it and run Generate personas again."
        )
    return routines


def _day(
    trade: Trade, archetype: Archetype, commutes: bool, several_shops: bool, draw: Callable[[], float]
) -> list[Block]:
    """The trade sets the hours; the archetype moves them and fills the time around them."""

    def about(minute: int) -> int:
        return (round(minute / GRID) + (-1, 0, 0, 1)[int(draw() * 4)]) * GRID

    if trade.opens == trade.closes:  # no work
        spells = [(about(10 * 60), 60), (about(17 * 60), max(GRID, archetype.evening_out // GRID * GRID))]
        free = (Block(start, min(start + length, r.DAY_ENDS), Activity.FREE_TIME) for start, length in spells)
        return r.merge(r.paint([Block(r.DAY_STARTS, r.DAY_ENDS, Activity.HOME)], free))
    opens = min(max(about(trade.opens + archetype.opens), 0), MIDNIGHT - 2 * GRID)
    closes = max(
        min(about(trade.closes + archetype.closes), max(r.DAY_ENDS, trade.closes // GRID * GRID)),
        opens + GRID,
    )
    blocks = [Block(r.DAY_STARTS, r.DAY_ENDS, Activity.HOME)]
    # The early risers leave with time in hand; the others arrive as they are due.
    leaves = opens - GRID if commutes and archetype.opens < 0 else opens
    if draw() < archetype.morning_out and leaves - 60 > r.DAY_STARTS:
        blocks.append(Block(leaves - 60, leaves, Activity.FREE_TIME))
    blocks += [Block(leaves, opens, Activity.TRAVEL_TO_SHOP), Block(opens, closes, Activity.SHOP)]

    pause = about(min(12 * 60 + 30, (opens + closes) // 2))
    resumes = pause + max(GRID * several_shops, round(archetype.midday_break / GRID) * GRID)
    if opens < pause and resumes < closes:
        blocks.append(
            Block(pause, resumes, Activity.HOME if draw() < archetype.dines_at_home else Activity.FREE_TIME)
        )

    home = min(max(about(closes + archetype.evening_out), closes), r.DAY_ENDS)
    blocks.append(Block(closes, home, Activity.FREE_TIME))
    if commutes and closes <= home < r.DAY_ENDS - GRID:
        blocks.append(Block(home, home + GRID, Activity.TRAVEL_HOME))
    return r.merge(r.paint([], blocks))
