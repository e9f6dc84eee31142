"""Gives shops their journeymen and apprentices, in the proportions of households.toml."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import geopandas as gpd
import numpy as np
from scipy.spatial import KDTree

from ..base.chance import keyed_triple
from ..base.text import counted, split_ids
from ..config.context import RunContext
from ..config.households import JOURNEYMAN, USUAL, Households
from ..config.roles import MERCHANT
from ..config.trades_and_places import UNKNOWN_CATEGORY, Trade
from ..config.who import APPRENTICE, CHILD, FAMILY, MALE
from ..register.homes import shops_text
from ..register.livelihoods import ATTESTED
from ..register.names import short_name
from ..register.trades import Vocabulary
from ..tables.coordinates import WGS84
from ..tables.frames import text, texts
from ..tables.geometry import xy
from .families import Member, may_have_invented_members, with_members
from .jobs import Job, with_jobs

_NOBODY = -1
_NEIGHBOURS_ASKED = 40  # before the whole city is


class _Shop(NamedTuple):
    """One shop that may have staff."""

    row_id: str
    trade: Trade
    keeper: int  # their position among the people; _NOBODY if the register names none
    # Whether it would otherwise stand empty for much of the day, having no keeper or one with other shops.
    needs_a_hand: bool


def with_staff(
    people: gpd.GeoDataFrame,
    rows: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    households: Households,
    context: RunContext,
) -> gpd.GeoDataFrame:
    """The people, of whom some now work in shops, and the apprentices who live with their masters.

    A keeper's sons come first. Other journeymen are men of the neighbourhood who have no role yet, and other
    apprentices are invented.
    """
    shops = list(_shops(people, rows, places, Vocabulary(context.assumptions.trades)))
    hiring = _Hiring(people, rows, households, context)
    for shop in sorted(shops, key=lambda shop: not shop.needs_a_hand):
        hiring.staff(shop)
    if hiring.unfilled:
        lacking = counted(hiring.unfilled, "journeyman", "journeymen")
        context.feedback.info(f"For lack of men, the shops are {lacking} short.")

    jobs = hiring.jobs | dict(enumerate(hiring.apprentices_jobs, start=len(people)))
    return with_jobs(with_members(people, hiring.apprentices, households, context), jobs)


def _shops(
    people: gpd.GeoDataFrame, rows: gpd.GeoDataFrame, places: gpd.GeoDataFrame, vocabulary: Vocabulary
) -> Iterator[_Shop]:
    """Each keeper's shops, one for each spot, and then those of a known trade that have no keeper."""
    point_of_row = dict(zip(rows["id"].tolist(), map(tuple, xy(rows).tolist()), strict=True))
    public = places[text(places, "access", "public") == "public"]
    rows_of_places = [
        [row_id for row_id in split_ids(cell) if row_id in point_of_row]
        for cell in texts(public, "source_rows")
    ]
    type_of_row = {
        row_id: place_type
        for row_ids, place_type in zip(rows_of_places, texts(public, "type"), strict=True)
        for row_id in row_ids
    }

    kept_rows: set[str] = set()
    merchants = people[people.role == MERCHANT]
    for position, cell, trade_name in zip(merchants.index, merchants.shop_rows, merchants.trade, strict=True):
        row_ids = [row_id for row_id in split_ids(cell) if row_id not in kept_rows]  # none for a partner
        kept_rows.update(row_ids)
        trade = vocabulary.lookup(trade_name)
        # A row of a known trade that is no open place is only a right to trade, or stands empty.
        premises = [
            row_id for row_id in row_ids if row_id in type_of_row or trade.category == UNKNOWN_CATEGORY
        ]
        one_for_each_spot = {point_of_row[row_id]: row_id for row_id in reversed(premises)}
        has_several = len({point_of_row[row_id] for row_id in row_ids}) > 1
        for row_id in one_for_each_spot.values():
            its_type = type_of_row.get(row_id, "")
            its_trade = vocabulary.lookup(its_type) if vocabulary.knows(its_type) else trade
            yield _Shop(row_id, its_trade, position, needs_a_hand=has_several)

    for row_ids in rows_of_places:
        if row_ids and kept_rows.isdisjoint(row_ids) and vocabulary.knows(type_of_row[row_ids[0]]):
            yield _Shop(row_ids[0], vocabulary.lookup(type_of_row[row_ids[0]]), _NOBODY, needs_a_hand=True)


