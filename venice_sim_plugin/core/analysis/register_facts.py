"""What one row of the register says, in the words that the dock and the web player share."""

from typing import Any

from .evidence import Translate
from .profile import Fact, is_read_from_text, rent_in_words


def row_facts(row: dict[str, Any], rent_unit: str, tr: Translate) -> list[Fact]:
    """What the register itself says in a row."""
    row = row | {"rent": rent_in_words(row["rent"], rent_unit, tr)}
    if row.get("unnamed"):  # then its name was made up from its occupation
        row["tenant"] = ""
    labels = {
        "tenant": tr("Name") if row.get("listing") else tr("Tenant"),
        "function": tr("Property"),
        "trade": tr("Trade"),
        "owner": tr("Owner"),
        "rent": tr("Rent"),
        "address": tr("Address"),
        "number": tr("Number"),
        "parish": tr("Parish"),
        "year": tr("Year"),
        "relation": tr("Relation"),
        "sex": tr("Sex"),
        "age": tr("Age"),
        "birth_year": tr("Born"),
        "spouse": tr("Spouse"),
        "spouse_birth_year": tr("Spouse born"),
        "children": tr("Children"),
        "children_birth_years": tr("Children born"),
        "lodgers": tr("Lodgers"),
        "lodger_surnames": tr("Their surnames"),
        "lodger_birth_years": tr("Lodgers born"),
        "lodger_occupations": tr("Their occupations"),
    }
    return [
        Fact(label, row.get(column)) for column, label in labels.items() if not is_read_from_text(row, column)
    ]
