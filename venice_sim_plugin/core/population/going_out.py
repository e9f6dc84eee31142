"""Assigns a workplace to those whose recorded occupation takes them from home, if the register gives none."""

from collections import defaultdict

import geopandas as gpd
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ..base.chance import keyed_uniform
from ..base.text import counted, split_ids
from ..config.context import RunContext
from ..config.roles import MERCHANT, USUAL_REACH_M
from ..config.trades_and_places import Work
from ..config.who import APPRENTICE
from ..register.homes import SAME_SPOT_M, shops_text
from ..register.names import short_name
from ..tables.coordinates import WGS84
from ..tables.frames import text, texts
from ..tables.geometry import xy
from .jobs import Job, Workplaces, with_jobs

_NEAR_A_ROW = "near-"  # starts the id of a workplace of which nothing is known, and which a row only locates


class _Sites:
    """Some workplaces, each with the job that it gives, among which one is drawn near a home."""

    def __init__(self, jobs: list[Job], points: np.ndarray) -> None:
        self._jobs = jobs
        self._points = np.reshape(points, (-1, 2))
        self._tree = KDTree(self._points)

    def draw(self, home: np.ndarray, within_m: float, chance: float) -> Job | None:
        """One within reach, or else the nearest. It is never the home itself; None if there is no other."""
        for reach_m in (within_m, np.inf):
            near = np.array(self._tree.query_ball_point(home, reach_m, return_sorted=True), int)
            metres = np.hypot(*(self._points[near] - home).T)
            is_away = metres >= SAME_SPOT_M
            if is_away.any():
                pick = int(chance * is_away.sum()) if reach_m == within_m else metres[is_away].argmin()
                return self._jobs[near[is_away][pick]]
        return None


def goes_out_to_work(people: pd.DataFrame) -> pd.Series:
    """Who works away from home, at no place that the register gives."""
    return (text(people, "work") == Work.ELSEWHERE) & (text(people, "shop_rows") == "")


def with_assigned_workplaces(
    people: gpd.GeoDataFrame, rows: gpd.GeoDataFrame, workplaces: Workplaces, context: RunContext
) -> gpd.GeoDataFrame:
    """The people, where those who go out to work have somewhere to go, and `workplace_basis` says so.

    An apprentice works in the shop of the household's head. Others work in a shop of their own trade, or
    where roles.toml says for their role, or failing those at some address of the register.
    """
    without_hours = [name for name, role in context.assumptions.roles.by_name.items() if not role.works]
    positions = np.flatnonzero(goes_out_to_work(people) & ~people.role.isin(without_hours)).tolist()
    if not positions:
        return people
    finder = _Finder(people, rows, workplaces, context)
    jobs = {position: job for position in positions if (job := finder.job_for(position))}
    if jobs:
        context.feedback.info(
            f"{counted(len(jobs), 'person goes', 'people go')} out to work, but the register does not say "
            "where. Each is assigned a workplace."
        )
    if at_home := len(positions) - len(jobs):
        context.feedback.warn(
            "The register has no other address to go to, so "
            f"{counted(at_home, 'person works', 'people work')} at home instead."
        )
    return with_jobs(people.assign(workplace_basis=text(people, "workplace_basis")), jobs)


class _Finder:
    """Finds one person's workplace after another."""

    def __init__(
        self, people: gpd.GeoDataFrame, rows: gpd.GeoDataFrame, workplaces: Workplaces, context: RunContext
    ) -> None:
        self._seed = context.settings.seed
        self._roles = context.assumptions.roles.by_name
        self._workplaces = workplaces
        self._homes = xy(people)
        names = ("agent_id", "name", "role", "trade", "category", "community", "relation", "household_id")
        self._cells = {name: texts(people, name) for name in names}
        self._sites_of_role: dict[tuple[str, str], _Sites] = {}

        points = xy(rows)
        texts_of_points = [shops_text([degrees]) for degrees in xy(rows.to_crs(WGS84)).tolist()]
        _points, firsts = np.unique(points, axis=0, return_index=True)
        unnamed = [
            Job(
                role="",
                trade="",
                category="",
                workplace_id=_NEAR_A_ROW + rows["id"].iloc[row],
                shops=texts_of_points[row],
            )
            for row in firsts
        ]
        self._addresses = _Sites(unnamed, points[firsts])

        number_of_row = {row_id: number for number, row_id in enumerate(rows["id"].tolist())}
        self._shop_of_keeper: dict[str, Job] = {}
        jobs_by_trade = defaultdict(list)
        for keeper in people[people.role == MERCHANT].itertuples():
            row_id = split_ids(keeper.shop_rows)[0]
            master = short_name(keeper.name)
            shop = texts_of_points[number_of_row[row_id]]
            job = Job(
                role="",
                trade=keeper.trade,
                category=keeper.category,
                workplace_id=row_id,
                shops=shop,
                workplace=f"{master}'s shop",
                master=master,
            )
            self._shop_of_keeper[keeper.agent_id] = job
            jobs_by_trade[keeper.trade].append(job)
        self._shops_of_trade = {
            trade: _Sites(jobs, points[[number_of_row[job.workplace_id] for job in jobs]])
            for trade, jobs in jobs_by_trade.items()
        }

    def job_for(self, position: int) -> Job | None:
        """The work of the person at this position, whose role stays as recorded; None if there is nowhere."""
        person = {name: cells[position] for name, cells in self._cells.items()}
        masters_shop = self._shop_of_keeper.get(person["household_id"])
        if masters_shop and (person["relation"] == APPRENTICE or person["trade"] == masters_shop.trade):
            return masters_shop._replace(role=person["role"])

        role = self._roles.get(person["role"])
        masters_trade = person["trade"].partition(" ")[2]  # as of a journeyman baker
        choices = [self._shops_of_trade.get(person["trade"]) or self._shops_of_trade.get(masters_trade)]
        if role and role.works_at:
            key = (role.name, person["community"])
            if key not in self._sites_of_role:
                self._sites_of_role[key] = _Sites(*self._workplaces.all_for(role, person["community"]))
            choices.append(self._sites_of_role[key])
        chance = keyed_uniform(self._seed, "workplace", person["agent_id"])
        for sites in filter(None, [*choices, self._addresses]):
            if job := sites.draw(self._homes[position], role.within_m if role else USUAL_REACH_M, chance):
                return job._replace(role=person["role"], trade=person["trade"], category=person["category"])
        return None
