"""What people other than shopkeepers do. roles.toml explains each key."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..base.text import minutes, tokens
from .entries import Entry

MERCHANT = "merchant"
_KEYS = "source category opens closes tenant function men women member "
_KEYS += "works_at least_rent within_m not_for ferry_free most_rent once not_with detours"


@dataclass(frozen=True)
class Role:
    name: str
    category: str
    opens: int  # both 0 for someone who does not work
    closes: int
    tenant: re.Pattern[str] | None
    function: re.Pattern[str] | None
    shares: dict[str, float]  # among "men" and "women" who head a household, and its other "member"s
    works_at: frozenset[str]  # uses of the register's rows; if none, at home
    least_rent: float
    within_m: float
    not_for: str
    ferry_free: bool
    most_rent: float
    once: bool
    not_with: re.Pattern[str] | None
    detours: bool

    @property
    def heading(self) -> str:
        """The line that starts it in roles.toml."""
        return f'[role."{self.name}"]' if " " in self.name else f"[role.{self.name}]"

    @classmethod
    def parse(cls, name: str, entry: Entry) -> Role:
        opens, closes = (entry.parsed(key, minutes, "00:00") for key in ("opens", "closes"))
        if closes <= opens and (opens or closes):
            raise entry.fault("closes must be later in the day than opens")
        return cls(
            name,
            entry.get("category", str, "other"),
            opens,
            closes,
            tenant=entry.parsed("tenant", re.compile) if "tenant" in entry else None,
            function=entry.parsed("function", re.compile) if "function" in entry else None,
            shares={key: entry.number(key, 0, 100, 0) for key in ("men", "women", "member")},
            works_at=frozenset(tokens(entry.get("works_at", str, ""))),
            least_rent=entry.number("least_rent", 0, 10**6, 0),
            within_m=entry.number("within_m", 1, 100_000, 600),
            not_for=entry.get("not_for", str, ""),
            ferry_free=entry.get("ferry_free", bool, False),
            most_rent=entry.number("most_rent", 0, 10**9, 10**9),
            once=entry.get("once", bool, False),
            not_with=entry.parsed("not_with", re.compile) if "not_with" in entry else None,
            detours=entry.get("detours", bool, True),
        )


class Roles:
    def __init__(self, table: dict[str, Any]) -> None:
        entry = Entry(table, "", "women role")
        self.women = entry.parsed("women", re.compile)
        self.by_name = {
            name: Role.parse(name, Entry(each, name, _KEYS)) for name, each in entry.get("role", dict).items()
        }
        for group in ("men", "women", "member"):
            if not any(each.shares[group] and not each.not_for for each in self.by_name.values()):
                raise ValueError(f"no role that is open to all has a share for '{group}'")

    def draw(self, group: str, community: str, chance: float, suits: Callable[[Role], object]) -> Role:
        """Among those that suit the person; if none does, among all."""
        open_to = [each for each in self.by_name.values() if each.shares[group]]
        open_to = [each for each in open_to if not community or each.not_for != community]
        open_to = list(filter(suits, open_to)) or open_to
        left = chance * sum(each.shares[group] for each in open_to)
        return next((each for each in open_to if (left := left - each.shares[group]) < 0), open_to[-1])
