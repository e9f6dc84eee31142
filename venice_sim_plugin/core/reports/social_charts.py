"""The page on coordination and the chart of news, each of which has its own module."""

from .coordination_page import write_coordination  # noqa: F401  # MOVED
from .spread_chart import write_curve  # noqa: F401  # MOVED
