"""Words that reports, charts and citations share: lists, a run's dates, and its title."""

from collections.abc import Sequence
from datetime import date, timedelta

from ..base.text import counted
from ..config.choice import choice_in_words
from ..config.settings import Settings
from ..runfile.reading import Run

# Not from strftime, which would follow the computer's language.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SPAN_NAMES = {1: "A simulated day", 7: "A simulated week"}  # by the number of days


def listed(names: Sequence[str]) -> str:
    """Names within a sentence: "a", "a and b", or "a, b and c"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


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


def count_people(run: Run) -> int:
    """How many people take part in a run."""
    (agents,) = run.query("SELECT count(*) AS count FROM agents")
    return int(agents["count"])


def _who(run: Run, noun: str, plural: str) -> str:
    """How many take part, with any conditions by which they were chosen: "4 people (baker, Cannaregio)"."""
    people = counted(count_people(run), noun, plural)
    choice = choice_in_words(run.settings)
    return f"{people} ({choice})" if choice else people


def people_and_dates(run: Run) -> str:
    """Whom and when a chart is of, such as "4 simulated people (baker, Cannaregio), 1 to 7 June 1740"."""
    return f"{_who(run, 'simulated person', 'simulated people')}, {dates_in_words(run.settings)}"


def run_title(run: Run) -> str:
    """A title that says what a run holds, whatever its file is called.

    Such as "A simulated week of 4 people (baker, Cannaregio), 1 to 7 June 1740".
    """
    settings = run.settings
    span = _SPAN_NAMES.get(settings.days, f"{settings.days:,} simulated days")
    title = f"{span} of {_who(run, 'person', 'people')}"
    if run.synthetic:
        title += " in a synthetic city"
    title += f", {dates_in_words(settings)}"
    if scenario := run.info["scenario_title"]:
        title += f". {scenario}"
    return on_one_line(title)
