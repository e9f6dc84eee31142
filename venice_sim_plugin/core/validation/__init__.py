"""Sets a run's footfall beside two simpler models, and scores all three against evidence.

The three are called *predictors*. The two simpler ones are *null models*: what one could say of the streets
without simulating anybody. The modules are best read in this order:

- `stretches` cuts the streets into the units on which everything is compared.
- `shortest_paths` sends trips along the shortest ways, and `null_models` says which trips.
- `predictors` makes the table of the three, and finds where they part.
- `observations` reads what was observed, and puts it on the stretches.
- `scores` has the two measures, and `scoring` gives them their intervals.
- `venice` has the evidence that comes with Venice: the shops of 1808, and the guilds' counts of 1773.
- `findings` does all that for one run, and `verdicts` puts the result into words.
"""
