"""Reads the user's table of corrections, and applies those that bear on the register's rows."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.text import fold, some
from ..config.assumptions import Assumptions
from ..config.corrections import CORRECTED, VERDICTS, Correction, What
from ..config.routine import parse_routine
from ..config.setting_specs import OFF
from ..config.settings import Settings
from ..config.trades_and_places import Work
from ..tables.frames import plain_columns, require, text, texts
from .livelihoods import names_a_shop
from .trades import Vocabulary

_TABLE = "table of corrections"
_AGENT_PREFIXES = ("M-", "H-")  # of the ids of merchants and householders, and of those who live with them
_NO_PERSON = "not a person, by your correction"


def read_corrections(table: pd.DataFrame | None, settings: Settings) -> list[Correction]:
    """The corrections that are in force, checked as far as they can be without the register.

    A table of verdicts, with `row_a`, `row_b` and `verdict`, is read as corrections too.
    """
    if table is None or table.empty or settings.use_corrections == OFF:
        return []
    table = plain_columns(table, _TABLE)
    if "verdict" in table and "what" not in table:
        table = table.rename(columns={"row_a": "row_id", "verdict": "what", "row_b": "value"})
        table = table.assign(name=texts(table, "tenant_a"))[text(table, "what") != ""]
    require(table, ["row_id", "what"], _TABLE, "It needs row_id, what and value, and may have a note.")
    lines = map(Correction, *(texts(table, column) for column in Correction._fields))
    return [_checked(line) for line in lines if any(line)]


def corrections_table(corrections: Sequence[Correction]) -> pd.DataFrame:
    """The table that `read_corrections` reads as these."""
    return pd.DataFrame(corrections, columns=Correction._fields, dtype=object)


def _checked(line: Correction) -> Correction:
    """The correction with its `what` as it is usually spelt. One that cannot be read is refused."""
    what = fold(line.what).replace("_", " ")
    if not line.row_id:
        raise InputError(f"A correction ('{line.what}', '{line.value}') has no row_id. Give it one.")
    if what not in set(What):
        raise InputError(
            f"The correction of {line.row_id} says '{line.what}'. In the column what, write one of "
            f"{', '.join(What)}."
        )
    if not line.value and what != What.NOT_A_PERSON:
        raise InputError(f"The correction '{what}' of {line.row_id} has no value. Give one, or remove it.")
    if what in VERDICTS and line.value == line.row_id:
        raise InputError(f"The correction '{what}' of {line.row_id} names that row twice. Name another.")
    if what == What.ROUTINE:
        try:
            parse_routine(line.value)
        except ValueError as error:
            raise InputError(f"The corrected routine of {line.row_id} cannot be read: {error}.") from error
    return line._replace(what=what)


def check_row_ids(corrections: Sequence[Correction], row_ids: Collection[str]) -> None:
    """Refuse corrections that name a row which the register lacks."""
    named = dict.fromkeys(row_id for correction in corrections for row_id in correction.row_ids)
    unknown = [name for name in named if name not in row_ids and not name.startswith(_AGENT_PREFIXES)]
    if not unknown:
        return
    similar = [row_id for row_id in sorted(row_ids) if _bare_id(row_id) == _bare_id(unknown[0])]
    remedy = "If they were made for another register, undo them, or switch off the setting use_corrections."
    if similar:
        remedy = f"You may mean {similar[0]}."
    raise InputError(
        f"Your corrections name {some(unknown)}, but the register has no row of that id. {remedy}"
    )


def _bare_id(row_id: str) -> str:
    """An id without its case, its marks and any leading zeros."""
    return re.sub(r"\W|(?<!\d)0+", "", fold(row_id))


def trade_word(correction: Correction, assumptions: Assumptions) -> str:
    """A corrected trade as the register would spell it. A role, or a likely slip of the pen, is refused."""
    vocabulary = Vocabulary(assumptions.trades)
    typed = fold(correction.value)
    if vocabulary.knows(typed):
        trade = vocabulary.lookup(typed)
        is_venetian_trade = assumptions.is_venetian and trade.work == Work.SHOP
        return (next(iter(trade.spellings), typed) if is_venetian_trade else trade.english).upper()
    start = f"The corrected trade of {correction.row_id} is '{correction.value}'"
    if typed in assumptions.roles.by_name:
        raise InputError(f"{start}, which is a role and keeps no shop. Correct their routine instead.")
    if similar := get_close_matches(typed, vocabulary.words, 1, cutoff=0.8):
        raise InputError(f"{start}. You may mean '{similar[0]}'. If not, add it to trades.csv.")
    return typed.upper()


def keeps_no_shop(word: str, vocabulary: Vocabulary) -> bool:
    """Whether a corrected trade is known to need no shop. Any other is a shopkeeper's."""
    return vocabulary.knows(word) and not names_a_shop(word, vocabulary)


def corrected_trades(corrections: Sequence[Correction], assumptions: Assumptions) -> dict[str, str]:
    """The word for each corrected trade, by the id of its row."""
    return {
        correction.row_id: trade_word(correction, assumptions)
        for correction in corrections
        if correction.what == What.TRADE
    }


def with_corrected_rows(
    rows: gpd.GeoDataFrame, corrections: Sequence[Correction], assumptions: Assumptions
) -> gpd.GeoDataFrame:
    """The keyed rows, once they have their `identity`, as corrections make them somebody's or nobody's.

    A tenant who is given a trade and has no shop keeps one in that row, and one who is given an occupation
    with no shop loses theirs. One who is no person loses all their rows. None of this changes which
    rows were joined.
    """
    rows = rows.copy()
    words = rows["id"].map(corrected_trades(corrections, assumptions))
    vocabulary = Vocabulary(assumptions.trades)
    has_no_shop = words.map(lambda word: keeps_no_shop(word, vocabulary), na_action="ignore").eq(True)
    if has_no_shop.any():
        is_theirs = rows.identity.isin(rows.identity[has_no_shop])
        rows.loc[is_theirs, ["shop", "personal", "trade"]] = False, True, ""
        rows.loc[has_no_shop, "trade"] = words[has_no_shop]
        rows.loc[has_no_shop, "trade_basis"] = CORRECTED
        words = words.mask(has_no_shop)
    has_a_shop = rows.identity.isin(rows.identity[rows.shop & (rows.no_premises == "")])
    is_workplace = words.notna() & (rows.shop | ~has_a_shop)
    rows.loc[is_workplace, ["shop", "no_premises"]] = True, ""
    lacks_trade = is_workplace & (rows.trade == "")
    if lacks_trade.any():
        rows.loc[lacks_trade, "trade"] = words[lacks_trade]
        rows.loc[lacks_trade, "trade_basis"] = CORRECTED

    ruled_out = [correction.row_id for correction in corrections if correction.what == What.NOT_A_PERSON]
    is_nobodys = rows.identity.isin(rows.identity[rows["id"].isin(ruled_out)])
    rows.loc[is_nobodys, ["key", "no_premises"]] = "", _NO_PERSON
    return rows
