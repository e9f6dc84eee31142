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
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryFile
from typing import IO, Any, cast

from ..base.dependencies import require_packages
from ..base.errors import InputError
from ..base.feedback import Feedback
from .trial import Materials, Outcome, Trial, forget_inputs, run_trial

Outcomes = Generator[tuple[str, Outcome], None, None]  # each with its trial's key
_POLL_S = 0.2  # between looks at whether a trial has ended, or the user has cancelled
_CONNECT_S = 10
_MOST_WORKERS_BY_DEFAULT = 4  # each needs the memory of a whole run
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # on Windows, each worker would open a console
# Each worker has one core, and more threads would only fight over it.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Pool:
    """So many local processes (0: one a core, up to four), unless `scheduler` is a Dask cluster's address."""

    workers: int = 0
    scheduler: str = ""

    def __post_init__(self) -> None:
        if self.workers < 0:
            raise InputError("The number of workers is negative. Give 0 for one on each core, or more.")

    def outcomes(self, materials: Materials, trials: Mapping[str, Trial], feedback: Feedback) -> Outcomes:
        """The trials' outcomes as they come, from a cluster, from local processes or from this one."""
        # Trials that can share the reading of the register follow each other.
        order = sorted(trials, key=lambda key: repr(trials[key].preparation))
        trials = {key: trials[key] for key in order}
        if self.scheduler:
            return on_cluster(materials.packed(), trials, self.scheduler, feedback)

        workers = self.workers or min(os.cpu_count() or 1, _MOST_WORKERS_BY_DEFAULT)
        workers = min(workers, len(trials))
        # A local worker could not import a mind that is written in the user's script or notebook.
        has_own_mind = any(trial.mind is not None for trial in trials.values())
        if workers == 1 or has_own_mind:
            return in_this_process(materials.packed(), trials, feedback)
        return in_processes(materials.packed(), trials, workers, feedback)


def in_this_process(materials: bytes, trials: Mapping[str, Trial], feedback: Feedback) -> Outcomes:
    """Do the trials one after another."""
    try:
        for key, trial in trials.items():
            yield key, run_trial(materials, trial, feedback)
    finally:
        forget_inputs()


def in_processes(materials: bytes, trials: Mapping[str, Trial], count: int, feedback: Feedback) -> Outcomes:
    """Do the trials in so many processes. For each process a thread hands it a trial, and waits."""
    python = find_python()
    if python is None:
        feedback.warn("No Python program was found beside QGIS, so the runs are done one at a time.")
        yield from in_this_process(materials, trials, feedback)
        return
    workers = [_Worker(python, materials) for _ in range(count)]
    idle_workers = SimpleQueue[_Worker]()
    for worker in workers:
        idle_workers.put(worker)

    def on_an_idle_worker(key: str) -> tuple[str, Outcome]:
        worker = idle_workers.get()
        try:
            return key, worker.run(trials[key])
        finally:
            idle_workers.put(worker)

    threads = ThreadPoolExecutor(count, "venice-sim-trials")
    try:
        pending = {threads.submit(on_an_idle_worker, key) for key in trials}
        while pending:
            feedback.check()
            done, pending = wait(pending, _POLL_S, FIRST_COMPLETED)
            # A failure is raised last, so that the trials that ended with it are kept.
            for future in sorted(done, key=lambda future: future.exception() is not None):
                yield future.result()
    finally:
        for worker in workers:
            worker.end()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


def on_cluster(materials: bytes, trials: Mapping[str, Trial], address: str, feedback: Feedback) -> Outcomes:
    """Do the trials on a Dask cluster, which gives a lost worker's runs to the others."""
    require_packages("distributed")
    import distributed

    try:
        client = distributed.Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError, TimeoutError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Check that it is running, and give its address like "
            "tcp://localhost:8786."
        ) from error
    failures = (distributed.KilledWorker, distributed.CancelledError, OSError, ImportError, RuntimeError)
    with client:
        try:
            yield from _with_dask_client(client, materials, trials, feedback)
        except failures as error:
            raise InputError(
                f"The cluster failed ({type(error).__name__}). Check that it is running, and that its "
                "scheduler and workers have this Venice Sim. The finished runs are kept."
            ) from error


