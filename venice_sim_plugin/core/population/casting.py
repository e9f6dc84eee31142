"""Gives a scenario's roles to people, and keeps only its neighbours if it names a number of them."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import counted
from ..config.story import Role, Story
from ..tables.coordinates import WGS84
from ..tables.frames import text, xy
from .members import joining

ROLE = "scenario_role"


def cast(people: gpd.GeoDataFrame, story: Story) -> gpd.GeoDataFrame:
    """A role goes to those who live nearest to its point and meet its conditions."""
    people = people.assign(**{ROLE: ""}).reset_index(drop=True)
    invented: list[gpd.GeoDataFrame] = []
    for role in story.roles:
        if role.lives_with:
            everyone = pd.concat([people, *invented])
            found = everyone[everyone[ROLE] == role.lives_with][:1]
        else:
            found = _candidates(_nearest_first(people, role.around or story.around), role)
        if role.invented:
            invented.append(_invented(found[:1], role))
        else:
            people.loc[found.index[: role.number], ROLE] = role.name
    if story.people:
        others = _nearest_first(people[people[ROLE] == ""], story.around)
        people = people.drop(others.index[story.people - sum(role.number for role in story.roles) :])
    return pd.concat([people, *invented]).sort_values("agent_id", ignore_index=True)


def _nearest_first(people: gpd.GeoDataFrame, around: tuple[float, float] | None) -> gpd.GeoDataFrame:
    if people.empty:
        return people
    middle = np.nanmedian(xy(people), axis=0)
    if around:
        middle = xy(gpd.GeoSeries([shapely.Point(around)], crs=WGS84).to_crs(people.crs))[0]
    return people.iloc[np.hypot(*(xy(people) - middle).T).argsort(kind="stable")]


def _candidates(people: gpd.GeoDataFrame, role: Role) -> gpd.GeoDataFrame:
    fits = (people[ROLE] == "") | role.invented
    if role.agent:
        fits &= people.agent_id == role.agent
    for key, among in role.who:
        fits &= np.array([among.holds({each.lower()}) for each in text(people, key)])
    if fits.sum() < (needed := 1 if role.invented else role.number):
        raise InputError(
            f"The scenario's role '{role.name}' needs {counted(needed, 'person', 'people')}, but "
            f"{fits.sum()} of those taking part are free and fit it. Add people, or loosen it."
        )
    return people[fits]


def _invented(head: gpd.GeoDataFrame, role: Role) -> gpd.GeoDataFrame:
    heads = head.iloc[[0] * role.number].reset_index(drop=True)
    numbered = [f"{role.name}{f' {n + 1}' * (role.number > 1)}" for n in heads.index]
    ids = heads.agent_id + [f"+{each}" for each in numbered]
    members = joining(heads, ids, [role.name] * role.number, ["service"] * role.number)
    return members.assign(name=[each.capitalize() for each in numbered], **{ROLE: role.name})
