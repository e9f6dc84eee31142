"""What the user has chosen for a new city, and the city.toml that records it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...base.toml_text import toml_lines
from ...config.assumptions import Assumptions
from ...config.settings import SPECS


@dataclass(frozen=True, kw_only=True)
class NewCity:
    """The files of a city that has no data folder yet, and how they are to be read."""

    name: str
    files: Mapping[str, str]  # paths, by their role: register, network and perhaps addresses
    credit: str = ""  # what its maps are to say of their sources
    rent_unit: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)  # by role; "" where a guess is refused
    settings: Mapping[str, Any] = field(default_factory=dict)

    def assumptions(self) -> Assumptions:
        """The built-in assumptions, with its city.toml."""
        return Assumptions(texts={"city.toml": self.city_toml()})

    def city_toml(self) -> str:
        """The text of its city.toml."""
        changed = {name: value for name, value in self.settings.items() if value != SPECS[name].default}
        lines = [
            *toml_lines({"name": self.name}),
            "# If given, maps carry this in place of the credit found from the files' names.",
            *toml_lines({"credit": self.credit}),
            '# What the rents are in, such as "francs a year".',
            *toml_lines({"rent_unit": self.rent_unit}),
            "",
            "# These take the place of the settings' defaults.",
            "[settings]",
            *toml_lines(changed),
            "",
            '# The register\'s column for each role, where the usual names do not apply. "" means none.',
            "[columns]",
            *toml_lines(self.columns),
        ]
        return "\n".join(lines) + "\n"
