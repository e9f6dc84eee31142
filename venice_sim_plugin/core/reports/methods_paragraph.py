"""One paragraph that says how a run was made, for the methods of an article.

Each function gives the sentences on one matter, or none if the run has nothing of the kind.
"""

from collections.abc import Mapping

from ..base.text import counted, listed_in_words
from ..config.command import shown
from ..config.setting_specs import OFF, ON
from ..config.settings import Settings
from ..config.terms import VENETIAN_TERMS, terms_of
from ..network.crossings import DRAWN
from ..runfile.reading import Run
from .cited_data import SYNTHETIC_PHRASE, CitedData
from .methods_facts import RunFacts
from .methods_minds import choice_sentences, language_model_sentences, routine_sentences
from .wording import dates_in_words, on_one_line, thin_parishes

_MOST_FILES_NAMED = 3
_POPULATIONS = {  # by the setting population
    "merchants": "shopkeepers",
    "city": "shopkeepers and other tenants",
    "everyone": "shopkeepers and other tenants",
}
# What some inputs give to a run, by their roles.
_GIVEN_BY_ROLE = {
    "land": "the outline of the land",
    "landmarks": "churches and squares",
    "places": "the places to visit",
}
# The settings that switch off a part of social life, with what that part is.
_SOCIAL_PARTS = {
    "conversation": "conversation",
    "memory": "memory",
    "reflection": "reflection",
    "planning": "planning",
    "gating": "the order of a story's steps",
    "prompting": "asking after those who are late",
}


def methods_paragraph(run: Run, facts: RunFacts, data: Mapping[str, CitedData]) -> str:
    """The paragraph for a `run`, from its `facts` and the `data` that it cites."""
    sentences = [
        *_what_was_simulated(run, facts),
        *_where_people_come_from(run.settings, facts, data),
        *_who_takes_part(run, facts, data),
        *facts.register.paragraphs,
        *_rows_left_out(run),
        *_what_is_inferred(run, facts),
        *routine_sentences(run, facts),
        *_movement(run.settings, facts, data),
        *_other_sources(run.settings, data),
        *choice_sentences(run, facts),
        *language_model_sentences(run, data),
        *_social_life(run),
        *_changes(run, facts),
        *_worth(run),
    ]
    return on_one_line(" ".join(sentences))


def _people(count: int) -> str:
    return counted(count, "person", "people")


def _what_was_simulated(run: Run, facts: RunFacts) -> list[str]:
    settings = run.settings
    when = dates_in_words(settings)
    when = f"on {when}" if settings.days == 1 else f"over {settings.days:,} days ({when})"
    relation = "set to follow the method of" if settings.published else "that builds on"
    study = (
        "Lannoye and Kovalenko's Merchants of Venice"
        if run.is_venetian
        else "a study by Lannoye and Kovalenko"
    )
    people = _people(facts.agents) + (f" in {facts.city}" if facts.city else "")
    return [
        f"The movements of {people} {when} were simulated with Venice Sim {run.info['version']}, "
        f"an agent-based model {relation} {study}."
    ]


def _where_people_come_from(settings: Settings, facts: RunFacts, data: Mapping[str, CitedData]) -> list[str]:
    if not facts.made_from_register:
        if ready_made := data.get("merchants") or data.get("personas"):
            return [f"The people were taken from {ready_made.phrase}."]
        return [f"The people were prepared beforehand from {data['register'].phrase}."]
    population = _POPULATIONS["everyone" if facts.households else settings.population]
    if facts.has_other_occupations or facts.recorded_households:
        population = "entries"
    rule = "that study's rule" if settings.published_identity else "a rule of distance, district and trade"
    return [
        f"The people were taken from the {population} in {data['register'].phrase}.",
        f"Whether entries under one name are one person was decided by {rule}.",
    ]


def _who_takes_part(run: Run, facts: RunFacts, data: Mapping[str, CitedData]) -> list[str]:
    settings = run.settings
    story = run.scenario.story
    sentences = []
    if settings.known_trades_only and facts.made_from_register:
        sentences.append("Shopkeepers with no recorded trade were left out.")
    if facts.choice:
        with_whom = ", with their households" if facts.households else ""
        sentences.append(f"Only a selection was simulated ({facts.choice}){with_whom}.")

    if story.people or story.neighbourhood:
        sentences.append("Those who took part were cast by the scenario, and are not a sample.")
    elif "totals" in data or _has_groups_of_totals(run):
        were = "sampled and weighted" if settings.agents else "weighted"
        sentences.append(f"The people were {were} to match a table of totals that the author supplied.")
    elif settings.agents and facts.people_drawn < facts.people_found:
        sample = "A random sample of whole households" if facts.households else "A random sample"
        if settings.stratify != "none":
            by_district = settings.stratify == VENETIAN_TERMS.district
            group = terms_of(run.is_venetian).district if by_district else settings.stratify
            sample += f", stratified by {group},"
        sentences.append(f"{sample} took {facts.people_drawn:,} of the {_people(facts.people_found)}.")
    return sentences


def _has_groups_of_totals(run: Run) -> bool:
    """Whether the run's sample has groups that no setting explains. Simulate does not record their table."""
    return run.settings.stratify == "none" and list(run.table("sample").group) != ["everyone"]


