"""The command line, venice-sim: its commands and flags. It needs no QGIS."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from . import cli_jobs
from .core.base.about import version
from .core.base.errors import Estimated, InputError
from .core.base.feedback import Feedback
from .core.config.columns import ROLES
from .core.config.settings import DEFAULTS, SPECS
from .core.experiments.screening.request import OUTCOME, SPREAD, Effort
from .core.player import MOST_PEOPLE
from .progress_bar import ProgressBar

_DATA_FOR_EVIDENCE = "the folder with Venice's buildings_1808.csv; by default, where run looks"
_CANCELLED = 130  # the exit status that shells give a program stopped by Ctrl-C


def _add_inputs_and_settings(job: argparse.ArgumentParser, *, for_runs: bool = True) -> None:
    """Add the flags of the commands that read a city's files."""
    job.add_argument(
        "--data",
        metavar="DIR",
        help="default: VENICE_SIM_DATA, then the downloaded data, then the sample city",
    )
    for name, description in cli_jobs.FILES.items():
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
    run.set_defaults(job=cli_jobs.run)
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
    experiment.set_defaults(job=cli_jobs.experiment)
    experiment.add_argument(
        "--out", required=True, metavar="DIR", help="its folder; runs already there are not done again"
    )
    experiment.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="SETTING=A,B",
        help="a setting, or a number such as detours.urge.HOME; the first value of the first is the baseline",
    )
    experiment.add_argument(
        "--seeds", type=int, default=20, metavar="N", help="how many, from --seed on. Default: 20"
    )
    _add_pool(experiment)
    experiment.add_argument("--keep-runs", action="store_true", help="keep each run file")
    _add_inputs_and_settings(experiment)
    _add_sensitivity(commands)

    draft = commands.add_parser("draft", help="have a language model draft a story", allow_abbrev=False)
    draft.set_defaults(job=cli_jobs.draft)
    draft.add_argument("description", help="a few sentences: who does what, where, and in which order")
    draft.add_argument("--out", required=True, metavar="STORY.toml", help="the new story file to write")
    _add_inputs_and_settings(draft, for_runs=False)

    _add_worksheets(commands)
    _add_publishing(commands)

    download = commands.add_parser("download", help="fetch the real data from GitHub", allow_abbrev=False)
    download.set_defaults(job=cli_jobs.download)
    download.add_argument("--data", metavar="DIR", help="where to put it; by default, where run looks")
    download.add_argument("--mirror", metavar="URL", help="a server with the same paths")
    return parser


def _add_pool(job: argparse.ArgumentParser) -> None:
    """Add the flags that say who does a job's many runs."""
    job.add_argument(
        "--workers", type=int, default=0, metavar="N", help="default: one for each core, up to four"
    )
    job.add_argument("--scheduler", default="", metavar="ADDRESS", help="of a Dask cluster to use instead")


def _add_sensitivity(commands: Any) -> None:
    """Add the command that screens the assumptions."""
    job = commands.add_parser("sensitivity", help="find which assumptions matter", allow_abbrev=False)
    job.set_defaults(job=cli_jobs.sensitivity)
    job.add_argument(
        "--out", required=True, metavar="DIR", help="its folder; runs already there are not done again"
    )
    job.add_argument(
        "--outcome",
        default=OUTCOME,
        metavar="A,B",
        help=f"the measures to rank for, such as ferry_rides or bridge_walks. Default: {OUTCOME}",
    )
    job.add_argument(
        "--numbers", default="", metavar="A,B", help="only these files or keys, such as boats,detours.urge"
    )
    job.add_argument("--list", action="store_true", help="only list the numbers, with values and ranges")
    job.add_argument("--ranges", metavar="FILE.csv", help="ranges of your own: key, low and high")
    job.add_argument(
        "--spread",
        type=float,
        default=SPREAD,
        metavar="N",
        help=f"otherwise, the share of its value by which each number moves either way. Default: {SPREAD}",
    )
    efforts = {
        "trajectories": "how often each effect is tried, each time with another seed",
        "rounds": "the first moves whole files, and each later one divides what mattered most",
        "groups": "the most in a round; if there are no more numbers than this, each is moved singly",
    }
    for name, meaning in efforts.items():
        default = getattr(Effort, name)
        job.add_argument(
            f"--{name}", type=int, default=default, metavar="N", help=f"{meaning}. Default: {default}"
        )
    _add_pool(job)
    _add_inputs_and_settings(job)


def _add_worksheets(commands: Any) -> None:
    """Add the commands that write a table for the user to fill in."""

    def command(name: str, job: Callable[..., None], help_text: str, file: str) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = commands.add_parser(name, help=help_text, allow_abbrev=False)
        parser.set_defaults(job=job)
        where = f"to count, it must be {file} in the assumptions folder; what is filled in there is kept"
        parser.add_argument("--out", required=True, type=Path, metavar="FILE.csv", help=where)
        _add_inputs_and_settings(parser, for_runs=False)
        return parser

    occupations = command(
        "occupations", cli_jobs.occupations, "list the unknown occupations", "occupations.csv"
    )
    occupations.add_argument("--all", action="store_true", help="also list the known ones, as they were read")
    command(
        "addresses",
        cli_jobs.addresses,
        "place addresses, and list the streets' spellings",
        "street_names.csv",
    )


def _add_publishing(commands: Any) -> None:
    """Add the commands that make something of a run file."""

    def command(name: str, job: Callable[..., None], help_text: str) -> argparse.ArgumentParser:
        parser: argparse.ArgumentParser = commands.add_parser(name, help=help_text, allow_abbrev=False)
        parser.set_defaults(job=job)
        parser.add_argument("run", metavar="RUN.gpkg")
        return parser

    report = command("report", cli_jobs.report, "write a run's methods report")
    report.add_argument("--out", required=True, type=Path, metavar="FILE.html")
    report.add_argument("--data", metavar="DIR", help=_DATA_FOR_EVIDENCE)

    validate = command("validate", cli_jobs.validate, "set a run against simpler models and evidence")
    validate.add_argument(
        "--out", required=True, type=Path, metavar="DIR", help="for its tables, map and page"
    )
    validate.add_argument(
        "--observed", metavar="FILE", help="points or lines with counts, or points of a kind"
    )
    validate.add_argument("--column", default="", metavar="NAME", help="that holds the counts, or the kinds")
    validate.add_argument("--kind", default="", metavar="WORD", help="of the points to tell from the others")
    validate.add_argument("--crs", default="", metavar="CODE", help="of observations that state none")
    validate.add_argument(
        "--encoding",
        default=DEFAULTS.encoding,
        metavar="NAME",
        help=f"of observations that are not UTF-8. Default: {DEFAULTS.encoding}",
    )
    validate.add_argument("--data", metavar="DIR", help=_DATA_FOR_EVIDENCE)
    validate.add_argument(
        "--block-m", type=float, default=400, metavar="N", help="width of the resampled squares. Default: 400"
    )

    voice = command("voice", cli_jobs.voice, "report how a run's minds speak and choose")
    voice.add_argument("--out", required=True, type=Path, metavar="FILE.html")

    player = command("player", cli_jobs.player, "write a web page that plays a run")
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

    cite = command("cite", cli_jobs.cite, "give a methods paragraph and references for a run")
    cite.add_argument("--out", type=Path, metavar="FILE.html", help="or FILE.bib; default: the screen")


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
        if arguments.job in (cli_jobs.experiment, cli_jobs.sensitivity):
            print("The finished runs are kept. To resume, give the same command again.", file=sys.stderr)
        return _CANCELLED
    return 0


if __name__ == "__main__":
    sys.exit(main())
