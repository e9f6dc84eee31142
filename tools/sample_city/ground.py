"""A schematic Venice: islands, lanes, bridges and ferries, in metres east and north of the Rialto bridge."""

import cmath
import math
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from random import Random

import networkx as nx
import numpy as np
import shapely
from scipy.interpolate import CubicSpline

# fmt: off
SHORE = [
    -1500 + 700j, -1150 + 1020j, -600 + 1180j, -50 + 900j, 400 + 560j, 900 + 180j, 1400 + 20j, 1760 - 350j,
    1700 - 830j, 1280 - 760j, 850 - 560j, 420 - 570j, 150 - 640j, 50 - 840j, -300 - 1010j, -800 - 900j,
    -1350 - 640j, -1720 - 480j, -1600 - 50j, -1440 + 280j,
]
GRAND_CANAL = [
    -1750 + 330j, -1250 + 240j, -980 + 430j, -650 + 520j, -300 + 410j, 20 + 180j, 0j, -160 - 120j,
    -450 - 240j, -670 - 380j, -630 - 600j, -380 - 700j, -50 - 700j, 400 - 720j,
]
# fmt: on
# The middle of each sestiere, on the canal's outer bank (San Marco's) and on its inner one.
SESTIERI = (
    {"Cannaregio": -300 + 600j, "Castello": 750 - 50j, "San Marco": 0 - 350j},
    {"Santa Croce": -950 + 150j, "San Polo": -400 + 0j, "Dorsoduro": -900 - 600j},
)
GHETTO = -650 + 850j
FERRIES_AT = (0.12, 0.24, 0.35, 0.56, 0.68, 0.8, 0.88)  # shares of the canal's length
CANAL_M = 56
RIO_M = 9
ISLAND_M = 215
BLOCK_M = 38
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")

Line = tuple[complex, complex]


@dataclass
class Island:
    """A piece of land, with its lanes. `bank` is 0 on the Grand Canal's outer bank, 1 on its inner."""

    shape: shapely.Polygon
    bank: int
    lanes: nx.Graph
    sestiere: str
    parish: str = ""

    @property
    def campo(self) -> complex:
        """The island's square: the corner of its lanes that is nearest to its middle."""
        middle = complex(*self.shape.centroid.coords[0])
        return complex(min(self.lanes, key=lambda corner: abs(corner - middle)))


@dataclass
class Ground:
    """The city without its people. The streets include the bridges."""

    islands: list[Island]
    streets: list[Line]
    ferries: list[Line]


def point(z: complex) -> shapely.Point:
    """A shapely point from x + iy."""
    return shapely.Point(z.real, z.imag)


def line(*path: complex) -> shapely.LineString:
    """A shapely line through points given as x + iy."""
    return shapely.LineString([point(z) for z in path])


def _curve(through: list[complex]) -> shapely.LineString:
    spline = CubicSpline(range(len(through)), through)
    return line(*spline(np.linspace(0, len(through) - 1, 8 * len(through))))


def make_ground(random: Random) -> Ground:
    """Cut the land into islands, and join them by bridges, the Rialto's and the ferries."""
    canal = _curve(GRAND_CANAL)
    dry = shapely.Polygon(_curve([*SHORE, SHORE[0]])) - canal.buffer(CANAL_M / 2)
    banks = sorted(dry.geoms, key=lambda bank: -bank.area)[:2]
    islands = [island for bank, shape in enumerate(banks) for island in _islands(shape, bank, random)]
    _name_parishes(islands)
    streets = [lane for island in islands for lane in island.lanes.edges]
    for one, other in combinations(islands, 2):
        if one.bank == other.bank and (shore := one.shape.buffer(RIO_M + 2) & other.shape).area > 30:
            streets.append(_crossing([one], [other], complex(*shore.centroid.coords[0])))
    outer, inner = ([island for island in islands if island.bank == bank] for bank in (0, 1))
    streets.append(_crossing(outer, inner, 0j))
    stations = [complex(*canal.interpolate(share, normalized=True).coords[0]) for share in FERRIES_AT]
    return Ground(islands, streets, [_crossing(outer, inner, station) for station in stations])


def _crossing(here: list[Island], there: list[Island], near: complex) -> Line:
    """A line between the corners of two groups of islands that are nearest to a point."""

    def nearest_corner(islands: list[Island]) -> complex:
        corners: list[complex] = [corner for island in islands for corner in island.lanes]
        return min(corners, key=lambda corner: abs(corner - near))

    return nearest_corner(here), nearest_corner(there)


def _islands(bank_shape: shapely.Polygon, bank: int, random: Random) -> list[Island]:
    """Cut one bank into islands: the cells around a shaken grid of seeds, with a canal between them."""
    seeds = [
        (complex(x, y) + complex(random.uniform(-0.4, 0.4), random.uniform(-0.4, 0.4))) * ISLAND_M
        for x, y in product(range(-10, 11), range(-7, 8))
    ]
    cells = shapely.voronoi_polygons(
        shapely.MultiPoint([point(z) for z in seeds if bank_shape.contains(point(z))])
    )
    islands = []
    for cell in sorted(cells.geoms, key=lambda cell: cell.centroid.coords[0]):
        shape = max(shapely.get_parts(cell.buffer(-RIO_M / 2) & bank_shape), key=lambda part: part.area)
        shape = shape.buffer(-8).buffer(8, quad_segs=3).simplify(0.7)
        if shape.geom_type == "Polygon" and len(lanes := _lanes(shape, random)) > 2:
            middle = complex(*shape.centroid.coords[0])
            sestiere = min(SESTIERI[bank], key=lambda name: abs(SESTIERI[bank][name] - middle))
            islands.append(Island(shape, bank, lanes, sestiere))
    return islands


def _lanes(shape: shapely.Polygon, random: Random) -> nx.Graph:
    """A skewed grid along the island's longest side, thinned to a maze with a few loops."""
    corners = [complex(*xy) for xy in shape.exterior.coords]
    side = max((b - a for a, b in pairwise(corners)), key=abs, default=0j)
    if not side:
        return nx.Graph()
    step = BLOCK_M * side / abs(side)
    inside = shape.buffer(-4)
    grid = nx.grid_2d_graph(range(-14, 15), range(-14, 15))
    at = {
        cell: corners[0]
        + step * (complex(*cell) + cmath.rect(random.uniform(0, 0.3), random.uniform(0, math.tau)))
        for cell in grid
    }
    lanes = nx.Graph()
    lanes.add_weighted_edges_from(
        (at[a], at[b], random.random()) for a, b in grid.edges if inside.contains(line(at[a], at[b]))
    )
    maze = nx.minimum_spanning_tree(lanes)
    maze.add_edges_from(lane for lane in lanes.edges if random.random() < 0.4)
    maze.remove_nodes_from(set(maze) - max(nx.connected_components(maze), key=len, default=set()))
    return maze


def _name_parishes(islands: list[Island]) -> None:
    """Parishes are numbered, so that none is taken for a real one. The Ghetto's rules need its name."""
    min(islands, key=lambda island: abs(island.campo - GHETTO)).parish = "Ghetto"
    for sestiere in sorted({island.sestiere for island in islands}):
        in_sestiere = [island for island in islands if island.sestiere == sestiere and not island.parish]
        seats = [island.campo for island in in_sestiere[1::4]]
        for island in in_sestiere:
            number = int(np.abs(np.subtract(seats, island.campo)).argmin())
            island.parish = f"{sestiere} {_ROMAN[number]}"
