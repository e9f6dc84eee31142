"""Screens the assumptions in a folder. Its runs are done, kept and resumed as an experiment's are."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from ...base import output_kinds
from ...base.dependencies import require_packages
from ...base.errors import Estimated, InputError
from ...base.feedback import SILENT, Feedback
from ...base.files import write_csv
from ...base.guard import Target, guard
from ...base.output_kinds import SCREENING_TABLES
from ...base.text import counted
from ...config.access import Access
from ...config.assumptions import Assumptions
from ...config.context import RunContext
from ...config.scenario import read_scenario
from ...config.settings import DEFAULTS, Settings
from ...workflows.gathering import Source, gather
from ..folder import runs_target
from ..measure_names import MEASURES
from ..pools import Pool
from ..runner import Runner
from .morris import most_runs, screen
from .range_tables import numbers_table, ranges_table, with_users_ranges
from .ranges import Range, default_ranges, only_under
from .request import OUTCOME, SPREAD, Effort, Request
from .results import Screening, screening_of
from .runs import Runs

PAGE = "sensitivity.html"
NUMBERS = "numbers.csv"
RANGES = "ranges.csv"  # the user's to edit, and so never replaced


def screen_assumptions(
    folder: str | Path,
    outcome: str | Sequence[str] = OUTCOME,
    *,
    numbers: str | Sequence[str] = (),
    ranges: str | Path | None = None,
    spread: float = SPREAD,
    trajectories: int = Effort.trajectories,
    rounds: int = Effort.rounds,
    groups: int = Effort.groups,
    workers: int = 0,
    scheduler: str = "",
    data: str | Path | None = None,
    fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
    **sources: Source,
) -> Screening:
    """Rank the numbers of the assumptions by how much they change an `outcome`, or each of several.

    Each number moves by the share `spread` of its value either way, or as the CSV file `ranges` says.
    `numbers` keeps to some files or keys, such as "detours.urge". The first of the `rounds` moves whole
    files, and each later one divides what mattered most into so many `groups`. If there are no more numbers
    than that, one round takes them all singly. Each of a round's `trajectories` has a seed of its own.

    The folder gets a page and tables. The other arguments are those of `run_experiment`.

    >>> print(screen_assumptions("what-matters", "ferry_rides", data="venice"))
    """
    folder = Path(folder)
    request = Request(
        outcomes=_checked_outcomes(_listed(outcome)),
        numbers=_listed(numbers),
        ranges=Path(ranges) if ranges else None,
        spread=spread,
        effort=Effort(trajectories=trajectories, rounds=rounds, groups=groups),
    )
    pool = Pool(workers, scheduler)
    require_packages("matplotlib", "SALib")
    from .page import write_screening

    context = RunContext(
        settings=read_scenario(settings.scenario).fitting(settings),
        assumptions=assumptions or Assumptions(),
        access=access or Access(),
        feedback=feedback,
    )
    guard(_targets(folder), [ranges])
    tables, context = gather(data, sources, _targets(folder), fields or {}, context)

    all_ranges = default_ranges(context.assumptions, context.settings, spread)
    if request.ranges:
        all_ranges = with_users_ranges(all_ranges, request.ranges, context)
    all_ranges = _chosen(all_ranges, request.numbers)
    screened = {one.number.key: one for one in all_ranges if not one.left_out}
    _announce(list(screened), len(all_ranges), request.effort, context)
    if not request.ranges:
        _offer_ranges(all_ranges, folder, feedback)

    runs = Runs(Runner(folder, tables, fields, context, pool), screened, request, context)
    effects = screen(list(screened), runs.measure, request.outcomes, request.effort, context.settings.seed)
    screening = screening_of(effects, runs.table(), numbers_table(all_ranges), request.outcomes)
    for warning in runs.warnings:
        feedback.warn(warning)

    for name, kind in SCREENING_TABLES.items():
        write_csv(getattr(screening, name), folder / f"{name}.csv", kind)
    write_screening(screening, request, tables, runs.credit, runs.warnings, context, folder / PAGE)
    return screening


def list_numbers(
    folder: str | Path,
    *,
    numbers: str | Sequence[str] = (),
    spread: float = SPREAD,
    data: str | Path | None = None,
    fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
    **sources: Source,
) -> pd.DataFrame:
    """Every number of the assumptions: its `key`, its `value`, and how `screen_assumptions` would treat it.

    The folder gets the table as numbers.csv, and a ranges.csv to edit. Nothing is simulated.

    >>> list_numbers("what-matters", data="venice").query("left_out == ''")
    """
    folder = Path(folder)
    context = RunContext(
        settings=read_scenario(settings.scenario).fitting(settings),
        assumptions=assumptions or Assumptions(),
        feedback=feedback,
    )
    _tables, context = gather(data, sources, _targets(folder), fields or {}, context)
    ranges = only_under(default_ranges(context.assumptions, context.settings, spread), _listed(numbers))
    table = numbers_table(ranges)
    write_csv(table, folder / NUMBERS, SCREENING_TABLES["numbers"])
    _offer_ranges(ranges, folder, feedback)
    return table


def _listed(names: str | Sequence[str]) -> list[str]:
    """Some names, which may be one text with commas between them."""
    parts = names.split(",") if isinstance(names, str) else names
    return list(dict.fromkeys(part.strip() for part in parts if part.strip()))


def _checked_outcomes(outcomes: list[str]) -> list[str]:
    for outcome in outcomes or [""]:
        if outcome not in MEASURES:
            similar = get_close_matches(outcome, MEASURES, 1)
            hint = f"You may mean {similar[0]}." if similar else f"Choose from {', '.join(MEASURES)}."
            raise InputError(f"'{outcome}' is no outcome. {hint}")
    return outcomes


def _targets(folder: Path) -> list[Target]:
    """The files that a screening replaces, for the guard."""
    tables = [Target(folder / f"{name}.csv", kind) for name, kind in SCREENING_TABLES.items()]
    return [*tables, Target(folder / PAGE, output_kinds.PAGE), runs_target(folder)]


def _chosen(ranges: list[Range], starts: list[str]) -> list[Range]:
    """The ranges, with those left out that were not asked for. At least one must remain."""
    chosen = only_under(ranges, starts)
    if all(one.left_out for one in chosen):
        first = next(one for one, before in zip(chosen, ranges, strict=True) if one == before)
        raise InputError(
            f"No number is left to screen. {first.number.key}, for one, is left out since {first.left_out}. "
            "Choose other numbers or settings."
        )
    return chosen


def _announce(keys: list[str], number_count: int, effort: Effort, context: RunContext) -> None:
    """Say how much there is to do. If only an estimate is wanted, stop with that."""
    rounds = counted(effort.rounds_for(keys), "round")
    message = (
        f"{len(keys):,} of the {number_count:,} numbers are to be screened; {NUMBERS} will say why the "
        f"others are not. That takes at most {most_runs(keys, effort):,} runs, in {rounds}."
    )
    settings = context.settings
    if settings.uses_language:
        caps = f"{settings.call_cap:,} calls and {settings.token_cap:,} tokens"
        message += f" Each run asks a language model, for up to {caps}."
    if context.access.estimate_only:
        raise Estimated(message)
    context.feedback.info(message)


def _offer_ranges(ranges: list[Range], folder: Path, feedback: Feedback) -> None:
    """Write the ranges for the user to edit. If the folder has others already, leave those and say so."""
    path = folder / RANGES
    table = ranges_table(ranges)
    if not path.exists():
        write_csv(table, path, SCREENING_TABLES["numbers"])
    elif path.read_bytes() != table.to_csv(index=False, lineterminator="\n").encode():
        feedback.warn(
            f"{path} has other ranges than those in force. It is left as it is, and counts only if you give "
            "it as the file of ranges."
        )
