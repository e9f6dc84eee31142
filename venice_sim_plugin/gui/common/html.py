"""Makes the dock's HTML, from the templates in templates/panel."""

from typing import Any

from ...core.analysis.evidence import age_in_words
from ...core.base.errors import InputError
from ...core.base.templates import render
from ...layers.translation import tr


def panel_html(template: str, /, **values: Any) -> str:
    """The HTML of a template such as "profile.html", which may call `tr` on its own words."""
    return render(f"panel/{template}", tr=tr, age_in_words=age_in_words, **values)


def text_as_html(text: str) -> str:
    """HTML that shows just this text, for a tool tip or the message bar, which would read markup in it."""
    try:
        return panel_html("text.html", lines=text.split("\n"))
    except InputError:
        # Jinja2 is missing. The dock must load all the same, and then no run can be opened whose text
        # might hold markup.
        return text
