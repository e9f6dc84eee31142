"""Asks a language model, within a budget and so that a run can be repeated without it.

`prompts` makes each question, a `Call`, with any passages that `grounding` finds. The job's `session` checks
it against the `budget`, and looks for its answer in the run that is replayed (`replay`). Failing that it goes
to the `server`. Whatever comes back is kept as a *record*, which becomes a row of the run's table `calls`.
"""
