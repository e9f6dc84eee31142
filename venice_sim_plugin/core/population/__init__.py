"""Who takes part in a run, and the persona that each is given.

There are three steps, each with a module that leads it:

- `resolving` completes the register's people. It finds their `recorded_households`, invents `families`, and
  gives out work, by `staffing` the shops and drawing other `jobs`.
- `choosing` says which of them take part, by the user's `selection`, by `sampling`, and by `casting` a story.
- `personas` gives each a temperament and a routine: their `usual_day` by rule, or one `written` by a model.
"""
