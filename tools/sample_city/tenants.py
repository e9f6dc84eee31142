"""An invented register in the Catastici's columns, with namesakes whose truth is known."""

import cmath
import math
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ...venice_sim_plugin.core.base.about import FROZEN
from ...venice_sim_plugin.core.config.assumptions import Assumptions
from ...venice_sim_plugin.core.config.trades_and_places import Trade
from .ground import Ground, Island, point

SHOPKEEPERS = 520
HOUSEHOLDS = 500
PATRICIANS = 24  # of those
PLANTED_NAMES = 60
# Homes and second shops lie a log-normal distance from the first shop: a tenth are over 500 m away.
MEDIAN_M = 140
SPREAD = 1.0
_SET_BACK_M = 4  # from the middle of a lane to a property
# fmt: off
GIVEN = [
    "Alvise", "Andrea", "Anzolo", "Bastian", "Benetto", "Bortolo", "Carlo", "Felice", "Gasparo", "Gerolamo",
    "Giacomo", "Iseppo", "Lorenzo", "Lunardo", "Marco", "Mattio", "Nicolò", "Piero", "Santo", "Stefano",
    "Tomaso", "Valentin", "Vettor", "Zorzi", "Zuanne", "Caterina", "Lucia", "Marietta", "Orsola", "Zanetta",
]
STEMS = ["Bel", "Bon", "Cas", "Dal", "Fal", "Gal", "Lan", "Mal", "Nar", "Pol", "Ros", "Sal", "Tor", "Zan"]
ENDINGS = ["ato", "ello", "etti", "ier", "in", "olin", "on", "otto"]
COMMON_TRADES = [
    "BARBIER", "FRUTARIOL", "CALEGHER", "SARTOR", "MARZER", "LUGANEGHER", "PISTOR", "CAFFE", "MALVASIA",
    "SPECIER", "OREFICE", "MARANGON",
]
# A function, its class and uses, and how many there are.
OTHER_PROPERTY = [
    ("osteria", "OSTERIA", "OSTERIA", 16), ("bastion da vin", "BASTION", "BASTION", 14),
    ("locanda", "LOCANDA", "LOCANDA", 6), ("scola", "SCUOLA", "SCUOLA", 12),
    ("casa con giardino", "CASA,GIARDINO", "CASA,GIARDINO", 14), ("fondaco", "FONDACO", "FONDACO", 3),
    ("posta", "POSTA", "POSTA", 3), ("teatro", "TEATRO", "TEATRO", 2),
    ("teatro inaffittato", "TEATRO", "TEATRO", 1), ("magazen", "MAGAZZINO", "MAGAZZINO", 40),
]
# fmt: on


class Site(NamedTuple):
    """Where a property stands, beside a lane."""

    at: complex
    island: Island


def _sites_on(island: Island) -> Iterator[Site]:
    """Three sites on either side of each lane."""
    for (start, end), share, side in product(island.lanes.edges, (0.25, 0.5, 0.75), (-1, 1)):
        lane = end - start
        to_the_side = side * _SET_BACK_M * 1j * lane / abs(lane)  # times 1j turns it by a right angle
        yield Site(start + lane * share + to_the_side, island)


