"""What each command of the command line does. Each imports its own work, so that the others start quickly."""

import argparse
import gc
from dataclasses import replace
from pathlib import Path
from typing import Any

from .core.base import output_kinds
from .core.base.dependencies import require_packages
from .core.base.errors import InputError
from .core.base.feedback import Feedback
from .core.base.garbage import seldom_collecting
from .core.base.guard import Target, guard
from .core.config.assumptions import Assumptions
from .core.config.columns import role_and_column
from .core.config.context import RunContext
from .core.config.locality import as_typed
from .core.config.scenario import read_scenario
from .core.config.settings import DEFAULTS, SPECS

# The flags that name an input file, and what each holds.
FILES = {
    "register": "the tax register",
    "network": "streets and ferries; name a layer as in 'city.gpkg|layername=edges'",
    "addresses": "located addresses, by which a register with no coordinates is placed",
    "merchants": "merchants or personas, instead of finding them in the register",
    "pois": "places, instead of finding them in the register",
    "landmarks": "a list of churches and squares",
    "parishes": "parish polygons",
    "land": "land polygons, between which boats go",
    "crossings": "lines of further ferries, each from bank to bank",
    "waterways": "lines for boats to follow, instead of deriving them from the land",
    "canals": "polygons or lines with the names of canals",
    "verdicts": "a table of row_a, row_b and verdict (same or different)",
    "corrections": "a table of row_id, what (same, different, trade, not a person, home, routine) and value",
    "totals": "a table of totals by trade, role, sestiere or parish, to fit the sample to",
}


def _changed_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that flags name. A scenario that is meant for one day also sets the first day."""
    changes = {name: value for name, value in vars(arguments).items() if name in SPECS}
    scenario = read_scenario(changes.get("scenario", ""))
    if scenario.start:
        changes.setdefault("start", str(scenario.start))
    if names := as_typed(changes):
        changes.setdefault("as_typed", names)
    return changes


def _inputs(arguments: argparse.Namespace) -> dict[str, Any]:
    """The data folder and the input files, as `api.run` names them. Each is None unless it was given."""
    inputs = {name: getattr(arguments, name) for name in ("data", *FILES)}
    inputs["places"] = inputs.pop("pois")
    return inputs


def _fields(arguments: argparse.Namespace) -> dict[str, str]:
    """The register's column for each role that a flag names."""
    return dict(map(role_and_column, arguments.field))


def _context(arguments: argparse.Namespace, feedback: Feedback) -> RunContext:
    settings = replace(DEFAULTS, **_changed_settings(arguments))
    return RunContext(settings=settings, assumptions=Assumptions(arguments.assumptions), feedback=feedback)


