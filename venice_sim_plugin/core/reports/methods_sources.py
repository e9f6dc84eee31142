"""What the methods report says a run was made from: its inputs, the rows left out, and what was mended."""

import json
from dataclasses import dataclass

import pandas as pd

from ..runfile.reading import Run
from ..tables.frames import text
from .cited_data import FINGERPRINT_LETTERS

_NO_STREET = "line that is no street"  # a reason in the table left_out, whose `name` is then the tag


@dataclass(frozen=True, kw_only=True)
class Sources:
    """A run's inputs, and what became of their rows. The templates know it as `sources`."""

    inputs: pd.DataFrame  # each input's role, file, number of rows and fingerprint
    register_rows: int | None  # None if the run was given no register
    rows_used: int  # the rows of the register on which the agents rest
    rows_left_out: int
    left_out_by_reason: pd.DataFrame  # how many rows each step left out for each reason
    no_streets: dict[str, int]  # how many lines were left out as no street, by the tag, commonest first
    corrections: pd.DataFrame | None  # the user's; None if the run was given none


@dataclass(frozen=True, kw_only=True)
class Mending:
    """What was inferred or put right in a run's inputs. The templates know it as `mending`.

    A number is None if the run has no table on that matter.
    """

    roles_from_text: list[str]  # columns that the register lacked, and that were read from each row's words
    spelling_pairs: int | None  # pairs of names that may be spellings of one
    repairs: dict[str, int] | None  # how many of each kind were made to the streets, commonest first
    cut_off_pieces: int | None  # pieces of the network that cannot be reached from the rest
    cut_off_share: float | None  # their share of its length
    doors_moved: int | None  # doors that open onto a street of their own island, and not the nearest

    @property
    def was_needed(self) -> bool:
        """Whether there is anything to report."""
        matters = [self.spelling_pairs, self.repairs, self.cut_off_pieces, self.doors_moved]
        return bool(self.roles_from_text) or any(matter is not None for matter in matters)


def read_sources(run: Run) -> Sources:
    """Read which inputs a run had, and count the rows that it used and left out."""
    row_ids = set()
    for ids_of_one_agent in text(run.table("agents"), "source_rows"):
        row_ids.update(ids_of_one_agent.split(";"))
    row_ids.discard("")  # from an agent with no rows

    left_out = run.table("left_out")
    if run.has_column("agents", "work"):  # then the step's people are not all merchants
        left_out = left_out.assign(step=left_out.step.replace("merchants", "people"))
    by_reason = left_out.groupby(["step", "reason"], as_index=False).size()
    return Sources(
        inputs=_inputs_table(run),
        register_rows=json.loads(run.info["input_rows"]).get("register"),
        rows_used=len(row_ids),
        rows_left_out=len(left_out),
        left_out_by_reason=by_reason.rename(columns={"size": "rows"}),
        no_streets=left_out["name"][left_out.reason == _NO_STREET].value_counts().to_dict(),
        corrections=run.table("corrections") if "corrections" in run.tables else None,
    )


def _inputs_table(run: Run) -> pd.DataFrame:
    """A row for each input of the run, from three entries of its table `run` that are keyed by role."""
    file_names = json.loads(run.info["inputs"])
    row_counts = json.loads(run.info["input_rows"])
    fingerprints = json.loads(run.info["input_hashes"])
    roles = list(row_counts)
    return pd.DataFrame(
        {
            "input": roles,
            "file": [file_names.get(role, "a layer") for role in roles],
            "rows": [row_counts[role] for role in roles],
            "fingerprint": [fingerprints[role][:FINGERPRINT_LETTERS] for role in roles],
        }
    )


def read_mending(run: Run) -> Mending:
    """Read what was inferred or mended, from the tables in which the run's steps listed it."""
    repairs = None
    if "repairs" in run.tables:
        repairs = run.table("repairs").change.value_counts().to_dict()
    cut_off_share = None
    if "islands" in run.tables:
        cut_off_share = run.table("islands").share.sum()
    return Mending(
        roles_from_text=_roles_from_text(run),
        spelling_pairs=_row_count(run, "variants"),
        repairs=repairs,
        cut_off_pieces=_row_count(run, "islands"),
        cut_off_share=cut_off_share,
        doors_moved=_row_count(run, "doors_moved"),
    )


def _row_count(run: Run, table: str) -> int | None:
    """The number of rows in one of the run's tables; None if it has no such table."""
    return len(run.table(table)) if table in run.tables else None


def _roles_from_text(run: Run) -> list[str]:
    """What was read from the rows' own words, such as "trade", since the register had no column for it."""
    if "register_rows" not in run.tables:
        return []
    cells = text(run.table("register_rows"), "from_text")  # all rows have the same, such as "uses,trade"
    if cells.empty or cells.iloc[0] == "":
        return []
    return cells.iloc[0].split(",")
