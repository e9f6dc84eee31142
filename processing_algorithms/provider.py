"""The provider, which lists the algorithms for QGIS's Processing toolbox."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..venice_sim_plugin.core.base.about import version
from ..venice_sim_plugin.layers.styles import icon
from .data.audit_data import AuditData
from .data.download_data import DownloadData
from .data.explore_register import ExploreRegister
from .data.list_occupations import ListOccupations
from .data.list_people import ListPeople
from .evidence.agent_measures import AgentMeasures
from .evidence.catchments import Catchments
from .evidence.compare_runs import CompareRuns
from .evidence.footfall import Footfall
from .evidence.methods_report import MethodsReport
from .evidence.parish_flows import ParishFlows
from .evidence.place_visits import PlaceVisits
from .evidence.run_experiment import RunExperiment
from .evidence.screen_assumptions import ScreenAssumptions
from .evidence.validate_run import ValidateRun
from .evidence.water_traffic import WaterTraffic
from .exports.chart_activity import ChartActivity
from .exports.cite_run import CiteRun
from .exports.export_animation import ExportAnimation
from .exports.export_atlas import ExportAtlas
from .exports.export_player import ExportPlayer
from .exports.export_run import ExportRun
from .exports.export_trajectories import ExportTrajectories
from .exports.print_map import PrintMap
from .language.check_connection import CheckConnection
from .language.report_voice import ReportVoice
from .language.think_aloud import ThinkAloud
from .runs.edit_scenario import EditScenario
from .runs.repeat_run import RepeatRun
from .runs.run_pipeline import RunPipeline
from .social.acquaintance_network import AcquaintanceNetwork
from .social.branch_run import BranchRun
from .social.draft_story import DraftStory
from .social.interview import Interview
from .social.measure_coordination import MeasureCoordination
from .social.spread_of_news import SpreadOfNews
from .steps.extract_places import ExtractPlaces
from .steps.generate_personas import GeneratePersonas
from .steps.place_addresses import PlaceAddresses
from .steps.prepare_network import PrepareNetwork
from .steps.prepare_waterways import PrepareWaterways
from .steps.resolve_merchants import ResolveMerchants
from .steps.simulate import Simulate

# An algorithm appears in the toolbox once it is listed here.
ALGORITHMS = (
    # Data
    DownloadData,
    AuditData,
    ExploreRegister,
    ListOccupations,
    ListPeople,
    # Step by step
    PlaceAddresses,
    PrepareNetwork,
    PrepareWaterways,
    ResolveMerchants,
    ExtractPlaces,
    GeneratePersonas,
    Simulate,
    # Whole runs
    RunPipeline,
    RepeatRun,
    EditScenario,
    # Language models
    CheckConnection,
    ThinkAloud,
    ReportVoice,
    # Social life
    DraftStory,
    Interview,
    BranchRun,
    MeasureCoordination,
    AcquaintanceNetwork,
    SpreadOfNews,
    # Evidence
    Footfall,
    WaterTraffic,
    ParishFlows,
    PlaceVisits,
    AgentMeasures,
    Catchments,
    RunExperiment,
    ScreenAssumptions,
    CompareRuns,
    ValidateRun,
    MethodsReport,
    # Maps and exports
    PrintMap,
    ExportRun,
    ExportAtlas,
    ExportAnimation,
    ExportPlayer,
    ExportTrajectories,
    ChartActivity,
    CiteRun,
)


class Provider(QgsProcessingProvider):
    """Venice Sim's entry in the toolbox."""

    def id(self) -> str:
        """The first part of each algorithm's id, as in "venicesim:footfall"."""
        return "venicesim"

    def name(self) -> str:
        """The name that the toolbox shows, which is the same in every language."""
        return "Venice Sim"

    def versionInfo(self) -> str:
        """The plugin's version."""
        return version()

    def icon(self) -> QIcon:
        """The plugin's icon."""
        return icon()

    def loadAlgorithms(self) -> None:
        """Hand QGIS one of each algorithm."""
        for algorithm_class in ALGORITHMS:
            self.addAlgorithm(algorithm_class())
