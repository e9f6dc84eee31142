"""The settings that choose who takes part, and how such a choice is put in words."""

from .settings import Settings

# Each is a condition that a person must meet, unless it is empty.
CONDITIONS = ("trade", "sestiere", "parish", "only_role", "only_sex", "only_name", "only_area")


def choice_in_words(settings: Settings) -> str:
    """Such as "baker, Cannaregio, named Rossi". It is empty if the settings make no condition."""
    parts = [settings.trade, settings.only_role, settings.only_sex, settings.sestiere, settings.parish]
    if settings.only_name:
        parts.append(f"named {settings.only_name}")
    if settings.only_area:
        parts.append("living in a drawn area")
    if settings.only:
        parts.append("picked one by one")
    return ", ".join(part.strip() for part in parts if part.strip())
