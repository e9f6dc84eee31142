"""Lives out people's days as stays and trips. The engine owns the rules; a mind only chooses.

A run passes through the modules in this order:

1. `building` makes the `City`, `settling` gives each persona a home in it, and `building` then makes the
   `World` that all agents share. `input_checks` and `unmatched` warn of inputs that would have no effect.
2. `timetable` lays the customs over each person's routine, and `plan` turns the result into obligations.
3. Each `Agent` follows its obligations, and pauses at a `Check` whenever it has the time for a detour.
   Its `Wayfinder` finds the routes.
4. The `Scheduler` holds everyone's checks in one array. `skipping` passes over those whose answer is certain,
   `detours` turns the rest into questions, and a `Mind` answers them.
5. Each agent's `Itinerary` writes its stays and legs in the `EventLog`, of which `log_events` and
   `log_tables` make the run's tables.
"""
