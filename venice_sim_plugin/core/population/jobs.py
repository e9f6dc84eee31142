"""Assigns work to those for whom the register attests none, by the shares in roles.toml."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import geopandas as gpd
import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from ..base.chance import keyed_uniform
from ..base.text import some
from ..config.context import RunContext
from ..config.roles import Role
from ..config.who import FEMALE
from ..register.backgrounds import sexes
from ..register.functions import uses_of_rows
from ..register.homes import DRAWN_HOME, UNKNOWN_HOME, shops_text
from ..register.livelihoods import ASSIGNED, INFERRED
from ..register.names import short_name
from ..register.place_details import FROM_REGISTER
from ..tables.coordinates import WGS84
from ..tables.frames import stack, text, texts
from ..tables.geometry import located, xy

_HOMES_AT_ONCE = 32


class Job(NamedTuple):
    """What someone does, and where. The fields are columns of the table of people."""

    role: str
    trade: str
    category: str
    workplace_id: str = ""  # a row's id, or a landmark's; empty for work at home
    shops: str = ""  # its point, as `shops_text` writes it
    workplace: str = ""  # its name
    master: str = ""  # the name of whoever keeps it


class Workplaces:
    """The rows of the register, and the landmarks, at which someone of an assigned role may work."""

    def __init__(self, rows: gpd.GeoDataFrame, places: gpd.GeoDataFrame, context: RunContext) -> None:
        wording = context.assumptions.wording
        landmarks = places[(text(places, "source") != FROM_REGISTER) & located(places)]
        shapes = stack([rows[["geometry"]], landmarks[["geometry"]]])
        self._points = xy(shapes)
        self._degrees = xy(shapes.to_crs(WGS84)).tolist()
        self._ids = rows["id"].tolist() + texts(landmarks, "place_id")
        self._uses = uses_of_rows(rows)
        self._uses += [frozenset([place_type]) for place_type in texts(landmarks, "type")]
        self._rents = np.concatenate([rows.amount.to_numpy(float), np.full(len(landmarks), np.nan)])
        self._communities = [wording.community(parish) for parish in rows.parish.tolist()]
        self._communities += [""] * len(landmarks)
        self._tenants = rows.tenant.where(rows.key != "", "").tolist() + [""] * len(landmarks)
        self._labels = [""] * len(rows) + texts(landmarks, "label")
        # By role and community: the positions of the workplaces that fit, and a tree of their points.
        self._fitting: dict[tuple[str, str], tuple[list[int], KDTree]] = {}

    def has_any_for(self, role: Role) -> bool:
        """Whether any has a use at which the role works."""
        return any(not uses.isdisjoint(role.works_at) for uses in self._uses)

    def lie_near(self, role: Role, community: str, homes: np.ndarray) -> np.ndarray:
        """For each home, whether one that fits lies within the role's reach."""
        _positions, tree = self._that_fit(role, community)
        distances_m, _nearest = tree.query(homes)
        return np.asarray(distances_m <= role.within_m)

    def draw(self, role: Role, community: str, homes: np.ndarray, chances: list[float]) -> list[Job]:
        """For each home, a job within the role's reach, or else the nearest, or at home if nowhere fits."""
        positions, tree = self._that_fit(role, community)
        if not positions:
            return [Job(role=role.name, trade=role.name, category=role.category)] * len(homes)
        drawn = []
        for home, is_in_reach, chance in zip(homes, _in_reach(homes, tree, role), chances, strict=True):
            (candidates,) = is_in_reach.nonzero()
            if len(candidates):
                drawn.append(positions[candidates[int(chance * len(candidates))]])
            else:
                _distance, nearest = tree.query(home)
                drawn.append(positions[nearest])
        job_at = {position: self._job(role, position) for position in set(drawn)}
        return [job_at[position] for position in drawn]

    def all_for(self, role: Role, community: str) -> tuple[list[Job], np.ndarray]:
        """The job at each that fits the role, and their points."""
        positions, _tree = self._that_fit(role, community)
        return [self._job(role, position) for position in positions], self._points[positions]

    def _job(self, role: Role, position: int) -> Job:
        master = short_name(self._tenants[position])
        named_after_master = f"the {role.workplace} of {master}" if master else ""
        return Job(
            role=role.name,
            trade=role.name,
            category=role.category,
            workplace_id=self._ids[position],
            shops=shops_text([self._degrees[position]]),
            workplace=self._labels[position] or named_after_master,
            master=master,
        )

    def _that_fit(self, role: Role, community: str) -> tuple[list[int], KDTree]:
        """Of the community's, those with a use at which the role works, and enough rent to employ it."""
        if (role.name, community) not in self._fitting:
            positions = [
                position
                for position, uses in enumerate(self._uses)
                if not uses.isdisjoint(role.works_at)
                and self._communities[position] == community
                and (not role.least_rent or self._rents[position] >= role.least_rent)
            ]
            self._fitting[role.name, community] = positions, KDTree(self._points[positions])
        return self._fitting[role.name, community]


def _in_reach(homes: np.ndarray, workplaces: KDTree, role: Role) -> Iterator[np.ndarray]:
    """For each home, which of the workplaces lie within the role's reach, as the crow flies."""
    for first in range(0, len(homes), _HOMES_AT_ONCE):
        some_homes = homes[first : first + _HOMES_AT_ONCE]
        yield from cdist(some_homes, workplaces.data, "sqeuclidean") <= role.within_m**2


