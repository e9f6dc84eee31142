"""The run's footfall and the two null models' on each stretch of street, and where they part."""

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..config.vocabulary import Means
from ..runfile.reading import Run
from ..tables.frames import text
from ..tables.geometry import xy
from . import null_models
from .scores import ranks
from .shortest_paths import assign
from .stretches import Stretches

RUN = "run"
BETWEENNESS = "betweenness"
GRAVITY = "gravity"
NULL_MODELS = (BETWEENNESS, GRAVITY)
PREDICTORS = (RUN, *NULL_MODELS)
PARTING = 20  # ranks, out of 100, that differ by more than this are said to part
DECIMALS = 4  # of a day's passers-by. Streets that are equally busy must not differ by a rounding error


def predict(run: Run, stretches: Stretches, feedback: Feedback) -> gpd.GeoDataFrame:
    """A row for each stretch, with each predictor's passers-by a day, and its rank from 0 to 100.

    `over_betweenness` and `over_gravity` are the run's rank less that model's: see `rank_difference`. A null
    model knows only proportions, so it is scaled to the distance that is walked in the run.
    """
    agents = run.table("agents")
    footfall = _footfall_a_day(run, stretches, agents)
    walked_m = footfall @ stretches.metres
    if not walked_m:
        raise InputError(
            f"Nobody walks along a street in {run.path.name}, so it has no footfall to validate. "
            "Simulate more people, or more days."
        )
    feedback.progress(0.3)

    places = _public_places(run)
    residents = stretches.at_nodes(stretches.locate(xy(agents)), agents.weight.to_numpy(float))
    destinations = stretches.at_nodes(stretches.locate(xy(places)), np.ones(len(places)))
    demands = [null_models.betweenness(stretches), null_models.gravity(residents, destinations)]
    flows = assign(stretches.links, demands, feedback.part(0.3, 1))[:, : len(stretches)]

    table = pd.DataFrame({"length_m": stretches.metres, RUN: footfall})
    for name, flow in zip(NULL_MODELS, flows, strict=True):
        table[name] = flow * walked_m / (flow @ stretches.metres) if flow.any() else flow
    table = table.round(DECIMALS)
    for name in PREDICTORS:
        table[f"rank_{name}"] = 100 * ranks(table[name].to_numpy(), stretches.metres[:, np.newaxis])[:, 0]
    for name in NULL_MODELS:
        table[f"over_{name}"] = rank_difference(table[RUN], table[name], stretches.metres)
    table = table.round({name: 1 for name in table if name.startswith(("rank_", "over_"))})
    table["synthetic"] = run.synthetic
    return gpd.GeoDataFrame(table, geometry=stretches.shapes, crs=stretches.crs)


def rank_difference(one: pd.Series, other: pd.Series, metres: np.ndarray) -> np.ndarray:
    """Each stretch's rank by one predictor less its rank by the other, out of 100.

    Stretches that tie in one are put in the order of the other. So a tie, such as that of all the streets
    on which nobody walks, makes no difference by itself.
    """

    def ranked(first: pd.Series, then: pd.Series) -> np.ndarray:
        _pairs, order = np.unique(np.column_stack([first, then]), axis=0, return_inverse=True)
        return ranks(order.ravel(), metres[:, np.newaxis])[:, 0]

    return np.asarray(100 * (ranked(one, other) - ranked(other, one)))


def parting_shares(streets: pd.DataFrame, null_model: str) -> tuple[float, float]:
    """The shares of the streets' length that the run ranks clearly higher than a null model, and lower."""
    over = streets[f"over_{null_model}"]
    share = streets.length_m / streets.length_m.sum()
    return float(share[over > PARTING].sum()), float(share[over < -PARTING].sum())


def _footfall_a_day(run: Run, stretches: Stretches, agents: pd.DataFrame) -> np.ndarray:
    """The run's passers-by on each stretch. A sample is weighted up to the population that it stands for."""
    trips = run.table("trips")
    walks = trips[trips.means == Means.WALK]
    weights = walks.agent_id.map(agents.set_index("agent_id").weight).to_numpy(float)
    return stretches.passes(walks, weights) / run.settings.days


def _public_places(run: Run) -> gpd.GeoDataFrame:
    """The places that anyone may visit, or all of them if there is none such."""
    places = run.table("places")
    is_public = text(places, "access", "public") == "public"
    return places[is_public] if is_public.any() else places
