"""The command line, venice-sim. It needs no QGIS."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .core.base import output_kinds
from .core.base.about import version
from .core.base.dependencies import require_packages
from .core.base.errors import Estimated, InputError
from .core.base.feedback import Feedback
from .core.base.guard import Target, guard
from .core.base.translation import tr, use_language
from .core.config.columns import ROLES, role_and_column
from .core.config.scenario import read_scenario
from .core.config.settings import DEFAULTS, SPECS

_FILES = {
    "register": "the tax register",
    "network": "streets and ferries",
    "merchants": "merchants or personas, instead of finding them in the register",
    "pois": "places, instead of finding them in the register",
    "landmarks": "a list of churches and squares",
    "parishes": "parish polygons",
    "land": "land polygons, for a backdrop",
    "verdicts": "a table of row_a, row_b and verdict (same or different)",
    "totals": "a table of totals by trade, role, sestiere or parish, to fit the sample to",
}


def _add_inputs_and_settings(job: argparse.ArgumentParser) -> None:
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
    job.add_argument(
        "--texts", metavar="PATH", help="text files that ground a model; default: the data folder's"
    )
    job.add_argument("--estimate", action="store_true", help="only say what a language model would cost")
    settings = job.add_argument_group("settings", argument_default=argparse.SUPPRESS)
    for name, spec in SPECS.items():
        default = getattr(DEFAULTS, name)
        kind: dict[str, Any] = {"action": "store_true", "help": spec.help}
        if not isinstance(default, bool):
            kind = {"type": type(default), "help": spec.help + f" Default: {default}." * (default != "")}
            shown = "DATE" if name == "start" else "TEXT" if isinstance(default, str) else "N"
            kind |= {"choices": spec.choices} if spec.choices else {"metavar": shown}
        settings.add_argument(f"--{name.replace('_', '-')}", **kind)


def _parser() -> argparse.ArgumentParser:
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

    report = commands.add_parser("report", help="write a run's methods report", allow_abbrev=False)
    report.set_defaults(job=_report)
    report.add_argument("run", metavar="RUN.gpkg")
    report.add_argument("--out", required=True, type=Path, metavar="FILE.html")

    voice = commands.add_parser("voice", help="report how a run's minds speak and choose", allow_abbrev=False)
    voice.set_defaults(job=_voice)
    voice.add_argument("run", metavar="RUN.gpkg")
    voice.add_argument("--out", required=True, type=Path, metavar="FILE.html")

    download = commands.add_parser("download", help="fetch the real data from GitHub", allow_abbrev=False)
    download.set_defaults(job=_download)
    download.add_argument("--data", metavar="DIR", help="where to put it; by default, where run looks")
    download.add_argument("--mirror", metavar="URL", help="a server with the same paths")
    return parser


def _changes(arguments: argparse.Namespace) -> dict[str, Any]:
    changes = {name: value for name, value in vars(arguments).items() if name in SPECS}
    if start := read_scenario(changes.get("scenario", "")).start:
        changes.setdefault("start", str(start))
    return changes


def _inputs(arguments: argparse.Namespace) -> dict[str, Any]:
    return {"places" if name == "pois" else name: getattr(arguments, name) for name in ("data", *_FILES)}


def _run(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from .. import api

    earlier = api.read_run(arguments.replay) if arguments.replay else None
    changes, inputs = _changes(arguments), _inputs(arguments)
    settings = replace(earlier.settings if earlier else DEFAULTS, **changes)
    # A run file from someone else must not choose where the user's key is sent.
    offline = bool(earlier) and "base_url" not in changes
    more = arguments.field, arguments.assumptions, arguments.texts, arguments.estimate
    if earlier and settings == earlier.settings and not any((*inputs.values(), *more)):
        summary = api.repeat_run(earlier.path, arguments.out, feedback=feedback)
    else:
        summary = api.run(
            arguments.out,
            **inputs,
            fields=dict(map(role_and_column, arguments.field)),
            settings=settings,
            assumptions=api.Assumptions(arguments.assumptions, earlier.assumptions if earlier else None),
            access=api.Access(
                texts=arguments.texts,
                replay=arguments.replay,
                offline=offline,
                estimate_only=arguments.estimate,
            ),
            feedback=feedback,
        )
    _say("\n".join(["", *filter(None, [str(summary), summary.cost]), f"Wrote {summary.path}"]))


def _experiment(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from .. import api
    from .core.experiments.design import parse_factors
    from .core.experiments.folder import PAGE

    found = api.run_experiment(
        arguments.out,
        parse_factors(arguments.vary),
        **{name: getattr(arguments, name) for name in ("seeds", "workers", "scheduler", "keep_runs")},
        **_inputs(arguments),
        fields=dict(map(role_and_column, arguments.field)),
        settings=replace(DEFAULTS, **_changes(arguments)),
        assumptions=api.Assumptions(arguments.assumptions),
        access=api.Access(texts=arguments.texts, estimate_only=arguments.estimate),
        feedback=feedback,
    )
    _say(f"\n{found}\nWrote {Path(arguments.out, PAGE)}, with tables and maps beside it")


def _report(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from ..api import read_run, write_report

    write_report(read_run(arguments.run), arguments.out, feedback=feedback)
    _say(f"Wrote {arguments.out}")


def _voice(arguments: argparse.Namespace, _feedback: Feedback) -> None:
    require_packages("matplotlib")
    from ..api import read_run, report_voice
    from .core.reports.voice_page import write_voice

    guard([Target(arguments.out, output_kinds.PAGE)], [arguments.run])
    run = read_run(arguments.run)
    write_voice(report_voice(run), run, arguments.out)
    _say(f"Wrote {arguments.out}")


def _download(arguments: argparse.Namespace, feedback: Feedback) -> None:
    from .core.inputs.download import download_data

    _say(f"The data is in {download_data(arguments.data, base_url=arguments.mirror, feedback=feedback)}")


def _say(text: object) -> None:
    print(tr(str(text)))


def _warn(text: str) -> None:
    _say(f"Warning: {tr(text)}")


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        print(f"{share:4.0%}", end="\r", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a log file on Windows has no letter for every name
        sys.stdout.reconfigure(errors="backslashreplace")
    use_language(os.environ.get("LC_ALL") or os.environ.get("LANG", ""))
    try:
        arguments.job(arguments, Feedback(info=_say, warn=_warn, on_progress=_show_progress))
    except Estimated as estimate:
        _say(estimate)
    except InputError as error:
        print(f"venice-sim: {tr(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("venice-sim: cancelled; earlier files are unchanged.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
