"""The algorithm Resolve merchants."""

from ...venice_sim_plugin.layers import fitting
from ...venice_sim_plugin.layers.translation import tr
from ..shared import common_layers, groups
from ..shared.algorithm import Values
from ..shared.declarations import LINE, POINT, TABLE, Input, Output
from ..shared.job import Job
from ..shared.step import Step

_PLACES = Input(
    name="PLACES",
    label=tr("Places"),
    geometry=POINT,
    help=tr("Where people may be given work: the output of Extract places. By default it is made afresh."),
    optional=True,
    fit=fitting.EXTRACTED_PLACES,
)


class ResolveMerchants(Step):
    """Turns the register's rows into merchants, with their shops and homes."""

    key = "resolvemerchants"
    title = tr("Resolve merchants")
    toolbox_group = groups.STEPS
    help_text = tr(
        "Decides which rows of the register are one shopkeeper, and finds each one's shops and home.\n"
        "Two rows of one name score 1 / (1 + metres / 500), less if their parishes, sestieri or trades "
        "differ, and nothing if both are plain houses. Rows that score 0.5 or more are one person. The "
        "Links output shows every pair, with its score and each factor.\n"
        "To overrule a pair, set its verdict in the Links layer to 'same' or 'different', and run this "
        "again with that layer as your verdicts. Spelling variants, which proposes names that may be one, "
        "works the same way.\n"
        "The score never links rows over 500 m apart or in different sestieri, so short journeys to work "
        "are partly its product. The column home_basis says whether a home is in the register or unknown.\n"
        "With the population 'city', the heads of all other tenant households are added, and with "
        "'everyone' their invented families, servants and apprentices."
    )
    inputs = (
        common_layers.REGISTER,
        common_layers.VERDICTS,
        common_layers.CORRECTIONS,
        common_layers.PARISHES,
        _PLACES,
    )
    settings_of = ("merchants",)
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Merchants"),
            geometry=POINT,
            style="agents",
            known_by=("agent_id", "home_basis", "source_rows"),
            never_has="personality",  # which personas have, and the user may have edited those
        ),
        Output(
            name="SHOPS",
            label=tr("Shops"),
            geometry=POINT,
            style="shops",
            known_by=("agent_id", "row_id", "trade_as_recorded"),
        ),
        Output(
            name="LINKS",
            label=tr("Links"),
            geometry=LINE,
            style="links",
            known_by=("row_a", "row_b", "score", "f_distance"),
        ),
        Output(
            name="VARIANTS",
            label=tr("Spelling variants"),
            geometry=LINE,
            style="variants",
            known_by=("row_a", "row_b", "score", "f_distance"),
        ),
        common_layers.LEFT_OUT,
        Output(
            name="FATES",
            label=tr("Fate of each row"),
            geometry=TABLE,
            known_by=("row_id", "fate"),
            by_default=False,
        ),
    )

    def compute(self, job: Job) -> Values:
        """Link the rows, following any verdicts of the user's."""
        from ...api import resolve_merchants

        resolved = resolve_merchants(
            job.read_register(),
            verdicts=job.tables.get("VERDICTS"),
            corrections=job.tables.get("CORRECTIONS"),
            places=job.tables.get("PLACES"),
            settings=job.settings,
            assumptions=job.assumptions,
            feedback=job.feedback,
        )
        return {
            "OUTPUT": resolved.merchants,
            "SHOPS": resolved.shops,
            "LINKS": resolved.links,
            "VARIANTS": resolved.variants,
            "LEFT_OUT": resolved.left_out,
            "FATES": resolved.fates,
        }
