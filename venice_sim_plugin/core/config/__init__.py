"""What a run is told to do: its settings, assumptions and scenario, each checked as it is read.

Begin with `settings`, `assumptions` and `scenario`; `context` hands those three to each step of a run. Most
other modules read one file of the assumptions, which their first line names. All check it through `entries`.
"""
