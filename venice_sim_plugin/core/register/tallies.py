"""Says how many people a register has given, and what became of its rows."""

import pandas as pd

from ..base.feedback import Feedback
from ..base.text import counted
from ..config.roles import MERCHANT
from ..config.trades_and_places import Work
from ..tables.frames import text

_WORK_IN_WORDS = {
    Work.ELSEWHERE: "with work elsewhere",
    Work.HOME: "with work at home",
    Work.NONE: "with no work",
    Work.UNKNOWN: "with an unknown occupation",
    "": "with no occupation recorded",
}


def report_counts(
    people: pd.DataFrame, rows: pd.DataFrame, omitted: pd.DataFrame, feedback: Feedback, *, total: int
) -> None:
    """Account for the register's `total` rows, and say on what the merchants' homes rest."""
    merchants = people[people.role == MERCHANT]
    others = people[people.role != MERCHANT]
    used = rows[(rows.agent_id != "") & ~rows["id"].isin(omitted.row_id)]
    of_merchants = used[used.agent_id.isin(merchants.agent_id) & (used.key != "")]
    name_count = of_merchants.drop_duplicates("agent_id").key.nunique()
    who = f"{counted(len(merchants), 'merchant')} under {counted(name_count, 'name')}"
    if merchants.empty:
        who = "No merchants"
    if len(others):
        who += f", and {counted(len(others), 'person who keeps', 'people who keep')} no shop"
    rest = total - len(used) - len(omitted)
    feedback.info(
        f"{who}. Of {total:,} rows, {len(used):,} are theirs, {len(omitted):,} listed as left out, and "
        f"{rest:,} neither a shop nor a merchant's."
    )
    if "work" in others:
        counts = text(others, "work").value_counts()
        kinds = [f"{counts[work]:,} {words}" for work, words in _WORK_IN_WORDS.items() if work in counts]
        feedback.info(f"Those who keep no shop: {', '.join(kinds)}.")
    if len(merchants):
        homes = [f"{count:,} {basis}" for basis, count in merchants.home_basis.value_counts().items()]
        whose = "Merchants' homes" if len(others) else "Homes"
        feedback.info(f"{whose}: {', '.join(homes)}.")