def draw_jobs(
    people: gpd.GeoDataFrame,
    roles: list[Role],
    workplaces: Workplaces,
    context: RunContext,
    must_stay_home: np.ndarray | bool = False,
) -> list[Job]:
    """A job for each of these people, in one of the `roles` that suits their sex, age, rent and home."""
    seed = context.settings.seed
    agent_ids = texts(people, "agent_id")
    communities = texts(people, "community")
    homes = xy(people)
    shares = _shares(people, roles, workplaces, context, must_stay_home)
    chances = np.array([keyed_uniform(seed, "role", agent_id) for agent_id in agent_ids])
    # Laid end to end, someone's shares make a line. Their role is the one in which their chance falls.
    points_on_line = chances * shares.sum(axis=1)
    drawn = (shares.cumsum(axis=1) <= points_on_line[:, None]).sum(axis=1)

    alike = defaultdict(list)
    for position, role_and_community in enumerate(zip(drawn.tolist(), communities, strict=True)):
        alike[role_and_community].append(position)
    jobs: dict[int, Job] = {}
    for (number, community), positions in alike.items():
        their_chances = [keyed_uniform(seed, "workplace", agent_ids[position]) for position in positions]
        their_jobs = workplaces.draw(roles[number], community, homes[positions], their_chances)
        jobs.update(zip(positions, their_jobs, strict=True))
    return [jobs[position] for position in range(len(people))]


def with_jobs(people: gpd.GeoDataFrame, jobs: dict[int, Job]) -> gpd.GeoDataFrame:
    """The people, of whom those at these positions have the jobs that were assigned to them."""
    positions = list(jobs)
    columns = {name: np.array(texts(people, name), object) for name in (*Job._fields, "shop_rows")}
    for number, name in enumerate(Job._fields):
        columns[name][positions] = [job[number] for job in jobs.values()]
    columns["shop_rows"][positions] = columns["workplace_id"][positions]

    if "role_basis" in people:
        columns["role_basis"] = bases = np.array(texts(people, "role_basis"), object)
        bases[positions] = np.where(bases[positions] == INFERRED, ASSIGNED, bases[positions])

    goes_out = np.zeros(len(people), bool)
    goes_out[positions] = columns["workplace_id"][positions] != ""
    works_elsewhere = goes_out & (columns["workplace_id"] != text(people, "home_row"))
    home_is_known = ~text(people, "home_basis").isin([UNKNOWN_HOME, DRAWN_HOME])
    if "workplace_basis" in people:
        columns["workplace_basis"] = text(people, "workplace_basis").mask(goes_out, ASSIGNED).to_numpy()
    return people.assign(
        **columns,
        shop_count=people.get("shop_count", pd.Series(0, people.index)).mask(goes_out, 1),
        lives_at_shop=text(people, "lives_at_shop").mask(works_elsewhere & home_is_known, "no"),
    )


def report_roles(people: pd.DataFrame, workplaces: Workplaces, context: RunContext) -> None:
    """Say which entries of roles.toml find nothing in this register."""
    roles = context.assumptions.roles.by_name.values()
    without_workplace = [
        role.name
        for role in roles
        if role.works_at and not role.only_nearby and not workplaces.has_any_for(role)
    ]
    if "work" in people:  # then some have these roles by their occupation, and go out all the same
        at_home = set(people.role[text(people, "workplace_id") == ""])
        without_workplace = [name for name in without_workplace if name in at_home]
    if without_workplace:
        is_users = "roles.toml" in context.assumptions.replaced
        say = context.feedback.warn if is_users else context.feedback.info
        say(f"No row has a use that is the works_at of {some(without_workplace)}, so they work at home.")

    held = set(text(people, "role"))
    # A role for members of a household may yet be given, when households are filled out.
    unheld = {
        role.name: role.heading for role in roles if role.name not in held and not role.shares["member"]
    }
    context.assumptions.report_unmatched(
        "roles.toml", "Nobody in the register has these roles", unheld, context.feedback
    )


def _shares(
    people: gpd.GeoDataFrame,
    roles: list[Role],
    workplaces: Workplaces,
    context: RunContext,
    must_stay_home: np.ndarray | bool,
) -> np.ndarray:
    """Each role's weight for each person, shaped (people, roles). If none suits, any open one does."""
    is_woman = np.array(texts(people, "sex") if "sex" in people else sexes(people, context)) == FEMALE
    communities = np.array(texts(people, "community"), object)
    rents = people.rent.to_numpy(float)
    ages = people.age.to_numpy(float) if "age" in people else np.full(len(people), np.nan)
    homes = xy(people)

    open_shares = np.zeros((len(people), len(roles)))
    suits = np.ones(open_shares.shape, bool)
    for number, role in enumerate(roles):
        is_open = (communities == "") | (communities != role.not_for)
        open_shares[:, number] = np.where(is_woman, role.shares["women"], role.shares["men"]) * is_open
        # A comparison with an unknown rent or age is false, and so rules nothing out.
        suits[:, number] = ~((rents > role.most_rent) | (ages < role.ages.least) | (ages > role.ages.most))
        if role.works_at:
            suits[:, number] &= np.logical_not(must_stay_home)
        if role.only_nearby:
            for community in set(communities.tolist()):
                theirs = communities == community
                suits[theirs, number] &= workplaces.lie_near(role, community, homes[theirs])
    suitable_shares = open_shares * suits
    return np.where(suitable_shares.any(axis=1, keepdims=True), suitable_shares, open_shares)
