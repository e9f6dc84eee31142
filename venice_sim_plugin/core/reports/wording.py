"""Words that reports, charts, maps and citations share: a run's people, its dates, and its title."""

import re
from dataclasses import replace
from datetime import date, timedelta

from ..base.text import counted, listed_in_words
from ..config.assumption_files import parse_toml
from ..config.choice import choice_in_words
from ..config.locality import Locality
from ..config.roles import MERCHANT
from ..config.settings import Settings
from ..config.who import Who
from ..register.audit import NO_PARISH
from ..runfile.reading import Run

# Not from strftime, which would follow the computer's language.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SPAN_NAMES = {1: "A simulated day", 7: "A simulated week"}  # by the number of days
_PLAIN_TRADE = re.compile(r"([a-z]+ )?[a-z]+(er|or|ist|smith|wright|eon)")  # whose plural ends in s


def on_one_line(text: str) -> str:
    """The text with single spaces in place of line breaks and other characters that do not print."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def dates_in_words(settings: Settings) -> str:
    """The days of a run, such as "1 June 1740", "1 to 7 June 1740" or "30 June to 2 July 1740"."""
    first = settings.first_day
    last = first + timedelta(days=settings.days - 1)
    if first == last:
        return _date_in_words(last)
    if first.year != last.year:
        return f"{_date_in_words(first)} to {_date_in_words(last)}"
    if first.month != last.month:
        return f"{first.day} {_MONTHS[first.month - 1]} to {_date_in_words(last)}"
    return f"{first.day} to {_date_in_words(last)}"


def _date_in_words(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def thin_parishes(run: Run) -> tuple[int, int]:
    """In how many parishes the register of an audited run has a gap, and how many there are."""
    parishes = run.query("SELECT parish, gap FROM audit WHERE geom IS NOT NULL")
    if [row["parish"] for row in parishes] == [NO_PARISH]:
        return 0, 0
    return sum(bool(row["gap"]) for row in parishes), len(parishes)


def rows_off_the_map(run: Run) -> str:
    """A sentence on how much of an audited run's register has no location; empty if it all has one."""
    (total,) = run.query('SELECT sum("rows") AS count, sum(with_location) AS located FROM audit')
    missing = total["count"] - total["located"]
    return f"Of the register's {total['count']:,} rows, {missing:,} could not be placed." if missing else ""


def city_name(run: Run) -> str:
    """The name of a run's city. It is empty if it has none, or is Venice, which goes without saying."""
    city, _warnings = parse_toml("city.toml", run.assumptions["city.toml"], Locality)
    return "" if city.name == "Venice" else on_one_line(city.name)


def who_takes_part(run: Run, *, with_city: bool = True) -> str:
    """Such as "4 bakers of Cannaregio", "12 merchants (named Rossi)", or "90 people in Haven"."""
    count = run.agent_count
    rest = run.settings  # with the conditions that have yet to be said
    trades = [row["trade"] for row in run.query("SELECT DISTINCT trade FROM agents")]
    if len(trades) == 1 and _PLAIN_TRADE.fullmatch(trades[0] or ""):
        people = counted(count, trades[0])
        rest = replace(rest, trade="")
    elif _has_only_merchants(run):
        people = counted(count, MERCHANT)
    else:
        people = counted(count, "person", "people")
    if district := rest.parish or rest.sestiere:
        people += f" of {district}"
        rest = replace(rest, parish="", sestiere="")
    if with_city and (city := city_name(run)):
        people += f" in {city}"
    return with_conditions(people, rest)


def _has_only_merchants(run: Run) -> bool:
    if not run.has_column("agents", "role"):
        return True
    return not run.rows("agents", "role NOT IN (?, '') LIMIT 1", MERCHANT)


def with_conditions(people: str, settings: Settings) -> str:
    """Some people, with any conditions by which they were chosen: "4 people (baker, Cannaregio)"."""
    choice = choice_in_words(settings)
    return f"{people} ({choice})" if choice else people


def who_in_words(who: Who) -> str:
    """Conditions on people, to follow "those with": "the rank noble and an age of 14 or more"."""
    conditions = []
    for trait, among in who:
        if trait == "age" and among.wanted:
            conditions.append(f"an age of {among.wanted[0]} to {among.wanted[-1]}")
        elif trait == "age":
            conditions.append(f"an age of {len(among.barred)} or more")  # each younger age is barred
        elif among.wanted:
            conditions.append(f"the {trait} {' or '.join(among.wanted)}")
        elif among.barred:
            conditions.append(f"any {trait} but {' or '.join(among.barred)}")
    return listed_in_words(conditions) if conditions else "any rank"


def span_in_words(days: int) -> str:
    """Such as "A simulated week", or "3 simulated days"."""
    return _SPAN_NAMES.get(days, f"{days:,} simulated days")


def people_and_dates(run: Run) -> str:
    """Whom and when a chart is of, such as "4 simulated people (baker, Cannaregio), 1 to 7 June 1740"."""
    people = counted(run.agent_count, "simulated person", "simulated people")
    return f"{with_conditions(people, run.settings)}, {dates_in_words(run.settings)}"


def run_title(run: Run) -> str:
    """A title that says what a run holds, whatever its file is called.

    Such as "A simulated week of 4 bakers of Cannaregio, 1 to 7 June 1740".
    """
    settings = run.settings
    title = f"{span_in_words(settings.days)} of {who_takes_part(run)}"
    if run.synthetic:
        title += " in a synthetic city"
    title += f", {dates_in_words(settings)}"
    if scenario := run.info["scenario_title"]:
        title += f". {scenario}"
    return on_one_line(title)