class _Hiring:
    """Fills one shop's posts after another, and collects the jobs that it gives out."""

    def __init__(
        self, people: gpd.GeoDataFrame, rows: gpd.GeoDataFrame, households: Households, context: RunContext
    ) -> None:
        self.jobs: dict[int, Job] = {}  # by position among the people
        self.apprentices: list[Member] = []  # who are invented
        self.apprentices_jobs: list[Job] = []
        self.unfilled = 0
        self._rules = households
        self._seed = context.settings.seed
        self._community_of = context.assumptions.wording.community
        self._row_number = {row_id: number for number, row_id in enumerate(rows["id"].tolist())}
        self._row_points = xy(rows)
        self._row_degrees = xy(rows.to_crs(WGS84))
        self._row_parishes = rows.parish.tolist()

        self._names = people["name"].tolist()
        self._ages = people.age.tolist()
        self._takes_in_apprentices = may_have_invented_members(people, households).tolist()
        self._communities = np.array(texts(people, "community"), object)
        position_of_id = dict(zip(people.agent_id.tolist(), range(len(people)), strict=True))
        self._heads = [position_of_id[household_id] for household_id in people.household_id.tolist()]
        self._sons = defaultdict(list)  # by their father's position
        is_a_free_son = (people.relation == CHILD) & (people.sex == MALE) & (people.role_basis != ATTESTED)
        for son in np.flatnonzero(is_a_free_son).tolist():
            self._sons[self._heads[son]].append(son)

        journeyman = context.assumptions.roles.by_name[households.role_of[JOURNEYMAN]]
        is_a_keepers_son = (people.relation == CHILD) & (people.role.to_numpy()[self._heads] == MERCHANT)
        self._is_free = np.array(
            seeks_work(people, households)
            & (people.sex == MALE)
            & people.age.between(*households.journeyman_ages)
            & ~(people.rent > journeyman.most_rent)
            & ~is_a_keepers_son
        )
        self._men = np.flatnonzero(self._is_free)
        self._homes = KDTree(xy(people)[self._men])

    def staff(self, shop: _Shop) -> None:
        """Draw how many the shop employs, and find them."""
        rules = self._rules
        usual = rules.staff.get(shop.trade.english.lower(), rules.staff[USUAL])
        journeymen_chance, apprentices_chance, _ = keyed_triple(self._seed, "staff", shop.row_id)
        journeymen = math.floor(usual.journeymen + journeymen_chance)
        if shop.needs_a_hand:
            journeymen = max(journeymen, 1)
        for number in range(journeymen):
            man = self._free_son(shop, JOURNEYMAN)
            if man == _NOBODY:
                man = self._neighbour(shop, number)
            if man == _NOBODY:
                self.unfilled += 1
            else:
                self.jobs[man] = self._job(shop, JOURNEYMAN)

        if shop.keeper == _NOBODY:  # an apprentice is bound to a master
            return
        for number in range(math.floor(usual.apprentices + apprentices_chance)):
            son = self._free_son(shop, APPRENTICE)
            if son != _NOBODY:
                self.jobs[son] = self._job(shop, APPRENTICE)
                continue
            if not self._takes_in_apprentices[shop.keeper]:
                continue
            age_chance, _, _ = keyed_triple(self._seed, f"apprentice {number}", shop.row_id)
            age = rules.apprentice_ages.draw(age_chance)
            self.apprentices.append(Member(self._heads[shop.keeper], APPRENTICE, MALE, age))
            self.apprentices_jobs.append(self._job(shop, APPRENTICE))

    def _free_son(self, shop: _Shop, post: str) -> int:
        """The keeper's eldest son who is of an age for the post, and has none yet."""
        ages = self._rules.journeyman_ages if post == JOURNEYMAN else self._rules.apprentice_ages
        sons = self._sons.get(shop.keeper, ())
        return next((son for son in sons if ages.includes(self._ages[son]) and son not in self.jobs), _NOBODY)

    def _neighbour(self, shop: _Shop, number: int) -> int:
        """Hire the free man of the shop's community who lives nearest to a point drawn around the shop."""
        row = self._row_number[shop.row_id]
        distance_chance, direction_chance, _ = keyed_triple(self._seed, f"journeyman {number}", shop.row_id)
        angle = direction_chance * math.tau
        distance_m = distance_chance * self._rules.journeymen_within_m
        point = self._row_points[row] + distance_m * np.array([math.cos(angle), math.sin(angle)])
        community = self._community_of(self._row_parishes[row])

        def free_among(numbers: np.ndarray) -> np.ndarray:
            men = self._men[numbers]
            return numbers[self._is_free[men] & (self._communities[men] == community)]

        _distances, nearest = self._homes.query(point, k=_NEIGHBOURS_ASKED)
        free = free_among(nearest[nearest < len(self._men)])  # a higher number stands for no neighbour
        if len(free) == 0:
            free = free_among(np.arange(len(self._men)))
        if len(free) == 0:
            return _NOBODY
        man = int(self._men[free[np.hypot(*(self._homes.data[free] - point).T).argmin()]])
        self._is_free[man] = False
        return man

    def _job(self, shop: _Shop, post: str) -> Job:
        master = "" if shop.keeper == _NOBODY else short_name(self._names[shop.keeper])
        return Job(
            role=self._rules.role_of[post],
            trade=shop.trade.english,
            category=shop.trade.category,
            workplace_id=shop.row_id,
            shops=shops_text([self._row_degrees[self._row_number[shop.row_id]]]),
            workplace=f"{master}'s shop" if master else f"the {shop.trade.english}'s shop",
            master=master,
        )


def seeks_work(people: gpd.GeoDataFrame, households: Households) -> np.ndarray:
    """Who has no role yet, or only that of a wife, a child or a relative and is old enough to work."""
    family_roles = [households.role_of[relation] for relation in FAMILY]
    is_of_age = people.age.between(*households.working_ages)
    return np.array((people.role == "") | (people.role.isin(family_roles) & is_of_age))
