"""Puts a run's layers into a project."""

from .extents import (
    extent,  # noqa: F401  # MOVED
    zoom_to,  # noqa: F401  # MOVED
)
from .run_groups import (
    add_run,  # noqa: F401  # MOVED
    hide_runs,  # noqa: F401  # MOVED
    layer_in,  # noqa: F401  # MOVED
    run_file,  # noqa: F401  # MOVED
    shown_run,  # noqa: F401  # MOVED
)
from .run_layers import (
    TABLE_PROPERTY,  # noqa: F401  # MOVED
    file_layer,  # noqa: F401  # MOVED
    positions_layer,  # noqa: F401  # MOVED
)
