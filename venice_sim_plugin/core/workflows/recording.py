"""The third part of a simulation: what happened, and what it was made from, go into the sink."""

import json
import math
import time
from collections.abc import Iterable

import geopandas as gpd
import pandas as pd

from ..analysis.base_map import base_map
from ..boats.tables import boat_tables
from ..config.context import RunContext
from ..config.terms import terms_of
from ..config.vocabulary import Motive
from ..engine.building import days_table
from ..engine.event_log import EventLog
from ..engine.log_events import log_events
from ..engine.log_tables import LogTables
from ..llm.session import LlmSession
from ..network.tidying import is_tagged
from ..runfile.credits import OPENSTREETMAP, credit_line
from ..runfile.provenance import inherited, rows_behind, run_info
from ..runfile.sink import RunSink
from ..runfile.summary import Summary
from ..tables.frames import stack, text
from .building import BuiltRun, RunInputs, TidyInputs

# The table `agents` has these in every run, empty if the personas lacked them.
_AGENT_COLUMNS = (
    "name",
    "role",
    "trade",
    "archetype",
    "personality",
    "source_rows",
    "household_id",
    "sex",
    "workplace_id",
)


class Recorder:
    """Puts one run into a sink, and keeps its summary. Call its two methods in their order."""

    def __init__(
        self, sink: RunSink, tidy: TidyInputs, built: BuiltRun, context: RunContext, session: LlmSession
    ) -> None:
        self._sink = sink
        self._inputs = tidy.inputs
        self._built = built
        self._context = context
        self._session = session
        self._log_tables = LogTables(context.settings, tidy.inputs.streets.crs)
        self._motives: set[Motive] = set()  # of the stays so far
        self.summary = Summary(
            path=sink.path,
            agents=len(built.population.people),
            days=context.settings.days,
            synthetic=tidy.synthetic,
            scenario=context.scenario.title,
            terms=terms_of(context.assumptions.is_venetian),
        )

    def record_days(self, logs: Iterable[EventLog], started: float) -> None:
        """Add the tables that do not change, and then the stays, trips and the like as the engine makes them.

        The summary's `engine_seconds` count from the moment `started`, and leave the writing out. A file
        takes the first tables in while the engine works.
        """
        # An empty batch creates the growing tables. To do that later, a file must first finish the others.
        self._record_batch(EventLog(), started)
        self._record_fixed()
        started = time.perf_counter()
        for log in logs:
            self._record_batch(log, started)
            started = time.perf_counter()

    def _record_batch(self, log: EventLog, started: float) -> None:
        events = log_events(log, self._built.world)
        tables = self._log_tables.of(log)
        self.summary.engine_seconds += time.perf_counter() - started
        self.summary.count(events, tables)
        self._motives.update(stay.motive for stay in log.stays)
        self._sink.add_batch(events, tables)

    def _record_fixed(self) -> None:
        crs = self._inputs.streets.crs
        tables = self._fixed_tables()
        self.summary.left_out = len(tables["left_out"])
        for name, table in tables.items():
            if isinstance(table, gpd.GeoDataFrame) and not table.crs.is_exact_same(crs):
                tables[name] = table.to_crs(crs)
        self._sink.add_fixed(tables)

    def record_the_rest(self, given: RunInputs) -> None:
        """Add what the boats did, any dealings with a language model, and the table `run`. This ends the run.

        The inputs are fingerprinted as they were `given`.
        """
        self._sink.end_batches(self._context.settings.first_day)
        if fleet := self._built.fleet:
            bookings = self._built.world.bookings
            of_boats = boat_tables(fleet, bookings, self._context.settings, self._inputs.streets.crs)
            self.summary.count_boats(of_boats)
            self._sink.add_fixed(of_boats)
        if self._session.used:
            self.summary.language = self._session.totals()
            self.summary.cost = self._session.cost()
        info = self._provenance(given)  # while the sink is still busy with the last events
        if self._session.used:
            tables = self._session.tables()
            # A repeated run has been handed the first run's passages.
            self._sink.add_fixed(
                {name: tables[name] for name in tables if name not in self._inputs.handed_on}
            )
        self._context.feedback.progress(0.99)
        self._sink.finish(info)

    def _provenance(self, given: RunInputs) -> dict[str, str]:
        """The entries of the table `run`."""
        context = self._context
        fingerprinted = {}
        if self._sink.is_kept:
            fingerprinted = {"personas": given.personas, "network": given.streets, "places": given.places}
            fingerprinted |= given.sources
        columns_by_role = {} if given.register is None else given.register.attrs.get("fields", {})

        info = run_info(
            self.summary, context.settings, context.assumptions, fingerprinted, given.fingerprints
        )
        info["credit"] = self._credit()
        info["texts"] = self._session.texts
        info["language_unanswered"] = json.dumps(self._session.answered_nothing)
        info["scenario"] = context.scenario.text
        info["branched_on"] = given.branched_on
        info["fields"] = json.dumps(columns_by_role)
        info["custom_purposes"] = json.dumps(self._custom_purposes())
        info["customs_with_no_place"] = json.dumps(self._built.customs_with_no_place)
        return inherited(info, given.earlier_info) if given.earlier_info else info

    def _custom_purposes(self) -> list[str]:
        """The purposes of the visits that customs have led to. A scenario's events do not count."""
        names = {custom.name for custom in self._context.assumptions.customs}
        return sorted({motive.purpose for motive in self._motives if motive.custom in names})

    def _fixed_tables(self) -> dict[str, pd.DataFrame]:
        inputs = self._inputs
        city = self._built.world.city
        agents = self._built.population.agents
        agents = agents.assign(**{name: text(agents, name) for name in _AGENT_COLUMNS})
        if "age" not in agents:
            agents["age"] = math.nan

        tables = dict(inputs.handed_on)
        tables["left_out"] = self._all_left_out()
        tables["agents"] = agents
        tables["shops"] = self._built.population.shops
        tables["places"] = inputs.places
        tables["streets"] = inputs.streets
        tables["days"] = days_table(city.day, self._context.settings.days)
        if not self._context.scenario.rules:
            del tables["scenario_areas"]
        if self._sink.is_kept and not inputs.earlier_info:  # a repeated run has the base map that it had
            tables |= base_map(
                inputs.streets,
                land=tables.get("land"),
                parishes=inputs.parishes,
                canals=inputs.canals,
                places=inputs.places,
                feedback=self._context.feedback,
            )
        if inputs.register is not None:
            tables["register_rows"] = rows_behind(agents, inputs.register)

        moved_doors = city.network.moved_doors(inputs.streets.crs)
        if len(moved_doors):
            tables["doors_moved"] = moved_doors
            self._context.feedback.info(
                f"{len(moved_doors):,} doors open onto a street of their own island, not the nearest."
            )
        return tables

    def _all_left_out(self) -> gpd.GeoDataFrame:
        """The rows that any step left out, each listed once. A repeated run finds some of them again."""
        found_now = self._built.left_out
        earlier = self._inputs.handed_on.get("left_out", found_now[:0])
        listed = set(zip(earlier.row_id, earlier.reason, strict=True))
        is_new = [row not in listed for row in zip(found_now.row_id, found_now.reason, strict=True)]
        return stack([earlier, found_now.loc[is_new]])

    def _credit(self) -> str:
        """Whom the run's maps must credit for the data."""
        inputs = self._inputs
        sources = {
            "register": inputs.personas,
            "streets": inputs.streets,
            "land": inputs.land,
            "landmarks": inputs.places,
        }
        credit = self._context.assumptions.city.credit or credit_line(sources)
        if is_tagged(inputs.streets).any() and "openstreetmap" not in credit.lower():
            return f"{credit} {OPENSTREETMAP}".strip()
        return credit
