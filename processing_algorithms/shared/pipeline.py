"""What the algorithms that go through the whole pipeline take: its layers, and the settings of its steps."""

from dataclasses import replace

from . import common_layers

_LAYERS = (
    common_layers.REGISTER,
    common_layers.NETWORK,
    common_layers.ADDRESSES,
    common_layers.LANDMARKS,
    common_layers.PARISHES,
    common_layers.LAND,
    common_layers.CROSSINGS,
    common_layers.WATERWAYS,
    common_layers.CANALS,
    common_layers.VERDICTS,
    common_layers.CORRECTIONS,
    common_layers.TOTALS,
)
# All are optional and start empty, because a data folder can supply them.
PIPELINE_INPUTS = tuple(replace(layer, optional=True, fit=None) for layer in _LAYERS)
PIPELINE_STEPS = (
    "placing",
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
