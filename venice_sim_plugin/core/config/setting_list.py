"""Every setting, declared once. Processing parameters, command-line flags and the docs draw on this."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass

from ..base.about import DATA
from .setting_specs import OFF, ON, Step, setting
from .vocabulary import LANGUAGE, RULES

MOST_DAYS = 3660  # that a run can last

_BUILT_IN_CITY = tomllib.loads((DATA / "assumptions/city.toml").read_text("utf-8"))["settings"]
_SWITCH = (ON, OFF)
_AUTHORS = (RULES, LANGUAGE)


@dataclass(frozen=True, kw_only=True)
class SettingList:
    """The fields of `Settings`, each with its default, its limits and its words for the user."""

    # fmt: off
    # The run, and who takes part
    preset: str = setting(
        "default", label="Method",
        help="'published' follows the study by Lannoye and Kovalenko; 'default' improves on it.",
        choices=("default", "published"), basic=True, steps=(Step.MERCHANTS, Step.PLACES, Step.SIMULATE))
    seed: int = setting(
        1, label="Seed", help="The same inputs, settings and seed always give the same result.",
        low=0, high=2**31 - 1, basic=True, steps=(Step.MERCHANTS, Step.PERSONAS, Step.SIMULATE))
    start: str = setting(
        _BUILT_IN_CITY["start"], label="First day",
        help="The run starts at midnight on this date (YYYY-MM-DD).",
        basic=True, steps=(Step.MERCHANTS, Step.PERSONAS, Step.SIMULATE))
    days: int = setting(
        1, label="Days", help="How many days to simulate.",
        low=1, high=MOST_DAYS, basic=True, steps=(Step.SIMULATE,))
    agents: int = setting(
        0, label="Agents (0 for all)", help="Simulate a random sample of this many people; 0 takes all.",
        low=0, high=10**7, basic=True, steps=(Step.SIMULATE,))
    population: str = setting(
        "merchants", label="Population",
        help="'city' adds the head of every other tenant household; 'everyone' adds their families, servants "
             "and shop hands.",
        choices=("merchants", "city", "everyone"), basic=True, steps=(Step.MERCHANTS,))
    scenario: str = setting(
        "", label="Scenario", help="A TOML file, or a shipped one such as news or dinner.",
        basic=True, steps=(Step.SIMULATE,))
    social: str = setting(
        OFF, label="Social life",
        help="People meet, talk, remember and plan. A scenario with news or an episode turns it on.",
        choices=(OFF, ON), basic=True, steps=(Step.SIMULATE,))
    customs: str = setting(
        ON, label="Customs",
        help="Sundays, feasts, mass, markets, supplies and evenings out. Off, every day is the routine "
             "alone.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    stratify: str = setting(
        "none", label="Stratify the sample by", help="Each group gets its share.",
        choices=("none", "trade", "role", "sestiere", "parish"), steps=(Step.SIMULATE,))
    fill_to: int = setting(
        0, label="Fill households to (people)",
        help="Adds synthetic members until the run has this many people; 0 adds none.",
        low=0, high=10**6, steps=(Step.SIMULATE,))
    trade: str = setting(
        "", label="Only these trades", help="In English or in the register's words, such as baker, forner.",
        steps=(Step.SIMULATE,))
    sestiere: str = setting(
        "", label="Only these districts", help="The district of each person's home.",
        steps=(Step.SIMULATE,))
    parish: str = setting(
        "", label="Only these parishes", help="The parish of each person's home.",
        steps=(Step.SIMULATE,))
    only_role: str = setting(
        "", label="Only these roles", help="Such as merchant, porter.",
        steps=(Step.SIMULATE,))
    only_sex: str = setting(
        "", label="Only this sex", help="female or male, as recorded or as the name suggests.",
        steps=(Step.SIMULATE,))
    only_name: str = setting(
        "", label="Only this name", help="Words that the name must hold, such as a surname.",
        steps=(Step.SIMULATE,))
    only_area: str = setting(
        "", label="Only homes in this area", help="A polygon as WKT, in longitude and latitude.",
        steps=(Step.SIMULATE,))
    only: str = setting(
        "", label="Only these people", help="Ids of agents or of their rows, separated by semicolons.",
        steps=(Step.SIMULATE,))

    # Reading the inputs, and finding people in the register
    use_corrections: str = setting(
        ON, label="Use my corrections", help="Off, corrections and verdicts are set aside.",
        choices=_SWITCH, steps=(Step.MERCHANTS, Step.PLACES, Step.SIMULATE))
    as_typed: str = setting(
        "", label="Settings that city.toml may not change",
        help="Their names, separated by commas. The panel and the command line fill it in for you.",
        steps=(Step.READING,))
    identity: str = setting(
        "preset", label="Identity rule",
        help="Takes the merchants of one method, whatever the method for places and routes.",
        choices=("preset", "default", "published"), steps=(Step.MERCHANTS,))
    year: int = setting(
        0, label="Year of the register (0 for all)",
        help="Takes only the rows of this year, if the register has several. Ages are reckoned in it.",
        low=0, high=9000, steps=(Step.MERCHANTS, Step.PLACES))
    row_order: str = setting(
        "id", label="Take the register's rows by",
        help="By 'id', sorting the register changes nothing. 'file' is how release 0.1.0 settled ties.",
        choices=("id", "file"), steps=(Step.MERCHANTS, Step.PLACES))
    crs: str = setting(
        "", label="Coordinate system, where none is stated",
        help="Such as EPSG:32633. If empty, degrees are taken as WGS 84, and metres are tried on the "
             "streets.",
        steps=(Step.READING,))
    encoding: str = setting(
        "windows-1252", label="Encoding of tables not in Unicode", help="Such as windows-1250 or mac-roman.",
        steps=(Step.READING,))
    repair: str = setting(
        "auto", label="Join gaps in the streets", help="'auto' does so only if the network is in pieces.",
        choices=("auto", ON, OFF), steps=(Step.REPAIR,))
    gap_m: float = setting(
        3.0, label="Widest gap joined (m)", help="A line that ends this near another is drawn on to it.",
        low=0, high=50, steps=(Step.REPAIR,))
    link_pieces_m: float = setting(
        0.0, label="Longest link invented between pieces (m)",
        help="Pieces that are still apart are joined once, across their narrowest gap.",
        low=0, high=200, steps=(Step.REPAIR,))
    node_crossings: bool = setting(
        False, label="Join streets that cross",
        help="Leave it off if some pass over others. A street is never joined to a ferry that it crosses.",
        steps=(Step.REPAIR,))
    accept_street_spellings: bool = setting(
        False, label="Accept the proposed spellings of streets",
        help="In placing addresses. Each point so placed is marked in placed_by.",
        steps=(Step.PLACING,))
    merge_spellings: bool = setting(
        False, label="Merge spellings of names", help="Score the proposed variants of a name as one name.",
        steps=(Step.MERCHANTS,))
    known_trades_only: bool = setting(
        False, label="Known trades only", help="Leave out shopkeepers whose trade is not recorded.",
        steps=(Step.MERCHANTS,))
    link_rare_names: bool = setting(
        False, label="Link rare names at any distance",
        help="Distance, parish and district do not count against two rows whose surname is rare.",
        steps=(Step.MERCHANTS,))
    rare_surname_names: int = setting(
        2, label="Names sharing a rare surname",
        help="A surname is rare if at most this many different full names bear it.",
        low=1, high=100, steps=(Step.MERCHANTS,))
    draw_unknown_homes: bool = setting(
        False, label="Draw unknown homes",
        help="Put an unknown home in a dwelling drawn near the shop, instead of at the shop.",
        steps=(Step.MERCHANTS,))
    home_radius_m: float = setting(
        300.0, label="Radius for drawn homes (m)", help="How far from the shop a drawn home may lie.",
        low=1, high=10_000, steps=(Step.MERCHANTS,))
    link_distance_m: float = setting(
        500.0, label="Distance that halves a link (m)",
        help="Two rows of one name score 1 / (1 + metres / this).",
        low=1, high=100_000, steps=(Step.MERCHANTS,))
    link_threshold: float = setting(
        0.5, label="Score that joins two rows", help="Rows scoring this or more are one person.",
        low=0.01, high=1, steps=(Step.MERCHANTS,))
    other_parish: float = setting(
        0.8, label="Factor for another parish", help="Multiplies the score of rows in two parishes.",
        low=0, high=1, steps=(Step.MERCHANTS,))
    other_sestiere: float = setting(
        0.5, label="Factor for another district", help="Multiplies the score of rows in two districts.",
        low=0, high=1, steps=(Step.MERCHANTS,))
    other_trade: float = setting(
        0.8, label="Factor for a related trade",
        help="Multiplies the score of two shops of different trades in one category.",
        low=0, high=1, steps=(Step.MERCHANTS,))
    other_category: float = setting(
        0.5, label="Factor for an unrelated trade",
        help="Multiplies the score of two shops whose trades are in different categories.",
        low=0, high=1, steps=(Step.MERCHANTS,))

    # Movement
    walk_speed: float = setting(
        1.4, label="Walking speed (m/s)", help="The usual pace.",
        low=0.1, high=5, steps=(Step.SIMULATE,))
    hurry_speed: float = setting(
        2.0, label="Greatest speed when late (m/s)", help="Someone late walks faster, up to this.",
        low=0.1, high=2, steps=(Step.SIMULATE,))
    loaded_speed: float = setting(
        1.1, label="Speed with a load (m/s)", help="An assumption.",
        low=0.1, high=5, steps=(Step.SIMULATE,))
    late_share: float = setting(
        0.1, label="Share of walks to work begun late", help="An assumption.",
        low=0, high=1, steps=(Step.SIMULATE,))
    ferry_speed: float = setting(
        1.4, label="Ferry speed (m/s)", help="An assumption.",
        low=0.1, high=10, steps=(Step.SIMULATE,))
    ferry_wait_min: float = setting(
        5.0, label="Wait for a ferry (min)", help="The wait at a landing before each ride; an assumption.",
        low=0, high=120, steps=(Step.SIMULATE,))
    ferry_limit_m: float = setting(
        550.0, label="Longest ferry ride (m)",
        help="Keeps ferries to crossings. Raise it to allow rides along the canals; 0 shuts all ferries.",
        low=0, high=100_000, steps=(Step.NETWORK, Step.SIMULATE))
    ferries_from_h: float = setting(
        5.0, label="Ferries from (hour)", help="An assumption.",
        low=0, high=24, steps=(Step.SIMULATE,))
    ferries_until_h: float = setting(
        23.0, label="Ferries until (hour)", help="An assumption. From 0 until 24, they never stop.",
        low=0, high=24, steps=(Step.SIMULATE,))
    ferry_fare: float = setting(
        _BUILT_IN_CITY["ferry_fare"], label="Ferry fare (coins)", help="In the city's smallest coin.",
        low=0, high=100, steps=(Step.SIMULATE,))
    attested_crossings: str = setting(
        ON, label="Attested crossings",
        help="Adds the ferries of crossings.csv to those of the streets. The published method never does.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    crossings_off: str = setting(
        "", label="Crossings switched off", help="Their names, separated by semicolons.",
        steps=(Step.SIMULATE,))
    boats: str = setting(
        ON, label="Boats",
        help="Private and hired boats, and cargo. They need water, and a population with boatmen.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    coin_min: float = setting(
        1.0, label="Walk that a coin is worth (min)",
        help="To someone who pays the usual rent; twice as much at half the rent. An assumption.",
        low=0, high=60, steps=(Step.SIMULATE,))
    usual_rent: float = setting(
        _BUILT_IN_CITY["usual_rent"], label="Usual rent (as in the register)",
        help="The register's median, in the unit of its rents.",
        low=0.01, high=10**6, steps=(Step.SIMULATE,))
    door_limit_m: float = setting(
        250.0, label="Furthest door from a street (m)",
        help="A door further than this from any street is reported and left out.",
        low=1, high=10_000, steps=(Step.AUDIT, Step.SIMULATE))
    doors: str = setting(
        "island", label="Doors open onto",
        help="The nearest street of their own 'island', where land is given, or the 'nearest' of all.",
        choices=("island", "nearest"), steps=(Step.SIMULATE,))
    jitter_min: float = setting(
        15.0, label="Personal clock error (min)",
        help="Each agent keeps its times up to this much early or late, so the city does not move in pulses.",
        low=0, high=30, steps=(Step.SIMULATE,))

    # Detours
    check_every_min: int = setting(
        15, label="Consider a detour every (min)", help="How often an agent at rest considers one.",
        low=1, high=240, steps=(Step.SIMULATE,))
    detours_from_h: float = setting(
        5.0, label="Detours from (hour)", help="The earliest hour for setting out.",
        low=0, high=24, steps=(Step.SIMULATE,))
    detours_until_h: float = setting(
        22.0, label="Detours until (hour)",
        help="Nobody sets out from this hour on. It may be past midnight, though most routines end at 22:00.",
        low=0, high=24, steps=(Step.SIMULATE,))
    detours_a_day: int = setting(
        2, label="Most detours a day", help="The cap for each agent and calendar day.",
        low=0, high=48, steps=(Step.SIMULATE,))
    cooldown_min: float = setting(
        60.0, label="Rest between detours (min)",
        help="From the end of one visit to setting out on the next.",
        low=0, high=1440, steps=(Step.SIMULATE,))
    min_slack_min: float = setting(
        45.0, label="Least slack for a detour (min)",
        help="The time that must remain before the next obligation.",
        low=0, high=1440, steps=(Step.SIMULATE,))
    reach_min: float = setting(
        15.0, label="Furthest detour (min)", help="By the network. Landmarks may lie further.",
        low=0, high=240, steps=(Step.SIMULATE,))
    margin_min: float = setting(
        5.0, label="Safety margin (min)", help="Time left to spare after a detour.",
        low=0, high=240, steps=(Step.SIMULATE,))
    dwell_share: float = setting(
        0.7, label="Largest share of slack spent at a place", help="Shortens visits when time is tight.",
        low=0.05, high=1, steps=(Step.SIMULATE,))
    drawn_per_kind: int = setting(
        2, label="Candidates of each kind", help="The most places of one kind offered at once.",
        low=1, high=10, steps=(Step.SIMULATE,))
    most_of_a_kind: int = setting(
        5000, label="Places of each kind open to detours",
        help="If there are more, so many are drawn by the seed, which makes a very large run quicker.",
        low=1, high=10**6, steps=(Step.SIMULATE,))
    offered: int = setting(
        4, label="Options offered", help="Besides staying put.",
        low=1, high=20, steps=(Step.SIMULATE,))
    record_decisions: str = setting(
        "uncertain", label="Decisions to record",
        help="The 'uncertain' ones, with a count of the rest, or 'all'. People do the same either way.",
        choices=("uncertain", "all"), steps=(Step.SIMULATE,))

    # Social life
    conversation: str = setting(
        ON, label="Conversation", help="In social life. Off, no news passes.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    memory: str = setting(
        ON, label="Memory", help="Off, nothing seen or heard is kept, passed on or acted on.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    reflection: str = setting(
        ON, label="Reflection", help="Off, nobody draws conclusions, or makes a friend to call on.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    planning: str = setting(
        ON, label="Planning", help="Off, nobody forms intentions, or makes room for a gathering.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    gating: str = setting(
        ON, label="A story's steps keep their order", help="Off, an episode's milestones wait for nobody.",
        choices=_SWITCH, steps=(Step.SIMULATE,))
    prompting: str = setting(
        ON, label="Those kept waiting go and ask", help="Off, someone who is blocked only waits.",
        choices=_SWITCH, steps=(Step.SIMULATE,))

    # Language models
    mind: str = setting(
        RULES, label="Choices and thoughts by", help="'language' asks a language model.",
        choices=_AUTHORS, steps=(Step.MINDS,))
    language_share: float = setting(
        1.0, label="Share with a language mind", help="Drawn by the seed. The rest keep the rule mind.",
        low=0, high=1, steps=(Step.MINDS,))
    language_only: str = setting(
        "", label="Language minds only for", help="Ids of agents or of their rows, separated by semicolons.",
        steps=(Step.MINDS,))
    thoughts: str = setting(
        "all", label="Thoughts by the model",
        help="'all' adds a call for each stay and trip; 'choices' takes only those that come with a choice.",
        choices=("all", "choices"), steps=(Step.MINDS,))
    model: str = setting(
        "gpt-6-luna", label="Model", help="For choices and thoughts.",
        steps=(Step.MINDS,))
    temperature: float = setting(
        0.7, label="Temperature", help="For choices and thoughts.",
        low=0, high=2, steps=(Step.MINDS,))
    embedding_model: str = setting(
        "text-embedding-3-small", label="Model for embeddings",
        help="For the relevance of memories. If it is empty, or the server has none, words are compared.",
        steps=(Step.MINDS,))
    personas_by: str = setting(
        RULES, label="Personas by", help="Who writes personalities and routines.",
        choices=_AUTHORS, steps=(Step.AUTHORS,))
    archetypes_by: str = setting(
        RULES, label="Archetypes by",
        help="For model-written personas: the built-in archetypes ('rules'), or the model's own.",
        choices=_AUTHORS, steps=(Step.AUTHORS,))
    persona_model: str = setting(
        "gpt-6-luna", label="Model for personas", help="And for archetypes.",
        steps=(Step.AUTHORS,))
    persona_temperature: float = setting(
        0.9, label="Temperature for personas", help="And for archetypes.",
        low=0, high=2, steps=(Step.AUTHORS,))
    base_url: str = setting(
        "https://api.openai.com/v1", label="Server", help="The address of any OpenAI-compatible server.",
        steps=(Step.SERVER, Step.ADDRESS))
    grounding: str = setting(
        ON, label="Grounding", help="Whether passages from the texts go into the prompts.",
        choices=_SWITCH, steps=(Step.SERVER,))
    call_cap: int = setting(
        20_000, label="Most calls", help="Then the rules take over.",
        low=0, high=10**7, steps=(Step.SERVER,))
    token_cap: int = setting(
        10_000_000, label="Most tokens", help="In prompts and replies; then the rules take over.",
        low=0, high=2 * 10**9, steps=(Step.SERVER,))
    calls_at_once: int = setting(
        8, label="Calls at once", help="It does not change the result.",
        low=1, high=256, steps=(Step.SERVER,))
    timeout_s: float = setting(
        30.0, label="Wait for a reply (s)", help="Raise it for a slow model on your own computer.",
        low=0.1, high=3600, steps=(Step.SERVER,))
    reasoning_tokens: int = setting(
        0, label="Extra tokens for reasoning",
        help="Added to each reply's limit from the start. More is added if a reply comes back empty.",
        low=0, high=100_000, steps=(Step.SERVER,))
    retry_failed: bool = setting(
        False, label="Ask failed questions again", help="When using an earlier run's answers.",
        steps=(Step.SERVER,))
    # fmt: on
