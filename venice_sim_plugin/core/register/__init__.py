"""From the rows of a register to merchants, householders and places.

`reading` puts any register into one form. `merchants` then scores the `links` between rows of one name,
joins them into `identities`, and gives each a home. `places` finds what there is to visit.
"""
