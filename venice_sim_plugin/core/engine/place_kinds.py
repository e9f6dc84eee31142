"""The kinds of place that the engine makes itself. Those of the places layer are the assumptions' `KINDS`."""

HOME_KIND = "home"
SHOP_KIND = "shop"  # someone's own shop or workplace has the same kind as a shop of the places layer
OWN_SHOP_PREFIX = "shop-"  # before the id of its row, in the id of such a place
LANDING_KIND = "landing"  # where someone waits for a ferry
MOORING_KIND = "mooring"  # where a boat lies, or is boarded
