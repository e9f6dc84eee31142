"""The most that is taken on. Each lies far above real use, and is checked before the work begins."""

from .errors import InputError

MOST_ROWS, MOST_BYTES = 1_000_000, 2 * 10**9  # of one input
MOST_UNDER_A_NAME, MOST_PAIRS = 1_000, 5_000_000
MOST_AGENT_DAYS = 2_000_000
MOST_REPLY_BYTES, MOST_EMBEDDING_BYTES = 10**6, 64 * 10**6
MOST_LISTING_BYTES = 10**7  # of a server's models


def check_rows(count: int, what: str) -> None:
    if count > MOST_ROWS:
        raise InputError(
            f"{what} has over {MOST_ROWS:,} rows, which is the most that can be read. Keep only the part "
            "that you study."
        )


def check_agent_days(agents: int, days: int) -> None:
    if agents * days > MOST_AGENT_DAYS:
        raise InputError(
            f"{agents:,} people for {days:,} days is more than the limit of {MOST_AGENT_DAYS:,} people "
            "times days. Take a sample, or fewer days."
        )
