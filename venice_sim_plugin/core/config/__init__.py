"""What a run is told to do: its settings, assumptions and scenario, each checked as it is read."""
