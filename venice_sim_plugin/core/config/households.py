"""Who lives in a household, and who works in a shop. households.toml explains each key."""

from dataclasses import dataclass
from typing import NamedTuple

from .entries import Entry
from .shapes import NUMBER_PAIR, SENTENCES
from .who import APPRENTICE, CHILD, FEMALE, HEAD, LODGER, MALE, OLDEST, RELATIVE, SERVANT, SPOUSE

JOURNEYMAN = "journeyman"
USUAL = "usual"  # in place of a trade or a community, for all that have no entry of their own

_TABLES = (
    "heads",
    "ranks",
    "spouses",
    "children",
    "relatives",
    "servants",
    "gondoliers",
    "work",
    "staff",
    "roles",
    "names",
)
_POSITIONS = (SPOUSE, CHILD, RELATIVE, SERVANT, APPRENTICE, JOURNEYMAN)
_RECORDED_POSITIONS = (HEAD, LODGER)  # which need a role only if the register records them without work
_ANY_RENT = 10**9


class Span(NamedTuple):
    """The whole numbers from one to another, with both."""

    least: int
    most: int

    def draw(self, chance: float) -> int:
        """One of them, each as likely as the next. `chance`, from 0 to 1, decides which."""
        return self.least + int(chance * (self.most - self.least + 1))

    def includes(self, number: float) -> bool:
        """Whether the number lies within the span."""
        return self.least <= number <= self.most


class Staff(NamedTuple):
    """How many a shop employs on average, besides its keeper."""

    journeymen: float
    apprentices: float


class Gondoliers(NamedTuple):
    """Which households keep one."""

    ranks: tuple[str, ...]
    ages: Span
    role: str


@dataclass(frozen=True, kw_only=True)
class Households:
    """The numbers from which households and the staff of shops are drawn. Each share is from 0 to 1."""

    head_ages: Span
    likeliest_head_age: float
    dinner_hours: Span  # in minutes from midnight
    dines_at_home_within_m: float
    least_rent_of_rank: dict[str, float]  # the highest rank first

    married_share: float  # of the men who head a household
    wife_younger_by: Span
    mother_ages: Span  # at a child's birth
    child_a_year: float  # the chance of one who survives
    leaving_ages: Span  # at which children leave home
    relative_share: float
    relative_ages: Span
    relative_women_share: float
    servants_from_rent: float
    rent_for_each_servant: float
    most_servants: int
    servant_ages: Span
    servant_women_share: float
    gondoliers: Gondoliers | None

    working_ages: Span
    apprentice_ages: Span
    journeyman_ages: Span
    journeymen_within_m: float
    mothers_stay_until: int  # the age of the youngest child until which a mother works only at home
    staff: dict[str, Staff]  # by trade, in lower case, and USUAL
    role_of: dict[str, str]  # the role in roles.toml of a spouse, a child, a journeyman and so on
    given_names: dict[str, dict[str, list[str]]]  # by community or USUAL, and then by sex

    def rank_at(self, rent: float) -> str:
        """The rank of a household that pays this rent."""
        ranks = self.least_rent_of_rank
        return next((rank for rank, least in ranks.items() if rent >= least), list(ranks)[-1])


