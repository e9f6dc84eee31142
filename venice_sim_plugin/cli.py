"""The command line, venice-sim. It needs no QGIS."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from .core.base import output_kinds
from .core.base.about import version
from .core.base.dependencies import require_packages
from .core.base.errors import Estimated, InputError
from .core.base.feedback import Feedback
from .core.base.garbage import seldom_collecting
from .core.base.guard import Target, guard
from .core.config.columns import ROLES, role_and_column
from .core.config.locality import as_typed
from .core.config.scenario import read_scenario
from .core.config.settings import DEFAULTS, SPECS
from .core.player import MOST_PEOPLE
from .progress_bar import ProgressBar

_CANCELLED = 130  # the exit status that shells give a program stopped by Ctrl-C
# The flags that name an input file, and what each holds.
_FILES = {
    "register": "the tax register",
    "network": "streets and ferries",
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


def _add_inputs_and_settings(job: argparse.ArgumentParser, *, for_runs: bool = True) -> None:
    """Add the flags that `run`, `experiment` and `draft` share."""
    job.add_argument(
        "--data",
        metavar="DIR",
        help="default: VENICE_SIM_DATA, then the downloaded data, then the sample city",
    )
    for name, description in _FILES.items():
        job.add_argument(f"--{name}", metavar="FILE", help=description)
    job.add_argument(
        "--field",
        action="append",
        default=[],
        metavar="ROLE=COLUMN",
        help=f"roles: {', '.join(ROLES)}",
    )
    job.add_argument("--assumptions", metavar="DIR", help="your own copies of files in data/assumptions")
    if for_runs:
        job.add_argument(
            "--texts", metavar="PATH", help="text files that ground a model; default: the data folder's"
        )
        job.add_argument("--estimate", action="store_true", help="only say what a language model would cost")
    settings = job.add_argument_group("settings", argument_default=argparse.SUPPRESS)
    for name in SPECS:
        settings.add_argument(f"--{name.replace('_', '-')}", **_flag_options(name))


def _flag_options(name: str) -> dict[str, Any]:
    """What argparse needs to know of a setting's flag."""
    spec = SPECS[name]
    default = getattr(DEFAULTS, name)
    if isinstance(default, bool):
        return {"action": "store_true", "help": spec.help}

    help_text = spec.help if default == "" else f"{spec.help} Default: {default}."
    options: dict[str, Any] = {"type": type(default), "help": help_text}
    if spec.choices:
        options["choices"] = spec.choices
    elif name == "start":
        options["metavar"] = "DATE"
    else:
        options["metavar"] = "TEXT" if isinstance(default, str) else "N"
    return options


def _parser() -> argparse.ArgumentParser:
    """The parser of all the commands. Each sets `job` to the function that does it."""
    parser = argparse.ArgumentParser(prog="venice-sim", description="From a tax register to a simulated day.")
    parser.add_argument("--version", action="version", version=version())
    commands = parser.add_subparsers(required=True, dest="command")

    run = commands.add_parser("run", help="run every step and write a run file", allow_abbrev=False)
    run.set_defaults(job=_run)
    run.add_argument("--out", required=True, metavar="FILE.gpkg", help="the run file to write")
    run.add_argument(
        "--replay",
        metavar="RUN.gpkg",
        help="take this run's settings and recorded answers; only a server named by --base-url is asked",
    )
    _add_inputs_and_settings(run)

    experiment = commands.add_parser(
        "experiment", help="run many seeds over a grid of settings", allow_abbrev=False
    )
    experiment.set_defaults(job=_experiment)
    experiment.add_argument(
        "--out", required=True, metavar="DIR", help="its folder; runs already there are not done again"
    )
    experiment.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="SETTING=A,B",
        help="the first value of the first is the baseline",
    )
    experiment.add_argument(
        "--seeds", type=int, default=20, metavar="N", help="how many, from --seed on. Default: 20"
    )
    experiment.add_argument(
        "--workers", type=int, default=0, metavar="N", help="default: one for each core, up to four"
    )
    experiment.add_argument(
        "--scheduler", default="", metavar="ADDRESS", help="of a Dask cluster to use instead"
    )
    experiment.add_argument("--keep-runs", action="store_true", help="keep each run file")
    _add_inputs_and_settings(experiment)

    draft = commands.add_parser("draft", help="have a language model draft a story", allow_abbrev=False)
    draft.set_defaults(job=_draft)
    draft.add_argument("description", help="a few sentences: who does what, where, and in which order")
    draft.add_argument("--out", required=True, metavar="STORY.toml", help="the new story file to write")
    _add_inputs_and_settings(draft, for_runs=False)

    _add_publishing(commands)

    download = commands.add_parser("download", help="fetch the real data from GitHub", allow_abbrev=False)
    download.set_defaults(job=_download)
    download.add_argument("--data", metavar="DIR", help="where to put it; by default, where run looks")
    download.add_argument("--mirror", metavar="URL", help="a server with the same paths")
    return parser


