"""The second part of the pipeline: from the input tables to streets, people and places."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.text import counted
from ..config.context import RunContext
from ..config.corrections import Correction
from ..config.roles import MERCHANT
from ..config.settings import SPECS, Settings
from ..network.prepare import prepare_network
from ..network.waterways import boat_lines
from ..population.checking import checked_merchants
from ..population.corrected import corrected_personas
from ..population.resolving import resolve_merchants
from ..register.audit import audit_data
from ..register.corrections import corrections_table, read_corrections
from ..register.places import complete_places, extract_places
from ..register.published import published_merchants, published_places
from ..register.reading import read_register
from ..tables.frames import plain_columns, stack
from ..tables.geometry import located

_PREPARING_STEPS = {"merchants", "places", "audit", "repair"}
# A table of people with either of these columns is one of the study's published files.
_STUDYS_COLUMNS = {"dailyRoutine", "shop_type"}


@dataclass(frozen=True, kw_only=True)
class Prepared:
    """A job's input tables, and what the steps before the personas make of them. Many runs can share it."""

    sources: dict[str, pd.DataFrame]  # the inputs, by their role
    people: gpd.GeoDataFrame
    streets: gpd.GeoDataFrame
    waterways: gpd.GeoDataFrame | None  # the user's lines, or else those that are tagged so in the network
    places: gpd.GeoDataFrame
    register: gpd.GeoDataFrame | None
    handed_on: dict[str, pd.DataFrame]  # further tables for the run file, by their name there
    # Those of the sources and the places, by their role, if they have been worked out to serve many runs.
    fingerprints: Mapping[str, str] = field(default_factory=dict)


class _StepResult(NamedTuple):
    """What one step found, the rows that it could not use, and its further tables for the run file."""

    found: gpd.GeoDataFrame
    left_out: list[gpd.GeoDataFrame]
    tables: dict[str, pd.DataFrame]


def prepare(sources: dict[str, pd.DataFrame], fields: Mapping[str, str], context: RunContext) -> Prepared:
    """Tidy the streets, read the register, and find its people and places, unless they are given."""
    context.feedback.progress(0.05)
    network = prepare_network(
        sources["network"],
        settings=context.settings,
        assumptions=context.assumptions,
        feedback=context.feedback.part(0.05, 0.1),
    )
    register = None
    if "register" in sources:
        register = read_register(
            sources["register"],
            fields=fields,
            parishes=sources.get("parishes"),
            assumptions=context.assumptions,
            feedback=context.feedback,
        )
    corrections = read_corrections(sources.get("verdicts"), context.settings)
    corrections += read_corrections(sources.get("corrections"), context.settings)
    if corrections:
        context.feedback.info(f"Applying {counted(len(corrections), 'correction')}.")
    places = _places(sources, register, context.part(0.1, 0.15))
    if "merchants" in sources:
        people = _given_people(sources["merchants"], corrections, register, context.part(0.15, 0.25))
    else:
        people = _people_of_register(sources, register, network.lines, places.found, context.part(0.15, 0.25))

    left_out = stack([network.left_out, *people.left_out, *places.left_out])
    # Every step lists a row that has no point, and once is enough.
    left_out = left_out[located(left_out) | ~left_out.row_id.duplicated()]
    handed_on = network.to_inspect() | people.tables | corrections_to_keep(corrections)
    handed_on["left_out"] = left_out
    return Prepared(
        sources=sources,
        people=checked_merchants(people.found),
        streets=network.lines,
        waterways=boat_lines(sources.get("waterways"), network.waterways, context.assumptions),
        places=places.found,
        register=register,
        handed_on=handed_on,
    )


def corrections_to_keep(corrections: list[Correction]) -> dict[str, pd.DataFrame]:
    """The run file's table `corrections`, under that name; or nothing, if there are none."""
    return {"corrections": corrections_table(corrections)} if corrections else {}


def preparation_settings(settings: Settings) -> Settings:
    """Only the settings that `prepare` depends on, so that runs which agree in those can share its work."""
    names = [name for name, spec in SPECS.items() if _PREPARING_STEPS & set(spec.steps)]
    draws_anything = settings.draw_unknown_homes or settings.has_householders
    if not draws_anything:
        names.remove("seed")
    values = {name: getattr(settings, name) for name in names}
    if "start" in values:  # of which only the year counts, for people's ages
        values["start"] = settings.first_day.replace(month=1, day=1).isoformat()
    return Settings(**values)


def _given_people(
    given: pd.DataFrame, corrections: list[Correction], register: gpd.GeoDataFrame | None, context: RunContext
) -> _StepResult:
    """The merchants or personas that are given ready-made, once they are corrected."""
    if _STUDYS_COLUMNS & set(given.columns):
        given = published_merchants(given, context.assumptions)
    if corrections:
        given = corrected_personas(checked_merchants(given), corrections, register, context)
    return _StepResult(given, left_out=[], tables={})


def _people_of_register(
    sources: dict[str, pd.DataFrame],
    register: gpd.GeoDataFrame | None,
    streets: gpd.GeoDataFrame,
    places: gpd.GeoDataFrame,
    context: RunContext,
) -> _StepResult:
    """The people of the register, with their links and its audit."""
    resolution = resolve_merchants(
        register,
        verdicts=sources.get("verdicts"),
        corrections=sources.get("corrections"),
        places=places,
        settings=context.settings,
        assumptions=context.assumptions,
        feedback=context.feedback,
    )
    people = resolution.merchants
    tables = {"links": resolution.links, "fates": resolution.fates}
    if len(resolution.variants):
        tables["variants"] = resolution.variants
    tables["audit"] = audit_data(
        register,
        streets,
        parishes=sources.get("parishes"),
        merchants=people[people.role == MERCHANT],
        settings=context.settings,
        assumptions=context.assumptions,
    )
    return _StepResult(people, left_out=[resolution.left_out], tables=tables)


def _places(
    sources: dict[str, pd.DataFrame], register: gpd.GeoDataFrame | None, context: RunContext
) -> _StepResult:
    """The places that are given, or else those of the register."""
    given = sources.get("places")
    landmarks = sources.get("landmarks")
    if given is None:
        extraction = extract_places(
            register,
            landmarks=landmarks,
            corrections=sources.get("corrections"),
            settings=context.settings,
            assumptions=context.assumptions,
            feedback=context.feedback,
        )
    elif "id" in given and "place_id" not in plain_columns(given, "places"):  # the study's pois.json
        places = published_places(given)
        extraction = complete_places(places, places, landmarks, context.settings, context.assumptions)
    else:
        return _StepResult(given, left_out=[], tables={})
    return _StepResult(extraction.places, left_out=[extraction.left_out], tables={})