def find_python() -> str | None:
    """This Python's own program. Inside QGIS, `sys.executable` may be QGIS."""
    name = f"python{sys.version_info.major}.{sys.version_info.minor}"
    executable = Path(sys.executable)
    candidates = [executable] if executable.name.lower().startswith("python") else []
    for folder in (Path(sys.exec_prefix), executable.parent):
        candidates += [folder / "python.exe", folder / "bin" / name, folder / name, folder / "python"]
    on_path = shutil.which(name)
    if on_path:
        candidates.append(Path(on_path))

    for candidate in candidates:
        with suppress(OSError, subprocess.SubprocessError):
            command = [str(candidate), "-c", "import sys; print(sys.hexversion)"]
            its_version = subprocess.check_output(command, timeout=30, creationflags=_NO_WINDOW)  # nosec B603
            if its_version.strip() == str(sys.hexversion).encode():
                return str(candidate)
    return None


class _Worker:
    """A process that runs worker.py. `multiprocessing` would run QGIS, or the user's script, again in it."""

    def __init__(self, python: str, materials: bytes) -> None:
        import_path = os.pathsep.join(folder for folder in sys.path if folder)
        self._unsent_materials = materials  # they go with the first trial, so that workers start together
        self._error_log = TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(  # nosec B603
            [python, "-P", "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._error_log,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": import_path},
            creationflags=_NO_WINDOW,
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def run(self, trial: Trial) -> Outcome:
        """Send the process a trial, and wait for its outcome."""
        try:
            if self._unsent_materials:
                pickle.dump(self._unsent_materials, self._orders)
                self._unsent_materials = b""
            pickle.dump(trial, self._orders)
            self._orders.flush()
            reply = pickle.load(self._replies)  # nosec B301
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise InputError(
                f"A worker process ended early ({self._last_words()}). The finished runs are kept: start the "
                "experiment again, with fewer workers if need be."
            ) from None
        if isinstance(reply, InputError):
            raise reply
        return Outcome(*reply)

    def end(self) -> None:
        """Stop the process, whatever it is doing."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        """Close its pipes, once no thread is waiting on them."""
        for stream in (self._orders, self._replies, self._error_log):
            with suppress(OSError):
                stream.close()

    def _last_words(self) -> str:
        self._error_log.seek(0)
        lines = self._error_log.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else "perhaps for lack of memory"


def _with_dask_client(
    client: Any, materials: bytes, trials: Mapping[str, Trial], feedback: Feedback
) -> Outcomes:
    """Submit the trials in their order, and wait for them. No API key is sent: workers use their own."""
    import cloudpickle  # which Dask brings, and which can also send a mind that is written in a script

    if not client.scheduler_info()["workers"]:
        feedback.warn("The cluster has no workers yet. The experiment waits for one.")
    # As the result of a task the materials outlive their worker, as scattered data would not.
    shared_materials = client.submit(bytes, materials)
    pending = {}
    for position, (key, trial) in enumerate(trials.items()):
        without_key = replace(trial, access=replace(trial.access, key="", proxy=""))
        pickled = cloudpickle.dumps(without_key)
        pending[key] = client.submit(_run_on_dask, shared_materials, pickled, pure=False, priority=-position)

    # Not `distributed.wait`, which works through whichever client the process made last.
    while pending:
        feedback.check()
        time.sleep(_POLL_S)
        for key in [key for key, future in pending.items() if future.done()]:
            yield key, Outcome(*pending.pop(key).result())


def _run_on_dask(materials: bytes, trial: bytes) -> tuple[object, ...]:
    """Do a pickled trial. Its outcome goes back as a plain tuple, since Dask takes a named one apart."""
    return tuple(run_trial(materials, pickle.loads(trial)))  # nosec B301
