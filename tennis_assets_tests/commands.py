"""Running `tennis-assets` and its servers as a user does: in a process of their own."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

COMMAND = [sys.executable, "-m", "tennis_assets"]


def command(*arguments, expect=0, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=900, check=False, **options
    )
    assert done.returncode == expect, done.stdout + done.stderr
    return done


def watched(log):
    """An environment in which each Python process records its connections in `log`, and may make none."""
    # MLflow turns its own telemetry off under pytest and in CI, which would hide a fault.
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("CI", "PYTEST", "MLFLOW"))
    }
    return kept | {"PYTHONPATH": str(Path(__file__).parent / "socket_watch"), "SOCKET_LOG": str(log)}


def program(name, *folders):
    """A program that CI installs. Elsewhere its absence skips the test."""
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def wait_for(condition, what, seconds=240):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return value


def answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False


@contextmanager
def background(arguments, stop=signal.SIGTERM, **options):
    """A process in its own group, which ends with the block."""
    process = subprocess.Popen([*map(str, arguments)], start_new_session=True, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(60)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
