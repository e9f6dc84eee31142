"""What the report says of a directory or a census: its year, occupations, households and addresses."""

import json
from collections import Counter
from dataclasses import dataclass

import pandas as pd

from ..addresses.exactness import PLACED_BY, PROPOSED, Exactness, Failure
from ..analysis.evidence import RECORDED
from ..base.text import counted, listed_in_words, tokens
from ..config.trades_and_places import Work
from ..register.listings import CENSUS, DIRECTORY
from ..register.livelihoods import ASSIGNED
from ..register.trades import Vocabulary
from ..runfile.reading import Run
from ..tables.frames import text

_LISTS_OF_OCCUPATIONS = {"trades.csv", "other_occupations.csv", "occupations.csv"}
# Each follows a number of people.
_WORK_IN_WORDS = {
    Work.SHOP: "with a shop",
    Work.ELSEWHERE: "with work elsewhere",
    Work.HOME: "with work at home",
    Work.NONE: "with a status and no work",
    Work.UNKNOWN: "with an unknown occupation",
}
# Each follows a number of rows.
_EXACTNESS_IN_WORDS = {
    Exactness.COORDINATES: "by their own coordinates",
    Exactness.HOUSEHOLD: "with their household",
    Exactness.NUMBER: "at their house number",
    Exactness.BETWEEN: "between two known numbers",
    Exactness.BESIDE: "beside a known number",
    Exactness.STREET: "somewhere on their street",
}
_MEANING_OF_ADDRESS = {
    DIRECTORY: "a shop if the occupation is a shopkeeper's, and otherwise as a home",
    CENSUS: "a home, and as a shop too if the occupation is a shopkeeper's",
}


@dataclass(frozen=True, kw_only=True)
class RegisterAccount:
    """Whole sentences on each matter; none where the run has nothing of the kind."""

    year: list[str]
    occupations: list[str]
    households: list[str]
    addresses: list[str]

    @property
    def paragraphs(self) -> list[str]:
        """A paragraph for each matter on which there is anything to say."""
        matters = (self.year, self.occupations, self.households, self.addresses)
        return [" ".join(sentences) for sentences in matters if sentences]


def register_account(run: Run, agents: pd.DataFrame) -> RegisterAccount:
    """Say how the register's entries became the `agents` of a run."""
    rows = run.table("register_rows") if "register_rows" in run.tables else pd.DataFrame()
    has_homes_apart = text(rows, "row_id").str.endswith("/home").any()
    entries = rows[text(rows, "part_of") == ""]  # a second address is part of an entry
    return RegisterAccount(
        year=_year(run, entries),
        occupations=_occupations(run, entries, agents) + _workplaces(entries, agents, has_homes_apart),
        households=_households(entries, agents),
        addresses=_addresses(run, entries),
    )


def _year(run: Run, entries: pd.DataFrame) -> list[str]:
    if "year" not in entries:
        return []
    if run.settings.year:
        return [f"Only the register's entries of {run.settings.year} were taken."]
    years = sorted(set(text(entries, "year")) - {""})
    if len(years) < 2:
        return []
    return [f"No year was chosen, so entries dated from {years[0]} to {years[-1]} share the same days."]


def _occupations(run: Run, entries: pd.DataFrame, agents: pd.DataFrame) -> list[str]:
    if run.is_venetian and "work" not in agents:  # all are shopkeepers or have an assigned role
        return []
    sentences = []
    occupations = [words for words in map(tokens, text(entries, "trade")) if words]
    if occupations:
        vocabulary = Vocabulary(run.own_assumptions().trades)
        known = sum(any(map(vocabulary.knows, words)) for words in occupations)
        total = len(occupations)
        lists = "a model-labelled list"
        if not _LISTS_OF_OCCUPATIONS.isdisjoint(json.loads(run.info["own_assumptions"])):
            lists = "the author's own lists and the software's model-labelled ones"
        sentences.append(
            f"The occupation was found in {lists} for {known:,} ({100 * known // total}%) of the "
            f"{counted(total, 'simulated entry', 'simulated entries')} with one."
        )
    people_by_work = Counter(text(agents, "work"))
    counts = [
        f"{people_by_work[work]:,} {words}" for work, words in _WORK_IN_WORDS.items() if people_by_work[work]
    ]
    if counts:
        sentences.append(f"The people include {listed_in_words(counts)}.")
    return sentences


def _workplaces(entries: pd.DataFrame, agents: pd.DataFrame, has_homes_apart: bool) -> list[str]:
    sentences = []
    listing = next(iter(text(entries, "listing")), "")
    if has_homes_apart:
        sentences.append("Where an entry gives a home as well, its own address was taken as the workplace.")
    elif listing:
        sentences.append(f"An entry's address was taken as {_MEANING_OF_ADDRESS[listing]}.")
    if drawn := int((text(agents, "workplace_basis") == ASSIGNED).sum()):
        sentences.append(
            f"For {counted(drawn, 'person', 'people')} the workplace is not recorded and was drawn, so their "
            "way to work is no evidence."
        )
    return sentences


def _households(entries: pd.DataFrame, agents: pd.DataFrame) -> list[str]:
    counts = {
        fact: int((text(agents, f"{fact}_basis") == RECORDED).sum()) for fact in ("household", "sex", "age")
    }
    recorded = [f"the {fact} of {count:,}" for fact, count in counts.items() if count]
    sentences = []
    if recorded:
        people = counted(len(agents), "person", "people")
        sentences.append(f"Of the {people}, the register gives {listed_in_words(recorded)}.")
        if min(counts["sex"], counts["age"]) < len(agents):
            sentences.append("Any other sex was guessed, and any other age drawn.")
    if unnamed := int((text(entries, "unnamed") != "").sum()):
        sentences.append(
            f"For {counted(unnamed, 'entry', 'entries')} with no name, the occupation and the row stand "
            "in for one."
        )
    return sentences


def _addresses(run: Run, entries: pd.DataFrame) -> list[str]:
    ways = text(entries, PLACED_BY)
    ways = ways[ways != ""]
    if ways.empty:
        return []
    rows_by_exactness = Counter(way.partition(",")[0] for way in ways)
    shares = [
        f"{count:,} ({count / len(ways):.0%}) {words}"
        for exactness, words in _EXACTNESS_IN_WORDS.items()
        if (count := rows_by_exactness[exactness])
    ]
    sentences = [
        f"Entries were placed by their addresses: of the {len(ways):,} simulated, {listed_in_words(shares)}."
    ]
    if proposed := int(ways.str.endswith(PROPOSED).sum()):
        sentences.append(
            f"For {proposed:,} of them, the software's proposal for the street was accepted unchecked."
        )
    left_out = run.table("left_out")
    is_unplaced = left_out.reason.str.endswith(tuple(Failure))
    if unplaced := left_out.row_id[is_unplaced].nunique():
        sentences.append(
            f"The register has {counted(unplaced, 'more entry', 'more entries')} that could not be placed."
        )
    return sentences
