"""What people other than shopkeepers do. roles.toml explains each key."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..base.text import fold, minutes, tokens
from .boats import BoatKind
from .entries import Entry
from .households import Span, parse_span
from .persons import folded_words
from .who import FEMALE, MALE, OLDEST

MERCHANT = "merchant"  # the role of everyone who keeps a shop
USUAL_REACH_M = 600  # from home to an assigned workplace

# Men and women who head a household, and its other members. A role has a share among each.
_GROUPS = ("men", "women", "member")
_KEYS = (
    "source",
    "category",
    "opens",
    "closes",
    "tenant",
    "function",
    "names_a_trade",
    *_GROUPS,
    "works_at",
    "least_rent",
    "within_m",
    "not_for",
    "ferry_free",
    "most_rent",
    "once",
    "not_with",
    "detours",
    "ages",
    "only_nearby",
    "free_time",
    "rank",
    "inherited",
    "doing",
    "workplace",
    "wares",
    "boat",
)
_ANY_RENT = 10**9
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Role:
    """What someone does for a living. The register may attest it; otherwise it is assigned by its share."""

    name: str
    category: str  # as of a trade
    opens: int  # the hours of work, in minutes from midnight; both 0 for someone who does not work
    closes: int
    tenant: re.Pattern[str] | None  # attests the role, if it fits a row's tenant
    function: re.Pattern[str] | None  # likewise for a row's function; that property is then the workplace
    names_a_trade: bool  # whether a trade after the tenant's name attests it too
    shares: dict[str, float]  # among "men" and "women" who head a household, and its other "member"s
    works_at: frozenset[str]  # the uses that an assigned workplace may have; if none, work is at home
    least_rent: float  # of that workplace
    within_m: float  # its greatest distance from home
    not_for: str  # a community in which nobody has the role
    ferry_free: bool  # whether they pay no fare
    most_rent: float  # nobody who pays more is assigned the role
    once: bool  # whether a household has one at most
    not_with: re.Pattern[str] | None  # fits the name and role of a head whose household has none
    detours: bool  # whether they make any
    ages: Span  # at which it is assigned
    only_nearby: bool  # whether it is assigned only to those who live `within_m` of such a workplace
    free_time: bool  # whether their routine has any; if not, they are at home instead
    rank: str  # that it gives a household, whatever its rent; or empty
    inherited: bool  # whether the head's grown family has it too
    doing: str  # what the map says of someone at this work; or empty
    workplace: str  # the noun for it, such as "store"
    wares: str  # what they sell there; or empty
    boat: str  # the BoatKind that they row; or empty

    @property
    def works(self) -> bool:
        """Whether it has hours of work."""
        return self.opens != self.closes

    @property
    def heading(self) -> str:
        """The line that starts it in roles.toml."""
        return f'[role."{self.name}"]' if " " in self.name else f"[role.{self.name}]"


class Roles:
    """All the roles of roles.toml, and the drawing of one for someone who has none attested."""

    def __init__(self, file: Entry) -> None:
        file.check_keys(("women", "womens_work", "womens_names", "mens_names", "role"))
        self._women = file.pattern("women")  # fits the title or first name of a woman
        self._womens_work = _optional_pattern(file, "womens_work")
        self._sex_of_name = dict.fromkeys(folded_words(file, "mens_names"), MALE)
        self._sex_of_name |= dict.fromkeys(folded_words(file, "womens_names"), FEMALE)
        tables = file.table("role")
        self.by_name = {name: _parse_role(name, tables.table(name, _KEYS)) for name in tables}
        for group in _GROUPS:
            if not any(role.shares[group] and not role.not_for for role in self.by_name.values()):
                raise file.fault(f"no role that is open to all has a share for '{group}'")

    def sex_by_name(self, name: str) -> str:
        """The sex that a title suggests, or else the first known given name; empty if neither does."""
        folded = fold(name)
        if self._women.search(folded):
            return FEMALE
        return next(filter(None, map(self._sex_of_name.get, _WORD.findall(folded))), "")

    def likely_sex(self, name: str, occupation: str = "") -> str:
        """The sex that a name suggests, or else an occupation. Otherwise, male."""
        work = fold(occupation)
        if not (self._womens_work and self._womens_work.search(work)):
            return self.sex_by_name(name) or MALE
        is_a_title = self._women.search(work)  # such as widow, which may follow a husband's name
        return FEMALE if is_a_title else self.sex_by_name(name) or FEMALE

    def by_title(self, name: str) -> Role | None:
        """The first role with a rank of its own that a tenant's name bears out, whatever their work."""
        folded = fold(name)
        ranked = (role for role in self.by_name.values() if role.rank)
        return next((role for role in ranked if role.tenant and role.tenant.search(folded)), None)

    def candidates(self, group: str, community: str, suits: Callable[[Role], object]) -> list[Role]:
        """The roles of a group that suit someone, or if none does, all that are open to their community."""
        open_roles = [role for role in self.by_name.values() if role.shares[group]]
        if community:
            open_roles = [role for role in open_roles if role.not_for != community]
        return [role for role in open_roles if suits(role)] or open_roles


