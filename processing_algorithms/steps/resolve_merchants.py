from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class ResolveMerchants(Step):
    """Decides which rows of the register are one shopkeeper, and finds each one's shops and home.

    Two rows of one name score 1 / (1 + metres / 500), less if their parishes, sestieri or trades differ, and
    nothing if both are plain houses. Rows that score 0.5 or more are one person. The Links output shows every
    pair, with its score and each factor.

    To overrule a pair, set its verdict in the Links layer to 'same' or 'different', and run this again with
    that layer as your verdicts. Spelling variants, which proposes names that may be one, works the same way.

    The score never links rows over 500 m apart or in different sestieri, so short journeys to work are partly
    its product. The column home_basis says whether a home is in the register or unknown.

    With the population 'city', the heads of all other tenant households are added.
    """

    key, title = "resolvemerchants", "Resolve merchants"
    inputs = (p.REGISTER, p.VERDICTS, p.PARISHES)
    settings = ("merchants",)
    outputs = (
        p.Output(
            "OUTPUT", "Merchants", p.POINT, "agents", "agent_id home_basis source_rows", unlike="routine"
        ),
        p.Output("SHOPS", "Shops", p.POINT, "shops", "agent_id row_id trade_as_recorded"),
        p.Output("LINKS", "Links", p.LINE, "links", "row_a row_b score f_distance"),
        p.Output("VARIANTS", "Spelling variants", p.LINE, "variants", "row_a row_b score f_distance"),
        p.LEFT_OUT,
    )

    def compute(self, job: Job) -> Values:
        from ...api import resolve_merchants

        result = resolve_merchants(job.register(), verdicts=job.tables.get("VERDICTS"), **job.common)
        return {
            "OUTPUT": result.merchants,
            "SHOPS": result.shops,
            "LINKS": result.links,
            "VARIANTS": result.variants,
            "LEFT_OUT": result.left_out,
        }
