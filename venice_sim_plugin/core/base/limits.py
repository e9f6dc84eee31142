"""The most that is taken on. Each lies far above real use, and is checked before the work begins."""

from .errors import InputError

MOST_ROWS = 1_000_000  # of one input
MOST_BYTES = 2 * 10**9  # of one input
MOST_UNDER_A_NAME = 1_000  # rows of the register with one tenant's name
MOST_PAIRS = 5_000_000  # of rows that bear one name, in the whole register
MOST_AGENT_DAYS = 2_000_000  # people times days
MOST_REPLY_BYTES = 10**6  # of a language model's reply
MOST_EMBEDDING_BYTES = 64 * 10**6  # of a reply with embeddings
MOST_LISTING_BYTES = 10**7  # of a server's models


def check_rows(count: int, input_name: str) -> None:
    """Refuse an input with more rows than can be read."""
    if count > MOST_ROWS:
        raise InputError(
            f"{input_name} has over {MOST_ROWS:,} rows, which is the most that can be read. Keep only the "
            "part that you study."
        )


def check_agent_days(agents: int, days: int) -> None:
    """Refuse a run with too many people for its number of days."""
    if agents * days > MOST_AGENT_DAYS:
        raise InputError(
            f"{agents:,} people for {days:,} days is more than the limit of {MOST_AGENT_DAYS:,} people "
            "times days. Take a sample, or fewer days."
        )