@seldom_collecting()
def run(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Make a run. With --replay and nothing else, that is to repeat the earlier run from its own file."""
    # These are imported from their own modules, since `api` would also load all the analyses.
    from .core.config.access import Access
    from .core.runfile.reading import read_run
    from .core.workflows import pipeline
    from .core.workflows.repeat import repeat_run

    earlier = read_run(arguments.replay) if arguments.replay else None
    changes = _changed_settings(arguments)
    settings = replace(earlier.settings if earlier else DEFAULTS, **changes)
    inputs = _inputs(arguments)
    other_flags = [arguments.field, arguments.assumptions, arguments.texts, arguments.estimate]
    names_anything_else = any(inputs.values()) or any(other_flags)
    # A run file from someone else must not choose where the user's key is sent.
    offline = earlier is not None and "base_url" not in changes

    if (
        earlier
        and replace(settings, as_typed=earlier.settings.as_typed) == earlier.settings
        and not names_anything_else
    ):
        summary = repeat_run(earlier.path, arguments.out, feedback=feedback)
    else:
        summary = pipeline.run(
            arguments.out,
            **inputs,
            fields=_fields(arguments),
            settings=settings,
            assumptions=Assumptions(
                arguments.assumptions,
                earlier.assumptions if earlier else None,
                starts_from=earlier.starts_from if earlier else "",
            ),
            access=Access(
                texts=arguments.texts,
                replay=arguments.replay,
                offline=offline,
                estimate_only=arguments.estimate,
            ),
            feedback=feedback,
        )
    feedback.info(f"\n{summary}")
    if summary.cost:
        feedback.info(summary.cost)
    feedback.info(f"Wrote {summary.path}")
    gc.freeze()  # the process is about to end, so its garbage need not be looked through


def experiment(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Run an experiment."""
    from .. import api
    from .core.experiments.design import parse_factors
    from .core.experiments.folder import PAGE

    findings = api.run_experiment(
        arguments.out,
        parse_factors(arguments.vary),
        seeds=arguments.seeds,
        workers=arguments.workers,
        scheduler=arguments.scheduler,
        keep_runs=arguments.keep_runs,
        **_inputs(arguments),
        fields=_fields(arguments),
        settings=replace(DEFAULTS, **_changed_settings(arguments)),
        assumptions=api.Assumptions(arguments.assumptions),
        access=api.Access(texts=arguments.texts, estimate_only=arguments.estimate),
        feedback=feedback,
    )
    feedback.info(f"\n{findings}\nWrote {Path(arguments.out, PAGE)}, with tables and maps beside it")


def sensitivity(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Screen the assumptions, or only list their numbers."""
    from .core.config.access import Access
    from .core.experiments.screening.job import NUMBERS, PAGE, list_numbers, screen_assumptions

    shared = _inputs(arguments) | {
        "numbers": arguments.numbers,
        "spread": arguments.spread,
        "fields": _fields(arguments),
        "settings": replace(DEFAULTS, **_changed_settings(arguments)),
        "assumptions": Assumptions(arguments.assumptions),
        "feedback": feedback,
    }
    if arguments.list:
        numbers = list_numbers(arguments.out, **shared)
        feedback.info(f"Wrote {Path(arguments.out, NUMBERS)}, with {len(numbers):,} numbers")
        return
    screening = screen_assumptions(
        arguments.out,
        arguments.outcome,
        ranges=arguments.ranges,
        trajectories=arguments.trajectories,
        rounds=arguments.rounds,
        groups=arguments.groups,
        workers=arguments.workers,
        scheduler=arguments.scheduler,
        access=Access(texts=arguments.texts, estimate_only=arguments.estimate),
        **shared,
    )
    feedback.info(f"\n{screening}\nWrote {Path(arguments.out, PAGE)}, with tables beside it")


def draft(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Have a story drafted. One with faults is written, and then refused."""
    from .. import api

    story = api.draft_story(
        arguments.description,
        arguments.out,
        **_inputs(arguments),
        fields=_fields(arguments),
        settings=replace(DEFAULTS, **_changed_settings(arguments)),
        assumptions=api.Assumptions(arguments.assumptions),
        feedback=feedback,
    )
    if story.faults:
        raise InputError(" ".join(story.faults))
    feedback.info(str(story))


def occupations(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Write the table of the register's occupations."""
    from .core.workflows.worksheets import write_occupations_of

    inputs = _inputs(arguments)
    context = _context(arguments, feedback)
    data = inputs.pop("data")
    write_occupations_of(data, inputs, _fields(arguments), arguments.out, context, known_too=arguments.all)
    feedback.info(f"Wrote {arguments.out}")


def addresses(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Write the table of the register's spellings of streets."""
    from .core.workflows.worksheets import write_spellings_of

    inputs = _inputs(arguments)
    data = inputs.pop("data")
    write_spellings_of(data, inputs, _fields(arguments), arguments.out, _context(arguments, feedback))
    feedback.info(f"Wrote {arguments.out}")


def report(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Write a run's methods report."""
    from ..api import read_run, write_report

    write_report(read_run(arguments.run), arguments.out, data=arguments.data, feedback=feedback)
    feedback.info(f"Wrote {arguments.out}")


def validate(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Set a run against simpler models and evidence."""
    from .core.runfile.reading import read_run
    from .core.workflows.validate import PAGE_FILE, validate_run

    findings = validate_run(
        read_run(arguments.run),
        arguments.out,
        observed=arguments.observed,
        column=arguments.column,
        kind=arguments.kind,
        crs=arguments.crs,
        encoding=arguments.encoding,
        data=arguments.data,
        block_m=arguments.block_m,
        feedback=feedback,
    )
    feedback.info(f"{findings}\nWrote {arguments.out / PAGE_FILE}, with tables and a map layer beside it")


def voice(arguments: argparse.Namespace, _feedback: Feedback) -> None:
    """Write the report on a run's minds."""
    require_packages("matplotlib")
    from ..api import read_run, report_voice
    from .core.reports.voice_page import write_voice

    guard([Target(arguments.out, output_kinds.PAGE)], [arguments.run])
    stored = read_run(arguments.run)
    write_voice(report_voice(stored), stored, arguments.out)
    print(f"Wrote {arguments.out}")


def player(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Write the web player."""
    from ..api import read_run, write_player

    page = write_player(
        read_run(arguments.run),
        arguments.out,
        register_rows=not arguments.no_register_rows,
        most_people=arguments.most_people,
        feedback=feedback,
    )
    feedback.info(str(page))


def cite(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Write or show a run's citation."""
    from ..api import cite_run, read_run, write_citation

    stored = read_run(arguments.run)
    if arguments.out:
        write_citation(stored, arguments.out)
        feedback.info(f"Wrote {arguments.out}")
    else:
        citation = cite_run(stored)
        feedback.info(f"{citation}\n\n{citation.bibtex}")


def download(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Fetch the real data."""
    from .core.inputs.download import download_data

    folder = download_data(arguments.data, base_url=arguments.mirror, feedback=feedback)
    feedback.info(f"The data is in {folder}")
