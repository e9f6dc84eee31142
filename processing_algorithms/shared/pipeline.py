"""What the algorithms that go through the whole pipeline take: its layers, and the settings of its steps."""

from dataclasses import replace

from . import common_layers

# All are optional, because a data folder can supply them.
PIPELINE_INPUTS = (
    replace(common_layers.REGISTER, optional=True),
    replace(common_layers.NETWORK, optional=True),
    common_layers.LANDMARKS,
    common_layers.PARISHES,
    common_layers.LAND,
    common_layers.CROSSINGS,
    common_layers.WATERWAYS,
    common_layers.CANALS,
    common_layers.VERDICTS,
    common_layers.TOTALS,
)
PIPELINE_STEPS = (
    "network",
    "repair",
    "merchants",
    "places",
    "personas",
    "simulate",
    "authors",
    "minds",
    "server",
)
