"""How to cite a run: a methods paragraph, and references for the software, the data and the run."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.files import replacing
from ..base.guard import Target, guard
from ..base.output_kinds import BIBTEX, PAGE, SIGNATURE
from ..base.templates import render
from ..config.setting_specs import ON
from ..runfile.credits import OPENSTREETMAP
from ..runfile.reading import Run
from .cited_data import CitedData, cited_data
from .methods_facts import RunFacts, read_facts
from .methods_minds import MODEL_GAP
from .methods_paragraph import methods_paragraph
from .references import Reference, works_behind
from .wording import on_one_line, run_title

_NAME_GAP = "[your name]"
_YEAR_GAP = "[year]"
_DEPOSIT_GAP = "[where the run is deposited: its DOI or address]"
GAPS_IN_REFERENCES = (
    "Fill in the square brackets in the reference for Venice Sim itself. Where another reference has no "
    "year, publisher or full name, Venice Sim has none on record. Add what your journal asks for."
)


@dataclass(frozen=True, kw_only=True)
class Citation:
    """What an article needs in order to cite a run. Square brackets mark what only its author can fill in.

    Printing it gives the paragraph, the references and the list `to_fill_in`.
    """

    title: str  # of the run
    methods: str  # one paragraph
    references: tuple[Reference, ...]  # the software, the works that it follows, the data, and the run
    to_fill_in: tuple[str, ...]  # what the author must add or confirm, a sentence or two for each

    @property
    def text(self) -> str:
        """The references as plain text, with an empty line between them."""
        return "\n\n".join(reference.text for reference in self.references)

    @property
    def bibtex(self) -> str:
        """The references as the text of a .bib file, in UTF-8."""
        heading = f"% {SIGNATURE}\n% Fill in whatever stands in square brackets."
        return "\n\n".join([heading, *(reference.bibtex for reference in self.references)]) + "\n"

    def also_citing(self, works: Sequence[Reference]) -> "Citation":
        """The citation with these works too, before the run itself. None is listed twice."""
        *others, the_run = self.references
        keys = {reference.key for reference in others}
        return replace(self, references=(*others, *(work for work in works if work.key not in keys), the_run))

    def __str__(self) -> str:
        reminders = "\n".join(f"- {reminder}" for reminder in self.to_fill_in)
        return f"Methods\n\n{self.methods}\n\nReferences\n\n{self.text}\n\nBefore you publish\n\n{reminders}"


def cite_run(run: Run) -> Citation:
    """A methods paragraph for a `run`, and references for the software, the data and the run itself.

    They are of the release that made the run, and of the files that it really read.

    >>> citation = cite_run(read_run("run.gpkg"))
    >>> print(citation.methods, citation.text, citation.bibtex)
    """
    return citation_from(run, read_facts(run))


def citation_from(run: Run, facts: RunFacts) -> Citation:
    """The same as `cite_run`, for a caller who has read the run's `facts` already."""
    data = cited_data(run)
    methods = methods_paragraph(run, facts, data)
    of_data = dict.fromkeys(cited.reference for cited in data.values())  # the sample city's files share one
    works = works_behind(
        run.info["version"],
        follows_the_study=run.is_venetian or run.settings.published,
        social=run.settings.social == ON,
        episode=run.scenario.story.episode is not None,
    )
    return Citation(
        title=run_title(run),
        methods=methods,
        references=(*works, *of_data, _the_run(run)),
        to_fill_in=tuple(map(on_one_line, _to_fill_in(run, data, methods))),
    )


def write_citation(run: Run, path: str | Path) -> Citation:
    """Save what `cite_run` gives at `path`, as a web page or, if the name ends in .bib, as BibTeX.

    It returns the citation too.

    >>> write_citation(read_run("run.gpkg"), "run.bib")
    """
    path = Path(path)
    kind = BIBTEX if path.suffix.lower() == ".bib" else PAGE
    guard([Target(path, kind)], [run.path])
    citation = cite_run(run)
    content = citation.bibtex if kind is BIBTEX else render("reports/citation.html", citation=citation)
    with replacing(path, kind) as draft:
        draft.write_text(content, encoding="utf-8")
    return citation


def _the_run(run: Run) -> Reference:
    """The run as a data set. Its key tells it from other runs in the same bibliography."""
    made_from = " ".join(run.info[entry] for entry in ("settings", "input_hashes", "scenario", "summary"))
    return Reference(
        key=f"venicesim_run_{zlib.crc32(made_from.encode()):08x}",
        organisation=_NAME_GAP,
        title=run_title(run),
        year=_YEAR_GAP,
        details=(
            f"Simulated data: a run of Venice Sim {run.info['version']} with seed {run.info['seed']}, as a "
            f"GeoPackage. {_DEPOSIT_GAP}."
        ),
    )


def _to_fill_in(run: Run, data: Mapping[str, CitedData], methods: str) -> list[str]:
    """What only the run's author can add or confirm."""
    reminders = ["Put your name, the year and the place of deposit into the reference for the run."]
    if not run.synthetic:
        reminders.append(
            "The run file holds names and rows from your sources. Make sure that you may republish them "
            "before you deposit it."
        )
    reminders += [cited.to_check for cited in data.values() if cited.to_check]
    if OPENSTREETMAP in run.info["credit"]:
        reminders.append(
            "The streets have OpenStreetMap's tags, so the maps credit it. If they come from there, cite "
            "it with the date of your extract, and say that they are today's streets."
        )
    if MODEL_GAP in methods:
        reminders.append("Name the language model that wrote the personas. This run does not record it.")
    if run.own_mind:
        reminders.append(
            f"Deposit the code of {run.own_mind} with the run, which cannot be repeated without it."
        )
    return [*reminders, GAPS_IN_REFERENCES]
