"""What a step is handed: all that the user has chosen, in the form that the core takes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...venice_sim_plugin.core.base.feedback import Feedback
from ...venice_sim_plugin.core.config.access import Access
from ...venice_sim_plugin.core.config.assumptions import Assumptions
from ...venice_sim_plugin.core.config.context import RunContext
from ...venice_sim_plugin.core.config.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True)
class Job:
    """The inputs of one use of a step. It holds no layers, so the core may work on it in any thread."""

    tables: dict[str, pd.DataFrame]  # by the name of each Input; an optional one may be missing
    texts: dict[str, str]  # the values of `first_parameters` and `more_parameters`, by name
    fields: dict[str, str]  # the register's columns that the user has chosen, by their role
    settings: Settings
    assumptions: Assumptions
    access: Access  # how to reach a language model
    feedback: Feedback  # `job.feedback.info("...")` writes to the algorithm's log

    def text(self, name: str) -> str:
        """The value of a parameter that is a text, a file or a folder. It is empty if none was given."""
        return self.texts[name]

    def whole_number(self, name: str) -> int:
        """The value of a parameter that is a whole number. QGIS may have written it as 60.0."""
        return int(float(self.texts[name]))

    def is_ticked(self, name: str) -> bool:
        """The value of a parameter that is a tick box."""
        return means_yes(self.texts[name])

    def run_context(self) -> RunContext:
        """The settings, assumptions, access and feedback as one object, as the core's own steps take them."""
        return RunContext(
            settings=self.settings, assumptions=self.assumptions, access=self.access, feedback=self.feedback
        )

    def tables_by_role(self) -> dict[str, pd.DataFrame]:
        """The tables under the names by which `api.run` takes them, such as register and network."""
        return {name.lower(): table for name, table in self.tables.items()}

    def read_register(self) -> pd.DataFrame:
        """The input REGISTER with the core's own columns, and with parishes filled in from any PARISHES."""
        from ...api import read_register

        return read_register(
            self.tables["REGISTER"],
            fields=self.fields,
            parishes=self.tables.get("PARISHES"),
            assumptions=self.assumptions,
            feedback=self.feedback,
        )


def means_yes(value: object) -> bool:
    """Whether the value of a tick box is yes. A script may give it as a boolean, a number or text."""
    return str(value).lower() in ("true", "1")
