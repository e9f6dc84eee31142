"""Where a project keeps what belongs to no layer: the dock's choices, the corrections and the like."""

PROJECT_SCOPE = "venice_sim"
