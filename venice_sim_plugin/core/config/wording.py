"""How the register's words are read. wording.toml explains each entry."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from ..base.text import fold, tokens
from .entries import Entry
from .shapes import TEXT, TEXT_PAIRS, WORDS, WORDS_BY_NAME

_TABLES = (
    "tenants",
    "uses",
    "functions",
    "spelling",
    "network",
    "communities",
    "landmarks",
    "maps",
    "premises",
)
_TENANTS_KEYS = (
    "preambles",
    "not_a_person",
    "dittos",
    "titles",
    "kept_titles",
    "second_names",
    "trade_links",
    "trades_end_names",
    "trade_after_name",
    "partners",
    "not_partners",
    "brothers",
)
_USES_KEYS = ("house", "shop", "store", "never_places", "places_only_with_trade", "dwellings")
_FUNCTIONS_KEYS = ("whole_phrases", "asides", "trade_leads", "never_trades", "uses")
_LANDMARKS_KEYS = ("chapels", "later", "prefix", "small_words", "saint", "street")
_MAPS = ("economic", "social", "institutional")
_MATCHES_NOTHING = "(?!)"
_WORDS_KEPT = 2**17  # far more different words than a register has


class _Respelling(NamedTuple):
    """A replacement that removes one difference between spellings."""

    pattern: re.Pattern[str]
    replacement: str


class UsesInText(NamedTuple):
    """The uses that a text names, and its other words."""

    words_by_use: dict[str, str]  # such as "public house" under TAVERN
    rest: str


class Wording:
    """The words and patterns by which tenants, uses, trades, ferries and landmarks are recognised.

    Patterns are to be tried on folded text: lower case, without accents.
    """

    def __init__(self, file: Entry) -> None:
        file.check_keys(_TABLES)
        self._read_tenants(file.table("tenants", _TENANTS_KEYS))
        self._read_uses(file.table("uses", _USES_KEYS))
        self._read_functions(file.table("functions", _FUNCTIONS_KEYS))
        self._read_premises(file.table("premises", ("trades", "but_not"), default={}))
        self._read_spelling(file.table("spelling", ("alike", "trades", "names")))
        self._read_landmarks(file.table("landmarks", _LANDMARKS_KEYS))

        network = file.table("network", ("ferry",))
        self.ferry = network.converted("ferry", WORDS, _any_whole_word)  # in the type of a network's line
        self.communities = _patterns_by_name(file.table("communities"))  # each fits its parishes' names
        # For each map of Explore register: its groups, and the classes, uses or trades in each.
        maps = file.table("maps", _MAPS)
        self.maps: dict[str, dict[str, list[str]]] = {
            name: maps.converted(name, WORDS_BY_NAME, dict) for name in _MAPS
        }

        # A register repeats its words many times, so each is worked out once.
        self.community = lru_cache(_WORDS_KEPT)(self._community)
        self.sound = lru_cache(_WORDS_KEPT)(self._sound)
        self.usual_form = lru_cache(_WORDS_KEPT)(self._usual_form)

    def uses_in(self, text: str) -> UsesInText:
        """Find each use in folded text in turn, and cut its words out: "public house" leaves no "house"."""
        words_by_use = {}
        for use, pattern in self._use_phrases.items():
            if found := pattern.search(text):
                words_by_use[use] = found[0]
                text = pattern.sub(" ", text)
        return UsesInText(words_by_use, text)

    def usual_uses(self, cell: str) -> str:
        """A cell of classes or uses in this file's own words: "maison, boutique" gives "HOUSE,SHOP".

        Other words stay, in capitals. Unless the file has `whole_phrases`, the cell is left as it is.
        """
        if not self.whole_phrases:
            return cell
        uses: list[str] = []
        for entry in tokens(cell):
            named = () if entry in self.use_words else self.uses_in(spaced(entry)).words_by_use
            uses += named or [entry]
        return ",".join(dict.fromkeys(uses))

    def _community(self, parish: str) -> str:
        """The community that lives in this parish, or "" if it is no community's own."""
        for name, pattern in self.communities.items():
            if pattern.search(fold(parish)):
                return name
        return ""

    def _sound(self, word: str) -> str:
        """What the spellings of one trade share."""
        return _respelt(_respelt(word, self._general_respellings), self._trade_respellings)

    def _usual_form(self, word: str) -> str:
        """What the spellings of one word of a name share."""
        respelt = _respelt(word, self._general_respellings)
        return self.given_names.get(respelt, respelt)

    def _read_tenants(self, tenants: Entry) -> None:
        self.preambles = tenants.pattern("preambles")  # openings after which the name follows
        self.not_a_person = tenants.pattern("not_a_person")
        self.dittos = tenants.converted("dittos", WORDS, _in_any_case, default=[])  # "as in the cell above"
        self.titles = _word_set(tenants, "titles")  # dropped from the start of a name
        # The usual form of each title that tells two bearers of a name apart, such as "Mrs".
        kept_titles = tenants.converted("kept_titles", WORDS, _split_each, default=[])
        self.kept_titles = {form: forms[0] for forms in kept_titles for form in forms}
        self.second_names = _word_set(tenants, "second_names")  # given names, such as Battista
        self.trade_links = _word_set(tenants, "trade_links")  # lead in to a trade after a name
        self.trades_end_names = tenants.flag("trades_end_names", default=True)  # false if they are surnames
        self.trade_after_name = tenants.flag("trade_after_name", default=False)  # whether that one counts
        self.partners = _optional_pattern(tenants, "partners")  # stands between the names of two people
        self.not_partners = _optional_pattern(tenants, "not_partners")  # shows that a part is no such name
        self.brothers = _optional_pattern(tenants, "brothers")  # is dropped from before a shared surname

    def _read_premises(self, premises: Entry) -> None:
        """Read which functions name a place of work, though the register gives no trade."""
        self.premises = _patterns_by_name(premises.table("trades", default={}))  # by the trade's spelling
        self.not_premises = _patterns_by_name(premises.table("but_not", default={}))  # by the reason

    def _read_uses(self, uses: Entry) -> None:
        """Read the values of the register's columns for class and uses."""
        self.house: str = uses.converted("house", TEXT, _single_value)
        self.shop: str = uses.converted("shop", TEXT, _single_value)
        self.store: str = uses.converted("store", TEXT, _single_value)
        self.never_places = _word_set(uses, "never_places")
        self.places_only_with_trade = _word_set(uses, "places_only_with_trade")
        self.dwellings = _word_set(uses, "dwellings")
        self.classes = self.never_places | {self.house, self.shop, self.store}

    def _read_functions(self, functions: Entry) -> None:
        """Read how a row's function gives its uses and trade, where the register has no columns for them."""
        self.use_words = _patterns_by_name(functions.table("uses"))
        self.whole_phrases = functions.flag("whole_phrases", default=False)  # or else word by word
        self._use_phrases = _phrases_by_name(functions.table("uses")) if self.whole_phrases else {}
        self.trade_leads = _word_set(functions, "trade_leads")  # words after which a trade may stand
        self.never_trades = functions.pattern("never_trades")  # words that only look like one
        self.asides = functions.pattern("asides")  # what lies beside the property, and is cut out first

    def _read_spelling(self, spelling: Entry) -> None:
        self._general_respellings = spelling.converted("alike", TEXT_PAIRS, _respellings)
        self._trade_respellings = spelling.converted("trades", TEXT_PAIRS, _respellings)
        self.given_names: dict[str, str] = {}  # the usual form of each respelt one
        for forms in spelling.converted("names", WORDS, _split_each):
            for form in forms:
                try:
                    respelt = _respelt(form, self._general_respellings)
                except (re.error, IndexError, TypeError) as error:  # a replacement is checked only in use
                    raise spelling.fault(f"in alike, a replacement cannot be made ({error})") from error
                self.given_names[respelt] = forms[0]

    def _read_landmarks(self, landmarks: Entry) -> None:
        self.chapels = landmarks.pattern("chapels")  # places of worship that are no parish's church
        self.later_landmarks = landmarks.pattern("later")  # those that are later than the register
        self.landmark_prefix = landmarks.pattern("prefix")  # dropped from the start of a name
        self.small_words = _word_set(landmarks, "small_words")  # stay in lower case in a name
        self.street = _optional_pattern(landmarks, "street")  # fits an address that is a street's name
        self.saint = landmarks.pattern("saint")  # left out when a parish is matched to its church