class Clerk:
    """Writes the rows. Each also has its true `person`, and whether the name is a `planted` one."""

    def __init__(self, ground: Ground, random: Random) -> None:
        self.rows: list[dict[str, Any]] = []
        self._random = random
        self._sites = [site for island in ground.islands for site in _sites_on(island)]
        self._spots = np.array([site.at for site in self._sites])
        self._free = np.ones(len(self._sites), bool)
        # The frozen list, so that a new trade does not change the city.
        self._trades = [trade for trade in Assumptions(FROZEN / "assumptions").trades if trade.spellings]
        self._common = [trade for trade in self._trades if trade.spellings[0].upper() in COMMON_TRADES]

    def site(self, near: complex | None = None, median_m: float = MEDIAN_M) -> Site:
        """An unused site, about so far from a point; with none, anywhere."""
        random = self._random
        if near is None:
            wish = random.choice(self._sites).at
        else:
            wish = near + cmath.rect(
                random.lognormvariate(math.log(median_m), SPREAD), random.uniform(0, math.tau)
            )
            if np.abs(self._spots - wish).min() > 40:  # in the water
                return self.site(near, median_m)
        index = int(np.where(self._free, np.abs(self._spots - wish), np.inf).argmin())
        self._free[index] = False
        return self._sites[index]

    def write(
        self,
        site: Site,
        tenant: str,
        function: str,
        kind: str,
        uses: str = "",
        trade: Trade | None = None,
        **truth: Any,
    ) -> None:
        """Add a row for a property."""
        self.rows.append(
            {
                "ten_name": tenant or None,
                "owner_name": f"Ca' {self._random.choice(STEMS)}{self._random.choice(ENDINGS[:3])}",
                "function": function,
                "an_rendi": round(self._random.lognormvariate(3.2, 0.6)),
                "place": f"synthetic lane in {site.island.parish}",
                "parish_std": site.island.parish,
                "sestiere": site.island.sestiere,
                "PP_Function_TOP": kind,
                "PP_Function_MID": uses or kind,
                "PP_Bottega_STD": trade and trade.spellings[0].upper(),
                "PP_Bottega_TRAD": trade and trade.english.upper(),
                "PP_Bottega_METACATEGORY": trade and trade.category.upper(),
                "geometry": point(site.at),
                **truth,
            }
        )

    def shopkeeper(self, name: str, **truth: Any) -> None:
        """Add one shopkeeper's rows: a shop, perhaps a house, and now and then a second shop."""
        random = self._random
        trade = random.choice(self._common if random.random() < 0.55 else self._trades)
        recorded = trade if random.random() < 0.88 else None
        wares = f" da {trade.spellings[0]}" if recorded else ""
        shop = self.site(0j, 330) if random.random() < 0.6 else self.site()
        ways_to_write_it = [name, f"signor {name}", f"{name} {trade.spellings[0].title()}"]
        (written,) = random.choices(ways_to_write_it, weights=[10, 1, 1])
        (home,) = random.choices(["at the shop", "elsewhere", "not recorded"], weights=[3, 5, 2])
        if home == "at the shop":
            self.write(shop, written, f"casa e bottega{wares}", "CASA,BOTTEGA", "", recorded, **truth)
        else:
            self.write(shop, written, f"bottega{wares}", "BOTTEGA", "", recorded, **truth)
        if home == "elsewhere":
            self.write(self.site(shop.at), name, "casa", "CASA", **truth)
        if random.random() < 0.12:
            self.write(self.site(shop.at), name, f"bottega{wares}", "BOTTEGA", "", recorded, **truth)


def make_rows(ground: Ground, random: Random) -> list[dict[str, Any]]:
    """All the register's rows, parish by parish and from west to east."""
    clerk = Clerk(ground, random)
    names = [f"{given} {stem}{ending}" for given, stem, ending in product(GIVEN, STEMS, ENDINGS)]
    random.shuffle(names)
    planted = [names.pop() for _ in range(PLANTED_NAMES)]
    # Each planted name is borne by two shopkeepers and, every other time, by a householder too.
    for number in range(SHOPKEEPERS):
        namesake = number < 2 * PLANTED_NAMES
        clerk.shopkeeper(
            planted[number // 2] if namesake else names.pop(), person=f"S{number}", planted=namesake
        )
    for number in range(HOUSEHOLDS):
        namesake = number < PLANTED_NAMES // 2
        name = planted[2 * number] if namesake else names.pop()
        if number >= HOUSEHOLDS - PATRICIANS:
            name = f"Nobil Homo {name}"
        clerk.write(clerk.site(), name, "casa", "CASA", person=f"H{number}", planted=namesake)
    for function, kind, uses, count in OTHER_PROPERTY:
        for _ in range(count):
            clerk.write(clerk.site(0j, 550), "", function, kind, uses)
    for tenant in ("vuota", "inaffittata", "per uso del padrone", "") * 3:
        clerk.write(clerk.site(), tenant, "bottega", "BOTTEGA")
    ghetto = next(island for island in ground.islands if island.parish == "Ghetto")
    clerk.write(Site(ghetto.campo + 5, ghetto), "", "sinagoga", "CHIESA")
    return sorted(clerk.rows, key=lambda row: (row["parish_std"], row["geometry"].x))
