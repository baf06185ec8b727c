"""Timing a command as a user runs it."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    gigabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} CPU s, {self.gigabytes:.1f} GB"


def _children_cpu() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def time_python(*arguments: object) -> Cost:
    """The memory is the peak of the sum over the process and its children."""
    start, cpu, peak = time.monotonic(), _children_cpu(), 0
    with tempfile.TemporaryFile("w+") as output:
        process = psutil.Popen(
            [sys.executable, *map(str, arguments)], stdout=output, stderr=subprocess.STDOUT
        )
        while True:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.25)
                break
        output.seek(0)
        cost = Cost(time.monotonic() - start, _children_cpu() - cpu, peak / 1e9, output.read())
    if status:
        raise RuntimeError(cost.output)
    return cost


def time_command(*arguments: object) -> Cost:
    return time_python("-m", "tennis_assets", *arguments)
