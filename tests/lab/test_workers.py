import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from multiprocessing import active_children

import psutil
import pytest
from distributed import Client

import chronodeck
from chronodeck import InputError, lab
from chronodeck.lab.runner.workers import executor_for
from tests.waiting import PATIENCE, wait_until
from tools.databases import free_port

# As `sitecustomize`, this holds a worker in the middle of starting until Ctrl-C reaches it.
HOLD_WORKERS = """
import os, pathlib, signal, sys, time
if "--multiprocessing-fork" in sys.orig_argv:
    pathlib.Path(__file__).with_name(f"{os.getpid()}.held").touch()
    while signal.SIGINT not in signal.sigpending():
        time.sleep(0.01)
"""


def questions(pack, **workers):
    shared = {"pack": pack, "seed": 5, "workers": lab.Workers(**workers)}
    return [
        lab.simulate("3x5,4x5", vs="Rat", battles=12_000, **shared).data,
        lab.sweep("monsters:1:hp", [20], "1x10", vs="1", battles=50, **shared).data,
        lab.optimise(vs="1", pool=[1, 3], battles=20, **shared).data,
    ]


def test_a_cluster_that_loses_a_worker_gives_what_one_process_gives(own_pack, tmp_path):
    pack, port = chronodeck.load_pack(own_pack), free_port()
    (own_pack / "skills.csv").unlink()  # workers share no files with the asker
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        [*dask, "scheduler", "--port", str(port), *quiet],
        *[[*dask, "worker", address, "--no-nanny", "--nthreads", "1", *quiet]] * 2,
    ]
    with ExitStack() as stack:
        processes = [subprocess.Popen(c, cwd=tmp_path, stderr=subprocess.DEVNULL) for c in commands]
        for process in processes:
            stack.callback(process.wait)
            stack.callback(process.kill)
        with Client(address, timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)

        def kill_one(done, total):
            if (done, total) == (1, 6):
                processes[-1].kill()

        on_cluster = questions(pack, cluster=address, on_progress=kill_one)
        assert processes[-1].wait(PATIENCE) == -signal.SIGKILL
    assert on_cluster == questions(pack, count=1)


def test_a_killed_workers_tasks_are_done_again_and_cancelling_ends_the_workers():
    others, results = {*active_children()}, []

    def on_progress(done, total):
        if done == 1:
            victim = ({*active_children()} - others).pop()
            victim.kill()
            wait_until(lambda: not victim.is_alive(), "the worker has died")
        if done == 40:
            raise lab.Cancelled

    workers = lab.Workers(count=2, on_progress=on_progress)
    with pytest.raises(lab.Cancelled), executor_for(workers, 1) as executor:
        results.extend(executor.map(abs, range(0, -1000, -1)))
    assert (results, {*active_children()} - others) == (list(range(39)), set())


def test_a_batch_that_kills_every_worker_ends_with_a_message(monkeypatch):
    monkeypatch.setattr("chronodeck.lab.runner.workers._MOST_RESTARTS", 1)
    with (
        executor_for(lab.Workers(count=2), 1) as executor,
        pytest.raises(InputError, match="dying"),
    ):
        list(executor.map(signal.raise_signal, [signal.SIGKILL]))


def test_a_cluster_and_workers_at_once_are_refused(small):
    with pytest.raises(InputError, match="either"):
        questions(small, count=2, cluster="tcp://127.0.0.1:1")


@pytest.fixture
def _heeding_ctrl_c():
    """A job in the background ignores it, and so would its children."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("_heeding_ctrl_c")
def test_ctrl_c_ends_the_work_and_its_workers_without_a_traceback(installed, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(HOLD_WORKERS)
    question = ["simulate", "1001x10", "--vs", "1", "--battles", "900000000", "--workers", "2"]
    with subprocess.Popen(
        [installed / "chronodeck", *question],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as work:
        try:
            wait_until(lambda: len([*tmp_path.glob("*.held")]) == 2, "both workers are starting")
            family = psutil.Process(work.pid).children()
            os.killpg(work.pid, signal.SIGINT)
            assert (work.communicate(timeout=PATIENCE)[1], work.returncode) == ("", 130)
            wait_until(lambda: all(map(has_ended, family)), "the workers have ended")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(work.pid, signal.SIGKILL)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
