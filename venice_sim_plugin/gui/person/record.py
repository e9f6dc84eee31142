"""The HTML of the pages Profile and Register, which say who someone is, and on what evidence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.analysis.evidence import is_invented
from ...core.analysis.profile import link_in_words, profile_of
from ...core.analysis.register_facts import row_facts
from ...layers.translation import tr
from ..common.html import panel_html

if TYPE_CHECKING:
    from ...core.analysis.biography import Biography


def profile_page(biography: Biography, rent_unit: str) -> str:
    """Who someone is, sorted by the evidence for it: corrected, recorded, inferred or generated."""
    return panel_html(
        "profile.html",
        household=biography.household,
        workmates=biography.workmates,
        workplace=biography.workplace,
        **profile_of(biography, rent_unit, tr)._asdict(),
    )


def register_page(biography: Biography, rent_unit: str, link_threshold: float) -> str:
    """Someone's rows of the register, and the links by which they were joined."""
    return panel_html(
        "register.html",
        synthetic=bool(biography.agent.get("synthetic")),
        invented=is_invented(biography.agent),
        source_rows=biography.agent["source_rows"],
        rows=[
            {"id": row["row_id"], "facts": row_facts(row, rent_unit, tr)} for row in biography.register_rows
        ],
        links=[link_in_words(link, link_threshold, tr) for link in biography.links if link["joined"]],
    )
