"""What a run shows: footfall, flows, visits, each person's day, social life, and the study's claims.

Each module is one analysis. Its main function takes a `Run`, reads the tables that it needs with
`run.table`, and returns new tables. None of them draws or changes the run: charts and pages are in `reports`.
`flows.place_visits` is a short one to learn from.
"""
