"""Fills in the HTML templates in templates/. Every value is escaped, so text stays text."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from .about import ROOT
from .dependencies import require_package

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: Any) -> str:
    """The HTML of a template, such as "reports/page.html". A value that it lacks is an error."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    require_package("jinja2")
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(ROOT / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
