"""Chooses among the layers of one file, by their names and by the shapes that they hold."""

from collections.abc import Mapping
from enum import StrEnum

from ..base.errors import InputError
from ..base.text import listed_in_words


class Shapes(StrEnum):
    """What a layer's features are."""

    POINTS = "points"
    LINES = "lines"
    POLYGONS = "polygons"
    NONE = "rows"


# A role's layer is named after the role, or else thus, as in a run file.
_LAYER_NAMES = {"merchants": ("personas", "merchants", "agents"), "network": ("network", "streets")}
# GDAL sorts a map of OpenStreetMap into these layers, which a GeoPackage that is made from one keeps.
_LAYERS_OF_OSM = {"points", "lines", "multilinestrings", "multipolygons", "other_relations"}
# The shapes that suit a role, the likeliest first. Any other role is one of places or people.
_SHAPES_BY_ROLE = {
    **dict.fromkeys(("network", "crossings", "waterways"), (Shapes.LINES,)),
    **dict.fromkeys(("land", "parishes", "area"), (Shapes.POLYGONS,)),
    **dict.fromkeys(("verdicts", "corrections", "totals"), (Shapes.NONE,)),
    "canals": (Shapes.POLYGONS, Shapes.LINES),
}
_SHAPES_OF_PLACES = (Shapes.POINTS, Shapes.POLYGONS, Shapes.NONE)


def usual_names(role: str) -> tuple[str, ...]:
    """The names by which a layer or a sheet is known to be the one for a role."""
    return _LAYER_NAMES.get(role, (role,))


def suitable_shapes(role: str) -> tuple[Shapes, ...]:
    """The shapes that a layer may hold to serve for a role, the likeliest first."""
    return _SHAPES_BY_ROLE.get(role, _SHAPES_OF_PLACES)


def named_layer(layers: Mapping[str, object], name: str) -> str | None:
    """The layer of that name, in whatever letter case, if there is one."""
    if name in layers:
        return name
    return next((layer for layer in layers if layer.casefold() == name.casefold()), None)


def choose_layer(layers: Mapping[str, set[Shapes]], role: str, file_name: str) -> str:
    """The layer that is named after the role, or else the only one, or else the only one whose shapes suit.

    `layers` has the shapes in each layer of a file, by its name.
    """
    names = usual_names(role)
    if Shapes.LINES in suitable_shapes(role) and set(layers) <= _LAYERS_OF_OSM:
        names += ("lines",)
    for name in names:
        if found := named_layer(layers, name):
            return found
    if len(layers) == 1:
        return next(iter(layers))

    for shapes in suitable_shapes(role):
        fitting = [name for name, held in layers.items() if shapes in held]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise InputError(
                f"{file_name} holds several layers of {shapes} that could be the {role}: "
                f'{listed_in_words(fitting)}. Choose one as in "{file_name}|layername={fitting[0]}", '
                f"or name it '{names[0]}'."
            )
    raise InputError(
        f"{file_name} holds no layer of {suitable_shapes(role)[0]} for the {role}. Its layers are "
        f"{listed_in_words(list(layers))}. Choose another file."
    )
