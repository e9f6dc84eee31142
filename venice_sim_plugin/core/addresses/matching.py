"""Chooses the known street that an address means, by its spelling, the user's rulings and any proposals."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..base.errors import InputError
from ..config.addresses import NO, STREET_NAMES, AddressRules, Ruling
from .exactness import CONFIRMED, PROPOSED, Failure
from .gazetteer import Gazetteer
from .proposals import Proposal, longer_names, propose
from .reading import AddressReader, HouseNumber, StreetName
from .street import Spot, Street

_NO_PROPOSAL = Proposal("", ())


class Match(NamedTuple):
    """The streets that a name may mean, before any house number is looked at."""

    streets: tuple[Street, ...] = ()
    strays: tuple[Street, ...] = ()  # see `Namesakes`
    failure: Failure | None = None  # why the name alone does not settle it
    mark: str = ""  # PROPOSED or CONFIRMED, if they were found under another spelling
    proposal: Proposal = _NO_PROPOSAL

    def locate(self, number: HouseNumber | None, dweller: str) -> Spot | Failure:
        """The spot for a number. One that is known on only one of several streets settles which is meant."""
        with_number = [street for street in self.streets if street.has(number)]
        with_number = with_number or [street for street in self.strays if street.has(number)]
        if self.failure and len(with_number) != 1:
            return self.failure
        street = with_number[0] if len(with_number) == 1 else self.streets[0]
        spot = street.locate(number, dweller)
        return spot if isinstance(spot, Failure) else spot._replace(mark=self.mark)


def rulings_by_name(rulings: Iterable[Ruling], reader: AddressReader) -> dict[StreetName, str]:
    """The street that the user has ruled each name to mean. Two rulings on one name must agree."""
    by_name: dict[StreetName, str] = {}
    for ruling in rulings:
        name = reader.name(ruling.spelling)
        if name is None:
            continue
        earlier = by_name.setdefault(name, ruling.street)
        if reader.name(earlier) != reader.name(ruling.street):
            raise InputError(
                f"In {STREET_NAMES}, '{ruling.spelling}' is taken both for '{earlier}' and for "
                f"'{ruling.street}'. Keep one of the two rows."
            )
    return by_name


class Matcher:
    """Matches the names that one register uses."""

    def __init__(
        self,
        names: Iterable[StreetName],
        gazetteer: Gazetteer,
        rulings: dict[StreetName, str],
        rules: AddressRules,
        *,
        accepts_proposals: bool,
    ) -> None:
        self._gazetteer = gazetteer
        self._rulings = rulings
        self._rules = rules
        self._reader = AddressReader(rules)
        self._accepts_proposals = accepts_proposals
        # If the register has both Mill Lane and Mill Yard then both exist, though only one may be known.
        self._kinds_used: dict[str, set[str]] = defaultdict(set)
        for name in names:
            if name.kind and name not in rulings:
                self._kinds_used[name.stem].add(name.kind)

    def match(self, name: StreetName) -> Match:
        """The streets that a name of the register may mean."""
        if name in self._rulings:
            if self._rulings[name] == NO:
                return Match(failure=Failure.REFUSED)
            return self._under_other_spelling(self._rulings[name], CONFIRMED)

        match = self._as_spelt(name, self._kinds_used[name.stem])
        if match.streets:
            others = () if name.kind else longer_names(name, self._gazetteer)
            return match._replace(proposal=Proposal("", others))
        proposal = self._proposal(name)
        if not proposal.street:
            return Match(failure=Failure.UNKNOWN, proposal=proposal)
        if not self._accepts_proposals:
            return Match(failure=Failure.UNCONFIRMED, proposal=proposal)
        return self._under_other_spelling(proposal.street, PROPOSED)._replace(proposal=proposal)

    def _proposal(self, name: StreetName) -> Proposal:
        """What is proposed for a name. Mill Lane is only listed for Mill Yard if the register has both."""
        proposal = propose(name, self._gazetteer, self._rules)
        proposed = self._reader.name(proposal.street)
        if proposed and proposed.stem == name.stem and proposed.kind in self._kinds_used[name.stem]:
            return Proposal("", (proposal.street, *proposal.others))
        return proposal

    def _under_other_spelling(self, written: str, mark: str) -> Match:
        name = self._reader.name(written)
        if name is None:
            return Match(failure=Failure.UNKNOWN)
        return self._as_spelt(name, set())._replace(mark=mark)

    def _as_spelt(self, name: StreetName, kinds_used: set[str]) -> Match:
        """The streets of that very name. `kinds_used` are the street words that the register gives it."""
        namesakes = self._gazetteer.namesakes(name.stem)
        kinds_known = {street.name.kind for street in namesakes.streets}
        if name.kind and name.kind in kinds_known:
            kinds = {name.kind}
            is_unclear = False
        elif not name.kind or kinds_known == {""}:  # on one side or the other, the name is bare
            kinds = kinds_known
            is_unclear = len((kinds_known | kinds_used) - {""}) > 1
        else:
            return Match(failure=Failure.UNKNOWN)

        streets = tuple(street for street in namesakes.streets if street.name.kind in kinds)
        strays = tuple(street for street in namesakes.strays if street.name.kind in kinds)
        if not streets:
            return Match(failure=Failure.UNKNOWN)
        if is_unclear:
            return Match(streets, strays, Failure.SEVERAL_KINDS)
        return Match(streets, strays, Failure.FAR_APART if len(streets) > 1 else None)
