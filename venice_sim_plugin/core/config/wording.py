"""How the register's words are read. wording.toml explains each entry."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from ..base.text import fold


class Wording:
    def __init__(self, table: Mapping[str, Any]) -> None:
        tenants, uses, landmarks, functions = (
            table[each] for each in ("tenants", "uses", "landmarks", "functions")
        )
        self.preambles = re.compile(tenants["preambles"])
        self.not_a_person = re.compile(tenants["not_a_person"])
        marks = tenants.get("dittos", ())
        self.dittos = frozenset(form for mark in marks for form in (mark, mark.capitalize(), mark.upper()))
        self.titles = frozenset(tenants["titles"])
        self.second_names = frozenset(tenants["second_names"])
        self.trade_links = frozenset(tenants["trade_links"])
        self.house: str = uses["house"]
        self.shop: str = uses["shop"]
        self.store: str = uses["store"]
        self.never_places = frozenset(uses["never_places"])
        self.places_only_with_trade = frozenset(uses["places_only_with_trade"])
        self.dwellings = frozenset(uses["dwellings"])
        self.classes = self.never_places | {self.house, self.shop, self.store}
        self.use_words = {use: re.compile(pattern) for use, pattern in functions["uses"].items()}
        self.trade_leads = frozenset(functions["trade_leads"])
        self.never_trades = re.compile(functions["never_trades"])
        self.asides = re.compile(functions["asides"])
        self.ferry = re.compile(
            "|".join(rf"\b{re.escape(fold(word))}\b" for word in table["network"]["ferry"]) or "(?!)"
        )
        self.communities = {name: re.compile(pattern) for name, pattern in table["communities"].items()}
        self.chapels = re.compile(landmarks["chapels"])
        self.later_landmarks = re.compile(landmarks["later"])
        self.landmark_prefix = re.compile(landmarks["prefix"])
        self.small_words = frozenset(landmarks["small_words"])
        self.saint = re.compile(landmarks["saint"])
        self.maps = {name: dict(table["maps"][name]) for name in ("economic", "social", "institutional")}
        spelling = table["spelling"]
        self._rules = {
            kind: [(re.compile(old), new) for old, new in spelling[kind]] for kind in ("alike", "trades")
        }
        self.given_names = {
            self._spelt(form, "alike"): forms.split()[0]
            for forms in spelling["names"]
            for form in forms.split()
        }
        self.sound, self.usual_form = cache(self._sound), cache(self._usual_form)

    def community(self, parish: str) -> str:
        return next((name for name, pattern in self.communities.items() if pattern.search(fold(parish))), "")

    def _spelt(self, word: str, rules: str) -> str:
        for old, new in self._rules[rules]:
            word = old.sub(new, word)
        return word

    def _sound(self, word: str) -> str:
        """What the spellings of one trade share."""
        return self._spelt(self._spelt(word, "alike"), "trades")

    def _usual_form(self, word: str) -> str:
        """What the spellings of one word of a name share."""
        return self.given_names.get(word := self._spelt(word, "alike"), word)
