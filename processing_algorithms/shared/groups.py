"""The groups under which the toolbox lists the algorithms."""

from typing import NamedTuple

from ...venice_sim_plugin.layers.translation import tr


class Group(NamedTuple):
    """A heading in the toolbox. Its id is the same in every language."""

    id: str
    title: str


DATA = Group(id="data", title=tr("Data"))
STEPS = Group(id="step", title=tr("Step by step"))
RUNS = Group(id="runs", title=tr("Whole runs"))
LANGUAGE_MODELS = Group(id="models", title=tr("Language models"))
SOCIAL_LIFE = Group(id="life", title=tr("Social life"))
EVIDENCE = Group(id="evidence", title=tr("Evidence"))
EXPORTS = Group(id="exports", title=tr("Maps and exports"))
