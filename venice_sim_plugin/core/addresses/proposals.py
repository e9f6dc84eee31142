"""Proposes a known street for a name that matches none: one spelt nearly alike, or one that it shortens."""

import re
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from ..config.addresses import AddressRules, plain_words
from .gazetteer import Gazetteer
from .reading import AddressReader, StreetName

_CLEAR_LEAD = 0.05  # in likeness, which a proposal must have over any street that lies elsewhere
_SAME_PLACE_M = 25  # two known names that lie this near, and are spelt nearly alike, are one street's
_LISTED_BELOW = 0.15  # a name that falls no further short of the likeness is still shown to the user
_FEWEST_LETTERS = 4  # in less, one wrong letter makes another word
_LEAST_LIKENESS_OF_WORDS = 0.5  # of those in which two names differ, however much else they share
_MOST_LISTED = 4
_DIGITS = re.compile(r"\d+")


class Proposal(NamedTuple):
    """What the user is offered for a spelling."""

    street: str  # empty unless one street is clearly the likeliest
    others: tuple[str, ...]


def propose(name: StreetName, gazetteer: Gazetteer, rules: AddressRules) -> Proposal:
    """The streets that a name may mean, the likeliest first."""
    as_written = _propose_as_written(name, gazetteer, rules)
    mended = None if name.kind or as_written.street else _with_street_word_mended(name, rules)
    if mended is None:
        return as_written
    as_mended = _propose_as_written(mended, gazetteer, rules)
    return as_mended if as_mended.street else as_written


def _with_street_word_mended(name: StreetName, rules: AddressRules) -> StreetName | None:
    """The name as it would be if its first or last word is a misspelt street word, as in Long Stret."""
    words = plain_words(name.written)
    for position, street_words in ((-1, rules.words_after), (0, rules.words_before)):
        alike = get_close_matches(words[position], sorted(set(street_words.values())), 1, rules.likeness)
        if alike and len(words) > 1:
            words[position] = alike[0]
            return AddressReader(rules).name(" ".join(words))
    return None


def _propose_as_written(name: StreetName, gazetteer: Gazetteer, rules: AddressRules) -> Proposal:
    likeness = _likenesses(name, gazetteer, rules)
    stems = sorted(likeness, key=lambda stem: (-likeness[stem], stem))
    labels = [_labels(stem, name.kind, gazetteer) for stem in stems[:_MOST_LISTED]]
    listed = [label for of_one_stem in labels for label in of_one_stem][:_MOST_LISTED]
    if not stems or likeness[stems[0]] < rules.likeness or len(labels[0]) > 1:
        return Proposal("", tuple(listed))

    best = stems[0]
    rivals = [
        stem
        for stem in stems[1:]
        if likeness[best] - likeness[stem] < _CLEAR_LEAD or _shortens(name, gazetteer.names[stem])
    ]
    if best == name.stem or all(_are_one_street(best, rival, gazetteer, rules) for rival in rivals):
        return Proposal(listed[0], tuple(listed[1:]))
    return Proposal("", tuple(listed))


def longer_names(name: StreetName, gazetteer: Gazetteer) -> tuple[str, ...]:
    """The known streets that a bare name may be short for, although it is also the name of one."""
    stems = [stem for stem, known in gazetteer.names.items() if stem != name.stem and _shortens(name, known)]
    return tuple(label for stem in stems[:_MOST_LISTED] for label in _labels(stem, "", gazetteer))


def _likenesses(name: StreetName, gazetteer: Gazetteer, rules: AddressRules) -> dict[str, float]:
    """From 0 to 1, how like the name each known stem is that is worth listing."""
    least = rules.likeness - _LISTED_BELOW
    matcher = SequenceMatcher(b=name.stem, autojunk=False)
    likenesses = {}
    for stem, known in gazetteer.names.items():
        matcher.set_seq1(stem)
        likeness = 0.0
        if matcher.real_quick_ratio() >= least and matcher.quick_ratio() >= least:
            likeness = matcher.ratio()
        if _shortens(name, known):
            likeness = max(likeness, rules.likeness)
        if likeness < least:
            continue
        is_doubtful = (
            max(len(name.stem), len(stem)) < _FEWEST_LETTERS
            or _are_told_apart(name, known, rules)
            or not _may_be_of_kind(stem, name.kind, gazetteer)
        )
        likenesses[stem] = least if is_doubtful and stem != name.stem else likeness
    return likenesses


def _may_be_of_kind(stem: str, kind: str, gazetteer: Gazetteer) -> bool:
    """Whether a street with this stem has that street word, or either goes without one."""
    return not kind or any(street.name.kind in ("", kind) for street in gazetteer.namesakes(stem).streets)


def _shortens(name: StreetName, known: StreetName) -> bool:
    """Whether it leaves out words or cuts them to initials, as Chapel and C. Field do for Chapel Field."""
    if len(name.stem) < _FEWEST_LETTERS:
        return False
    if len(name.words) == len(known.words):
        return all(word in (other, other[0]) for word, other in zip(name.words, known.words, strict=True))
    return set(name.words).issubset(known.words)


def _are_told_apart(name: StreetName, known: StreetName, rules: AddressRules) -> bool:
    """Whether two names differ in a number, in a word such as upper, or in a word that is no mere slip."""
    if _DIGITS.findall(name.stem) != _DIGITS.findall(known.stem):
        return True
    own_words = _words_lacking_in(known, name)
    known_words = _words_lacking_in(name, known)
    own_is_telling = not rules.telling_words.isdisjoint(own_words)
    known_is_telling = not rules.telling_words.isdisjoint(known_words)
    if not own_words or not known_words:
        return own_is_telling or known_is_telling
    if own_is_telling and known_is_telling:
        return True
    own_rest = "".join(own_words)
    is_unlike = SequenceMatcher(a=own_rest, b="".join(known_words)).ratio() < _LEAST_LIKENESS_OF_WORDS
    return is_unlike and len(own_rest) >= _FEWEST_LETTERS


def _words_lacking_in(other: StreetName, name: StreetName) -> list[str]:
    """The words of a name that the other lacks. A last letter does not count, as in grand and grande."""
    forms = {form for word in other.words for form in (word, word[:-1])}
    return [word for word in name.words if word not in forms and word[:-1] not in other.words]


def _are_one_street(stem: str, other: str, gazetteer: Gazetteer, rules: AddressRules) -> bool:
    """Whether two known stems are spellings of one street, as where the addresses have slips of their own."""
    if SequenceMatcher(a=stem, b=other).ratio() < rules.likeness:
        return False
    if _are_told_apart(gazetteer.names[stem], gazetteer.names[other], rules):
        return False
    return any(
        street.shape.distance(other_street.shape) <= _SAME_PLACE_M
        for street in gazetteer.namesakes(stem).streets
        for other_street in gazetteer.namesakes(other).streets
    )


def _labels(stem: str, kind: str, gazetteer: Gazetteer) -> list[str]:
    """What to call the streets with this stem, for a name whose street word is `kind`.

    A bare name is left bare if there are several, so that each row's number can still settle which is meant.
    """
    names = sorted({street.name for street in gazetteer.namesakes(stem).streets})
    fitting = [name for name in names if name.kind == kind] or names
    if len(fitting) > 1 and not kind:
        return [" ".join(fitting[0].words).title()]
    return [name.written for name in fitting]
