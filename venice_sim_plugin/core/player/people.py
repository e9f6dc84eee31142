"""Who is in the page, and what it says of each."""

from ..analysis.biography import Biography, read_records
from ..analysis.evidence import age_in_words, is_recorded
from ..analysis.profile import Fact, link_in_words, marked_if_drawn, profile_of
from ..analysis.register_facts import row_facts
from ..analysis.rows import Row
from ..runfile.reading import Run
from .packing import Json, pack_column
from .withholding import Quoting

_Facts = tuple[tuple[str, str], ...]  # labels and values


def in_english(text: str) -> str:
    """The page's `tr`. Like the reports, it is not translated."""
    return text


class Roster:
    """Numbers the people of a page. Those who are played come first.

    After them come those whom a sample leaves out, but with whom someone talks, trades or shares a boat.
    Of these the page has only the `names`.
    """

    def __init__(self, shown: list[Row], others: list[Row]) -> None:
        self.shown = shown
        self.names = [agent["name"] or "" for agent in shown]
        self._number_of_id = {agent["agent_id"]: number for number, agent in enumerate(shown)}
        self._shown_ids = set(self._number_of_id)
        self._name_of_other = {agent["agent_id"]: agent["name"] or "" for agent in others}

    def shows_any(self, *agent_ids: str) -> bool:
        """Whether any of these people is played."""
        return not self._shown_ids.isdisjoint(agent_ids)

    def number(self, agent_id: str) -> int:
        """Someone's number. One who is not played gets it when first asked for."""
        if agent_id not in self._number_of_id:
            self._number_of_id[agent_id] = len(self.names)
            self.names.append(self._name_of_other.get(agent_id, agent_id))
        return self._number_of_id[agent_id]


def people(run: Run, roster: Roster, quoting: Quoting, rent_unit: str) -> Json:
    """A column for each thing that is said of those who are played."""
    biographies = [quoting.biography(biography) for biography in read_records(run, roster.shown)]
    agents = [biography.agent for biography in biographies]
    columns = {
        "id": [agent["agent_id"] for agent in agents],
        "trade": [marked_if_drawn(agent["trade"], agent) for agent in agents],
        "parish": [agent.get("parish") or "" for agent in agents],
        "district": [agent.get("sestiere") or "" for agent in agents],
        "household": [agent.get("household_id") or "" for agent in agents],
        "householdIsRecorded": [is_recorded(agent, "household") for agent in agents],
        "workplace": [agent.get("workplace_id") or "" for agent in agents],
        "atHome": [_with_age(agent.get("relation"), agent) for agent in agents],
        "atWork": [_with_age(marked_if_drawn(agent.get("role"), agent), agent) for agent in agents],
        "profile": [_profile(biography, quoting, rent_unit) for biography in biographies],
        "rows": [_rows(biography, rent_unit) for biography in biographies],
        "links": [_links(biography, run.settings.link_threshold) for biography in biographies],
    }
    return {name: pack_column(cells) for name, cells in columns.items()}


def _with_age(words: str | None, agent: Row) -> str:
    return ", ".join(filter(None, (words, age_in_words(agent, in_english))))


def _profile(biography: Biography, quoting: Quoting, rent_unit: str) -> tuple[tuple[str, _Facts], ...]:
    """Someone's facts, under the keys of the marks in templates/panel/parts.html."""
    profile = profile_of(biography, rent_unit, in_english)
    routine = Fact("Routine", "\n".join(profile.routine))
    corrected = [Fact(label, quoting.text(value)) for label, value in profile.corrected]
    generated = [Fact(label, quoting.text(value)) for label, value in profile.generated]
    if profile.routine_is_corrected:
        corrected.append(routine)
    else:
        generated.append(routine)
    recorded_mark = "synthetic" if profile.synthetic else "archival"
    facts_by_mark = {
        "corrected": corrected,
        "invented" if profile.invented else recorded_mark: profile.recorded,
        "inferred": profile.inferred,
        "generated": generated,
    }
    return tuple((mark, _filled(facts)) for mark, facts in facts_by_mark.items() if _filled(facts))


def _rows(biography: Biography, rent_unit: str) -> tuple[tuple[str, str, _Facts], ...]:
    """Each of someone's register rows: its mark, its id and its facts."""
    mark = "synthetic" if biography.agent.get("synthetic") else "archival"
    return tuple(
        (mark, row["row_id"], _filled(row_facts(row, rent_unit, in_english)))
        for row in biography.register_rows
    )


def _links(biography: Biography, threshold: float) -> _Facts:
    return tuple(link_in_words(link, threshold, in_english) for link in biography.links if link["joined"])


def _filled(facts: list[Fact]) -> _Facts:
    return tuple((fact.label, str(fact.value)) for fact in facts if fact.value)
