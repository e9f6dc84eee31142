"""Gives the roles of a scenario's story to people, and keeps only its cast and their neighbourhood."""

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import counted
from ..config.story import Story, StoryRole
from ..config.who import from_age
from ..tables.coordinates import WGS84
from ..tables.frames import text
from ..tables.geometry import xy
from ..tables.people import are_invented
from .members import household_members
from .neighbourhood import with_neighbourhood

STORY_ROLE = "scenario_role"  # the column that names someone's story role; empty if they have none
IN_CAST = "in_cast"  # the column that tells the cast, with 1, from a neighbourhood around it
_OLD_ENOUGH = from_age(16)  # for a role that names no age


def cast(people: gpd.GeoDataFrame, story: Story) -> gpd.GeoDataFrame:
    """The people with their story roles, in the order of their ids.

    A role goes to those who live nearest to its point and meet its conditions. An invented role is filled by
    new members of such a household. If the story says how many people its cast has, the nearest make up that
    number. Everyone else is dropped, unless they belong to the story's neighbourhood.
    """
    people = people.assign(**{STORY_ROLE: ""}).reset_index(drop=True)
    invented: list[gpd.GeoDataFrame] = []
    for role in story.roles:
        if role.lives_with:
            everyone = pd.concat([people, *invented])
            candidates = everyone[everyone[STORY_ROLE] == role.lives_with].head(1)
        else:
            candidates = _candidates(_in_order_of_casting(people, role.around or story.around, story), role)
        if role.invented:
            invented.append(_invented_people(candidates.head(1), role))
        else:
            people.loc[candidates.index[: role.number], STORY_ROLE] = role.name

    in_cast = people[STORY_ROLE] != ""
    if story.people:
        bystanders = _in_order_of_casting(people[~in_cast], story.around, story)
        bystanders_wanted = story.people - sum(role.number for role in story.roles)
        in_cast[bystanders.index[:bystanders_wanted]] = True
    if story.neighbourhood:
        housing_ids = [head_id for members in invented for head_id in members.household]
        is_at_heart = in_cast | people.agent_id.isin(housing_ids)
        people = people.assign(**{IN_CAST: in_cast.astype(int)})[
            with_neighbourhood(people, is_at_heart, story.neighbourhood)
        ]
        invented = [members.assign(**{IN_CAST: 1}) for members in invented]
    elif story.people:
        people = people[in_cast]
    return pd.concat([people, *invented]).sort_values("agent_id", ignore_index=True)


def _in_order_of_casting(
    people: gpd.GeoDataFrame, around: tuple[float, float] | None, story: Story
) -> gpd.GeoDataFrame:
    """The nearest first. In a neighbourhood, those whom the register names come before the invented."""
    people = _nearest_first(people, around)
    if not story.neighbourhood:
        return people
    is_invented = are_invented(people) & people.agent_id.str.contains("+", regex=False)
    return people.iloc[is_invented.to_numpy(bool).argsort(kind="stable")]


def _nearest_first(people: gpd.GeoDataFrame, around: tuple[float, float] | None) -> gpd.GeoDataFrame:
    """The people by their home's distance from a longitude and latitude, or else from the middle of them."""
    if people.empty:
        return people
    homes = xy(people)
    if around:
        centre = xy(gpd.GeoSeries([shapely.Point(around)], crs=WGS84).to_crs(people.crs))[0]
    else:
        centre = np.nanmedian(homes, axis=0)
    east_m, north_m = (homes - centre).T
    return people.iloc[np.hypot(east_m, north_m).argsort(kind="stable")]


def _candidates(people: gpd.GeoDataFrame, role: StoryRole) -> gpd.GeoDataFrame:
    """Those who may play the role or, if it is invented, house whoever does. Too few is an error."""
    if role.invented:
        needed = 1
        fits = pd.Series(True, index=people.index)  # someone who has a role may still have a servant
    else:
        needed = role.number
        fits = people[STORY_ROLE] == ""
    if role.agent:
        fits &= people.agent_id == role.agent
    for column, condition in ({"age": _OLD_ENOUGH} | dict(role.who)).items():
        fits &= np.array([condition.holds({value.lower()}) for value in text(people, column)])
    if fits.sum() < needed:
        raise InputError(
            f"The scenario's role '{role.name}' needs {counted(needed, 'person', 'people')}, but "
            f"{fits.sum()} of those taking part are free and fit it. Add people, or loosen it."
        )
    return people[fits]


def _invented_people(head: gpd.GeoDataFrame, role: StoryRole) -> gpd.GeoDataFrame:
    """New people for an invented role, in the household of `head`, which is a table of one row."""
    if role.number == 1:
        names = [role.name]
    else:
        names = [f"{role.name} {number}" for number in range(1, role.number + 1)]
    heads = head.iloc[[0] * role.number].reset_index(drop=True)  # the same head for each of them
    members = household_members(
        heads,
        agent_ids=heads.agent_id + [f"+{name}" for name in names],
        role_names=[role.name] * role.number,
        categories=["service"] * role.number,
    )
    members["name"] = [name.capitalize() for name in names]
    members[STORY_ROLE] = role.name
    return members
