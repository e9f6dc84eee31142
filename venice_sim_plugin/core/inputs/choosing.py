"""Chooses the input files of a run, and checks that they belong together."""

import json
from collections.abc import Container, Mapping
from pathlib import Path

import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..config.folders import default_folder, find_files, require_roles
from ..tables.frames import fingerprint, is_synthetic

_ROLES_THAT_MAKE_A_CITY = ("register", "merchants", "network")


def choose_files(data: str | Path | None, given: Mapping[str, object]) -> tuple[Path | None, dict[str, Path]]:
    """The data folder, and its file for each role that is not among the inputs `given`.

    If `data` names no folder, the default folder is used only where something essential is lacking, so
    that its landmarks and land are not mixed into another city.
    """
    lacking = _lacking_essentials(given)
    if not data and not lacking:
        return None, {}

    folder = Path(data) if data else default_folder()
    not_wanted = set(given)
    if "register" not in lacking:
        not_wanted.add("register")
    files = find_files(folder, frozenset(not_wanted))
    require_roles(folder, files, lacking)
    return folder, files


def _lacking_essentials(given: Container[str]) -> list[str]:
    """The roles without which nothing can run. Merchants and places together stand in for a register."""
    lacking = []
    if "network" not in given:
        lacking.append("network")
    has_stand_in = "merchants" in given and "places" in given
    if "register" not in given and not has_stand_in:
        lacking.append("register")
    return lacking


def refuse_to_mix(inputs: Mapping[str, pd.DataFrame], given: Container[str]) -> None:
    """Refuse to fill in the missing half of a real city from the sample city.

    `given` has the roles of those `inputs` that the user named. The others came from the default folder.
    """
    roles = [role for role in _ROLES_THAT_MAKE_A_CITY if role in inputs]
    real = [role for role in roles if role in given and not is_synthetic(inputs[role])]
    invented = [role for role in roles if role not in given and is_synthetic(inputs[role])]
    if real and invented:
        raise InputError(
            f"Your {real[0]} would be mixed with the sample city's invented {invented[0]}. "
            f"Choose your own {invented[0]} too, or a data folder, or run Download data."
        )


def compare_inputs(
    earlier: Mapping[str, str], inputs: Mapping[str, pd.DataFrame], chosen: bool, feedback: Feedback
) -> None:
    """Check that the inputs are those of a run that is replayed, whose table `run` is `earlier`.

    Other data is refused, unless the user has `chosen` it, which brings only a warning.
    """
    earlier_fingerprints = json.loads(earlier["input_hashes"])
    earlier_names = json.loads(earlier["inputs"])
    differing = []
    for role, table in inputs.items():
        if role in earlier_fingerprints and earlier_fingerprints[role] != fingerprint(table):
            differing.append(f"{role} ({earlier_names.get(role, 'a layer')})")
    if not differing:
        return

    difference = f"The earlier run had another {', '.join(differing)}"
    if not chosen:
        raise InputError(f"{difference}. A changed run reads the data again: name its data folder or files.")
    feedback.warn(f"{difference}, so its answers may not fit.")
