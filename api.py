"""Venice Sim from Python, with or without QGIS. These names keep working from release to release.

>>> from venice_sim.api import Settings, read_run, run
>>> summary = run("run.gpkg", settings=Settings(days=3))
>>> trips = read_run(summary.path).table("trips")
"""

from pathlib import Path

from .venice_sim_plugin.core.addresses.placing import place_addresses
from .venice_sim_plugin.core.analysis.acquaintance import acquaintance_network
from .venice_sim_plugin.core.analysis.activity import activity_table
from .venice_sim_plugin.core.analysis.canal_claim import check_canal_claim
from .venice_sim_plugin.core.analysis.catchments import catchments
from .venice_sim_plugin.core.analysis.claims import check_claims
from .venice_sim_plugin.core.analysis.coordination import measure_coordination
from .venice_sim_plugin.core.analysis.flows import parish_flows, place_visits
from .venice_sim_plugin.core.analysis.footfall import footfall
from .venice_sim_plugin.core.analysis.people import agent_measures
from .venice_sim_plugin.core.analysis.route_lines import day_lines, trip_lines
from .venice_sim_plugin.core.analysis.spread import spread_of_news
from .venice_sim_plugin.core.analysis.trajectories import trajectories, write_kepler
from .venice_sim_plugin.core.analysis.voice import report_voice
from .venice_sim_plugin.core.analysis.water_traffic import water_traffic
from .venice_sim_plugin.core.base.dependencies import require_packages
from .venice_sim_plugin.core.base.errors import Cancelled, Estimated, InputError
from .venice_sim_plugin.core.base.feedback import SILENT, Feedback
from .venice_sim_plugin.core.config.access import Access
from .venice_sim_plugin.core.config.assumptions import Assumptions
from .venice_sim_plugin.core.config.scenario import read_scenario
from .venice_sim_plugin.core.config.settings import Settings
from .venice_sim_plugin.core.config.vocabulary import Activity, Means, Mode
from .venice_sim_plugin.core.engine.mind import Answer, Mind, Option, Question, Questions
from .venice_sim_plugin.core.engine.person import Person
from .venice_sim_plugin.core.engine.place import Place
from .venice_sim_plugin.core.experiments.experiment import run_experiment
from .venice_sim_plugin.core.experiments.screening.job import list_numbers, screen_assumptions
from .venice_sim_plugin.core.experiments.two_runs import compare_runs
from .venice_sim_plugin.core.inputs.download import download_data
from .venice_sim_plugin.core.inputs.reading import read_table
from .venice_sim_plugin.core.network.prepare import prepare_network
from .venice_sim_plugin.core.network.prepare_water import prepare_waterways
from .venice_sim_plugin.core.player.page import write_player
from .venice_sim_plugin.core.population.personas import generate_personas
from .venice_sim_plugin.core.population.resolving import resolve_merchants
from .venice_sim_plugin.core.register.audit import audit_data
from .venice_sim_plugin.core.register.exploration import explore_register
from .venice_sim_plugin.core.register.occupation_list import list_occupations, write_occupations
from .venice_sim_plugin.core.register.places import extract_places
from .venice_sim_plugin.core.register.reading import read_register
from .venice_sim_plugin.core.reports.citation import cite_run, write_citation
from .venice_sim_plugin.core.runfile.reading import Run, read_run
from .venice_sim_plugin.core.runfile.summary import Summary
from .venice_sim_plugin.core.workflows.drafting import draft_story
from .venice_sim_plugin.core.workflows.interview import interview
from .venice_sim_plugin.core.workflows.pipeline import run
from .venice_sim_plugin.core.workflows.repeat import branch_run, repeat_run
from .venice_sim_plugin.core.workflows.simulate import simulate
from .venice_sim_plugin.core.workflows.single_questions import check_connection, list_models, think_aloud
from .venice_sim_plugin.core.workflows.validate import validate_run

__all__ = [
    "Access",
    "Activity",
    "Answer",
    "Assumptions",
    "Cancelled",
    "Estimated",
    "Feedback",
    "InputError",
    "Means",
    "Mind",
    "Mode",
    "Option",
    "Person",
    "Place",
    "Question",
    "Questions",
    "Run",
    "Settings",
    "Summary",
    "acquaintance_network",
    "activity_table",
    "agent_measures",
    "audit_data",
    "branch_run",
    "catchments",
    "check_canal_claim",
    "check_claims",
    "check_connection",
    "cite_run",
    "compare_runs",
    "day_lines",
    "download_data",
    "draft_story",
    "explore_register",
    "extract_places",
    "footfall",
    "generate_personas",
    "interview",
    "list_models",
    "list_numbers",
    "list_occupations",
    "measure_coordination",
    "parish_flows",
    "place_addresses",
    "place_visits",
    "prepare_network",
    "prepare_waterways",
    "read_register",
    "read_run",
    "read_scenario",
    "read_table",
    "repeat_run",
    "report_voice",
    "resolve_merchants",
    "run",
    "run_experiment",
    "screen_assumptions",
    "simulate",
    "spread_of_news",
    "think_aloud",
    "trajectories",
    "trip_lines",
    "validate_run",
    "water_traffic",
    "write_citation",
    "write_kepler",
    "write_occupations",
    "write_player",
    "write_report",
]


def write_report(
    run: Run, path: str | Path, *, data: str | Path | None = None, feedback: Feedback = SILENT
) -> None:
    """A run's methods report, as one web page. Unlike most names here, it needs matplotlib.

    Its validation looks for Venice's shops of 1808 in the `data` folder, by default the one that `run` uses.

    >>> write_report(read_run("run.gpkg"), "report.html")
    """
    require_packages("matplotlib")
    from .venice_sim_plugin.core.reports.methods import write_methods

    write_methods(run, path, feedback, data=data)
