"""What the register says of someone, and what is only assumed, as their row of `agents` tells it.

A column such as `work` or `age_basis` is there only if the register gave cause for it.
"""

from collections.abc import Callable, Mapping
from typing import Any

from ..config.vocabulary import home_in_words

Translate = Callable[[str], str]
Agent = Mapping[str, Any]

RECORDED = "recorded"  # a value of the columns `sex_basis`, `age_basis` and `household_basis`
_NEAR = "near-"  # before the id of a row, for a workplace with no name that is put at its address


def is_invented(agent: Agent) -> bool:
    """Whether someone is in no register."""
    return agent.get("evidence") == "synthetic"


def is_recorded(agent: Agent, fact: str) -> bool:
    """Whether the register gives someone's "sex", "age" or "household"."""
    return agent.get(f"{fact}_basis") == RECORDED


def is_listed_as_a_person(agent: Agent) -> bool:
    """Whether someone's register is one of people, as a directory or a census is, and not only of tenants."""
    return "work" in agent or "household_basis" in agent


def age_in_words(agent: Agent, tr: Translate) -> str:
    """Such as "aged 34". Where the register gives ages, one that it lacks is marked."""
    if agent.get("age") is None:
        return ""
    is_marked = ("age_basis" in agent or is_recorded(agent, "household")) and not is_recorded(agent, "age")
    words = tr("aged {age} (drawn)") if is_marked else tr("aged {age}")
    return words.format(age=int(agent["age"]))


def home_of(agent: Agent) -> str:
    """How someone's home was found."""
    basis = agent.get("home_basis") or ""
    if basis == "house row" and is_listed_as_a_person(agent):
        return "at the address that the register gives"
    return home_in_words(basis)


def work_in_words(agent: Agent, tr: Translate) -> str:
    """What follows from an occupation that is no shopkeeper's; empty for anyone else."""
    words = {
        "elsewhere": tr("for others or out of doors, with no shop"),
        "home": tr("at home, with no shop"),
        "none": tr("none"),
        "unknown": tr("the occupation is in no list, so no shop is assumed"),
    }
    return words.get(agent.get("work") or "", "")


def drawn_workplace(agent: Agent, tr: Translate) -> str:
    """The name and the row of a workplace that the simulation chose."""
    rows = agent["shop_rows"]
    if rows.startswith(_NEAR):
        rows = tr("at the address of entry {row}").format(row=rows.removeprefix(_NEAR))
    return tr("drawn: {rows}").format(rows=", ".join(filter(None, (agent.get("workplace"), rows))))
