"""Arranges who rows whom and what, before a run is lived. The engine then keeps the `Bookings`.

Nothing here depends on a detour or a meeting, so the same boats are planned whichever minds take part.

1. `water` is the network of waterways and moorings, with what a scenario closes.
2. `berths` gives each boatman a mooring as his workplace.
3. `rehearsal` lives the days of those concerned on foot, to learn when boatmen and porters are at work, and
   which trips their customers will make.
4. `crew` keeps each boatman's and porter's calendar of jobs. `ferrying` fills those first. Then `cargo`
   draws the loads, for which `shipping` finds boats and `carrying` porters. `passengers` come last.
   `dispatch` calls them all, and joins the jobs up into rounds.
5. `tables` says what came of it.
"""
