"""Every way in which the published study's method differs from the default one, as named options.

The settings `preset` and `identity` choose among these once. The rest of the code asks for an option, and
never which preset is in force.
"""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, kw_only=True)
class IdentityRule:
    """How the register's rows become merchants. Each default is that of the default method."""

    name: str = "default"
    rows_in_file_order: bool = False  # when merchants are found, whatever the setting row_order says
    tidies_names: bool = True  # titles, preambles and spelling; else names may differ in case alone
    reads_trades_from_text: bool = True  # a merchant's, where the register has no column of trades
    blank_district_differs: bool = False  # a blank parish or sestiere counts as different from a named one
    trades_weigh_on_links: bool = True  # two shops of different trades are less likely one person's
    shops_need_a_trade: bool = False
    names_need_two_rows: bool = False
    first_row_is_home: bool = False  # of someone with no house row
    allows_householders: bool = True  # the tenants who keep no shop
    infers_trades: bool = True  # from premises such as an oven, and from a trade after the tenant's name
    splits_partners: bool = True  # "Pietro e Zuanne Gritti" is two people
    gives_backgrounds: bool = True  # a sex, an age, a rank, a street and a landlord


@dataclass(frozen=True, kw_only=True)
class Method:
    """How places are found, and how people move. Each default is that of the default method."""

    identity: IdentityRule

    # Places
    all_place_types: bool = True  # else only those that place_types.csv marks as in the study
    trades_give_kinds: bool = True  # a wine shop is hospitality; else every trade's place is a shop
    restricts_access: bool = True  # by the place's type and place_rules.csv; else every place is public
    adds_churches_and_squares: bool = True
    merges_shared_places: bool = True  # rows that are shares of one place become one

    # Routes
    routes_by_time: bool = True  # else a route has the fewest edges
    ferries_differ_from_streets: bool = True  # they have a wait, a fare and hours
    doors_stay_on_their_island: bool = True
    adds_attested_crossings: bool = True

    # Days
    personal_clocks: bool = True  # each person keeps their times a little early or late
    people_can_be_late: bool = True  # and then they hurry
    keeps_customs: bool = True
    thinks_of_own_life: bool = True  # else every thought is a stock sentence

    # Detours
    offers_only_open_places: bool = True
    always_offers_errands: bool = True  # else shops are offered only when nothing else is
    skips_own_doors: bool = True  # a place at someone's own home or shop is no detour for them


PUBLISHED_IDENTITY = IdentityRule(
    name="published",
    rows_in_file_order=True,
    tidies_names=False,
    reads_trades_from_text=False,
    blank_district_differs=True,
    trades_weigh_on_links=False,
    shops_need_a_trade=True,
    names_need_two_rows=True,
    first_row_is_home=True,
    allows_householders=False,
    infers_trades=False,
    splits_partners=False,
    gives_backgrounds=False,
)


@cache
def method_of(preset: str, identity: str) -> Method:
    """The options that the settings `preset` and `identity` stand for."""
    if identity == "preset":
        identity = preset
    identity_rule = PUBLISHED_IDENTITY if identity == "published" else IdentityRule()
    if preset != "published":
        return Method(identity=identity_rule)
    return Method(
        identity=identity_rule,
        all_place_types=False,
        trades_give_kinds=False,
        restricts_access=False,
        adds_churches_and_squares=False,
        merges_shared_places=False,
        routes_by_time=False,
        ferries_differ_from_streets=False,
        doors_stay_on_their_island=False,
        adds_attested_crossings=False,
        personal_clocks=False,
        people_can_be_late=False,
        keeps_customs=False,
        thinks_of_own_life=False,
        offers_only_open_places=False,
        always_offers_errands=False,
        skips_own_doors=False,
    )
