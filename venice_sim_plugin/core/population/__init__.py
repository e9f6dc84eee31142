"""Who takes part in a run, and the persona that each is given."""
