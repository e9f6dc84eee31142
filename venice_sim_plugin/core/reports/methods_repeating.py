"""What the methods report gives for making a run again: the commands, and all the settings."""

import json
import shlex
from dataclasses import asdict, dataclass

import pandas as pd

from ..config.assumptions import Assumptions
from ..config.command import changed, command, shown
from ..config.settings import SPECS
from ..config.terms import VENETIAN_TERMS, terms_of
from ..runfile.reading import Run
from .unused_settings import unused_settings, without_unused

# The command line's flag for an input is its role, such as --register, except for these.
_FLAG_OF_ROLE = {"personas": "merchants", "places": "pois"}


@dataclass(frozen=True, kw_only=True)
class Repeating:
    """The ways to make a run again. The templates know it as `repeating`.

    A run that was made with the user's own mind can be repeated only by the `python_call`.
    """

    replay_command: str  # repeats the run from its file alone
    python_call: str  # does the same with a mind, which the reader puts in
    remake_command: str  # makes the run afresh from its input files
    settings_table: pd.DataFrame


def how_to_repeat(run: Run) -> Repeating:
    """Write out the commands that make this run again, into a new file beside it."""
    run_file = run.path.name
    new_file = "once-more.gpkg" if run_file == "again.gpkg" else "again.gpkg"  # never the run's own name
    return Repeating(
        replay_command=shlex.join(["venice-sim", "run", "--replay", run_file, "--out", new_file]),
        python_call=f"from venice_sim import api\napi.repeat_run({run_file!r}, {new_file!r}, mind=...)",
        remake_command=_remake_command(run, new_file),
        settings_table=_settings_table(run),
    )


def _remake_command(run: Run, new_file: str) -> str:
    """The command line that makes the run from its input files, with each setting that was changed.

    A run keeps the names of those files, but not where they lay. So the command has the words FOLDER and
    ASSUMPTIONS, for the reader to replace with two folders.
    """
    arguments = ["--data", "FOLDER", "--out", new_file]
    for role, file_name in json.loads(run.info["inputs"]).items():
        if role not in ("verdicts", "corrections"):
            arguments += [f"--{_FLAG_OF_ROLE.get(role, role)}", f"FOLDER/{file_name}"]
    if "corrections" in run.tables:  # which may never have been a file
        arguments += ["--corrections", run.path.name]
    if json.loads(run.info["own_assumptions"]):
        arguments += ["--assumptions", "ASSUMPTIONS"]
    for role, column in json.loads(run.info["fields"]).items():
        arguments += ["--field", f"{role}={column}"]
    if run.settings.uses_language or _built_in_assumptions_have_changed(run):
        # Only the run file has the model's answers, and the built-in assumptions of its release.
        arguments += ["--replay", run.path.name]
    return command("run", without_unused(run.settings), *arguments)


def _built_in_assumptions_have_changed(run: Run) -> bool:
    """Whether the assumptions files that the user did not replace now differ from those that the run had."""
    users_files = json.loads(run.info["own_assumptions"])
    files_today = Assumptions(starts_from=run.starts_from).texts | users_files
    return run.assumptions != files_today


def _settings_table(run: Run) -> pd.DataFrame:
    """A row for each setting in use. The last column has no heading, and marks those that were changed."""
    changed_settings = changed(run.settings)
    unused = unused_settings(run.settings)
    district = terms_of(run.is_venetian).district
    rows = []
    for name, value in asdict(run.settings).items():
        if name in unused:
            continue
        value_text = district if value == VENETIAN_TERMS.district else shown(value)
        if name == "mind" and run.own_mind:
            # A mind of the user's own is no setting, so this one alone would credit the rules.
            value_text += f" (but the author's own mind, {run.own_mind}, chose detours in place of the rules)"
        mark = "changed" if name in changed_settings else ""
        # A setting that is named after Venice's districts goes by its label alone in another city.
        shown_name = name if run.is_venetian or VENETIAN_TERMS.district not in name else ""
        rows.append({"setting": shown_name, "label": SPECS[name].label, "value": value_text, "": mark})
    return pd.DataFrame(rows)
