"""The toolbox's group Maps and exports."""
