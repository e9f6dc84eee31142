"""Every setting, declared once. Processing parameters, command-line flags and the docs draw on this."""

from __future__ import annotations

import math
import re
import tomllib
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any

from ..base.about import DATA
from ..base.errors import InputError
from ..base.text import DAY_S
from .method import Method, method_of

_CITY = tomllib.loads((DATA / "assumptions/city.toml").read_text("utf-8"))["settings"]
_SWITCH = ("on", "off")
_NOT_PUBLISHED = """hurry_speed loaded_speed late_share ferry_wait_min ferries_from_h ferries_until_h
ferry_fare coin_min usual_rent jitter_min doors"""
_YEARS = range(1000, 9001)
_AUTHORS = ("rules", "language")
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:(?P<port>\d{1,5}))?(/[\w./~%:+@-]*)?", re.ASCII)


def is_plain_address(url: str) -> bool:
    return bool((match := _ADDRESS.fullmatch(url)) and int(match["port"] or 0) < 2**16)


@dataclass(frozen=True)
class Spec:
    """What is said about a setting. `steps` names the pipeline steps that use it."""

    label: str
    help: str
    steps: tuple[str, ...]
    low: float = 0
    high: float = math.inf
    choices: tuple[str, ...] = ()
    basic: bool = False


def _setting(default: Any, steps: str, label: str, help: str, *limits: float, **more: Any) -> Any:
    spec = Spec(label, help, tuple(steps.split()), *limits, **more)  # type: ignore[arg-type]
    return field(default=default, metadata={"spec": spec})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The settings of a run. Values out of range are refused.

    >>> Settings(seed=7, days=3, ferry_limit_m=1500)
    """

    # fmt: off
    preset: str = _setting(
        "default", "merchants places simulate", "Method",
        "'published' follows the study by Lannoye and Kovalenko; 'default' improves on it.",
        choices=("default", "published"), basic=True)
    seed: int = _setting(
        1, "merchants personas simulate", "Seed",
        "The same inputs, settings and seed always give the same result.", 0, 2**31 - 1, basic=True)
    start: str = _setting(
        _CITY["start"], "personas simulate", "First day",
        "The run starts at midnight on this date (YYYY-MM-DD).", basic=True)
    days: int = _setting(1, "simulate", "Days", "How many days to simulate.", 1, 3660, basic=True)
    agents: int = _setting(
        0, "simulate", "Agents (0 for all)", "Simulate a random sample of this many people; 0 takes all.",
        0, 10**7, basic=True)
    population: str = _setting(
        "merchants", "merchants", "Population", "'city' adds the head of every other tenant household.",
        choices=("merchants", "city"), basic=True)
    scenario: str = _setting(
        "", "simulate", "Scenario",
        "A TOML file, or a shipped one such as news or dinner.", basic=True)
    social: str = _setting(
        "off", "simulate", "Social life",
        "People meet, talk, remember and plan. A scenario with news or an episode turns it on.",
        choices=("off", "on"), basic=True)
    customs: str = _setting(
        "on", "simulate", "Customs",
        "Sundays, feasts, mass, markets, supplies and evenings out. Off, every day is the routine alone.",
        choices=_SWITCH)
    stratify: str = _setting(
        "none", "simulate", "Stratify the sample by", "Each group gets its share.",
        choices=("none", "trade", "role", "sestiere", "parish"))
    fill_to: int = _setting(
        0, "simulate", "Fill households to (people)",
        "Adds synthetic members until the run has this many people; 0 adds none.", 0, 10**6)
    trade: str = _setting("", "simulate", "Only this trade", "Its English name, such as baker.")
    parish: str = _setting("", "simulate", "Only this parish", "The parish of each person's home.")
    only: str = _setting(
        "", "simulate", "Only these people", "Ids of agents or of their rows, separated by semicolons."
    )

    identity: str = _setting(
        "preset", "merchants", "Identity rule",
        "Takes the merchants of one method, whatever the method for places and routes.",
        choices=("preset", "default", "published"))
    row_order: str = _setting(
        "id", "merchants places", "Take the register's rows by",
        "By 'id', sorting the register changes nothing. 'file' is how release 0.1.0 settled ties.",
        choices=("id", "file"))
    crs: str = _setting(
        "", "reading", "Coordinate system, where none is stated",
        "Such as EPSG:32633. If empty, degrees are taken as WGS 84, and metres are tried on the streets.")
    encoding: str = _setting(
        "windows-1252", "reading", "Encoding of tables not in Unicode", "Such as windows-1250 or mac-roman.")
    repair: str = _setting(
        "auto", "repair", "Join gaps in the streets", "'auto' does so only if the network is in pieces.",
        choices=("auto", "on", "off"))
    gap_m: float = _setting(
        3.0, "repair", "Widest gap joined (m)", "A line that ends this near another is drawn on to it.",
        0, 50)
    link_pieces_m: float = _setting(
        0.0, "repair", "Longest link invented between pieces (m)",
        "Pieces that are still apart are joined once, across their narrowest gap.", 0, 200)
    node_crossings: bool = _setting(
        False, "repair", "Join streets that cross",
        "Leave it off if some pass over others. A street is never joined to a ferry that it crosses.")
    merge_spellings: bool = _setting(
        False, "merchants", "Merge spellings of names", "Score the proposed variants of a name as one name.")
    known_trades_only: bool = _setting(
        False, "merchants", "Known trades only", "Leave out shopkeepers whose trade is not recorded.")
    link_rare_names: bool = _setting(
        False, "merchants", "Link rare names at any distance",
        "Distance, parish and sestiere do not count against two rows whose surname is rare.")
    rare_surname_names: int = _setting(
        2, "merchants", "Names sharing a rare surname",
        "A surname is rare if at most this many different full names bear it.", 1, 100)
    draw_unknown_homes: bool = _setting(
        False, "merchants", "Draw unknown homes",
        "Put an unknown home in a dwelling drawn near the shop, instead of at the shop.")
    home_radius_m: float = _setting(
        300.0, "merchants", "Radius for drawn homes (m)", "How far from the shop a drawn home may lie.",
        1, 10_000)
    link_distance_m: float = _setting(
        500.0, "merchants", "Distance that halves a link (m)",
        "Two rows of one name score 1 / (1 + metres / this).", 1, 100_000)
    link_threshold: float = _setting(
        0.5, "merchants", "Score that joins two rows", "Rows scoring this or more are one person.", 0.01, 1)
    other_parish: float = _setting(
        0.8, "merchants", "Factor for another parish", "Multiplies the score of rows in two parishes.", 0, 1)
    other_sestiere: float = _setting(
        0.5, "merchants", "Factor for another sestiere", "Multiplies the score of rows in two sestieri.",
        0, 1)
    other_trade: float = _setting(
        0.8, "merchants", "Factor for a related trade",
        "Multiplies the score of two shops of different trades in one category.", 0, 1)
    other_category: float = _setting(
        0.5, "merchants", "Factor for an unrelated trade",
        "Multiplies the score of two shops whose trades are in different categories.", 0, 1)

    walk_speed: float = _setting(1.4, "simulate", "Walking speed (m/s)", "The usual pace.", 0.1, 5)
    hurry_speed: float = _setting(
        2.0, "simulate", "Greatest speed when late (m/s)", "Someone late walks faster, up to this.",
        0.1, 2)
    loaded_speed: float = _setting(1.1, "simulate", "Speed with a load (m/s)", "An assumption.", 0.1, 5)
    late_share: float = _setting(
        0.1, "simulate", "Share of walks to work begun late", "An assumption.", 0, 1)
    ferry_speed: float = _setting(1.4, "simulate", "Ferry speed (m/s)", "An assumption.", 0.1, 10)
    ferry_wait_min: float = _setting(
        5.0, "simulate", "Wait for a ferry (min)", "The wait at a landing before each ride; an assumption.",
        0, 120)
    ferry_limit_m: float = _setting(
        550.0, "network simulate", "Longest ferry ride (m)",
        "Keeps ferries to crossings. Raise it to allow hired boats; 0 shuts all ferries.", 0, 100_000)
    ferries_from_h: float = _setting(5.0, "simulate", "Ferries from (hour)", "An assumption.", 0, 24)
    ferries_until_h: float = _setting(
        23.0, "simulate", "Ferries until (hour)", "An assumption. From 0 until 24, they never stop.", 0, 24)
    ferry_fare: float = _setting(
        _CITY["ferry_fare"], "simulate", "Ferry fare (coins)", "In the city's smallest coin.", 0, 100)
    coin_min: float = _setting(
        1.0, "simulate", "Walk that a coin is worth (min)",
        "To someone who pays the usual rent; twice as much at half the rent. An assumption.", 0, 60)
    usual_rent: float = _setting(
        _CITY["usual_rent"], "simulate", "Usual rent", "The register's median.", 0.01, 10**6)
    door_limit_m: float = _setting(
        250.0, "audit simulate", "Furthest door from a street (m)",
        "A door further than this from any street is reported and left out.", 1, 10_000)
    doors: str = _setting(
        "island", "simulate", "Doors open onto",
        "The nearest street of their own 'island', where land is given, or the 'nearest' of all.",
        choices=("island", "nearest"))
    jitter_min: float = _setting(
        7.0, "simulate", "Personal clock error (min)",
        "Each agent keeps its times up to this much early or late, so the city does not move in pulses.",
        0, 30)

    check_every_min: int = _setting(
        15, "simulate", "Consider a detour every (min)", "How often an agent at rest considers one.", 1, 240)
    detours_from_h: float = _setting(
        5.0, "simulate", "Detours from (hour)", "The earliest hour for setting out.", 0, 24)
    detours_until_h: float = _setting(
        22.0, "simulate", "Detours until (hour)",
        "Nobody sets out from this hour on. It may be past midnight, though most routines end at 22:00.",
        0, 24)
    detours_a_day: int = _setting(
        2, "simulate", "Most detours a day", "The cap for each agent and calendar day.", 0, 48)
    cooldown_min: float = _setting(
        60.0, "simulate", "Rest between detours (min)",
        "From the end of one visit to setting out on the next.", 0, 1440)
    min_slack_min: float = _setting(
        45.0, "simulate", "Least slack for a detour (min)",
        "The time that must remain before the next obligation.", 0, 1440)
    reach_min: float = _setting(
        15.0, "simulate", "Furthest detour (min)", "By the network. Landmarks may lie further.", 0, 240)
    margin_min: float = _setting(
        5.0, "simulate", "Safety margin (min)", "Time left to spare after a detour.", 0, 240)
    dwell_share: float = _setting(
        0.7, "simulate", "Largest share of slack spent at a place", "Shortens visits when time is tight.",
        0.05, 1)
    drawn_per_kind: int = _setting(
        2, "simulate", "Candidates of each kind", "The most places of one kind offered at once.", 1, 10)
    most_of_a_kind: int = _setting(
        5000, "simulate", "Places of each kind open to detours",
        "If there are more, so many are drawn by the seed: memory grows with people times places.", 1, 10**6)
    offered: int = _setting(4, "simulate", "Options offered", "Besides staying put.", 1, 20)

    conversation: str = _setting(
        "on", "simulate", "Conversation", "In social life. Off, no news passes.", choices=_SWITCH)
    memory: str = _setting(
        "on", "simulate", "Memory", "Off, nothing seen or heard is kept, passed on or acted on.",
        choices=_SWITCH)
    reflection: str = _setting(
        "on", "simulate", "Reflection", "Off, nobody draws conclusions, or makes a friend to call on.",
        choices=_SWITCH)
    planning: str = _setting(
        "on", "simulate", "Planning", "Off, nobody plans a day, or makes room for a call or a gathering.",
        choices=_SWITCH)
    gating: str = _setting(
        "on", "simulate", "Gating", "Off, an episode's milestones wait for nobody.", choices=_SWITCH)
    prompting: str = _setting(
        "on", "simulate", "Prompting", "Off, someone who is blocked only waits.", choices=_SWITCH)

    mind: str = _setting(
        "rules", "minds", "Choices and thoughts by", "'language' asks a language model.", choices=_AUTHORS)
    language_share: float = _setting(
        1.0, "minds", "Share with a language mind", "Drawn by the seed. The rest keep the rule mind.", 0, 1)
    language_only: str = _setting(
        "", "minds", "Language minds only for", "Ids of agents or of their rows, separated by semicolons.")
    thoughts: str = _setting(
        "all", "minds", "Thoughts by the model",
        "'all' adds a call for each stay and trip; 'choices' takes only those that come with a choice.",
        choices=("all", "choices"))
    model: str = _setting("gpt-6-luna", "minds", "Model", "For choices and thoughts.")
    temperature: float = _setting(0.7, "minds", "Temperature", "For choices and thoughts.", 0, 2)
    embedding_model: str = _setting(
        "text-embedding-3-small", "minds", "Model for embeddings",
        "For the relevance of memories. If it is empty, or the server has none, words are compared.")
    personas_by: str = _setting(
        "rules", "authors", "Personas by", "Who writes personalities and routines.", choices=_AUTHORS)
    archetypes_by: str = _setting(
        "rules", "authors", "Archetypes by",
        "For model-written personas: the built-in archetypes ('rules'), or the model's own.",
        choices=_AUTHORS)
    persona_model: str = _setting("gpt-6-luna", "authors", "Model for personas", "And for archetypes.")
    persona_temperature: float = _setting(
        0.9, "authors", "Temperature for personas", "And for archetypes.", 0, 2)
    base_url: str = _setting(
        "https://api.openai.com/v1", "server address", "Server",
        "The address of any OpenAI-compatible server.")
    grounding: str = _setting(
        "on", "server", "Grounding", "Whether passages from the texts go into the prompts.",
        choices=_SWITCH)
    call_cap: int = _setting(20_000, "server", "Most calls", "Then the rules take over.", 0, 10**7)
    token_cap: int = _setting(
        10_000_000, "server", "Most tokens", "In prompts and replies; then the rules take over.",
        0, 2 * 10**9)
    calls_at_once: int = _setting(8, "server", "Calls at once", "It does not change the result.", 1, 256)
    timeout_s: float = _setting(
        30.0, "server", "Wait for a reply (s)", "Raise it for a slow model on your own computer.", 0.1, 3600)
    reasoning_tokens: int = _setting(
        0, "server", "Extra tokens for reasoning",
        "Added to each reply's limit from the start. More is added if a reply comes back empty.", 0, 100_000)
    retry_failed: bool = _setting(
        False, "server", "Ask failed questions again", "When using an earlier run's answers.")
    # fmt: on

    def __post_init__(self) -> None:
        for name, spec in SPECS.items():
            _check(name, spec, getattr(self, name), getattr(Settings, name))
        _check_first_day(self.start)
        if self.ferries_until_h <= self.ferries_from_h:
            raise InputError("The setting ferries_until_h must be later than ferries_from_h.")
        if (self.published or not self.method.identity.finds_householders) and self.population == "city":
            raise InputError(
                "The published method knows only merchants. Change the method or the population."
            )
        if not is_plain_address(self.base_url):  # not quoted, since it may hold a key
            raise InputError(
                "The setting base_url (Server) must be an address like http://localhost:8080/v1, with no "
                "password, key or question mark in it."
            )

    @property
    def method(self) -> Method:
        """The options that `preset` and `identity` stand for."""
        return method_of(self.preset, self.identity)

    @property
    def published(self) -> bool:
        return self.preset == "published"

    @property
    def published_identity(self) -> bool:
        return self.method.identity.name == "published"

    @property
    def ignored(self) -> list[str]:
        """Those that were changed, but mean nothing to the published method."""
        names = [*_NOT_PUBLISHED.split(), *["ferry_limit_m"] * bool(self.ferry_limit_m)]
        return [name for name in names if self.published and getattr(self, name) != getattr(Settings, name)]

    @property
    def keeps_customs(self) -> bool:
        return self.customs == "on" and self.method.keeps_customs

    @property
    def ferry_wait_s(self) -> int:
        return round(self.ferry_wait_min * 60) if self.method.ferries_differ_from_streets else 0

    @property
    def detour_hours(self) -> float:
        """For how many hours of a day people may set out on a detour."""
        hours = self.detours_until_h - self.detours_from_h
        return hours if hours >= 0 else hours + 24

    def allows_detour_at(self, time_s: Any) -> Any:
        """Whether people may set out at this second of the run, or at each of an array of them."""
        hour = time_s % DAY_S / 3600
        begun, not_over = self.detours_from_h <= hour, hour < self.detours_until_h
        past_midnight = self.detours_until_h < self.detours_from_h
        return begun | not_over if past_midnight else begun & not_over

    @property
    def uses_language(self) -> bool:
        return "language" in (self.mind, self.personas_by)

    @property
    def first_day(self) -> date:
        return date.fromisoformat(self.start)

    @property
    def duration_s(self) -> int:
        return self.days * DAY_S


SPECS: dict[str, Spec] = {each.name: each.metadata["spec"] for each in fields(Settings)}


def _check_first_day(start: str) -> None:
    if typed := re.fullmatch(r"(-?\d{3,6})-\d\d-\d\d", start):  # Python reads only years of four digits
        _check_year(int(typed[1]))
    try:
        _check_year(date.fromisoformat(start).year)
    except ValueError:
        raise InputError(f"The first day '{start}' is not a date. Write it like 1740-06-01.") from None


def _check_year(year: int) -> None:
    if year not in _YEARS:
        raise InputError(
            f"The first day lies in the year {year}. Choose one from {_YEARS[0]} to {_YEARS[-1]}, the "
            "years that can be simulated."
        )


def _check(name: str, spec: Spec, value: Any, default: Any) -> None:
    if spec.choices:
        valid, wanted = value in spec.choices, " or ".join(spec.choices)
    elif isinstance(default, bool | str):
        valid, wanted = type(value) is type(default), "text" if isinstance(default, str) else "true or false"
    else:
        whole = isinstance(default, int)
        valid = isinstance(value, int if whole else int | float) and spec.low <= value <= spec.high
        wanted = f"a {'whole ' * whole}number from {spec.low:,} to {spec.high:,}"
    if not valid:
        raise InputError(f"The setting {name} ({spec.label}) is {value!r}. It must be {wanted}.")


DEFAULTS = Settings()
