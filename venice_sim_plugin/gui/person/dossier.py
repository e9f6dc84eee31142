"""The inspector's pages, as HTML. Every value from a run passes through `safe`."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any

from ...core.base.text import DAY_S, STATES, clock, home_in_words
from ...core.config.roles import MERCHANT

if TYPE_CHECKING:
    from ...core.analysis.biography import Biography, Option, Row

_EVIDENCE = {
    "Archival": ("#0072b2", "what the register says"),
    "Synthetic": ("#6b6b6b", "in no real register"),
    "Inferred": ("#a35a00", "what the rules make of it"),
    "Generated": ("#7b4fa8", "invented by the simulation"),
}
_MINDS = {"rules": "the rules", "language": "a language model"}
_LIST = "margin: 0; -qt-list-indent: 0; margin-left: 18px"
_ROW_FIELDS = {"tenant": "Tenant", "function": "Property", "trade": "Trade", "owner": "Owner"}
_ROW_FIELDS |= {"rent": "Rent", "address": "Address", "parish": "Parish"}


def safe(value: Any) -> str:
    return "" if value is None else escape(str(value))


def heading(kind: str) -> str:
    colour, meaning = _EVIDENCE[kind]
    badge = f'<b style="background: {colour}; color: white">&nbsp;{kind}&nbsp;</b>'
    return f"<p>{badge} <small>{meaning}</small></p>"


def _facts(facts: dict[str, Any]) -> str:
    rows = (
        f'<tr><td width="80">{key}</td><td>{safe(value)}</td></tr>' for key, value in facts.items() if value
    )
    return f"<table>{''.join(rows)}</table>"


def time_link(seconds: int) -> str:
    return f'<a href="#{seconds}">{clock(seconds % DAY_S // 60)}</a>'


def _source(life: Biography) -> str:
    invented = life.agent.get("synthetic") or life.agent.get("evidence") == "synthetic"
    return heading("Synthetic" if invented else "Archival")


def _read_from_text(row: Row, key: str) -> bool:
    return key in (row.get("from_text") or "").split(",")


def _recorded_trade(life: Biography) -> str:
    """One that was read from a row's words is an inference."""
    trade = life.agent.get("trade_as_recorded") or ""
    return (
        "in the property's wording"
        if trade and any(_read_from_text(row, "trade") for row in life.register_rows)
        else trade
    )


def profile(life: Biography) -> str:
    agent, get = life.agent, life.agent.get
    archival = {
        "Name": agent["name"],
        "Trade": _recorded_trade(life) or ("not recorded" if life.register_rows else ""),
    }
    archival |= {"Parish": get("parish"), "Rows": agent["source_rows"].replace(";", ", ")}
    role = {"Role" if get("role") not in ("", MERCHANT) else "Trade": agent["trade"]}
    assigned = get("role_basis") == "assigned"
    inferred = {
        **({} if assigned else role),
        "Shops": get("role") == MERCHANT and get("shop_count"),
        "Stands for": get("weight", 1) != 1 and f"{agent['weight']:,.1f} people",
        "Home": home_in_words(get("home_basis") or ""),
    }
    generated = {
        **(role if assigned else {}),
        "Workplace": assigned and get("shop_rows") and f"drawn: {agent['shop_rows']}",
        "Plays": get("scenario_role"),
        "Archetype": agent["archetype"],
        "Personality": agent["personality"],
        "Made by": get("persona_by"),
        "Note": get("persona_note"),
        "Shown": get("persona_sources"),
    }
    routine = "<br>".join(safe(block).replace("_", " ").lower() for block in agent["routine"].split("; "))
    parts = (
        _source(life),
        _facts(archival),
        heading("Inferred"),
        _facts(inferred),
        heading("Generated"),
        _facts(generated),
    )
    return "".join(parts) + f'<table><tr><td width="80">Routine</td><td>{routine}</td></tr></table>'


def _thought(row: Row) -> str:
    """With what a model was shown, and what went wrong with its answer."""
    by = "thought by a language model" * (row.get("thought_by") == "language")
    notes = "; ".join(
        filter(None, [by, row.get("note"), row["sources"] and f"it was shown {row['sources']}"])
    )
    parts = (
        f"<br><{tag}>{safe(text)}</{tag}>" for tag, text in (("i", row["thought"]), ("small", notes)) if text
    )
    return "".join(parts)


def day(episodes: list[Row], midnight: int) -> str:
    rows = []
    for each in episodes:
        visit = each["state"] == "visiting" and each["place"] not in each["doing"]
        doing = safe(f"{each['doing']} ({each['place']})" if visit else each["doing"])
        rows.append(
            f"<tr><td>{time_link(max(each['start_s'], midnight))}</td>"
            f'<td width="5" bgcolor="{STATES.get(each["state"])}"></td>'
            f"<td>{doing}{_thought(each)}</td></tr>"
        )
    return f'{heading("Generated")}<table cellspacing="4">{"".join(rows)}</table>'


def _option(option: Option) -> str:
    place = option.place
    label = safe(place.get("label") or place.get("place_id")) + (
        f" ({safe(place['english'])})" if place.get("english") else ""
    )
    text = f"{label}: {option.travel_s / 60:.0f} min away, {option.dwell_s / 60:.0f} min there"
    return f"<li><b>{text}</b></li>" if option.chosen else f"<li>{text}</li>"


def decisions(life: Biography) -> str:
    def entry(row: Row, options: list[Option]) -> str:
        did = "made a detour" if any(each.chosen for each in options) else "stayed put"
        return (
            f"<p><a name='{row['time_s']}'></a>{time_link(row['time_s'])} <b>{did}</b>, with "
            f"{row['slack_s'] // 60} min to spare <small>(decided by "
            f"{safe(_MINDS.get(row['mind'], row['mind']))})</small>"
            f'{_thought(row)}</p><ul style="{_LIST}">{"".join(map(_option, options))}</ul>'
        )

    made = [
        time_link(row["time_s"]) for row, options in life.decisions if any(each.chosen for each in options)
    ]
    summary = (
        f"<p>{len(life.decisions)} chances of a detour this day; taken: {', '.join(made) or 'none'}.</p>"
    )
    return heading("Generated") + summary + "".join(entry(*each) for each in life.decisions)


def register(life: Biography) -> str:
    if not life.register_rows:
        ids = safe(life.agent["source_rows"]) or "none"
        return f"<p>The run holds no row of this person's. Source rows: {ids}.</p>"
    rows = (
        f"<p><b>{safe(row['row_id'])}</b></p>"
        + _facts({label: row[key] for key, label in _ROW_FIELDS.items() if not _read_from_text(row, key)})
        for row in life.register_rows
    )
    links = (
        f"<p>{safe(link['row_a'])} and {safe(link['row_b'])}: "
        f"<b>{'one person' if link['joined'] else 'namesakes'}</b>, "
        f"{safe(link['why'])} ({link['metres']:,.0f} m apart, score {link['score']:.2f})</p>"
        for link in life.links
    )
    return _source(life) + "".join(rows) + (heading("Inferred") + "".join(links) if life.links else "")
