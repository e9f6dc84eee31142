"""What must hold in any run of whole households, found from its tables alone."""

import pandas as pd


def legs_of_children_alone(run):
    """The legs of those under 12 that no grown-up of their household shares, and how many there are."""
    legs = run.table("trips").merge(run.table("agents")[["agent_id", "household_id", "age"]], on="agent_id")
    keys = ["household_id", "start_s", "end_s", "length_m"]
    escorts = pd.DataFrame(legs[legs.age >= 16][keys]).drop_duplicates()
    children = legs[legs.age < 12].merge(escorts, on=keys, how="left", indicator=True)
    return children[children._merge == "left_only"], len(children)


def impossible_purchases(run):
    """Those whose customer or seller was elsewhere, or whose place was outside its hours."""
    purchases = run.table("purchases").rename_axis("number").reset_index()
    stays = run.table("stays")[["agent_id", "start_s", "end_s", "activity", "geometry"]]
    places = run.table("places").set_index("place_id").loc[purchases.place_id].reset_index()
    is_sound = pd.Series(True, purchases.number)
    for who, wanted in (("customer_id", ""), ("keeper_id", "SHOP")):
        theirs = stays.merge(purchases, left_on="agent_id", right_on=who).query("start_s <= time_s < end_s")
        theirs = theirs.set_index("number").sort_index()
        is_sound &= (theirs.distance(places) < 0.5) & ((theirs.activity == wanted) | (not wanted))
    time = pd.to_datetime(purchases.time_s % 86_400, unit="s").dt.strftime("%H:%M")
    return purchases[~(is_sound & (places.opens <= time) & (time < places.closes))]
