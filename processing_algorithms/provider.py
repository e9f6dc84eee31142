"""The toolbox entry."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..venice_sim_plugin.core.base.about import version
from ..venice_sim_plugin.layers.styles import icon
from .data.audit_data import AuditData
from .data.download_data import DownloadData
from .data.explore_register import ExploreRegister
from .evidence.agent_measures import AgentMeasures
from .evidence.catchments import Catchments
from .evidence.footfall import Footfall
from .evidence.methods_report import MethodsReport
from .evidence.parish_flows import ParishFlows
from .evidence.place_visits import PlaceVisits
from .evidence.run_experiment import RunExperiment
from .exports.chart_activity import ChartActivity
from .exports.export_animation import ExportAnimation
from .exports.export_atlas import ExportAtlas
from .exports.export_run import ExportRun
from .exports.export_trajectories import ExportTrajectories
from .language.check_connection import CheckConnection
from .language.report_voice import ReportVoice
from .language.think_aloud import ThinkAloud
from .runs.edit_scenario import EditScenario
from .runs.repeat_run import RepeatRun
from .runs.run_pipeline import RunPipeline
from .social.acquaintance_network import AcquaintanceNetwork
from .social.branch_run import BranchRun
from .social.interview import Interview
from .social.measure_coordination import MeasureCoordination
from .social.spread_of_news import SpreadOfNews
from .steps.extract_places import ExtractPlaces
from .steps.generate_personas import GeneratePersonas
from .steps.prepare_network import PrepareNetwork
from .steps.resolve_merchants import ResolveMerchants
from .steps.simulate import Simulate

ALGORITHMS = (
    *(DownloadData, AuditData, ExploreRegister),
    *(PrepareNetwork, ResolveMerchants, ExtractPlaces, GeneratePersonas, Simulate),
    *(RunPipeline, RepeatRun, EditScenario),
    *(CheckConnection, ThinkAloud, ReportVoice),
    *(Interview, BranchRun, MeasureCoordination, AcquaintanceNetwork, SpreadOfNews),
    *(Footfall, ParishFlows, PlaceVisits, AgentMeasures, Catchments, RunExperiment, MethodsReport),
    *(ExportRun, ExportAtlas, ExportAnimation, ExportTrajectories, ChartActivity),
)


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "venicesim"

    def name(self) -> str:
        return "Venice Sim"

    def versionInfo(self) -> str:
        return version()

    def icon(self) -> QIcon:
        return icon()

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())
