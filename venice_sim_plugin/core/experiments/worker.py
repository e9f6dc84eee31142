"""A local worker: it reads the materials and then trials from its input, and writes back their outcomes."""

import os
import pickle  # nosec B403
import signal
import sys

from ..base.errors import InputError
from .trial import run_trial


def main() -> None:
    """Do trials until the input is closed. An InputError is sent back in place of an outcome."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the experiment ends its workers itself
    orders = sys.stdin.buffer
    replies = os.fdopen(os.dup(1), "wb")  # a second handle on the standard output
    os.dup2(2, 1)  # whatever a library prints must not get among the replies
    try:
        materials = pickle.load(orders)  # nosec B301
        while True:
            trial = pickle.load(orders)  # nosec B301
            try:
                reply: object = run_trial(materials, trial)
            except InputError as error:
                reply = error
            pickle.dump(reply, replies)
            replies.flush()
    except (EOFError, BrokenPipeError):
        return


if __name__ == "__main__":
    main()
