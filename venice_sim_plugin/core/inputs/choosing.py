"""Chooses the input files of a run, and checks that they belong together."""

import json
from collections.abc import Container, Mapping
from pathlib import Path

import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..config.folders import default_folder, find_files, require_roles
from ..tables.frames import fingerprint, is_synthetic


def choose_files(data: str | Path | None, given: Mapping[str, object]) -> tuple[Path | None, dict[str, Path]]:
    """The data folder, and its files for the roles not in `given`.

    With none named, the default folder is used only if something essential is lacking, so that its
    landmarks and land are not mixed into another city.
    """
    lacking = [] if "network" in given else ["network"]
    if "register" not in given and not {"merchants", "places"} <= set(given):
        lacking.append("register")
    if not data and not lacking:
        return None, {}
    folder = Path(data) if data else default_folder()
    files = find_files(folder, frozenset(given) | ({"register"} - set(lacking)))
    require_roles(folder, files, lacking)
    return folder, files


def refuse_to_mix(inputs: Mapping[str, pd.DataFrame], given: Container[str]) -> None:
    """The sample city may stand in for all of the data, but not for the missing half of a real city."""
    roles = [role for role in ("register", "merchants", "network") if role in inputs]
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
    """`earlier` is the `run` table of a run to replay. Data that was not `chosen` must be that run's."""
    hashes, names = json.loads(earlier["input_hashes"]), json.loads(earlier["inputs"])
    other = [role for role, table in inputs.items() if role in hashes and hashes[role] != fingerprint(table)]
    if other:
        used = ", ".join(f"{role} ({names.get(role, 'a layer')})" for role in other)
        if not chosen:
            raise InputError(
                f"The earlier run had another {used}. A changed run reads the data again: name its data "
                "folder or files."
            )
        feedback.warn(f"The earlier run had another {used}, so its answers may not fit.")