def spaced(text: str) -> str:
    """The text folded, with a space for each hyphen or underscore, and with plain apostrophes."""
    return fold(re.sub("[-_]", " ", text).replace("\u2019", "'"))


def _word_set(entry: Entry, key: str) -> frozenset[str]:
    return entry.converted(key, WORDS, frozenset)


def _optional_pattern(entry: Entry, key: str) -> re.Pattern[str]:
    return entry.parsed(key, re.compile, default=_MATCHES_NOTHING)


def _patterns_by_name(entry: Entry) -> dict[str, re.Pattern[str]]:
    return {name: entry.pattern(name) for name in entry}


def _phrases_by_name(entry: Entry) -> dict[str, re.Pattern[str]]:
    """Each pattern, made to fit whole words only."""
    return {name: entry.parsed(name, lambda text: re.compile(rf"\b(?:{text})\b")) for name in entry}


def _single_value(value: Any) -> Any:
    """The value itself, unless it is a list or a table."""
    if isinstance(value, list | dict):
        raise TypeError("it holds several values")
    return value


def _in_any_case(words: Iterable[str]) -> frozenset[str]:
    """Each word as it stands, with a capital, and all in capitals."""
    return frozenset(form for word in words for form in (word, word.capitalize(), word.upper()))


def _any_whole_word(words: Iterable[str]) -> re.Pattern[str]:
    """A pattern that finds any of these words in folded text."""
    alternatives = [rf"\b{re.escape(fold(word))}\b" for word in words]
    return re.compile("|".join(alternatives) or _MATCHES_NOTHING)


def _split_each(texts: Iterable[str]) -> list[list[str]]:
    return [text.split() for text in texts]


def _respellings(pairs: Iterable[list[str]]) -> list[_Respelling]:
    return [_Respelling(re.compile(pattern), replacement) for pattern, replacement in pairs]


def _respelt(word: str, respellings: list[_Respelling]) -> str:
    for pattern, replacement in respellings:
        word = pattern.sub(replacement, word)
    return word
