"""The project's table of corrections, and the verdicts that a user has typed into its layers of links."""

import json

from qgis.core import QgsFeatureRequest, QgsProject, QgsVectorLayer

from ..core.base.errors import InputError
from ..core.config.corrections import VERDICTS, Correction, What
from .compat import FieldKind
from .project_entries import read_entry, write_entry
from .tables import PlainTable
from .translation import tr

_PROJECT_KEY = "corrections"
_TAKEN_PROPERTY = "venice_sim/verdicts_taken"  # of a layer: so that a verdict which is undone stays so
_COLUMNS_OF_LINKS = {"row_a", "row_b", "verdict", "joined", "why", "tenant_a"}


def project_corrections(project: QgsProject) -> list[Correction]:
    """The corrections that the project keeps, the earliest first."""
    stored = read_entry(project, _PROJECT_KEY)
    try:
        return [Correction(**line) for line in json.loads(stored or "[]")]
    except (ValueError, TypeError) as error:
        raise InputError(tr("The project's corrections cannot be read. Open a backup of it.")) from error


def store_corrections(project: QgsProject, corrections: list[Correction]) -> None:
    """Make these the project's corrections."""
    lines = [correction._asdict() for correction in corrections]
    write_entry(project, _PROJECT_KEY, json.dumps(lines))


def corrections_as_input(project: QgsProject | None) -> PlainTable | None:
    """The project's corrections as an algorithm's input; None if there are none."""
    corrections = [] if project is None else project_corrections(project)
    if not corrections:
        return None
    return PlainTable(
        name="the project's corrections",
        columns=dict.fromkeys(Correction._fields, FieldKind.TEXT),
        rows=[list(correction) for correction in corrections],
    )


def take_typed_verdicts(project: QgsProject) -> list[Correction]:
    """The verdicts typed into any layer of links or spellings since this was last called, saved or not."""
    layers = [layer for layer in project.mapLayers().values() if _holds_links(layer)]
    typed = [_typed_verdicts(layer) for layer in layers]  # any refusal comes before anything is taken
    new = []
    for layer, verdicts in zip(layers, typed, strict=True):
        taken = [Correction(*line) for line in json.loads(layer.customProperty(_TAKEN_PROPERTY, "[]"))]
        if verdicts != taken:
            new += [verdict for verdict in verdicts if verdict not in taken]
            layer.setCustomProperty(_TAKEN_PROPERTY, json.dumps(verdicts))
    return new


def _holds_links(layer: object) -> bool:
    return isinstance(layer, QgsVectorLayer) and set(layer.fields().names()) >= _COLUMNS_OF_LINKS


def _typed_verdicts(layer: QgsVectorLayer) -> list[Correction]:
    """The layer's verdicts, but for those with which it was made."""
    verdicts = []
    for link in layer.getFeatures(QgsFeatureRequest().setFilterExpression("trim(verdict) <> ''")):
        verdict = link["verdict"].strip().lower()
        if verdict not in VERDICTS:
            refusal = tr("In {layer}, the verdict on {first} and {second} is '{verdict}'.")
            refusal = refusal.format(
                layer=layer.name(), first=link["row_a"], second=link["row_b"], verdict=verdict
            )
            raise InputError(f"{refusal} " + tr("Write same or different."))
        was_given = link["why"] == "your verdict" and bool(link["joined"]) == (verdict == What.SAME)
        if not was_given:
            verdicts.append(Correction(link["row_a"], verdict, link["row_b"], name=link["tenant_a"] or ""))
    return verdicts