def _rows_left_out(run: Run) -> list[str]:
    rows_by_reason = run.table("left_out").reason.value_counts().sort_index()
    if rows_by_reason.empty:
        return []
    which = "commonest reason" if len(rows_by_reason) > 1 else "reason"
    return [
        f"The run lists {counted(int(rows_by_reason.sum()), 'row')} of the sources that could not be used, "
        f'for which the {which} is "{rows_by_reason.idxmax()}" ({rows_by_reason.max():,}).'
    ]


def _what_is_inferred(run: Run, facts: RunFacts) -> list[str]:
    sentences = []
    if facts.invented_agents:
        are = "is" if facts.invented_agents == 1 else "are"
        sentences.append(
            f"Of those simulated, {facts.invented_agents:,} {are} in no register, having been invented to "
            "complete households."
        )
    if facts.inferred_trades:
        sentences.append(
            f"For {_people(facts.inferred_trades)}, the trade was inferred from the wording of their entry."
        )
    if facts.unknown_homes and facts.made_from_register:
        stand_ins = []
        if facts.drawn_homes:
            stand_ins.append("a random dwelling nearby")
        if facts.drawn_homes < facts.unknown_homes:
            stand_ins.append(
                "the first entry under their name" if run.settings.published_identity else "the shop"
            )
        sentences.append(
            f"For {counted(facts.unknown_homes, 'shopkeeper')} no home was found, and "
            f"{' or '.join(stand_ins)} stood in for it."
        )
    if "audit" in run.tables:
        thin, parishes = thin_parishes(run)
        if thin:
            sentences.append(
                f"The register is thin in {thin} of {parishes} parishes, which shapes any map of it."
            )
    if facts.corrections:
        sentences.append(f"The author made {counted(facts.corrections, 'correction')}, which the run lists.")
    return sentences


def _movement(settings: Settings, facts: RunFacts, data: Mapping[str, CitedData]) -> list[str]:
    routes = "the quickest routes" if settings.method.routes_by_time else "the routes of fewest segments"
    sentences = [
        f"People took {routes} through {data['network'].phrase}, walking at {shown(settings.walk_speed)} m/s."
    ]
    if settings.ferry_limit_m == 0:
        sentences.append("No ferry ran.")
    elif facts.ferry_lines:
        sentences.append("A route could include a ride on one of the network's ferries.")
    if facts.crossings and settings.ferry_limit_m != 0:
        drawn = sum(crossing["position"] == DRAWN for crossing in facts.crossings)
        counts = {
            "inferred from the written sources that the run lists": len(facts.crossings) - drawn,
            "drawn by the author": drawn,
        }
        added = [f"{counted(count, 'ferry crossing')} {how}" for how, count in counts.items() if count]
        sentences.append(f"The network was extended by {listed_in_words(added)}.")
    if facts.boats:
        sentences.append(f"Boatmen worked {counted(facts.boats, 'boat')} for passengers or goods.")
    return sentences


def _other_sources(settings: Settings, data: Mapping[str, CitedData]) -> list[str]:
    roles = [role for role in _GIVEN_BY_ROLE if role in data and data[role].phrase != SYNTHETIC_PHRASE]
    if not settings.method.adds_churches_and_squares and "landmarks" in roles:
        roles.remove("landmarks")
    if not roles:
        return []
    taken = [f"{_GIVEN_BY_ROLE[role]} from {data[role].phrase}" for role in roles]
    return [f"The simulation took {listed_in_words(taken)}."]


def _social_life(run: Run) -> list[str]:
    settings = run.settings
    if settings.social != ON:
        return []
    sentence = "People met, talked, remembered and planned, after the generative agents of Park et al."
    if switched_off := [part for name, part in _SOCIAL_PARTS.items() if getattr(settings, name) == OFF]:
        lacking = listed_in_words(switched_off)
        sentence = f"Social life followed the generative agents of Park et al., without {lacking}."
    if run.scenario.story.episode:
        return [sentence, "A scripted episode, in which they depend on each other, followed Liu et al."]
    return [sentence]


def _changes(run: Run, facts: RunFacts) -> list[str]:
    sentences = []
    if title := run.info["scenario_title"]:
        sentences.append(f'The scenario was "{title}".')
    if not run.is_venetian:
        sentences.append(
            "The assumptions about daily life started from the software's neutral set, which a language "
            "model wrote with no source about this city."
        )
    elif not facts.in_venice:
        sentences.append(
            "The assumptions about daily life started from those for Venice, which this city is not."
        )
    if files := facts.replaced_assumptions:
        named = listed_in_words(files) if len(files) <= _MOST_FILES_NAMED else f"{len(files)} files"
        sentences.append(f"The author's own assumptions replaced the software's in {named}.")
    return sentences


def _worth(run: Run) -> list[str]:
    needs = " and the author's code" if run.own_mind else ""
    worth = "so the results show what is plausible under them, and reconstruct nobody's actual day"
    if run.synthetic:
        worth = "and the data are synthetic, so the results describe no real place or person"
    return [
        f"The results are those of one run (seed {run.info['seed']}), which records its settings and can be "
        f"repeated from its file{needs}.",
        f"Hours, speeds and preferences are assumptions, not validated against records of movement, {worth}.",
    ]
