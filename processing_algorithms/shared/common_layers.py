"""The input and output layers that several algorithms have."""

from ...venice_sim_plugin.layers import fitting
from ...venice_sim_plugin.layers.translation import tr
from .declarations import LINE, POINT, POLYGON, TABLE, Input, Output

REGISTER = Input(
    name="REGISTER",
    label=tr("Register"),
    geometry=TABLE,
    help=tr("A row for each property: points, polygons, or a table with x and y or WKT."),
    fit=fitting.REGISTER,
)
NETWORK = Input(
    name="NETWORK",
    label=tr("Streets and ferries"),
    geometry=LINE,
    help=tr("Lines whose Type is 'ferry', or a word for it in wording.toml, are ferries."),
    fit=fitting.NETWORK,
)
ADDRESSES = Input(
    name="ADDRESSES",
    label=tr("Addresses"),
    geometry=TABLE,
    help=tr(
        "For a register with no coordinates: points or buildings with a street and a number, such as "
        "OpenStreetMap's or a located register, or else streets with names."
    ),
    optional=True,
    fit=fitting.ADDRESSES,
)
PARISHES = Input(
    name="PARISHES",
    label=tr("Parishes"),
    geometry=POLYGON,
    help=tr("Polygons with a name, which fill in missing parishes."),
    optional=True,
    fit=fitting.PARISHES,
)
LAND = Input(
    name="LAND",
    label=tr("Land"),
    geometry=POLYGON,
    help=tr("Islands: doors keep to theirs, and boats go between them."),
    optional=True,
    fit=fitting.LAND,
)
CROSSINGS = Input(
    name="CROSSINGS",
    label=tr("Your own ferry crossings"),
    geometry=LINE,
    help=tr("Lines from bank to bank, perhaps with a name and a source. Each end joins the nearest street."),
    optional=True,
    fit=fitting.CROSSINGS,
)
WATERWAYS = Input(
    name="WATERWAYS",
    label=tr("Your own waterways"),
    geometry=LINE,
    help=tr("Lines for boats to follow, in place of those derived from the land."),
    optional=True,
    fit=fitting.WATERWAYS,
)
CANALS = Input(
    name="CANALS",
    label=tr("Names of canals"),
    geometry=TABLE,
    help=tr("Polygons or lines with a column name, after which the waterways are called."),
    optional=True,
    fit=fitting.CANALS,
)
LANDMARKS = Input(
    name="LANDMARKS",
    label=tr("Churches and squares"),
    geometry=TABLE,
    help=tr(
        "Points, or a table with longitude and latitude; with a name, and a type of 'church' or 'square'."
    ),
    optional=True,
    fit=fitting.LANDMARKS,
)
VERDICTS = Input(
    name="VERDICTS",
    label=tr("Your verdicts on pairs of rows"),
    geometry=TABLE,
    help=tr("A table of row_a, row_b and verdict ('same' or 'different'), such as an edited Links output."),
    optional=True,
)
CORRECTIONS = Input(
    name="CORRECTIONS",
    label=tr("Your corrections"),
    geometry=TABLE,
    help=tr("A table of row_id, what and value. If left empty, those made in the panel are used."),
    optional=True,
)
TOTALS = Input(
    name="TOTALS",
    label=tr("Totals to fit the sample to"),
    geometry=TABLE,
    help=tr("A table with a column total, and any of trade, category, role, sestiere and parish."),
    optional=True,
)

LEFT_OUT = Output(
    name="LEFT_OUT",
    label=tr("Rows left out"),
    geometry=POINT,
    style="left_out",
    known_by=("step", "row_id", "reason"),
)