def is_occupation(role: str, trade: str) -> bool:
    """Whether someone's role is their occupation itself, which roles.toml then need not have."""
    return role == trade and role not in ("", MERCHANT)


def draw_role(candidates: list[Role], group: str, chance: float) -> Role:
    """Draw a role in proportion to the shares of the group. `chance`, from 0 to 1, decides which."""
    shares = [role.shares[group] for role in candidates]
    remaining = chance * sum(shares)
    for role, share in zip(candidates, shares, strict=True):
        remaining -= share
        if remaining < 0:
            return role
    return candidates[-1]  # rounding left something over


def _parse_role(name: str, entry: Entry) -> Role:
    opens = entry.parsed("opens", minutes, default="00:00")
    closes = entry.parsed("closes", minutes, default="00:00")
    works = opens or closes
    if works and closes <= opens:
        raise entry.fault("give both opens and closes, with closes later in the day")
    if "only_nearby" in entry and "works_at" not in entry:
        raise entry.fault("only_nearby needs works_at")
    return Role(
        name=name,
        category=entry.text("category", default="other"),
        opens=opens,
        closes=closes,
        tenant=_optional_pattern(entry, "tenant"),
        function=_optional_pattern(entry, "function"),
        names_a_trade=entry.flag("names_a_trade", default=False),
        shares={group: entry.number(group, 0, 100, default=0) for group in _GROUPS},
        works_at=frozenset(entry.parsed("works_at", tokens, default="")),
        least_rent=entry.number("least_rent", 0, 10**6, default=0),
        within_m=entry.number("within_m", 1, 100_000, default=USUAL_REACH_M),
        not_for=entry.text("not_for", default=""),
        ferry_free=entry.flag("ferry_free", default=False),
        most_rent=entry.number("most_rent", 0, _ANY_RENT, default=_ANY_RENT),
        once=entry.flag("once", default=False),
        not_with=_optional_pattern(entry, "not_with"),
        detours=entry.flag("detours", default=True),
        ages=parse_span(entry, "ages") if "ages" in entry else Span(0, OLDEST),
        only_nearby=entry.flag("only_nearby", default=False),
        free_time=entry.flag("free_time", default=True),
        rank=entry.text("rank", default=""),
        inherited=entry.flag("inherited", default=False),
        doing=entry.text("doing", default=""),
        workplace=entry.text("workplace", default="workplace"),
        wares=entry.text("wares", default=""),
        boat=entry.word("boat", tuple(BoatKind)) if "boat" in entry else "",
    )


def _optional_pattern(entry: Entry, key: str) -> re.Pattern[str] | None:
    return entry.pattern(key) if key in entry else None
