"""Where trials are done: here, in local processes, or on a Dask cluster. Each yields them as they end.

Only what this experiment's own processes have pickled is unpickled, and the only program run is Python.
"""

import os
import pickle  # nosec B403
import shutil
import subprocess  # nosec B404
import sys
import time
from collections.abc import Generator, Mapping
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryFile

from ..base.dependencies import require_packages
from ..base.errors import InputError
from ..base.feedback import Feedback
from .trial import Outcome, Trial, forget_inputs, run_trial

Outcomes = Generator[tuple[str, Outcome], None, None]
_POLL_S, _CONNECT_S = 0.2, 10
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# Each worker has one core, and more threads would only fight over it.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def in_this_process(packed: bytes, trials: Mapping[str, Trial], feedback: Feedback) -> Outcomes:
    try:
        for key, trial in trials.items():
            yield key, run_trial(packed, trial, feedback)
    finally:
        forget_inputs()


def find_python() -> str | None:
    """This Python's own program. Inside QGIS, `sys.executable` may be QGIS."""
    name, here = "python{}.{}".format(*sys.version_info), Path(sys.executable)
    candidates = [here] if here.name.lower().startswith("python") else []
    for folder in (Path(sys.exec_prefix), here.parent):
        candidates += [folder / "python.exe", folder / "bin" / name, folder / name, folder / "python"]
    for candidate in filter(None, [*candidates, shutil.which(name)]):
        with suppress(OSError, subprocess.SubprocessError):
            command = [str(candidate), "-c", "import sys; print(sys.hexversion)"]
            said = subprocess.check_output(command, timeout=30, creationflags=_NO_WINDOW)  # nosec B603
            if said.strip() == str(sys.hexversion).encode():
                return str(candidate)
    return None


class _Worker:
    """Not of `multiprocessing`, which would run QGIS, or the user's script, again in each process."""

    def __init__(self, python: str, packed: bytes) -> None:
        environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        self._unsent, self._log = [packed], TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(  # nosec B603
            [python, "-P", "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=environment,
            creationflags=_NO_WINDOW,
        )

    def do(self, trial: Trial) -> Outcome:
        orders, replies = self._process.stdin, self._process.stdout
        try:
            while orders and self._unsent:
                pickle.dump(self._unsent.pop(), orders)
            if orders and replies:
                pickle.dump(trial, orders)
                orders.flush()
                reply = pickle.load(replies)  # nosec B301
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self._log.seek(0)
            last = "".join(self._log.read().decode(errors="replace").strip().splitlines()[-1:])
            raise InputError(
                f"A worker process ended early ({last or 'perhaps for lack of memory'}). The finished runs "
                "are kept: start the experiment again, with fewer workers if need be."
            ) from None
        if isinstance(reply, InputError):
            raise reply
        return Outcome(*reply)

    def end(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        for stream in filter(None, (self._process.stdin, self._process.stdout, self._log)):
            with suppress(OSError):
                stream.close()


def in_processes(packed: bytes, trials: Mapping[str, Trial], count: int, feedback: Feedback) -> Outcomes:
    if (python := find_python()) is None:
        feedback.warn("No Python program was found beside QGIS, so the runs are done one at a time.")
        yield from in_this_process(packed, trials, feedback)
        return
    workers, idle = [_Worker(python, packed) for _ in range(count)], SimpleQueue[_Worker]()
    for worker in workers:
        idle.put(worker)

    def do(key: str) -> tuple[str, Outcome]:
        worker = idle.get()
        try:
            return key, worker.do(trials[key])
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(count, "venice-sim-trials")
    try:
        pending = {threads.submit(do, key) for key in trials}
        while pending:
            feedback.check()
            done, pending = wait(pending, _POLL_S, FIRST_COMPLETED)
            yield from (each.result() for each in sorted(done, key=lambda each: bool(each.exception())))
    finally:
        for worker in workers:
            worker.end()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


def on_cluster(packed: bytes, trials: Mapping[str, Trial], address: str, feedback: Feedback) -> Outcomes:
    """Dask gives a lost worker's runs to the others. No API key is sent: workers use their own."""
    require_packages("distributed")
    import distributed

    try:
        client = distributed.Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError, TimeoutError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Check that it is running, and give its address like "
            "tcp://localhost:8786."
        ) from error
    with client:
        try:
            if not client.scheduler_info()["workers"]:
                feedback.warn("The cluster has no workers yet. The experiment waits for one.")
            # A task outlives its worker, as scattered data would not.
            shared, pending = client.submit(bytes, packed), {}
            for n, (key, trial) in enumerate(trials.items()):
                sent = pickle.dumps(trial._replace(access=replace(trial.access, key="", proxy="")))
                pending[key] = client.submit(_run, shared, sent, pure=False, priority=-n)
            # Not `distributed.wait`, which works through whichever client the process made last.
            while pending:
                feedback.check()
                time.sleep(_POLL_S)
                for key in [key for key, future in pending.items() if future.done()]:
                    yield key, Outcome(*pending.pop(key).result())
        except (
            distributed.KilledWorker,
            distributed.CancelledError,
            OSError,
            ImportError,
            RuntimeError,
        ) as error:
            raise InputError(
                f"The cluster failed ({type(error).__name__}). Check that it is running, and that its "
                "scheduler and workers have this Venice Sim. The finished runs are kept."
            ) from error


def _run(packed: bytes, trial: bytes) -> tuple[object, ...]:
    """Dask would take a named tuple apart."""
    return tuple(run_trial(packed, pickle.loads(trial)))  # nosec B301