def parse_households(file: Entry) -> Households | None:
    """Read households.toml. If it is empty, as for a run of release 0.1.0, nobody has a household."""
    file.check_keys(_TABLES)
    if not list(file):
        return None
    heads = file.table("heads", ("ages", "likeliest_age", "dinner_hours", "dines_at_home_within_m"))
    spouses = file.table("spouses", ("married", "younger_by"))
    children = file.table("children", ("mother_ages", "a_year", "leave_at"))
    relatives = file.table("relatives", ("share", "ages", "women"))
    servants = file.table("servants", ("from_rent", "one_for_each", "most", "ages", "women"))
    work_keys = ("ages", "apprentice_ages", "journeyman_ages", "journeymen_within_m", "mothers_stay_until")
    work = file.table("work", work_keys)
    roles = file.table("roles", (*_POSITIONS, *_RECORDED_POSITIONS))
    role_of = {position: roles.text(position) for position in _POSITIONS}
    role_of |= {position: roles.text(position, default=role_of[RELATIVE]) for position in _RECORDED_POSITIONS}
    head_ages = parse_span(heads, "ages")
    dinner_hours = parse_span(heads, "dinner_hours", most=24)
    return Households(
        head_ages=head_ages,
        likeliest_head_age=heads.number("likeliest_age", *head_ages),
        dinner_hours=Span(60 * dinner_hours.least, 60 * dinner_hours.most),
        dines_at_home_within_m=heads.number("dines_at_home_within_m", 0),
        least_rent_of_rank=_parse_ranks(file.table("ranks")),
        married_share=spouses.number("married", 0, 1),
        wife_younger_by=parse_span(spouses, "younger_by"),
        mother_ages=parse_span(children, "mother_ages"),
        child_a_year=children.number("a_year", 0, 1),
        leaving_ages=parse_span(children, "leave_at"),
        relative_share=relatives.number("share", 0, 1),
        relative_ages=parse_span(relatives, "ages"),
        relative_women_share=relatives.number("women", 0, 1),
        servants_from_rent=servants.number("from_rent", 0, _ANY_RENT),
        rent_for_each_servant=servants.number("one_for_each", 1, _ANY_RENT),
        most_servants=servants.whole("most", 0, 100),
        servant_ages=parse_span(servants, "ages"),
        servant_women_share=servants.number("women", 0, 1),
        gondoliers=_parse_gondoliers(file),
        working_ages=parse_span(work, "ages"),
        apprentice_ages=parse_span(work, "apprentice_ages"),
        journeyman_ages=parse_span(work, "journeyman_ages"),
        journeymen_within_m=work.number("journeymen_within_m", 1, 100_000),
        mothers_stay_until=work.whole("mothers_stay_until", 0, OLDEST),
        staff=_parse_staff(file.table("staff")),
        role_of=role_of,
        given_names=_parse_names(file.table("names")),
    )


def parse_span(entry: Entry, key: str, most: int = OLDEST) -> Span:
    """Read a pair such as [14, 65]."""
    first, last = entry.get(key, NUMBER_PAIR)
    if not 0 <= first <= last <= most or (first, last) != (int(first), int(last)):
        raise entry.fault(f"{key} must be two whole numbers from 0 to {most}, the smaller first")
    return Span(int(first), int(last))


def _parse_gondoliers(file: Entry) -> Gondoliers | None:
    if "gondoliers" not in file:
        return None
    entry = file.table("gondoliers", Gondoliers._fields)
    return Gondoliers(ranks=entry.names("ranks"), ages=parse_span(entry, "ages"), role=entry.text("role"))


def _parse_ranks(ranks: Entry) -> dict[str, float]:
    least_rents = {rank: ranks.number(rank, 0, _ANY_RENT) for rank in ranks}
    if not least_rents:
        raise ranks.fault("name at least one rank")
    return dict(sorted(least_rents.items(), key=lambda item: -item[1]))


def _parse_staff(trades: Entry) -> dict[str, Staff]:
    staff = {}
    for trade in (USUAL, *trades):
        entry = trades.table(trade, (*Staff._fields, "shops", "source"))
        shops = entry.number("shops", 1, default=1)
        staff[trade.lower()] = Staff(*(entry.number(key, 0, 50 * shops) / shops for key in Staff._fields))
    return staff


def _parse_names(communities: Entry) -> dict[str, dict[str, list[str]]]:
    names = {}
    for community in (USUAL, *communities):
        entry = communities.table(community, (MALE, FEMALE))
        names[community] = {sex: entry.get(sex, SENTENCES) for sex in (MALE, FEMALE)}
    return names
