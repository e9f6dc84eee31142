"""A town with a short way to work and a long one, and a scenario that closes the short one."""

import geopandas as gpd

from venice_sim.tests import town

SHORT_WAY = [(100, 0), (300, 0)]
LONG_WAY = [(100, 0), (100, 100), (300, 100), (300, 0)]
ENDS = ([(0, 0), (100, 0)], [(300, 0), (400, 0)])


def write_town(folder):
    """The folder, with the town's register and streets."""
    names = ("Anzolo Bon", "Piero Zen")
    shops = [town.row(name, 340 + 20 * number, trade="PISTOR") for number, name in enumerate(names)]
    houses = [town.house(name, 50 + 20 * number) for number, name in enumerate(names)]
    town.raw_register(*shops, *houses).to_file(folder / "register.gpkg")
    town.network(SHORT_WAY, LONG_WAY, *ENDS).to_file(folder / "streets.gpkg")
    return folder


def write_closure(folder):
    """The file works.toml."""
    spot = gpd.GeoSeries([town.point(200)], crs=town.CRS).to_crs(4326)[0]
    path = folder / "works.toml"
    path.write_text(
        f'[[close]]\nname = "the works"\nwhat = "streets"\naround = [{spot.x}, {spot.y}]\nradius_m = 10\n'
    )
    return path
