"""What follows for a person from the occupation that the register gives them: a shop, other work, or none."""

from collections.abc import Iterable

from ..base.text import tokens
from ..config.assumptions import Assumptions
from ..config.persons import person_words
from ..config.roles import MERCHANT
from ..config.trades_and_places import Trade, Work
from .trades import Vocabulary

ATTESTED = "attested"  # a value of the columns `role_basis` and `workplace_basis`
ASSIGNED = "assigned"  # another
INFERRED = "inferred"  # a `role_basis`, where the role follows from a place in a household or an age

_MERCHANT_WITH_NO_SHOP = "trader"  # since the role merchant stands for keeping one


def names_a_shop(cell: str, vocabulary: Vocabulary) -> bool:
    """Whether any of the occupations in a cell is a shopkeeper's."""
    return any(vocabulary.lookup(word).work == Work.SHOP for word in tokens(cell))


def shopkeepers_trade(words: Iterable[str], vocabulary: Vocabulary) -> Trade:
    """The main trade of someone who keeps a shop. A status, such as widow, is no trade."""
    trade = vocabulary.main(words)
    return vocabulary.unrecorded if trade.work == Work.NONE else trade


def main_occupation(words: Iterable[str], vocabulary: Vocabulary, assumptions: Assumptions) -> Trade | None:
    """The main occupation that the words name, if any. A word for a relation, such as "niece", is none."""
    persons = person_words(assumptions.texts)
    words = [word for word in words if vocabulary.knows(word) or not (persons and persons.relation(word))]
    return vocabulary.main(words) if words else None


def occupation_columns(occupation: Trade, assumptions: Assumptions) -> dict[str, str]:
    """The cells that say what someone does who has this occupation, and no shop."""
    name = _MERCHANT_WITH_NO_SHOP if occupation.english == MERCHANT else occupation.english
    role = assumptions.roles.by_name.get(name)
    return {
        "role": name,
        "trade": name,
        "category": role.category if role else occupation.category,
        "work": str(occupation.work),
        "role_basis": ATTESTED,
    }
