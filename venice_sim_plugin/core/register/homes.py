"""The columns that say where someone lives and works, and on which rows that rests."""

from collections.abc import Mapping
from typing import Any

from ..base.text import join_ids
from ..config.assumptions import Assumptions


def shops_text(degrees: Any) -> str:
    """Shops as WKT in longitude and latitude, which stays right however the layer is reprojected."""
    return "MULTIPOINT (" + ", ".join(f"({lon:.8f} {lat:.8f})" for lon, lat in degrees) + ")"


def person_entry(
    home: Any, basis: str, at_shop: bool, shops: Mapping[str, Any], assumptions: Assumptions
) -> dict[str, Any]:
    """`home` is a row of the register. `shops` has each workplace's longitude and latitude, by row id."""
    return {
        "parish": home.parish,
        "sestiere": home.sestiere,
        "community": assumptions.wording.community(home.parish),
        "home_basis": basis,
        "home_row": "" if basis == "unknown" else home.id,
        "rent": home.amount,
        "lives_at_shop": "unknown" if basis in ("unknown", "drawn") else "yes" if at_shop else "no",
        "shop_count": len(shops),
        "shop_rows": join_ids(shops),
        "shops": shops_text(shops.values()) if shops else "",
        "evidence": "attested",
        "origin": home.origin,
        "synthetic": home.synthetic,
    }
