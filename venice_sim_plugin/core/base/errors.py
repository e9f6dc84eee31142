"""The ways in which a job stops early."""


class InputError(Exception):
    """Something that the user can put right. The message names the cause and the remedy."""


class Cancelled(Exception):
    """The user stopped the job."""


class Estimated(Exception):
    """The user asked only what the job would cost. The message says."""
