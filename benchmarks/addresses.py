"""How many addresses of Lausanne's census of 1832 are placed through its directory, and how near."""

from pathlib import Path

import pandas as pd

from .. import api
from ..venice_sim_plugin.core.addresses.placing import Placement, place_addresses
from ..venice_sim_plugin.core.addresses.reading import AddressReader
from ..venice_sim_plugin.core.config.addresses import read_address_rules
from ..venice_sim_plugin.core.tables.geometry import metric_points
from .measuring import real_file

CENSUS = "lausanne/census_1832.csv"
DIRECTORY = "lausanne/directory_1832.csv"
_CENSUS_FIELDS = {"street": "nom_rue_norm", "number": "no_maison"}
_FOLDS = 10


def place_census(census_file: Path, directory_file: Path, *, accepting: bool) -> Placement:
    """The census, placed through the directory, with or without `accepting` the proposed spellings."""
    return place_addresses(
        api.read_table(census_file, columns=_CENSUS_FIELDS.values()),
        api.read_table(directory_file, "addresses"),
        fields=_CENSUS_FIELDS,
        settings=api.Settings(accept_street_spellings=accepting),
    )


def errors_when_left_out(directory_file: Path, *, with_numbers: bool = True) -> pd.DataFrame:
    """For each address of the directory, how it is placed from the rest, and its `error_m`.

    Only the points that the directory's makers call exact are used. A tenth of the addresses is left out at
    a time, each with all its entries, under whatever street word.
    """
    directory = metric_points(api.read_table(directory_file), "directory")
    directory = directory[directory.Point_info == "Exact"]
    reader = AddressReader(read_address_rules(api.Assumptions().texts))
    addresses = list(map(reader.address, directory.nomRue, directory.numRue))
    directory["address_key"] = [
        f"{address.street.stem} {address.number.value}" if address.street and address.number else None
        for address in addresses
    ]
    directory = directory.dropna(subset="address_key")
    fold = directory.groupby("address_key").ngroup() % _FOLDS

    results = []
    for number in range(_FOLDS):
        left_out = directory[fold == number].drop_duplicates("address_key")
        sought = pd.DataFrame(left_out[["id", "nomRue", "numRue"] if with_numbers else ["id", "nomRue"]])
        rows = place_addresses(sought, directory[fold != number]).register
        error_m = rows.distance(left_out.geometry, align=False)
        results.append(pd.DataFrame({"placed_by": rows.placed_by, "error_m": error_m}))
    return pd.concat(results, ignore_index=True)


def main() -> bool:
    """Print the figures, which have no limit."""
    for accepting in (False, True):
        placement = place_census(real_file(CENSUS), real_file(DIRECTORY), accepting=accepting)
        print(f"{'With' if accepting else 'Without'} the proposed spellings: {placement}")
        print(placement.unplaced.not_placed.value_counts().to_string())
    for with_numbers in (True, False):
        errors = errors_when_left_out(real_file(DIRECTORY), with_numbers=with_numbers)
        print(
            f"Error in metres of addresses left out, {'with' if with_numbers else 'without'} their numbers:"
        )
        by_exactness = errors.groupby(errors.placed_by.replace("", "not placed")).error_m
        figures = {
            "addresses": by_exactness.size(),
            "median": by_exactness.median(),
            "nine in ten within": by_exactness.quantile(0.9),
            "most": by_exactness.max(),
        }
        print(pd.DataFrame(figures).round().to_string())
    return False