def _add_publishing(commands: Any) -> None:
    """Add the commands that make something of a run file."""

    def command(name: str, job: Callable[..., None], help_text: str) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = commands.add_parser(name, help=help_text, allow_abbrev=False)
        parser.set_defaults(job=job)
        parser.add_argument("run", metavar="RUN.gpkg")
        return parser

    report = command("report", _report, "write a run's methods report")
    report.add_argument("--out", required=True, type=Path, metavar="FILE.html")

    voice = command("voice", _voice, "report how a run's minds speak and choose")
    voice.add_argument("--out", required=True, type=Path, metavar="FILE.html")

    player = command("player", _player, "write a web page that plays a run")
    player.description = "The page will contain rows of the register, unless you give --no-register-rows."
    player.add_argument("--out", required=True, type=Path, metavar="PAGE.html")
    player.add_argument("--no-register-rows", action="store_true", help="leave the register's rows out")
    player.add_argument(
        "--most-people",
        type=int,
        default=MOST_PEOPLE,
        metavar="N",
        help=f"if people times days come to more, a sample is played. Default: {MOST_PEOPLE}",
    )

    cite = command("cite", _cite, "give a methods paragraph and references for a run")
    cite.add_argument("--out", type=Path, metavar="FILE.html", help="or FILE.bib; default: the screen")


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
    inputs = {name: getattr(arguments, name) for name in ("data", *_FILES)}
    inputs["places"] = inputs.pop("pois")
    return inputs


@seldom_collecting()
def _run(arguments: argparse.Namespace, feedback: Feedback) -> None:
    """Make a run. With --replay and nothing else, that is to repeat the earlier run from its own file."""
    # These are imported from their own modules, since `api` would also load all the analyses.
    from .core.config.access import Access
    from .core.config.assumptions import Assumptions
    from .core.runfile.reading import read_run
    from .core.workflows.pipeline import run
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
        summary = run(
            arguments.out,
            **inputs,
            fields=dict(map(role_and_column, arguments.field)),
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


def _experiment(arguments: argparse.Namespace, feedback: Feedback) -> None:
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
        fields=dict(map(role_and_column, arguments.field)),
        settings=replace(DEFAULTS, **_changed_settings(arguments)),
        assumptions=api.Assumptions(arguments.assumptions),
        access=api.Access(texts=arguments.texts, estimate_only=arguments.estimate),
        feedback=feedback,
    )
    feedback.info(f"\n{findings}\nWrote {Path(arguments.out, PAGE)}, with tables and maps beside it")


def _draft(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from .. import api

    story = api.draft_story(
        arguments.description,
        arguments.out,
        **_inputs(arguments),
        fields=dict(map(role_and_column, arguments.field)),
        settings=replace(DEFAULTS, **_changed_settings(arguments)),
        assumptions=api.Assumptions(arguments.assumptions),
        feedback=feedback,
    )
    if story.faults:
        raise InputError(" ".join(story.faults))
    feedback.info(str(story))


def _report(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from ..api import read_run, write_report

    write_report(read_run(arguments.run), arguments.out, feedback=feedback)
    feedback.info(f"Wrote {arguments.out}")


def _voice(arguments: argparse.Namespace, _feedback: Feedback) -> None:
    require_packages("matplotlib")
    from ..api import read_run, report_voice
    from .core.reports.voice_page import write_voice

    guard([Target(arguments.out, output_kinds.PAGE)], [arguments.run])
    run = read_run(arguments.run)
    write_voice(report_voice(run), run, arguments.out)
    print(f"Wrote {arguments.out}")


def _player(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from ..api import read_run, write_player

    page = write_player(
        read_run(arguments.run),
        arguments.out,
        register_rows=not arguments.no_register_rows,
        most_people=arguments.most_people,
        feedback=feedback,
    )
    feedback.info(str(page))


def _cite(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from ..api import cite_run, read_run, write_citation

    run = read_run(arguments.run)
    if arguments.out:
        write_citation(run, arguments.out)
        feedback.info(f"Wrote {arguments.out}")
    else:
        citation = cite_run(run)
        feedback.info(f"{citation}\n\n{citation.bibtex}")


def _download(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from .core.inputs.download import download_data

    folder = download_data(arguments.data, base_url=arguments.mirror, feedback=feedback)
    feedback.info(f"The data is in {folder}")


def _reporting_to(bar: ProgressBar) -> Feedback:
    """Feedback that prints each message on a line of its own, above the bar."""

    def say(text: str) -> None:
        bar.close()
        try:
            print(text, flush=True)
        except BrokenPipeError:  # whatever reads the messages has had enough, but the job is still wanted
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def is_cancelled() -> bool:
        bar.show(0)  # a job asks often, even while it only waits, and that keeps the bar's clock going
        return False  # Ctrl-C stops a job by itself

    return Feedback(
        info=say, warn=lambda text: say(f"Warning: {text}"), on_progress=bar.show, cancelled=is_cancelled
    )


def main(argv: Sequence[str] | None = None) -> int:
    """Do the command, and return the exit status. Bad input gets its message, and no traceback."""
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a log file on Windows has no letter for every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with closing(ProgressBar(sys.stderr)) as bar:
            arguments.job(arguments, _reporting_to(bar))
    except Estimated as estimate:
        print(estimate)
    except InputError as error:
        print(f"venice-sim: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("venice-sim: cancelled; earlier files are unchanged.", file=sys.stderr)
        return _CANCELLED
    return 0


if __name__ == "__main__":
    sys.exit(main())
