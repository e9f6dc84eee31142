"""The methods report: one page that tells a referee how a run was made, and what it shows."""

from pathlib import Path

from ..base.feedback import Feedback
from ..base.guard import Target, guard
from ..base.output_kinds import PAGE
from ..config.terms import terms_of
from ..runfile.reading import Run
from .citation import citation_from
from .methods_facts import read_facts
from .methods_life import boat_facts, household_facts, social_facts
from .methods_minds import language_minded
from .methods_repeating import how_to_repeat
from .methods_results import claim_sections, movement_sections, social_sections
from .methods_sources import read_mending, read_sources
from .page import write_page
from .validation_facts import validation_for_report
from .wording import who_in_words


def write_methods(run: Run, path: str | Path, feedback: Feedback, *, data: str | Path | None = None) -> None:
    """Save a run's methods report as a web page at `path`.

    The page describes the model, and then gives the sources, the results, for Venice the study's claims, the
    limits, and how to repeat and to cite the run. Its prose is in templates/reports/methods/; the values for
    it are gathered here.
    """
    path = Path(path)
    # This refuses, before any work, to replace a file that is no such page.
    guard([Target(path, PAGE)], [run.path])

    feedback.progress(0)
    facts = read_facts(run)
    sources = read_sources(run)
    mending = read_mending(run)
    feedback.progress(0.25)
    results = movement_sections(run)
    feedback.progress(0.5)
    results += social_sections(run)
    feedback.progress(0.75)
    if facts.in_venice:
        results += claim_sections(run)
    validation = validation_for_report(run, data, feedback.part(0.8, 1))
    evidence = [] if isinstance(validation, str) else validation.references

    write_page(
        path,
        "reports/methods.html",
        credit=f"{run.info['notice']}\n{run.info['credit']}",
        run=run,
        settings=run.settings,
        terms=terms_of(run.is_venetian),
        assumptions=run.own_assumptions(),
        facts=facts,
        households=household_facts(run),
        boats=boat_facts(run),
        social=social_facts(run),
        language_minded=language_minded(run.settings),
        who_in_words=who_in_words,
        sources=sources,
        mending=mending,
        results=results,
        validation=validation,
        evidence=evidence,
        citation=citation_from(run, facts).also_citing(evidence),
        repeating=how_to_repeat(run),
    )
