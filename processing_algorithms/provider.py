"""The toolbox entry."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..venice_sim_plugin.core.about import version
from ..venice_sim_plugin.layers.styles import icon
from .acquaintance_network import AcquaintanceNetwork
from .agent_measures import AgentMeasures
from .audit_data import AuditData
from .branch_run import BranchRun
from .catchments import Catchments
from .chart_activity import ChartActivity
from .check_connection import CheckConnection
from .download_data import DownloadData
from .edit_scenario import EditScenario
from .explore_register import ExploreRegister
from .export_animation import ExportAnimation
from .export_atlas import ExportAtlas
from .export_run import ExportRun
from .export_trajectories import ExportTrajectories
from .extract_pois import ExtractPlaces
from .footfall import Footfall
from .generate_personas import GeneratePersonas
from .interview import Interview
from .measure_coordination import MeasureCoordination
from .methods_report import MethodsReport
from .parish_flows import ParishFlows
from .place_visits import PlaceVisits
from .prepare_network import PrepareNetwork
from .repeat_run import RepeatRun
from .report_voice import ReportVoice
from .resolve_merchants import ResolveMerchants
from .run_experiment import RunExperiment
from .run_pipeline import RunPipeline
from .simulate import Simulate
from .spread_of_news import SpreadOfNews
from .think_aloud import ThinkAloud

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
