"""The names of an experiment's measures. It needs no package, so that the toolbox can list them."""

# Each measure's name in the tables, and its label for a reader.
MEASURES = {
    "people": "People",
    "travel_min": "Minutes on the move, a person a day",
    "walked_km": "Kilometres walked, a person a day",
    "ferry_rides": "Ferry rides a day, for 100 people",
    "ferry_users": "Percentage who take a ferry",
    "boat_rides": "Rides in hired or private boats a day, for 100 people",
    "bridge_walks": "Walks over the main bridge a day, for 100 people",
    "trips": "Trips, a person a day",
    "trip_m": "Median trip (m)",
    "detours": "Detours, a person a day",
    "detour_m": "Median way to a detour (m)",
    "purchases": "Purchases a day, for 100 people",
    "at_shop": "Percentage of known homes at the shop",
    "cut_off": "Times cut off a day, for 100 people",
    "conversations": "Conversations, a person a day",
    "knowers": "Percentage who know a piece of news",
}
PEOPLE = "people"  # the one measure that counts them
PERCENTAGES = ("ferry_users", "at_shop", "knowers")
